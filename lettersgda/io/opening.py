"""Open a user's file, within the limits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import filetype
from bs4.dammit import EncodingDetector

from lettersgda.base.atomic import check_opens
from lettersgda.base.limits import MAX_FILE_BYTES, MAX_LINE_BYTES, MAX_SET_PIXELS
from lettersgda.base.progress import Progress
from lettersgda.ink.record import ENCODING_ADVICE

Label = str | int | Sequence[str | int] | None

ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1250": "cp1250 (Central European Windows)",
    "cp1251": "cp1251 (Cyrillic Windows)",
    "cp1252": "cp1252 (Western Windows)",
    "utf-16": "UTF-16 (“Unicode text”)",
    "cp852": "cp852 (names in a Central European zip)",
    "cp866": "cp866 (names in a Cyrillic zip)",
}
BOM = "\ufeff"

# What `filetype` does not know. Binary kinds are refused only when binary: Octave saves a .mat as text.
_BINARY_KINDS = {".mat": "MATLAB", ".npy": "NumPy", ".h5": "HDF5", ".parquet": "Parquet", ".pkl": "pickle"}
_BINARY_KINDS |= {".npz": "NumPy", ".rdata": "R", ".rds": "R", ".dta": "Stata", ".sav": "SPSS"}
_TEXT_KINDS = {".arff": "Weka ARFF", ".html": "HTML", ".xml": "XML"}


@dataclass(frozen=True)
class Options:
    """What settles the doubts about a file. `load_table` describes the first four."""

    label: Label = None
    letters: Iterable[str] | None = None
    encoding: str | None = None
    first: int | None = None
    transpose: bool = False  # the pictures of a pixel table
    features: bool = False  # read a table as features, even if its rows could be pictures
    skip_damaged: bool = False


def checked_file(path: str | Path) -> Path:
    """The path of an ordinary file that is not too large, and that can be read."""
    path = Path(path).expanduser()
    if (size := path.stat().st_size) > MAX_FILE_BYTES:
        raise ValueError(f"{path.name} has {size:,} bytes, and the limit is {MAX_FILE_BYTES:,}. Split it.")
    if not path.is_file():
        raise ValueError(f"{path.name} is not a file. Give the path of a file.")
    check_opens(path)
    return path


def check_pixels(path: Path, pixels: int) -> None:
    if pixels > MAX_SET_PIXELS:
        raise ValueError(f"{path.name} holds more than the limit of {MAX_SET_PIXELS:,} pixels. Split it.")


def first_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(8192)


def text_lines(
    path: Path, encoding: str | None = None, errors: str = "strict", progress: Progress = None
) -> Iterator[str]:
    """A file's lines, in the encoding that its BOM names, else in the one given, else in UTF-8."""
    start, number, done, size = first_bytes(path), 0, 0, path.stat().st_size
    encoding = EncodingDetector.strip_byte_order_mark(start)[1] or encoding or "utf-8"
    try:
        _check_is_text(path, start, encoding)
        with path.open(encoding=encoding, errors=errors) as file:
            while line := file.readline(MAX_LINE_BYTES + 1):
                number, done = number + 1, done + len(line)
                if len(line) > MAX_LINE_BYTES:
                    raise ValueError(
                        f"{path.name}, line {number}: it is longer than the limit of {MAX_LINE_BYTES:,} "
                        "characters. Write one example a line."
                    )
                if progress and number % 500 == 0:
                    progress(done / (size + 1))
                yield line.removeprefix(BOM)  # joined files have one at the start of each part
    except UnicodeError as error:
        before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
        number, name = number + 1 + before.count(b"\n"), ENCODINGS.get(encoding, encoding)
        raise ValueError(f"{path.name}, line {number}: this is not {name} text. {ENCODING_ADVICE}") from error
    except LookupError as error:
        raise ValueError(f"There is no encoding {encoding!r}. Try {', '.join(ENCODINGS)}.") from error


def _check_is_text(path: Path, start: bytes, encoding: str) -> None:
    """Name a file of another kind. Text may start as a binary file does: "BMI;" is no bitmap."""
    suffix, found = path.suffix.lower(), filetype.guess_extension(start)
    text = start.decode(encoding, "ignore")
    is_binary = "\0" in text or suffix == f".{found}"
    if kind := _TEXT_KINDS.get(suffix) or (is_binary and _BINARY_KINDS.get(suffix, found)):
        raise ValueError(f"{path.name} is in the {kind} format, and is no text table. Save it as CSV.")
    if "\0" in text.lstrip("\0")[:100]:  # as UTF-16 without a BOM gives
        raise UnicodeError
