"""Options and output that several commands share."""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import lettersgda as lg

if TYPE_CHECKING:
    from lettersgda.ink import TrainingSet
    from lettersgda.tasks import Task


def add_task_options(parser: argparse.ArgumentParser, default: str = "alphabet") -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--task",
        type=str.lower,
        choices=("abc", "own", "alphabet"),
        default=default,
        help="default: %(default)s",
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
        help="letters to train on; repeatable",
    )
    parser.add_argument(
        "--starter", action="store_true", help="train on the simulated starter letters, beside any --train"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def chosen_task(arguments: argparse.Namespace) -> Task:
    from lettersgda.task_files import load_task

    return (
        load_task(arguments.task_file) if arguments.task_file else getattr(lg.tasks, arguments.task.upper())
    )


def chosen_training(arguments: argparse.Namespace) -> TrainingSet | None:
    """The letters that --train and --starter name; None when neither was given."""
    sets = [*map(lg.load, arguments.train), *([lg.starter()] if arguments.starter else [])]
    return sum(sets, lg.TrainingSet()) if sets else None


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
