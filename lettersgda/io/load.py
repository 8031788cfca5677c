"""Open a file of letters or of features, whichever form it has."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from lettersgda.base.progress import Progress
from lettersgda.ink import Drawing, Example, TrainingSet
from lettersgda.io.jsonl import Damage, read_jsonl
from lettersgda.io.members import holds_files
from lettersgda.io.opening import Label, Options, checked_file, first_bytes
from lettersgda.io.pictures import PICTURE_SUFFIXES, read_pictures
from lettersgda.io.tables.pixels import picture_side, read_pixels
from lettersgda.io.tables.reader import Layout, read_table
from lettersgda.io.tables.table import Table

_JSON_SUFFIXES = (".jsonl", ".json", ".ndjson")
_MOST_SKIPPED = 10_000  # a file with more faults than this, and than drawings, is of some other kind


@dataclass(frozen=True)
class Opened:
    content: TrainingSet | Table
    skipped: list[str]  # what was wrong with each line or picture that is left out
    layout: Layout | None = None  # of a table, whether of features or of pixels


def load(
    path: str | Path,
    skip_damaged: bool = False,
    *,
    encoding: str | None = None,
    label: Label = None,
    letters: Iterable[str] | None = None,
    first: int | None = None,
    transpose: bool = False,
) -> TrainingSet:
    """The letters in a .jsonl file, a pixel table, a picture, or a folder or zip with one folder a letter.

    A damaged line or picture raises a ValueError that names it, unless `skip_damaged` is set. The last
    four options are for pixel tables: EMNIST's letters need `letters="A-Z", transpose=True`.
    """
    options = Options(label, letters, encoding, first, transpose, skip_damaged=skip_damaged)
    return only_letters(open_file(path, options), path)


def only_letters(opened: Opened, path: str | Path) -> TrainingSet:
    if isinstance(opened.content, Table):
        raise ValueError(
            f"{Path(path).name} is a table of features, and holds no ink. Train on it alone (see load_table)."
        )
    return opened.content


def open_file(path: str | Path, options: Options | None = None, progress: Progress = None) -> Opened:
    """Whatever a supported file or folder holds: letters, or a table of features."""
    path, options = Path(path).expanduser(), options or Options()
    try:
        if holds_files(path):
            return _gather(path, read_pictures(path, options.encoding, progress), options)
        if checked_file(path).suffix.lower() in PICTURE_SUFFIXES:
            return Opened(TrainingSet([Example(_picture(path), None)]), [])
        if _is_json(path):
            return _gather(path, read_jsonl(path, options.encoding, progress), options)
        layout = read_table(path, options, progress)
        if options.features or layout.exported or not picture_side(layout.values):
            return Opened(layout.table(), [], layout)
        pictures = read_pixels(layout.values, layout.labels, layout.rows, options.transpose)
        return _gather(path, pictures, options, layout)
    finally:
        if progress:
            progress(1)


def is_table(path: Path) -> bool:
    """Whether `open_file` would read it as a table, of features or of pixels."""
    other = not path.is_file() or holds_files(path) or path.suffix.lower() in PICTURE_SUFFIXES
    return not other and not _is_json(path)


def _picture(path: Path) -> Drawing:
    try:
        return Drawing.from_image(path)
    except ValueError as error:
        raise type(error)(f"{path.name}: {error}") from error


def _is_json(path: Path) -> bool:
    start = first_bytes(path).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")  # past any BOM and blank lines
    return path.suffix.lower() in _JSON_SUFFIXES or start.startswith(b"{")


def _gather(
    path: Path, found: Iterator[Example | Damage | str], options: Options, layout: Layout | None = None
) -> Opened:
    examples: list[Example] = []
    skipped: list[str] = []
    for item in found:
        if isinstance(item, Example):
            examples.append(item)
        elif not options.skip_damaged:
            raise ValueError(
                f"{path.name}: {item} Mend it, or skip what is damaged (in Python: skip_damaged=True)."
            )
        elif len(skipped) > max(_MOST_SKIPPED, len(examples)):
            raise ValueError(f"{path.name} is mostly damaged, or is no file of letters. {skipped[0]}")
        else:
            skipped.append(str(item))
    return Opened(TrainingSet(examples), skipped, layout)
