"""The user's pool of letters, safe on disk at every moment."""

import errno
import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from lettersgda.base.atomic import remove_drafts, replace_file
from lettersgda.base.wording import about, explain, listed
from lettersgda.ink import SELF_LABELLED, USER, Drawing, Example, TrainingSet
from lettersgda.ink.example import clean_writer
from lettersgda.ink.record import encode
from lettersgda.io.folders import POOL_NAME, working_folder
from lettersgda.io.jsonl import Damage
from lettersgda.io.opening import text_lines
from lettersgda.io.pool_contents import Changes, Contents

WRITER_FILE = "my_name.txt"
_LOCK_SECONDS = 30


@dataclass(frozen=True)
class Merged:
    """What a merge did."""

    added: TrainingSet
    duplicates: int  # drawings whose ink the pool had already
    conflicts: list[tuple[Example, str | None]]  # of those: the pool's example, and the label that lost
    undo: Changes


class Workspace:
    """The pool `my_letters.jsonl` in a folder. Opening and reading it change nothing on disk.

    Each change takes a lock and starts from the file as it is then, so any number of notebooks and
    processes can share the folder. Damaged lines are listed in `damaged`, and their bytes are kept.
    """

    def __init__(self, folder: str | Path | None = None) -> None:
        self.folder = working_folder() if folder is None else Path(folder).expanduser().resolve()
        self.path = self.folder / POOL_NAME
        self._lock = FileLock(self.folder / f".{POOL_NAME}.lock", timeout=_LOCK_SECONDS)
        self._contents = Contents()

    @property
    def letters(self) -> TrainingSet:
        """The pool as it is now. Every example has an `id` of its own."""
        return self._read().letters

    @property
    def damaged(self) -> list[Damage]:
        return self._read().damaged.copy()

    @property
    def writer(self) -> str | None:
        """The user's name. None until it is given, and while its file is bad: see `problems`."""
        with suppress(ValueError, OSError):
            return self._read_writer()
        return None

    @writer.setter
    def writer(self, name: str | None) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        replace_file(self.folder / WRITER_FILE, [(name or "").encode()])

    def own_letters(self, self_labelled: bool = False) -> TrainingSet:
        """The user's own drawings: those with their name, or with none."""
        origins, writers = (USER, SELF_LABELLED) if self_labelled else (USER,), (None, self.writer)
        return self.letters.where(lambda example: example.origin in origins and example.writer in writers)

    def problems(self) -> Iterator[str]:
        """What is wrong with the pool and the name, in words."""
        if damaged := self.damaged:
            yield (
                f"{self.path.name} has damage on line {listed([str(damage.line) for damage in damaged])}, which "
                f"is left out. The damaged bytes stay in that file. {damaged[0].cause}"
            )
        try:
            self._read_writer()
        except PermissionError as error:
            yield f"Your name cannot be read just now. {explain(error)}"
        except (ValueError, OSError) as error:
            yield f"{WRITER_FILE} holds no name that can be read, so give your name again. ({explain(error)})"

    def add(self, drawing: Drawing, label: str | None, writer: str | None = None, origin: str = USER) -> str:
        """Put a drawing on disk, and return its id."""
        self.append([example := stamped(Example(drawing, label, writer, origin))])
        return str(example.id)

    def append(self, examples: Iterable[Example]) -> None:
        """Add examples as they are, all of them or none."""
        lines = b"".join(map(encode, examples))
        with self._locked(), self.path.open("a+b", buffering=0) as file:
            if size := file.seek(0, os.SEEK_END):
                file.seek(size - 1)
                if file.read(1) != b"\n":
                    lines = b"\n" + lines  # a torn last line must not swallow the new one
            try:
                while lines:
                    lines = lines[file.write(lines) :]
                os.fsync(file.fileno())
            except OSError:
                file.truncate(size)
                raise

    def merge(self, letters: TrainingSet) -> Merged:
        """Add the drawings whose ink is new. Where labels differ the pool's wins, unless it is trusted less."""
        with self._locked():
            pool = self._read().by_id
            known = {example.drawing: example for example in pool.values()}
            changes, conflicts = {}, []
            for example in letters:
                if held := known.get(example.drawing):
                    conflicts += [(held, example.label)] * held.contradicts(example)
                    example = held.completed_by(example)
                elif example.id is None or example.id in pool or example.id in changes:
                    example = replace(example, id=str(uuid.uuid4()))
                if example is not held:
                    known[example.drawing] = changes[example.id] = example
            added = TrainingSet(example for example in changes.values() if example.id not in pool)
            return Merged(added, len(letters) - len(added), conflicts, self.rewrite(changes))

    def remove(self, id: str) -> None:
        with self._locked():
            self.rewrite({self._find(id).id: None})

    def relabel(self, id: str, label: str | None) -> None:
        with self._locked():
            self.rewrite({id: replace(self._find(id), label=label)})

    def rewrite(self, changes: Changes) -> Changes:
        """Add, replace and drop examples in one step. Returns the changes that take it back."""
        with self._locked():
            held = (contents := self._read()).by_id
            new = [example for id, example in changes.items() if example and id not in held]
            if not held.keys().isdisjoint(changes):
                remove_drafts(self.path)
                replace_file(self.path, [*contents.changed_lines(changes), *map(encode, new)])
            elif new:
                self.append(new)
        return {id: held.get(id) for id in changes}

    def _read_writer(self) -> str | None:
        path = self.folder / WRITER_FILE
        return clean_writer(" ".join(map(str.strip, text_lines(path)))) if path.exists() else None

    def _find(self, id: str) -> Example:
        if example := self._read().by_id.get(id):
            return example
        raise ValueError(f"No drawing has the id {id!r}. Another notebook may have removed it.")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with self._lock:
                yield
        except Timeout as error:
            busy = "Another notebook is holding the file. Try again, or restart that notebook's kernel"
            raise OSError(errno.EBUSY, busy, str(self.path)) from error
        except OSError as error:
            raise about(self.path, error) from error

    def _read(self) -> Contents:
        try:
            text = self.path.read_bytes() if self.path.exists() else b""
        except OSError as error:
            raise about(self.path, error) from error
        self._contents = contents = self._contents.now(text)
        return contents


def stamped(example: Example) -> Example:
    """A drawing that was made just now, with a new id and the time."""
    return replace(example, id=str(uuid.uuid4()), time=datetime.now(UTC).isoformat(timespec="seconds"))
