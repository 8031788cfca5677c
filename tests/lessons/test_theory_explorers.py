"""The explorers of the lessons on likelihood, covariance and decisions, and the self-checks."""

import re

import ipywidgets as widgets
import numpy as np
import pytest
from scipy.spatial.distance import cdist

import lettersgda as lg
from lettersgda.lessons.control_questions.explorers import parameters_explorer
from lettersgda.lessons.control_questions.quiz import Examiner, rehearse
from lettersgda.lessons.covariance import explorers as covariance
from lettersgda.lessons.covariance import on_data
from lettersgda.lessons.covariance.matrices import principal_axes
from lettersgda.lessons.covariance.plots import level_curves
from lettersgda.lessons.decisions import covariance_types
from lettersgda.lessons.decisions import explorers as decisions
from lettersgda.lessons.evaluation.splits import folds_explorer
from lettersgda.lessons.maximum_likelihood import estimates
from lettersgda.lessons.maximum_likelihood import explorers as likelihood
from lettersgda.lessons.maximum_likelihood.likelihood import log_likelihood
from lettersgda.lessons.shared.matrices import from_spreads
from lettersgda.lessons.shared.sample import Sample
from lettersgda.plots.style import new_figure

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(scope="module")
def sample():
    return Sample.of(lg.starter().select("ABC"), most=60)


@pytest.fixture(scope="module")
def neat(sample):
    """Ten of each, where every A and B has φ₁ = 1, as a tidy student's do."""
    few = sample.first(10)
    return Sample(few.examples, np.where((few.labels != "C")[:, None] & [True, False], 1.0, few.points))


def caption(explorer, **values):
    with explorer.holding():
        for name, value in values.items():
            explorer.controls[name].value = value
    assert explorer.message.text == ""
    return re.sub(r"<[^>]+>", "", explorer.caption.value)


def press(widget, description):
    if isinstance(widget, widgets.Button) and widget.description == description:
        widget.click()
    for child in getattr(widget, "children", ()):
        press(child, description)


@pytest.mark.parametrize(
    "make",
    [
        lambda sample: likelihood.stems_explorer(sample.one_class()),
        lambda sample: likelihood.peak_explorer(sample.one_class()),
        lambda _: estimates.lagrange_explorer(),
        lambda _: estimates.singular_explorer(),
        lambda _: covariance.entries_explorer(most=1.5),
        lambda _: covariance.axes_explorer(),
        on_data.projection_explorer,
        on_data.distance_explorer,
        decisions.bayes_explorer,
        decisions.risk_explorer,
        covariance_types.boundaries_explorer,
        lambda _: parameters_explorer(),
        covariance_types.curves_explorer,
    ],
)
def test_sliders_bear_their_ends_even_with_letters_that_are_too_neat(make, neat):
    explorer = make(neat)
    for end in ("min", "max"):
        for name, control in explorer.controls.items():
            if hasattr(control, end):
                assert "nan" not in caption(explorer, **{name: getattr(control, end)}).replace("nant", "")


def test_band_points_keep_letters_and_rows_together(sample, neat):
    few = sample.first(3, seed=1)
    assert few.examples.counts() == dict.fromkeys("ABC", 3)
    assert np.array_equal(few.points, lg.features.BANDS.transform(few.examples))
    assert (sample.one_class().classes, neat.one_class().classes) == (["A"], ["C"])
    with pytest.raises(ValueError, match="more varied"):
        sample.first(2).one_class()


def test_the_likelihood_peaks_at_the_estimate_along_every_slider(sample):
    letter, model = sample.one_class(), sample.fit()
    explorer = likelihood.peak_explorer(letter)
    assert "below the maximum" in caption(explorer)
    press(explorer, "Go to the estimate")
    top = log_likelihood(letter.points, model.means_[0], model.covariances_[0])
    assert f"ℓ = {top:.2f}, which is the maximum" in caption(explorer)
    for ax, value in zip(explorer.figure.axes[1:], explorer.values.values(), strict=True):
        stops, heights = ax.lines[1].get_data()
        assert stops[heights.argmax()] == pytest.approx(value)


def test_the_slopes_agree_at_the_share_of_the_class():
    assert "λ = N = 20" in caption(estimates.lagrange_explorer(), theta=0.7)


def test_simulated_estimates_average_what_theory_says():
    explorer = estimates.bias_explorer()
    for name, expected in zip(explorer.controls["estimator"].options, (0.75, 1, 1), strict=True):
        found = re.search(r"estimates is ([\d.]+);", caption(explorer, size=4, estimator=name))[1]
        assert float(found) == pytest.approx(expected, abs=0.03)


def test_points_on_a_line_have_no_peak_until_one_leaves_it():
    explorer = estimates.singular_explorer()
    for different, best in ((False, -4), (True, np.log10(0.018))):
        caption(explorer, different=different)
        powers, heights = explorer.figure.axes[1].lines[0].get_data()
        assert powers[heights.argmax()] == pytest.approx(best, abs=0.03)


def test_the_covariance_explorers_tell_the_three_cases_apart():
    entries, axes = covariance.entries_explorer(2.0, 1.0, most=1.5), covariance.axes_explorer()
    assert r"4.00 & 1.00 \\ 1.00 & 1.00" in caption(entries, rho=0.5)
    for rho, value, verdict in (
        (0.99, 0.05, "Positive definite"),
        (-1, 0, "Singular"),
        (1.01, -0.05, "Not a cov"),
    ):
        assert verdict in caption(entries, rho=rho)
        assert verdict in caption(axes, lambda2=value)


@pytest.mark.parametrize("rho", [0.6, -1.3])
def test_level_curves_lie_at_mahalanobis_distances_one_and_two(rho):
    matrix, (_, [ax]) = from_spreads(1.5, 0.8, rho), new_figure()
    level_curves(ax, *principal_axes(matrix))
    curves = (
        ax.collections[0].get_segments()[::2]
        if ax.collections
        else [line.get_xydata() for line in ax.lines[:2]]
    )
    for curve, level in zip(curves, (1, 4), strict=True):
        assert ((curve @ np.linalg.inv(matrix)) * curve).sum(axis=1) == pytest.approx(level)


def test_the_share_within_a_distance_is_scipys(sample):
    points = sample.only("A").points
    distances = cdist(
        points, [points.mean(axis=0)], "mahalanobis", VI=np.linalg.inv(np.cov(points.T, bias=True))
    )
    assert caption(on_data.distance_explorer(sample), radius=2).startswith(
        f"{np.mean(distances <= 2):.0%} of"
    )


def test_the_samples_have_the_covariance_of_the_sliders_even_when_it_is_singular():
    explorer = covariance.entries_explorer(most=1.5)
    for rho in 0.6, -1:
        caption(explorer, rho=rho)
        samples = explorer.figure.axes[0].lines[-1].get_xydata()
        assert np.cov(samples.T, bias=True) == pytest.approx(from_spreads(1.5, 0.8, rho))


def test_simulated_letters_stand_in_where_no_class_has_a_maximum(sample):
    assert str(likelihood.varied_class(sample.first(2))) == "40 simulated letters"


def test_folds_of_examples_flatter_a_model_on_writers_who_repeat_themselves(sample):
    explorer = folds_explorer(sample.examples)
    for folds in 2, 5, 10:
        caption(explorer, folds=folds)
        nearest, lda = ([float(bar.get_text()[:-1]) for bar in ax.texts] for ax in explorer.figure.axes)
        assert nearest[0] == 0 and nearest[2] - nearest[1] > lda[2] - lda[1] > 0


def test_the_bars_are_those_of_gda_with_these_priors(sample):
    explorer = decisions.bayes_explorer(sample)
    caption(explorer, weight0=30, weight1=15, weight2=5, phi1=0.7, phi2=0.55)
    model = lg.GDA(priors=[0.6, 0.3, 0.1]).fit(sample.points, sample.labels)
    priors, _, posteriors = ([float(t.get_text()) for t in ax.texts] for ax in explorer.figure.axes[1:])
    assert priors == [0.6, 0.3, 0.1]
    assert posteriors == pytest.approx(model.predict_proba([[0.7, 0.55]])[0], abs=0.005)
    assert "Decision: C" not in caption(explorer, weight2=0, phi2=0.1)


def test_the_best_boundary_is_where_the_weighted_densities_cross():
    explorer = decisions.threshold_explorer()
    for cost in (1, 5):
        caption(explorer, cost=cost)
        best = explorer.figure.axes[1].lines[1].get_xdata()[0]
        assert best == pytest.approx(0.5 - 0.12**2 * np.log(cost) / 0.3, abs=0.005)


def test_a_large_loss_overrules_the_most_probable_class(sample):
    explorer = decisions.risk_explorer(sample)
    assert "Most probable: B. Least risk: B" in caption(explorer, phi1=0.9)
    explorer.controls["loss"].cells[0][1].value = 10  # true A, decide B
    assert "Most probable: B. Least risk: A" in caption(explorer)
    press(explorer, "Back to 0–1 loss")
    assert explorer.values["loss"] == (1 - np.eye(3)).tolist()


def test_a_self_check_answers_back_and_renews_its_numbers():
    quiz = rehearse(4, seed=0)
    for typed, words in (
        ("many", "Type one number"),
        (quiz.question.answer + 1, "priors"),
        (quiz.question.answer, "✓"),
    ):
        quiz.entry.value = str(typed)
        assert words in quiz.message.text
    before = quiz.prompt.value
    press(quiz, "Next question")
    assert quiz.prompt.value != before
    assert (quiz.entry.value, quiz.message.text) == ("", "")
    with pytest.raises(ValueError, match="1 to 10"):
        rehearse(11)


def test_each_button_stands_for_the_option_with_its_letter():
    quiz = rehearse(3, seed=0)
    for letter, option in re.findall(r"(\([a-d]\)) ([^<]+)", quiz.prompt.value):
        press(quiz, letter)
        assert quiz.message.text.startswith("✓") == option.startswith("The data are fixed")


def test_the_examiner_goes_through_all_ten_and_never_repeats_at_once():
    examiner, drawn = Examiner(seed=0), []
    for _ in range(200):
        press(examiner, "Draw a question")
        drawn.append(examiner.number)
    assert sorted(drawn[:10]) == sorted(drawn[10:20]) == list(range(1, 11))
    assert drawn[:10] != drawn[10:20]
    assert np.diff(drawn).all()
