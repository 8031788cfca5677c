import numpy as np
import pytest
from scipy.stats import multivariate_normal

from lettersgda.lessons.control_questions.exercises import count_parameters
from lettersgda.lessons.covariance.matrices import from_axes, principal_axes
from lettersgda.lessons.decisions.covariance_types import cloud_errors
from lettersgda.lessons.maximum_likelihood.likelihood import climb, log_likelihood, to_spreads
from lettersgda.lessons.shared.clouds import gaussian_clouds
from lettersgda.lessons.shared.matrices import from_spreads, parameter_counts
from lettersgda.models.gda import COVARIANCE_TYPES, GDA


def test_the_log_likelihood_is_scipys_for_one_gaussian_and_for_a_stack(rng):
    points, mean, covariances = rng.normal(size=(9, 2)), rng.normal(size=2), from_spreads([0.5, 2], 1.2, -0.4)
    expected = [multivariate_normal(mean, covariance).logpdf(points).sum() for covariance in covariances]
    assert log_likelihood(points, mean, covariances) == pytest.approx(expected)
    assert log_likelihood(points, mean, covariances[0]) == pytest.approx(expected[0])


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_an_optimiser_lands_on_the_formulas_in_five_dimensions(seed):
    points, labels = gaussian_clouds(5, [30, 50, 70], seed)
    path, model = climb(points, labels), GDA(guard=False).fit(points, labels)
    for first, last, exact in zip(
        path[0], path[-1], (model.priors_, model.means_, model.covariances_), strict=True
    ):
        assert np.abs(first - exact).max() > 0.1 and np.abs(last - exact).max() < 1e-4
    assert np.abs(path[-1][2][0] - np.cov(points[labels == 0].T)).max() > 0.01  # and not on N − 1


def test_the_two_ways_to_build_a_covariance():
    covariance = from_spreads(2, 3, -0.5)
    assert covariance.tolist() == [[4, -3], [-3, 9]]
    assert to_spreads(covariance) == pytest.approx((2, 3, -0.5))
    assert from_axes(3, 1, 45) == pytest.approx(np.array([[2, 1], [1, 2]]))


def test_a_singular_covariance_is_recognised_through_rounding():
    assert {principal_axes(from_axes(3, 0, angle))[0][0] for angle in range(-90, 91)} == {0}


@pytest.mark.parametrize(("kind", "count"), [("full", 17), ("shared", 11), ("diagonal", 14)])
def test_parameter_counts_are_the_distinct_numbers_in_a_fitted_model(kind, count):
    assert (
        sum(parameter_counts(2, 3, kind).values())
        == count
        == count_parameters(2, 3)[COVARIANCE_TYPES.index(kind)]
    )
    model = GDA(kind).fit(*gaussian_clouds(4, [20, 30, 40]))
    distinct = np.unique(model.covariances_[model.covariances_ != 0].round(12))
    assert parameter_counts(4, 3, kind) == {"means": 12, "covariances": len(distinct), "priors": 2}


def test_the_full_model_loses_with_few_examples_and_wins_with_many_as_the_lesson_says():
    full, *simpler = (
        cloud_errors(10, kind, [12, 50, 120]).mean(axis=1) for kind in ("full", "shared", "diagonal")
    )
    assert [(full < errors).tolist() for errors in simpler] == [[False, True, True]] * 2
