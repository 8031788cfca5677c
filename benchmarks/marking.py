"""The time to mark sixty hand-ins, and five beside nbgrader's autograde."""

import csv
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.common import RACE_HEADER, data_folder, duration, print_table, race, race_row
from benchmarks.marking_rules import honest
from benchmarks.nbgrader_course import Course
from benchmarks.simulated_group import ASSIGNMENT, MISTAKES, drawn, task_source, write_notebooks
from lettersgda.classroom.marking.team import TEAM_FILE
from lettersgda.io.folders import POOL_NAME
from lettersgda.lessons.exercises.catalogue import find

_ACCIDENTS = {
    10: {"band_features": {"j, i =": "while True: pass\n    j, i ="}},
    20: {"posterior": {"logs = np.log(priors)": "while True: pass"}},
    30: {"estimate": {"counts, means,": "[np.ones(10**7) for _ in range(10**5)]\n    counts, means,"}},
    40: {"wire": {"lab.load.on_click(load)": "__import__('os')._exit(1)"}},
}


def hand_in(course: Course, number: int, zips: Path) -> None:
    """A third of the exercises have a usual mistake. nbgrader gets the same files, unpacked."""
    rng, folder = np.random.default_rng(number), course.submitted(name := f"student{number:02}")
    edits = {exercise: each for exercise, each in MISTAKES.items() if rng.random() < 1 / 3}
    write_notebooks(folder, edits | _ACCIDENTS.get(number, {}), source=course.release)
    letters, features = honest(rng, narrow=False)
    named = {f"feature_{number}_{n}": each for n, each in enumerate(features.values())}
    (folder / "task_my_letters.py").write_text(task_source(str(letters), named))
    drawn(f"ABC{letters}", name, number).save(folder / POOL_NAME)
    (folder / TEAM_FILE).write_text(name)
    shutil.make_archive(str(zips / name), "zip", folder)


def mark(letters: Path, zips: Path) -> dict[str, dict[str, str]]:
    command = [
        sys.executable,
        "-m",
        "lettersgda",
        "mark",
        letters,
        zips,
        "-o",
        output := zips.with_suffix(".csv"),
    ]
    subprocess.run([*command, "--force"], check=True, capture_output=True)
    return {row["student"]: row for row in csv.DictReader(output.read_text("utf-8-sig").splitlines())}


if __name__ == "__main__":
    letters = data_folder(__doc__) / "handwriting" / "train.jsonl"
    with TemporaryDirectory() as scratch:
        course = Course(Path(scratch, "course"), {find(name)[1].notebook for name in ASSIGNMENT})
        zips = Path(scratch, "handed_in")
        for number in range(5):
            hand_in(course, number, zips)
        times = race(lambda: mark(letters, zips), course.autograde, rounds=1)
        print_table(RACE_HEADER, [race_row("Five hand-ins, beside nbgrader autograde", *times, target=2)])
        for number in range(5, 60):
            hand_in(course, number, zips)
        start, rows = time.perf_counter(), mark(letters, zips)
        stopped = sum(bool(row["problem"]) for row in rows.values())
        work = f"{len(rows)} hand-ins, of which {stopped} hang, crash or fill the memory"
        print_table(
            ("Work", "lettersgda", "Target"), [(work, duration(time.perf_counter() - start), "600 s")]
        )
