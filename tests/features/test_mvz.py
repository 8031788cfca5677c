import numpy as np
import pytest

import lettersgda as lg
from lettersgda.features import MVZ
from lettersgda.features.marks import marks_of


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["#...#", "#...#", ".#.#.", ".#.#.", "..#.."], [1, 0, 2, 0]),
        (["#...#", "##.##", "#.#.#", "#...#", "#...#"], [0.5, 0.75, 7 / 3, 0]),
        (["#####", "...#.", "..#..", ".#...", "#####"], [0, 0, 1, 1]),
    ],
)
def test_worked_values(rows, expected):
    drawing = lg.Drawing.from_bitmap([[pixel == "#" for pixel in row] for row in rows])
    assert MVZ.transform([drawing])[0].tolist() == pytest.approx(expected)


@pytest.mark.parametrize("bitmap", [[[1]], np.ones((2, 2)), np.ones((1, 9)), np.eye(7)])
def test_every_feature_measures_and_marks_any_ink(bitmap):
    drawing = lg.Drawing.from_bitmap(bitmap)
    assert np.isfinite(MVZ.transform([drawing])).all()
    assert all(marks_of(feature, drawing) for feature in MVZ.functions)


def test_they_separate_simulated_letters_of_unseen_writers():
    assert lg.evaluation.cross_validate(lg.tasks.OWN, lg.starter()).error < 0.05
