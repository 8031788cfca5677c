"""What the lesson on any alphabet tells students that they will see."""

import numpy as np
import pytest

import lettersgda as lg
from lettersgda.ink import TrainingSet
from lettersgda.lessons.any_alphabet.improvements import Improvements, hold_out_writers
from lettersgda.lessons.any_alphabet.shrinkage import ShrinkageStudy


@pytest.fixture(scope="module")
def parts():
    return hold_out_writers(lg.starter())


def test_no_writer_is_on_both_sides(parts):
    train, test = parts
    assert set(train.writers).isdisjoint(test.writers)
    assert len(train) == 3 * len(test)


def test_one_writers_letters_are_shared_out_by_label():
    own = lg.starter().select("AB")[:16]
    _, test = hold_out_writers(TrainingSet.from_drawings(own.drawings, own.labels))
    assert test.counts() == {"A": 2, "B": 2}


def test_each_step_buys_what_the_lesson_says(parts):
    improvements = Improvements(*parts, progress=lambda share: None)
    plain, shuffled = improvements.errors("as written"), improvements.errors("with strokes shuffled")
    assert (np.diff(plain) < 0).all()
    np.testing.assert_allclose(shuffled[:3], plain[:3], atol=0.01)
    assert shuffled[3] > 1.5 * max(plain[3], shuffled[4])


def test_shrinkage_repairs_many_dimensions(parts):
    study = ShrinkageStudy(*parts)
    bare, shrunk, spheres = map(study.errors, (0, 0.3, 1))
    assert np.isnan(bare).tolist() == (study.dimensions >= study.per_letter).tolist()
    assert bare[~np.isnan(bare)][-1] > 2 * np.nanmin(bare)
    assert shrunk[-1] < min(np.nanmin(bare), spheres[-1])
