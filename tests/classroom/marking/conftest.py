import pickle
import sys
from itertools import count

import pytest

import lettersgda as lg
from lettersgda.classroom.marking import marks
from lettersgda.classroom.marking.finding import find_hand_ins
from lettersgda.classroom.marking.processes import in_one_line
from lettersgda.classroom.marking.rubric import load_rubric
from tests.io.samples import write_folder


@pytest.fixture(scope="session")
def letters():
    return lg.starter()[: 26 * 24]


@pytest.fixture
def quickly(monkeypatch):
    """Run the steps in this process, which spares an import of the package for each hand-in."""

    def run(step):
        found = {}
        try:
            for more in pickle.loads(pickle.dumps(step))():
                found |= more
        except ValueError as error:
            found["problem"] = in_one_line(error)
        return found

    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(marks, "run_jobs", lambda jobs, *_: [list(map(run, job)) for job in jobs])


@pytest.fixture
def mark(quickly, tmp_path, letters):
    """The marks of the hand-ins in tmp_path/in, once these files are there too."""
    runs = count()

    def mark(files=(), letters=letters, rubric=None):
        folder = write_folder(tmp_path / "in", {name: text.encode() for name, text in dict(files).items()})
        hand_ins, _ = find_hand_ins([folder], tmp_path / f"scratch{next(runs)}")
        return marks.mark_all(hand_ins, rubric or load_rubric(), letters)

    return mark
