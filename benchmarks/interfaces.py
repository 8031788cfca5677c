"""What has no peer, through the package, the command and the lab; and whether an hour of drawing leaks."""

import gc
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import nbformat
import psutil
from ipywidgets.widgets.widget import _instances
from nbclient import NotebookClient

import lettersgda as lg
from benchmarks.common import data_folder, duration, print_table, race
from lettersgda.classroom.notebook_forms import encoded, student_form
from lettersgda.classroom.report.page import report_html
from lettersgda.ink.simulator import simulate
from lettersgda.io.folders import FOLDER_VARIABLE, bundled
from lettersgda.self_learning import group_rows, letter_rows

Row = tuple[str, str]
LETTERS_AN_HOUR = 900  # one every four seconds


def once(work: str, action: Callable[[], object]) -> Row:
    """The first time is the one that a user waits for: nothing is cached yet."""
    start = time.perf_counter()
    action()
    return work, duration(time.perf_counter() - start)


def process(work: str, *arguments: object) -> Row:
    run = partial(subprocess.run, [sys.executable, *map(str, arguments)], check=True, capture_output=True)
    return work, duration(*race(run, seconds=0))


def commands(sets: dict[str, Path], folder: Path) -> Iterator[Row]:
    def command(work: str, *words: object) -> Row:
        return process(f"lettersgda {work}", "-m", "lettersgda", *words)

    yield process("import lettersgda", "-c", "import lettersgda")
    yield process("import lettersgda, and train a Lab", "-c", "import lettersgda; lettersgda.Lab().state")
    yield command("--help", "--help")
    yield command("--copy-only", "--copy-only")
    yield command("classify, one photo", "classify", bundled("data") / "examples" / "photo.jpg")
    for size, path in sets.items():
        yield command(f"evaluate --task abc, {size}", "evaluate", path, "--task", "abc")
        yield command(f"evaluate, {size}", "evaluate", path)
        yield command(f"report, {size}", "report", path, "--force", "-o", folder / "report.html")


def package(size: str, path: Path) -> Iterator[Row]:
    for task in (lg.tasks.ABC, lg.tasks.ALPHABET):
        yield once(
            f"Cross-validate {task.name}, {size}", partial(lg.evaluation.cross_validate, task, lg.load(path))
        )
    rows = letter_rows(letters := lg.load(path))
    yield once(f"Cluster, number known, {size}", partial(group_rows, rows, len(letters.counts())))
    yield once(f"Cluster, number by BIC, {size}", partial(group_rows, rows))
    yield once(f"Report on A, B, C, {size}", partial(report_html, [lg.tasks.ABC], lg.load(path)))


def lab(size: str, path: Path, folder: Path) -> Iterator[Row]:
    lg.Workspace(folder).merge(lg.load(path))
    opened = lg.Lab(workspace=folder)
    yield once(f"Open the lab, {size}", lambda: opened.views)
    gallery = opened.gallery
    for place, drawing in zip((1, 0, 2), simulate("V", 3, seed=9).drawings, strict=True):
        task = opened.state.tasks[place]
        yield once(f"Switch to {task.name}, {size}", partial(setattr, opened.controls.task, "value", place))
        opened.pad.show(drawing)
        label = next(iter(task.letters or "V"))
        yield once(f"Teach one letter, {task.name}, {size}", partial(opened.teaching.teach, label))
        gallery.select(opened.state.letters[-1].id)
        yield once(f"Delete one letter, {task.name}, {size}", gallery.delete)
    yield once(f"Turn a page of the gallery, {size}", gallery.forward.click)


def an_hour_of_drawing(folder: Path) -> Iterator[tuple[str, str, int]]:
    """Stroke by stroke, with every tenth letter taught."""
    opened = lg.Lab(workspace=folder)
    for hour in range(3):
        for count, example in enumerate(simulate("ABC", LETTERS_AN_HOUR // 3, seed=hour)):
            for stroke in example.drawing.strokes:
                opened.pad.add_stroke(stroke)
            opened.pad.clear() if count % 10 else opened.teaching.teach(example.label)
        gc.collect()
        yield str(hour + 1), f"{psutil.Process().memory_info().rss / 1e6:.1f} MB", len(_instances)


def notebook(path: Path, folder: Path) -> Row:
    return once(
        path.stem,
        NotebookClient(
            nbformat.reads(encoded(student_form(path)).decode(), 4), resources={"metadata": {"path": folder}}
        ).execute,
    )


def main() -> None:
    real = lg.load(data_folder(__doc__) / "handwriting" / "train.jsonl")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ[FOLDER_VARIABLE] = str(folder / "empty")
        print_table(("Hours of drawing", "Memory", "Widgets"), an_hour_of_drawing(folder / "hour"))
        sets = {"30 letters": folder / "small.jsonl", "5,000 letters": folder / "large.jsonl"}
        own = [replace(example, writer=None) for letter in "ABC" for example in real.select(letter)[:10]]
        lg.TrainingSet(own).save(sets["30 letters"])
        real[:5000].save(sets["5,000 letters"])
        print_table(
            ("Lab", "Time"), (row for size, path in sets.items() for row in lab(size, path, folder / size))
        )
        print_table(("Package", "Time"), (row for size, path in sets.items() for row in package(size, path)))
        print_table(("In a new process", "Time"), commands(sets, folder))
        lessons = sorted(bundled("notebooks").glob("*.ipynb"))
        print_table(("Notebook, from a fresh kernel", "Time"), (notebook(path, folder) for path in lessons))


if __name__ == "__main__":
    main()
