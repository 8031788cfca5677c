"""What the lesson on any alphabet tells students that they will see."""

import numpy as np
import pytest

import lettersgda as lg
from lettersgda.ink import TrainingSet
from lettersgda.ink.distortions import slanted
from lettersgda.ink.invented import invented_symbols
from lettersgda.lessons.any_alphabet.exercises import lda
from lettersgda.lessons.any_alphabet.improvements import Improvements, edges
from lettersgda.lessons.any_alphabet.letters import own_alphabet_lab, train_and_test
from lettersgda.lessons.any_alphabet.local_model import Tempering
from lettersgda.lessons.any_alphabet.projections import projection_explorer
from lettersgda.lessons.any_alphabet.shrinkage import ShrinkageStudy
from tests.notebooks.running import draw_neatly


@pytest.fixture(scope="module")
def parts():
    return train_and_test("A-Z", lg.starter())


def test_no_writer_is_on_both_sides(parts):
    train, test = parts
    assert set(train.writers).isdisjoint(test.writers)
    assert len(train) == 3 * len(test)


def test_one_writers_letters_are_shared_out_by_label():
    own = lg.starter().select("AB")[:16]
    _, test = train_and_test("AB", TrainingSet.from_drawings(own.drawings, own.labels))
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


def test_every_letter_is_on_both_sides_or_left_out():
    """Only one writer wrote C, and D has too few drawings."""
    starter = lg.starter()
    rare = TrainingSet.from_drawings(starter.select("C").drawings[:4], "CCCC") + starter.select("D")[:3]
    train, test = train_and_test("A-Z", starter.select("AB")[:16] + rare)
    assert (train.counts(), test.counts()) == ({"A": 6, "B": 6, "C": 3}, {"A": 2, "B": 2, "C": 1})
    with pytest.raises(ValueError, match="two letters with 4 or more"):
        train_and_test("A-Z", rare)


def test_four_neat_drawings_of_each_letter_show_k_minus_one_axes():
    draw_neatly("ABC", 4)
    train, test = train_and_test("ABC")
    assert {*train.drawings, *test.drawings} == {*lg.Workspace().letters.drawings}
    explorer = projection_explorer(train, test)
    for K, words in (2, "<b>1 eigenvalue</b>"), (3, "<b>2 eigenvalues</b>"):
        explorer.controls["K"].value = K
        assert words in explorer.caption.value


def test_lda_overfits_without_shrinkage(parts):
    train, test = (part.select("ABCD") for part in parts)
    (X, y), (unseen, truth) = (
        (edges(p.drawings), np.searchsorted([*"ABCD"], p.labels)) for p in (train, test)
    )

    def growth(alpha):
        axes = lda(X.astype(float), y, alpha)[1][:, :2]
        on_test, on_train = (
            sum((rows[labels == k] @ axes).std(axis=0).sum() for k in range(4))
            for rows, labels in ((unseen, truth), (X, y))
        )
        return on_test / on_train

    assert growth(0.001) > 3 * growth(0.3)


def test_without_a_temperature_most_wrong_decisions_are_sure(parts):
    study = Tempering(*parts)
    assert np.median(study.confidences(128)[~study.right]) > 0.99
    assert study.log_loss(lg.tasks.ALPHABET.model.freedom) < min(study.log_loss(1), study.log_loss(128))


def test_an_invented_alphabet_stands_alone_and_is_kept(folder):
    draw_neatly("AB", 1)
    symbols, lab = invented_symbols(3, 1), own_alphabet_lab("mine")
    for example in symbols:
        lab.state.teach(example.drawing, example.label)
    recognizer = own_alphabet_lab("mine").state.recognizer
    assert recognizer.classes_.tolist() == ["1", "2", "3"]
    assert recognizer.predict([slanted(each, 0.2) for each in symbols.drawings]).tolist() == ["1", "2", "3"]
    assert lg.Workspace(folder).letters.counts() == {"A": 1, "B": 1}
