"""The files in a folder or a zip, without what macOS and Windows add."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from lettersgda.base.limits import MAX_FILE_BYTES, MAX_FILES, MAX_NESTING, MAX_UNPACKED_BYTES
from lettersgda.base.wording import cause
from lettersgda.io.opening import checked_file

# All that zipfile raises for a damaged, encrypted or unusual archive.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError)


@dataclass(frozen=True)
class Member:
    parts: tuple[str, ...]  # its folders and its name
    size: int
    opener: Callable[[], IO[bytes]]
    is_folder: bool = False

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.parts[-1]).suffix.lower()

    def read(self, limit: int) -> bytes:
        if self.size > limit:
            raise ValueError(f"It has {self.size:,} bytes, and the limit is {limit:,}.")
        try:
            with self.opener() as file:
                return file.read(self.size)
        except PermissionError as error:
            raise ValueError(f"{cause(error)}.") from error
        except _ZIP_ERRORS as error:
            raise ValueError(f"It is damaged, or locked ({error}).") from error


def holds_files(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() == ".zip"


@contextmanager
def members(path: Path, encoding: str | None = None, folders: bool = False) -> Iterator[list[Member]]:
    """The files in order of name; with `folders`, also those that a zip lists. Nothing is unpacked to disk."""
    if path.is_dir():
        yield _listed(path, _walk(path))
        return
    with checked_file(path).open("rb") as file, _open_zip(file, path.name, encoding) as archive:
        entries = [entry for entry in archive.infolist() if folders or not _is_folder(entry)]
        if (size := sum(entry.file_size for entry in entries)) > MAX_UNPACKED_BYTES:
            raise ValueError(
                f"{path.name} unpacks to {size:,} bytes, and the limit is {MAX_UNPACKED_BYTES:,}. Split it."
            )
        yield _listed(
            path,
            (
                Member(
                    _parts(entry.filename),
                    entry.file_size,
                    partial(_unpack, archive, entry),
                    _is_folder(entry),
                )
                for entry in entries
            ),
        )


def unpack(path: Path, target: Path, limit: int) -> int:
    """Write a zip's files and folders below `target`, whatever their names say. Returns their size."""

    def place(parts: tuple[str, ...]) -> Path:
        return target.joinpath(*(re.sub(r'[\0-\x1f:*?"<>|]|[. ]$', "_", part) for part in parts))

    with ExitStack() as stack:
        try:
            found = stack.enter_context(members(path, folders=True))
        except ValueError:  # Windows wrote the names in its own code page, or this fails in the same way
            found = stack.enter_context(members(path, "cp437", folders=True))
        if (size := sum(member.size for member in found)) > limit:
            raise ValueError(f"{path.name} unpacks to {size:,} bytes, and only {limit:,} more are allowed.")
        target.mkdir(parents=True)
        for member in found:
            file = place(member.parts)
            (file if member.is_folder else file.parent).mkdir(parents=True, exist_ok=True)
            try:
                if not member.is_folder:
                    file.write_bytes(member.read(MAX_FILE_BYTES))
            except ValueError as error:
                raise ValueError(f"{path.name}: {member.name}: {error}") from error
    return size


def _open_zip(file: IO[bytes], name: str, encoding: str | None) -> zipfile.ZipFile:
    # A large zip ends with its count of files, which spares listing them all in order to refuse them.
    file.seek(max(0, file.seek(0, os.SEEK_END) - 200))
    _check_count(name, int.from_bytes(file.read().partition(b"PK\6\6")[2][28:36], "little"))
    try:
        return zipfile.ZipFile(file, metadata_encoding=encoding or "utf-8")
    except (UnicodeError, LookupError) as error:
        raise ValueError(
            f"The names in {name} are not {encoding or 'UTF-8'} text. Windows probably wrote them as cp852 "
            "(Polish, Czech) or cp866 (Cyrillic). Choose that encoding."
        ) from error
    except _ZIP_ERRORS as error:
        raise ValueError(f"{name} is not a whole zip ({error}). Make it, or download it, again.") from error


def _is_folder(entry: zipfile.ZipInfo) -> bool:
    return entry.filename.endswith(("/", "\\"))


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    # With any other method, zipfile does not stop at the size that the entry declares.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("zip it again with the usual method, Deflate")
    return archive.open(entry)


def _walk(root: Path) -> Iterator[Member]:
    def fail(error: OSError) -> None:
        raise error

    for folder, inner, names in os.walk(root, onerror=fail, followlinks=True):
        inner[:] = [name for name in inner if not is_clutter(name)]
        parts = _parts(Path(folder).relative_to(root).as_posix())
        _check_nesting(root, parts)
        for name in names:
            if (file := Path(folder, name)).is_file():
                yield Member((*parts, *_parts(name)), file.stat().st_size, partial(io.FileIO, file))


def _listed(path: Path, found: Iterator[Member]) -> list[Member]:
    kept = []
    for count, member in enumerate(found, start=1):
        _check_count(path.name, count)
        _check_nesting(path, member.parts[:-1])
        if member.parts and not any(map(is_clutter, member.parts)):
            kept.append(member)
    return sorted(kept, key=lambda member: member.parts)


def _check_count(name: str, count: int) -> None:
    if count > MAX_FILES:
        raise ValueError(f"{name} holds more than the limit of {MAX_FILES:,} files. Split it.")


def _check_nesting(path: Path, folders: tuple[str, ...]) -> None:
    if len(folders) > MAX_NESTING:
        raise ValueError(f"{path.name} has folders nested deeper than the limit of {MAX_NESTING}.")


def _parts(name: str) -> tuple[str, ...]:
    """macOS stores Ё as two characters, and PowerShell writes backslashes into a zip."""
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
    return tuple(part for part in parts if part not in ("", ".", ".."))


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in ("__macosx", "__pycache__", "thumbs.db", "desktop.ini")
