"""What the lab takes from the working folder, and how it learns that a file there has changed."""

import fnmatch
import os
from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from pathlib import Path

from lettersgda.io.experts import TABLE_NAME
from lettersgda.io.folders import POOL_NAME
from lettersgda.io.workspace import WRITER_FILE
from lettersgda.task_files import PATTERN
from lettersgda.tasks import Task

EXPERTS, TASKS = TABLE_NAME, PATTERN
FILES = (POOL_NAME, WRITER_FILE, EXPERTS, TASKS)


class Watch:
    def __init__(self, folder: Path) -> None:
        self.folder, self._seen = folder, dict[str, object]()

    def changed(self) -> set[str]:
        """Those of `FILES` that differ from the last call."""
        names = os.listdir(self.folder) if self.folder.is_dir() else []  # noqa: PTH208 (runs at each pen-up)
        before, self._seen = self._seen, {each: self._stamps(fnmatch.filter(names, each)) for each in FILES}
        return {pattern for pattern in FILES if self._seen[pattern] != before.get(pattern)}

    def look_again(self) -> None:
        """The pool counts as changed at the next call, since a lock that ends leaves no trace on it."""
        self._seen.pop(POOL_NAME, None)

    def _stamps(self, names: list[str]) -> object:
        found = {path: path.stat() for path in map(self.folder.joinpath, names) if path.exists()}
        return {path: (stat.st_mtime_ns, stat.st_size, stat.st_ino) for path, stat in found.items()}


def named_apart(tasks: Iterable[Task]) -> list[Task]:
    """The tasks, with a number after each name that is taken."""
    named: dict[str, Task] = {}
    for task in tasks:
        names = (f"{task.name} ({number})" if number > 1 else task.name for number in count(1))
        name = next(name for name in names if name not in named)
        named[name] = task if name == task.name else replace(task, name=name)
    return list(named.values())
