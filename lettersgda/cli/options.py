"""Options and output that several commands share."""

from __future__ import annotations

import argparse
import glob
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

import lettersgda as lg
from lettersgda.base.atomic import check_opens
from lettersgda.base.limits import CHECK_SECONDS

if TYPE_CHECKING:
    from lettersgda.ink import TrainingSet
    from lettersgda.io.load import Opened, Options
    from lettersgda.io.tables.table import Table
    from lettersgda.io.workspace import Workspace
    from lettersgda.tasks import Task


def add_task_options(parser: argparse.ArgumentParser, default: str = "alphabet") -> None:
    parser.set_defaults(default_task=default)
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--task",
        type=str.lower,
        choices=("abc", "own", "alphabet"),
        help=f"default: {default}",
    )
    group.add_argument(
        "--task-file", type=Path, metavar="FILE.py", help="a saved task; this runs the file's code"
    )


def add_training_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--train",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="letters to train on (repeatable), or one table of features",
    )
    parser.add_argument(
        "--starter", action="store_true", help="train on the simulated starter letters, beside any --train"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def add_file_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading files")
    group.add_argument("--encoding", help="such as cp1250 or cp1251; default: UTF-8")
    group.add_argument("--label", help="a table's label: first, last, 1-of-K, or a column's name")
    group.add_argument("--letters", help="the letters that a table numbers, in order, as in ABC or A-Z")
    group.add_argument(
        "--first", type=int, help="the first letter's number; default: 1, or 0 if there is a 0"
    )
    group.add_argument("--transpose", action="store_true", help="a pixel table lists columns, as EMNIST does")
    group.add_argument(
        "--features", action="store_true", help="a table holds features, even if it could be pixels"
    )
    group.add_argument("--skip-damaged", action="store_true", help="leave out damaged lines and pictures")


def add_output_options(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument("-o", "--output", type=Path, default=Path(default), help=f"default: {default}")
    parser.add_argument("--force", action="store_true", help="replace the output file if it exists")


def add_decimal_comma_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--decimal-comma", action="store_true", help="for an Excel that writes 0,5")


def add_timeout_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--timeout",
        type=float,
        default=CHECK_SECONDS,
        help="seconds for each exercise or task; default: %(default)s",
    )


def chosen_output(arguments: argparse.Namespace, path: Path | None = None) -> Path:
    """Ask for this before the work, so that none is done in vain."""
    return free_path(path or arguments.output, arguments.force, "-o")


def free_path(path: Path, force: bool, option: str) -> Path:
    path = path.expanduser()
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {path.parent}. Make it, or choose another with {option}.")
    if path.exists() and not force:
        raise ValueError(f"{path} exists. Choose another name with {option}, or replace it with --force.")
    if path.is_file():
        check_opens(path, "r+b")
    return path


def file_options(arguments: argparse.Namespace) -> Options:
    from lettersgda.io.load import Options

    return Options(**{field.name: getattr(arguments, field.name) for field in fields(Options)})


def opened(path: Path, arguments: argparse.Namespace) -> Opened:
    from lettersgda.io.load import open_file

    with progress_bar("Reading") as progress:
        found = open_file(path, file_options(arguments), progress)
    for problem in found.skipped:
        warn(f"{path.name}: skipped. {problem}")
    return found


def letters_in(path: Path, arguments: argparse.Namespace) -> TrainingSet:
    from lettersgda.io.load import only_letters

    return only_letters(opened(path, arguments), path)


def chosen_task(arguments: argparse.Namespace, data: TrainingSet | Table | None = None) -> Task:
    """A table with no task named gets plain GDA on all its columns and letters."""
    from lettersgda.io.tables.table import Table
    from lettersgda.task_files import load_task

    if arguments.task_file:
        return load_task(arguments.task_file)
    if arguments.task is None and isinstance(data, Table):
        return lg.tasks.table_task(data.names)
    return getattr(lg.tasks, (arguments.task or arguments.default_task).upper())


def chosen_training(arguments: argparse.Namespace) -> TrainingSet | Table | None:
    """What --train and --starter name; None when neither was given."""
    from lettersgda.io.starter import with_starter

    if len(arguments.train) == 1 and not arguments.starter:
        return opened(arguments.train[0], arguments).content
    letters = sum((letters_in(path, arguments) for path in arguments.train), lg.TrainingSet())
    if arguments.starter:
        return with_starter(letters)
    return letters if arguments.train else None


def workspace() -> Workspace:
    for problem in (found := lg.Workspace()).problems():
        warn(problem)
    return found


def expand_wildcards(arguments: argparse.Namespace) -> None:
    """Windows shells leave the * and ? in a path for the program to expand."""
    for name, value in vars(arguments).items():
        if isinstance(value, list) and all(isinstance(each, Path) for each in value):
            setattr(arguments, name, [found for path in value for found in _matches(path)])
        elif isinstance(value, Path) and name not in ("output", "folder"):
            first, *others = _matches(value)
            if others:
                raise ValueError(f"{value} stands for {1 + len(others)} files, and one is needed. Name it.")
            setattr(arguments, name, first)


def _matches(path: Path) -> list[Path]:
    if {"*", "?"}.isdisjoint(str(path)) or os.path.lexists(path):
        return [path]
    pattern = str(path.expanduser()).replace("[", "[[]")  # to Windows, a bracket is only a character
    if not (found := sorted(map(Path, glob.glob(pattern)))):  # noqa: PTH207 (Path.glob takes hidden files)
        raise ValueError(f"No file matches {path}. Check the path.")
    return found


def warn(problem: str) -> None:
    print(f"lettersgda: {problem}", file=sys.stderr)


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[float], object]]:
    """A bar on a terminal's standard error, once the work has taken a second."""
    from tqdm import tqdm

    with tqdm(
        total=1, desc=description, delay=1, disable=None, leave=False, bar_format="{l_bar}{bar}| {remaining}"
    ) as bar:
        yield lambda share: bar.update(share - bar.n)


def print_json(result: object) -> None:
    print(json.dumps(result, allow_nan=False))
