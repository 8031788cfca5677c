import copy
import pickle
from dataclasses import replace

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.linear_model import SGDClassifier
from sklearn.neighbors import KNeighborsClassifier

import lettersgda as lg
from lettersgda.features.toolbox import aspect
from lettersgda.ink import SELF_LABELLED, Drawing, Example, TrainingSet
from lettersgda.ink.distortions import rotated, shuffled, slanted
from lettersgda.ink.invented import invented_symbols
from lettersgda.ink.simulator import SIMULATED_LETTERS, simulate
from lettersgda.recognizer import TooFewLettersError
from lettersgda.tasks import ABC, ALPHABET

UNSEEN = simulate(SIMULATED_LETTERS, 10, seed=99, per_writer=1)
ZHE = Drawing.from_strokes([[(0, 0), (4, 5), (0, 10)], [(5, 0), (5, 10)], [(10, 0), (6, 5), (10, 10)]])
SEVEN = Drawing.from_strokes([[(0, 0), (6, 0), (2, 10)]])


@pytest.fixture(scope="module")
def trained():
    return lg.Recognizer(ALPHABET).fit(lg.starter())


def error(recognizer, letters, change=lambda drawing: drawing):
    return np.mean(recognizer.predict(map(change, letters.drawings)) != np.array(letters.labels))


def as_picture(drawing, size=64, pen=3):
    return Drawing.from_grey(drawing.rasterize(size, pen))


def pictures_of(letters):
    return TrainingSet.from_drawings(map(as_picture, letters.drawings), letters.labels)


def taught_both_ways(trained, drawing, label):
    pupil = copy.copy(trained)
    pupil.model_ = copy.deepcopy(trained.model_)
    restarted = lg.Recognizer(ALPHABET).fit(lg.starter() + TrainingSet([Example(drawing, label)]))
    return pupil.learn(drawing, label), restarted


def test_the_starter_letters_read_other_simulated_writers_in_any_stroke_order(trained):
    assert error(trained, UNSEEN) < 0.04
    assert error(trained, UNSEEN, shuffled) < 0.05


@pytest.mark.parametrize(("size", "pen"), [(20, 1.5), (64, 3), (64, 9), (300, 1.5)])
def test_strokes_teach_it_to_read_pictures_of_any_size_and_pen(trained, size, pen):
    assert error(trained, UNSEEN[:104], lambda drawing: as_picture(drawing, size, pen)) < 0.1


def test_pictures_teach_it_to_read_strokes_alone_or_among_strokes():
    pictures = pictures_of(simulate("ABEST", 30, per_writer=1))
    assert error(lg.Recognizer(ALPHABET).fit(pictures), UNSEEN.select("ABEST")) < 0.07
    mixed = lg.Recognizer(ALPHABET).fit(pictures + simulate("KLMNO", 30, per_writer=1))
    assert error(mixed, UNSEEN.select("ABEST")) < 0.1
    assert error(mixed, UNSEEN.select("KLMNO"), as_picture) < 0.1


@pytest.mark.parametrize(
    ("drawing", "label"), [(ZHE, "Ж"), (SEVEN, "7"), (as_picture(ZHE), "Ж"), (SEVEN, "Q")]
)
def test_one_lesson_holds_at_once_and_after_a_restart(trained, drawing, label):
    for recognizer in taught_both_ways(trained, drawing, label):
        assert recognizer.predict([slanted(rotated(drawing, 8), -0.15)]).tolist() == [label]
        assert not recognizer.unfamiliar([drawing])[0]
        assert error(recognizer, UNSEEN) <= error(trained, UNSEEN) + 0.01
        assert len(recognizer.rows_) == len(recognizer.weights_) == len(lg.starter()) + 1


@pytest.mark.parametrize("model", [ALPHABET.model, lg.GDA()])
def test_an_alphabet_grows_from_one_example_of_two_letters(model):
    recognizer = lg.Recognizer(replace(ALPHABET, model=model)).fit(
        TrainingSet.from_drawings([ZHE, SEVEN], "Ж7")
    )
    recognizer.learn(ring := UNSEEN.select("O").drawings[0], "ring")
    tests = [rotated(drawing, 8) for drawing in (ZHE, SEVEN, ring)]
    assert recognizer.predict(tests).tolist() == ["Ж", "7", "ring"]
    assert not recognizer.unfamiliar(tests).any()


def test_the_same_ink_under_two_labels_is_a_toss_up():
    recognizer = lg.Recognizer(ALPHABET).fit(TrainingSet.from_drawings([ZHE, ZHE], "ab"))
    np.testing.assert_allclose(recognizer.predict_proba([ZHE, SEVEN]), 0.5, atol=0.01)


@pytest.mark.parametrize("model", [lg.GDA("shared"), KNeighborsClassifier(1), SGDClassifier(random_state=0)])
def test_any_classifier_can_take_the_models_place(model):
    recognizer = lg.Recognizer(replace(ALPHABET, model=model)).fit(simulate("ABC", 40, per_writer=1))
    assert error(recognizer, UNSEEN.select("ABC")) < 0.1
    assert not recognizer.unfamiliar([ZHE]).any()
    assert "Ж" in recognizer.learn(ZHE, "Ж").classes_


def test_scribbles_are_unfamiliar_and_letters_are_not(trained):
    t = np.linspace(0, 20, 200)
    paths = [np.column_stack([t * np.cos(t), t * np.sin(t)]), [(n, n % 2 * 6) for n in range(12)]]
    assert trained.unfamiliar([Drawing.from_strokes([path]) for path in paths]).all()
    assert trained.unfamiliar(UNSEEN).mean() < 0.02


def test_rows_are_what_transform_gives(trained):
    np.testing.assert_allclose(trained.rows_[:60], trained.transform(lg.starter()[:60]), atol=0.01)


def test_it_survives_pickling(trained):
    again = pickle.loads(pickle.dumps(trained))
    np.testing.assert_allclose(again.predict_proba([ZHE]), trained.predict_proba([ZHE]))


@pytest.mark.parametrize("task", [ABC, ALPHABET])
def test_progress_rises_to_one(task):
    lg.Recognizer(task).fit(simulate("ABC", 20), progress=(shares := []).append)
    assert shares == sorted(shares)
    assert shares[0] < 0.7 < shares[-1] == 1


def test_only_the_users_examples_weigh_more_and_only_among_starter_letters():
    drawing, simulated = UNSEEN.drawings[0], simulate("ABC", 5)
    recognizer = lg.Recognizer(ABC).fit(simulated).learn(drawing, "A").learn(drawing, "A", SELF_LABELLED)
    assert recognizer.weights_[-3:].tolist() == [1, 10, 1]
    np.testing.assert_allclose(
        recognizer.model_.means_, lg.Recognizer(ABC).fit(recognizer.letters_).model_.means_
    )
    real = TrainingSet.from_drawings(simulated.drawings, simulated.labels)
    assert set(lg.Recognizer(ABC).fit(real).learn(drawing, "A").weights_) == {1}


def test_what_cannot_be_learned_is_explained():
    with pytest.raises(TooFewLettersError, match="B or C"):
        lg.Recognizer(ABC).fit(simulate("AZ", 2))
    with pytest.raises(ValueError, match="not a letter of the task"):
        lg.Recognizer(ABC).fit(simulate("AB", 2)).learn(ZHE, "Ж")


def test_no_drawings_give_no_decisions():
    recognizer = lg.Recognizer(lg.tasks.ABC).fit(lg.starter())
    assert recognizer.predict([]).shape == recognizer.unfamiliar([]).shape == (0,)
    assert recognizer.predict_proba([]).shape == (0, 3)


def test_weighing_more_does_not_weaken_the_guard_of_a_taught_letter():
    neat = lg.TrainingSet.from_drawings([lg.Drawing.from_bitmap(np.eye(11))] * 10, "Ł" * 10)
    task = lg.Task("Ł and C", "CŁ", lg.features.BANDS, lg.GDA())
    recognizer = lg.Recognizer(task).fit(lg.starter() + neat)
    model = recognizer.model_
    within = model.priors_[0] * recognizer.rows_[recognizer.labels_ == "C"].var(axis=0)
    np.testing.assert_allclose(model.covariances_[1].diagonal(), within / 10)


def test_a_bare_density_is_no_model():
    with pytest.raises(ValueError, match="BayesClassifier"):
        lg.Task("A and B", "AB", lg.features.BANDS, lg.density.Histogram())


def test_it_can_learn_from_nothing():
    recognizer, (a, c) = lg.Recognizer(lg.tasks.ABC), lg.starter().select("AC")[:2]
    with pytest.raises(ValueError, match="not trained yet"):
        recognizer.learn(a.drawing, "A").predict([a.drawing])
    assert recognizer.learn(c.drawing, "C").predict([a.drawing, c.drawing]).tolist() == ["A", "C"]


def test_a_users_feature_is_measured_afresh_at_each_fit():
    limits = {"cap": 100}
    task = replace(ABC, features=lg.FeatureSet([lambda drawing: min(aspect(drawing), limits["cap"])]))
    assert lg.Recognizer(task).fit(lg.starter()).rows_.max() > 1.5
    limits["cap"] = 1.5
    assert lg.Recognizer(task).fit(lg.starter()).rows_.max() == 1.5


def test_a_failing_feature_names_the_drawings_place_in_the_whole_set():
    letters = lg.starter().select("ABC")
    features = lg.FeatureSet([lambda drawing: 1 / (drawing is not letters[300].drawing)])
    with pytest.raises(ValueError, match="on drawing 301"):
        lg.Recognizer(replace(ABC, features=features)).fit(letters)


def test_unfamiliar_is_where_every_density_is_zero():
    recognizer = lg.Recognizer(replace(ABC, model=lg.BayesClassifier(lg.density.Histogram()))).fit(
        lg.starter()
    )
    nowhere = np.isneginf(recognizer.model_.class_log_densities(recognizer.transform(UNSEEN))).all(axis=1)
    assert recognizer.unfamiliar(UNSEEN).tolist() == nowhere.tolist()
    assert nowhere.any()


def test_a_learner_says_that_it_has_no_posterior():
    recognizer = lg.Recognizer(replace(ABC, model=lg.PotentialFunctions())).fit(simulate("ABC", 5))
    with pytest.raises(ValueError, match="scores and no posterior"):
        recognizer.predict_proba([ZHE])


@pytest.mark.parametrize(
    "form", [lambda drawing: drawing, lambda d: Drawing.from_bitmap(d.rasterize(105, 2) > 0.5)]
)
def test_one_example_teaches_each_of_twenty_invented_symbols(form):
    symbols = invented_symbols(20, 6, seed=5)
    symbols = TrainingSet.from_drawings(map(form, symbols.drawings), symbols.labels)
    once = np.arange(len(symbols)) % 6 == 0
    assert error(lg.Recognizer(ALPHABET).fit(symbols[once]), symbols[~once]) < 0.08


@pytest.mark.parametrize("projection", [None, PCA(20)])
def test_the_alphabets_model_works_behind_any_projection(projection):
    recognizer = lg.Recognizer(replace(ALPHABET, projection=projection)).fit(
        simulate("ABC", 40, per_writer=1)
    )
    assert error(recognizer.learn(ZHE, "Ж"), UNSEEN.select("ABC")) < 0.1
