"""Find and open the files of letters among all that a group hands in."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from lettersgda.base.limits import MAX_FILE_BYTES, MAX_ZIPS_IN_ZIPS
from lettersgda.base.progress import Progress, tracked
from lettersgda.base.wording import cause, counted, listed
from lettersgda.ink import TrainingSet
from lettersgda.io.load import Options, only_letters, open_file
from lettersgda.io.members import holds_files, members
from lettersgda.io.pictures import PICTURE_SUFFIXES

_SETS = (".jsonl", ".zip")
# Handed in with the letters, and no cause for a warning.
_EXPECTED = re.compile(r"(?i)(\.(jsonl|zip|py|ipynb|html|pdf)|my_(name|team)\.txt)$")


@dataclass(frozen=True)
class HandedIn:
    name: PurePosixPath  # with the folders that not all of the files share
    letters: TrainingSet


def gather(
    paths: Iterable[str | Path], options: Options, progress: Progress = None
) -> tuple[list[HandedIn], list[str]]:
    """The files that gave letters, and what was wrong with any file."""
    given = [Path(path).expanduser().absolute() for path in paths]
    options, found, problems = replace(options, skip_damaged=True), [], list[str]()
    # Beside a zip or a folder, the encoding is that of names in zips. JSON Lines is UTF-8.
    for_jsonl = replace(options, encoding=None) if any(map(holds_files, given)) else options
    for path, name in tracked(list(zip(given, below_common_folder(given), strict=True)), progress):
        with _noting(problems, name, path):
            for file, inner in _files_in(path, name, options, problems):
                with _noting(problems, inner, file):
                    opened = open_file(file, for_jsonl if file.suffix.lower() == ".jsonl" else options)
                    if opened.skipped:
                        damaged = counted(len(opened.skipped), "damaged part")
                        problems.append(f"{inner}: left out {damaged}. {opened.skipped[0]}")
                    if letters := only_letters(opened, file):
                        found.append((inner, letters))
                    elif not opened.skipped:
                        problems.append(f"{inner} holds no drawings.")
    names = below_common_folder([name for name, _ in found])
    return [HandedIn(name, letters) for name, (_, letters) in zip(names, found, strict=True)], problems


def holds_sets(path: Path, encoding: str | None = None) -> bool:
    """Whether this is a folder or zip of files to join, as against one of pictures."""
    if not holds_files(path):
        return False
    with members(path, encoding) as found:
        return any(member.suffix in _SETS for member in found)


def below_common_folder(paths: list[Path] | list[PurePosixPath]) -> list[PurePosixPath]:
    levels = zip(*(path.parts[:-1] for path in paths), strict=False)
    depth = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    return [PurePosixPath(*path.parts[depth:]) for path in paths]


def _files_in(
    path: Path, name: PurePosixPath, options: Options, problems: list[str], depth: int = 1
) -> Iterator[tuple[Path, PurePosixPath]]:
    """The files of letters in a folder or a zip. For a single file or a set of pictures, the path itself."""
    if not holds_files(path):
        yield path, name
        return
    with members(path, options.encoding) as found, TemporaryDirectory() as scratch:
        if not (kinds := {member.suffix for member in found}) & set(_SETS):
            if not kinds & set(PICTURE_SUFFIXES):
                raise ValueError(f"{path.name} holds no .jsonl file and no pictures.")
            yield path, name
            return
        for member in found:
            if member.suffix in _SETS:
                inner = (name if path.is_dir() else name.with_suffix("")) / member.name
                with _noting(problems, inner, copy := Path(scratch, f"file{member.suffix}")):
                    copy.write_bytes(member.read(MAX_FILE_BYTES))
                    if depth < MAX_ZIPS_IN_ZIPS:  # a platform's zip holds the students' zips
                        yield from _files_in(copy, inner, options, problems, depth + 1)
                    else:
                        yield copy, inner
        if others := [member.name for member in found if not _EXPECTED.search(member.name)]:
            problems.append(f"{name}: passed over {counted(len(others), 'other file')}: {listed(others)}")


@contextmanager
def _noting(problems: list[str], name: PurePosixPath, path: Path) -> Iterator[None]:
    """A bad file costs only itself."""
    try:
        yield
    except OSError as error:
        problems.append(f"{name}: {cause(error)}.")
    except ValueError as error:
        words = str(error)
        problems.append(words.replace(path.name, str(name), 1) if path.name in words else f"{name}: {words}")
