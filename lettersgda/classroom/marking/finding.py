"""Tell the students apart among files, folders and zips, as they come from a course platform."""

from __future__ import annotations

import hashlib
import os
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from lettersgda.base.limits import MAX_FILES, MAX_NESTING, MAX_UNPACKED_IN_ALL, MAX_ZIPS_IN_ZIPS
from lettersgda.base.wording import explain
from lettersgda.classroom.gathering import below_common_folder
from lettersgda.classroom.marking.team import TEAM_FILE, read_team, team_letters
from lettersgda.ink import USER, TrainingSet
from lettersgda.io.folders import DEFAULT_FOLDER_NAME, POOL_NAME
from lettersgda.io.load import load
from lettersgda.io.members import is_clutter, unpack
from lettersgda.io.opening import checked_file
from lettersgda.io.workspace import WRITER_FILE, Workspace
from lettersgda.lessons.exercises import progress

_MAKES_A_TASK = re.compile(rb"^TASK\b|\bTask\(", re.MULTILINE)
_MOODLE_ENDING = re.compile(r"_\d+_assignsubmission_[a-z]+_?(?=/|$)")  # after the name, on each folder


@dataclass(frozen=True)
class HandIn:
    """The work of one student, or of one team."""

    names: list[str]
    place: str  # where it was found, below what all the hand-ins share
    files: list[Path]
    tasks: list[Path]
    problem: str = ""

    @property
    def letter_files(self) -> list[Path]:
        return _ending(self.files, ".jsonl")

    def notebooks_with(self, exercise: str) -> list[Path]:
        """Whatever they are called: a newer version or a platform may have renamed them."""
        mark = re.compile(rf'"grade_id":\s*"{exercise}(_check)?"|\.check\(\s*{exercise}\s*\)'.encode())
        return [path for path in _ending(self.files, ".ipynb") if mark.search(content_of(path))]

    def own_letters(self) -> TrainingSet:
        """Without those of classmates, which an honest student's pool may hold too."""
        own = TrainingSet()
        for path in self.letter_files:
            with suppress(ValueError, OSError):
                letters = load(path, skip_damaged=True).where(lambda example: example.origin == USER)
                named = any(path.with_name(name).exists() for name in (WRITER_FILE, TEAM_FILE))
                if named or len(set(letters.writers)) > 1:
                    letters = team_letters(letters, [*self.names, Workspace(path.parent).writer])
                own += letters
        return own


@dataclass
class _Folder:
    """On the disk, or in a zip that has been unpacked."""

    place: PurePosixPath
    files: list[Path] = field(default_factory=list)
    folders: list[_Folder] = field(default_factory=list)
    problem: str = ""

    def walk(self) -> Iterator[_Folder]:
        yield self
        for folder in self.folders:
            yield from folder.walk()

    def unwrapped(self) -> list[_Folder]:
        """It, and each folder below it for as long as there is only one."""
        is_wrapper = len(self.folders) == 1 and not self.work and not self.is_in_use
        return [self, *(self.folders[0].unwrapped() if is_wrapper else [])]

    @property
    def name(self) -> str:
        return re.sub(r"(?i)\.zip$", "", self.place.name)

    @property
    def work(self) -> list[Path]:
        return _ending(self.files, ".py", ".ipynb")

    @property
    def is_in_use(self) -> bool:
        """Whether it is a student's working folder, or a hand-in that was made of one."""
        return any(path.name in (TEAM_FILE, WRITER_FILE, POOL_NAME) for path in self.files)

    @property
    def holds_a_hand_in(self) -> bool:
        return any(folder.is_in_use or task_files(folder.files) for folder in self.walk())


def find_hand_ins(
    paths: Iterable[Path], scratch: Path, ignored: Collection[Path] = ()
) -> tuple[list[HandIn], list[str]]:
    """The hand-ins, and the names of files that belong to none. Zips are unpacked into `scratch`."""
    given = list(dict.fromkeys(Path(os.path.abspath(path.expanduser())) for path in paths))  # noqa: PTH100
    reader, root = _Reader(scratch, ignored), _Folder(PurePosixPath())
    for path, place in zip(given, below_common_folder(given), strict=True):
        path.stat()  # it must exist
        parent = root
        for above in reversed(place.parents[:-1]):
            if not (known := [folder for folder in parent.folders if folder.place == above]):
                parent.folders += (known := [_Folder(above)])
            parent = known[0]
        reader.add(path, parent)
    _, *wrappers = chain = root.unwrapped()
    if wrappers and _is_one_students(chain[-1], was_given=len(wrappers) == 1):
        hand_ins = [_hand_in("/".join(each.name for each in wrappers[1:] or wrappers), chain[-1])]
    else:
        for folder in (top := chain[-1]).walk():
            folder.place = PurePosixPath(*folder.place.parts[len(wrappers) :])
        hand_ins = list(_members(top))
    if not any(each.tasks or _ending(each.files, ".ipynb") for each in hand_ins):
        cause = next((folder.problem for folder in root.walk() if folder.problem), "")
        raise ValueError(
            cause or "There is no hand-in there. Give the students' zips, folders or task files."
        )
    used = {path for each in hand_ins for path in each.files}
    strays = [path.name for folder in root.walk() for path in folder.files if path not in used]
    return _teams_once(hand_ins), [name for name in strays if not name.endswith(".py")]


def task_files(files: list[Path]) -> list[Path]:
    return [path for path in _ending(files, ".py") if _MAKES_A_TASK.search(content_of(path))]


class _Reader:
    """It counts all that it reads and unpacks."""

    def __init__(self, scratch: Path, ignored: Collection[Path]) -> None:
        self.scratch, self.ignored = scratch, {path.resolve() for path in ignored}
        self.entries = self.unpacked = 0

    def add(self, path: Path, parent: _Folder, zips: int = 0) -> None:
        self.entries += 1
        if self.entries > MAX_FILES:
            raise ValueError(
                f"The hand-ins hold more than the limit of {MAX_FILES:,} files. Mark fewer at once."
            )
        if path.resolve() in self.ignored:
            return
        if not path.is_dir() and path.suffix.lower() != ".zip":
            parent.files.append(path)
            return
        parent.folders.append(folder := _Folder(parent.place / path.name))
        try:
            if len(folder.place.parts) > MAX_NESTING:
                raise ValueError(f"Its folders are nested deeper than the limit of {MAX_NESTING}.")
            if not path.is_dir():
                if (zips := zips + 1) > MAX_ZIPS_IN_ZIPS:
                    raise ValueError(f"Its zips are nested deeper than the limit of {MAX_ZIPS_IN_ZIPS}.")
                target = self.scratch / str(self.entries)
                self.unpacked += unpack(path, target, MAX_UNPACKED_IN_ALL - self.unpacked)
                path = target
            inside = sorted(path.iterdir())
        except (ValueError, OSError) as error:
            folder.problem, inside = explain(error), []
        names = {each.name for each in inside}
        for each in inside:
            # Marks come from the student's notebooks: not from my_progress, and not from a clone of the project.
            foreign = "pyvenv.cfg" in names or (
                {"start.py", "lettersgda"} <= names and each.name != DEFAULT_FOLDER_NAME
            )
            if not (foreign or is_clutter(each.name) or each.name == progress.FOLDER_NAME):
                self.add(each, folder, zips)


def _is_group(folder: _Folder) -> bool:
    """Whether it plainly holds the work of several. A file not called task_… is named after its author."""
    named = [path for path in task_files(folder.files) if not path.name.startswith("task")]
    inner = sum(each.holds_a_hand_in for each in folder.folders)
    return not folder.is_in_use and (len(named) > 1 or (inner > 1 and not folder.work))


def _is_one_students(folder: _Folder, was_given: bool) -> bool:
    """Of the folder that holds everything, which is usually the group's."""
    tasks, inner = task_files(folder.files), sum(each.holds_a_hand_in for each in folder.folders)
    if any(path.name == TEAM_FILE for path in folder.files) or (folder.is_in_use and inner < 2):
        return True
    if inner or not folder.work or _is_group(folder):
        return False
    if _ending(folder.files, ".ipynb"):
        return True
    return len(tasks) < 2 and (not was_given or any(path.name.startswith("task") for path in tasks))


def _members(group: _Folder, prefix: str = "") -> Iterator[HandIn]:
    """One for each folder or zip, and one for the loose files of each name."""
    code = b"\n".join(map(content_of, task_files(group.files)))
    imported = set(re.findall(r"^\s*(?:from|import)\s+(\w+)", code.decode(errors="replace"), re.MULTILINE))
    helpers = imported - {path.stem for path in task_files(group.files)}
    for stem in dict.fromkeys(path.stem for path in group.work if path.stem not in helpers):
        files = [path for path in group.files if path.stem == stem]
        yield _hand_in(prefix + stem, _Folder(group.place / _ending(files, ".py", ".ipynb")[0].name, files))
    for folder in group.folders:
        if _is_group(inner := folder.unwrapped()[-1]):
            yield from _members(inner, f"{prefix}{folder.name}/")
        else:
            yield _hand_in(prefix + folder.name, folder)


def _hand_in(name: str, folder: _Folder) -> HandIn:
    """The names in it come before that of its folder."""
    files = [path for each in folder.walk() for path in each.files]
    problems, names = [each.problem for each in folder.walk() if each.problem], []
    for path in _ending(files, ".py", ".ipynb", ".jsonl"):
        try:
            checked_file(path)
        except (ValueError, OSError) as error:  # it will count as no work, so the lecturer must hear of it
            problems.append(explain(error))
    for signature in (path for path in files if path.name == TEAM_FILE):
        try:
            names += read_team(signature.parent)
        except (ValueError, OSError) as error:
            problems.append(explain(error))
    code = [] if names else _ending(files, ".py")
    tasks = task_files(files) or [path for path in code if path.name.startswith("task")] or code
    names = list(dict.fromkeys(names)) or [_as_text(_MOODLE_ENDING.sub("", name))]
    return HandIn(names, _as_text(str(folder.place)), files, tasks, " ".join(problems))


def _teams_once(hand_ins: list[HandIn]) -> list[HandIn]:
    """Each member of a team may upload its zip."""
    uploads: dict[object, list[HandIn]] = {}
    for each in hand_ins:
        work = _ending(each.files, ".py", ".ipynb", ".jsonl") if len(each.names) > 1 else []
        digests = frozenset(hashlib.sha256(content_of(path)).digest() for path in work)
        uploads.setdefault((frozenset(each.names), digests or each.place), []).append(each)
    return [replace(same[0], place="; ".join(each.place for each in same)) for same in uploads.values()]


def _ending(files: list[Path], *suffixes: str) -> list[Path]:
    return [path for path in files if path.suffix.lower() in suffixes]


def content_of(path: Path) -> bytes:
    """A file that cannot be read holds no work."""
    with suppress(ValueError, OSError):
        return checked_file(path).read_bytes()
    return b""


def _as_text(name: str) -> str:
    """macOS stores Ż as two characters, and Linux lets a name hold any bytes."""
    return "".join(c if c.isprintable() else "?" for c in unicodedata.normalize("NFC", name)).strip() or "?"
