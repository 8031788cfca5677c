from functools import cache

import numpy as np
import pytest
from scipy.stats import f_oneway

import lettersgda as lg
from lettersgda.evaluation import cross_validate
from lettersgda.features import toolbox
from lettersgda.lessons.design_your_features.disturbances import DISTURBANCES, with_pen
from lettersgda.lessons.design_your_features.exercises import separability
from lettersgda.lessons.design_your_features.study import study_features
from lettersgda.lessons.features.failures import failures


@pytest.fixture(scope="module")
def letters():
    return lg.starter().select("EPU")[:60]


def bars(drawing):
    return toolbox.crossings(drawing, "down", 0.4, 0.7)


def as_pictures(letters):
    return lg.TrainingSet.from_drawings(
        [lg.Drawing.from_grey(d.image) for d in letters.drawings], letters.labels
    )


def test_separability_is_the_anova_share(rng):
    labels = rng.integers(3, size=50)
    values = rng.normal(labels)
    ratio = f_oneway(*(values[labels == k] for k in range(3))).statistic * 2 / 47
    assert separability(values, labels) == pytest.approx(ratio / (1 + ratio))
    assert separability(labels * 1.0, labels) == pytest.approx(1)


def test_errors_are_those_of_the_finished_task(letters):
    study = study_features([bars, toolbox.aspect], letters)

    def error(*functions):
        return cross_validate(lg.Task("t", "EPU", lg.FeatureSet(functions), lg.GDA()), letters).error

    assert study.problems == []
    assert study.evaluation.error == error(bars, toolbox.aspect)
    assert [score.error for score in study.scores] == [error(bars), error(toolbox.aspect)]


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: np.nan, "nan"),
        (lambda: np.inf, "inf"),
        (lambda: "3", "str"),
        (lambda: None, "None"),
        (lambda: np.ones(2), "ndarray"),
    ],
)
def test_a_failure_names_the_feature_and_the_drawing(letters, result, words):
    def fragile(drawing):
        return result() if drawing == letters[7].drawing else bars(drawing)

    study = study_features([fragile, bars], letters)
    (problem,) = study.problems
    assert (problem.feature, problem.drawing) == ("fragile", letters[7].drawing)
    assert words in problem.text and f"drawing 8, this {letters[7].label}" in problem.text
    assert [score.name for score in study.scores] == ["bars"]


@pytest.mark.parametrize("constant", [lambda d: 0, lambda d: toolbox.zones(d).sum()])
def test_a_constant_is_named_even_under_rounding(letters, constant):
    study = study_features([constant], letters)
    assert "is constant" in study.problems[0].text
    assert study.evaluation is None


def test_a_feature_that_fails_only_on_a_dot_is_warned_of_and_kept(letters):
    def flatness(drawing):
        width, height = np.ptp(drawing.ink, axis=0).tolist()
        return width / height

    study = study_features([flatness], letters)
    assert "a single dot" in study.problems[0].text
    assert study.scores[0].movement["pen width"] == 0


@pytest.mark.parametrize("form", [lambda letters: letters, as_pictures])
def test_each_disturbance_moves_what_it_should(letters, form):
    @cache
    def ink(drawing):
        return toolbox.ink_box(drawing).mean()

    wide, inky = (score.movement for score in study_features([toolbox.aspect, ink], form(letters)).scores)
    assert max(wide, key=wide.get) == "aspect"
    assert max(inky, key=inky.get) == "pen width"
    assert min(wide.values()) > 0


@pytest.mark.parametrize("disturbance", DISTURBANCES.values(), ids=DISTURBANCES)
def test_amount_zero_changes_nothing_and_a_dot_survives(letters, disturbance):
    for drawing in letters[0].drawing, as_pictures(letters[:1])[0].drawing:
        assert np.allclose(disturbance.apply(drawing, 0).image, drawing.image)
    for dot in lg.Drawing.from_strokes([[(0, 0)]]), lg.Drawing.from_bitmap([[1]]):
        assert all(disturbance.apply(dot, amount).bitmap.any() for amount in (-1, 1))


def test_a_pictures_pen_doubles_and_halves():
    bar = lg.Drawing.from_bitmap(np.ones((200, 8)))
    widths = [toolbox.ink_box(with_pen(bar, factor)).shape[1] for factor in (0.5, 1, 2)]
    assert widths == [4, 8, 16]


def test_every_class_is_tested_when_own_letters_join_simulated_ones(letters):
    own = lg.TrainingSet.from_drawings(lg.starter().select("L")[:5].drawings, "Ł" * 5)
    assert len(study_features([bars], letters + own).evaluation.truth) == 65


def test_failures_are_the_confused_letters_with_their_nearest_twins():
    letters = lg.starter().select("ABC")
    result = cross_validate(lg.tasks.ABC, letters)
    found = failures(result)
    assert len(found) == result.confusion[0, 1] + result.confusion[1, 0]
    assert all(failure.twin.label == failure.decision != failure.example.label for failure in found)
    point, twin = lg.features.BANDS.transform([found[0].example.drawing, found[0].twin.drawing])
    others = lg.features.BANDS.transform(letters.select(found[0].decision))
    assert np.linalg.norm(point - twin) == pytest.approx(np.linalg.norm(point - others, axis=1).min())
