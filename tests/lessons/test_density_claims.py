"""What the lessons on densities, experts and priors tell the student to expect."""

import numpy as np
import pytest

import lettersgda as lg
from lettersgda.lessons.kernel_estimates.exercises import kernel_estimate
from lettersgda.lessons.local_densities.exercises import neighbours
from lettersgda.lessons.local_densities.explorers import area_within, at_its_best, share_impossible
from lettersgda.lessons.map_of_methods.comparison import compare
from lettersgda.lessons.priors import epidemic
from lettersgda.lessons.shared import known_density as known
from lettersgda.lessons.shared.sample import Sample
from lettersgda.models.density import Histogram, KernelEstimate, KNNDensity, Mixture, ParzenWindow
from lettersgda.models.priors import ChangingPriors


@pytest.mark.parametrize(
    ("rule", "converges"),
    [
        (lambda N: ParzenWindow(10), True),
        (lambda N: ParzenWindow(2, lambda N: 1), False),
        (lambda N: ParzenWindow(10, lambda N: N), False),
        (lambda N: KNNDensity(), True),
        (lambda N: KNNDensity(3), False),
        (lambda N: KNNDensity(lambda N: N / 2), False),
        (lambda N: KernelEstimate(0.5 * N**-0.2), True),
        (lambda N: KernelEstimate(0.6), False),
        (lambda N: KernelEstimate(3 / N), False),
    ],
)
def test_error_falls_only_while_the_conditions_hold(rule, converges):
    few, many = (known.mean_error(rule(N), N) for N in (300, 10_000))
    assert many < 0.5 * few if converges else many > 0.8 * few


def test_area_under_the_neighbours_grows_like_ln_l():
    reaches = np.array([1e2, 1e4])
    near, far = area_within(neighbours, known.sample(200), 14, reaches)
    assert far - near == pytest.approx(14 / 200 * np.log(100), rel=0.02)
    assert area_within(kernel_estimate, known.sample(200), 0.5, reaches) == pytest.approx(1, abs=1e-3)


def test_a_window_beats_cells_and_neighbours_never_say_impossible():
    cells = at_its_best([Histogram(bins, known.ENDS) for bins in range(7, 57, 3)], 200, 10)
    assert known.mean_error(ParzenWindow(8), 200, 10) < known.mean_error(cells, 200, 10)
    assert share_impossible(KNNDensity(), 200, 10) == 0 < share_impossible(cells, 200, 10)


def test_error_rate_equals_that_of_simulated_patients(rng):
    ill = rng.random(200_000) < 0.6
    readings = rng.normal(epidemic.SEPARATION * ill)
    said_ill = 0.05 * np.exp(-((readings - epidemic.SEPARATION) ** 2) / 2) > 0.95 * np.exp(-(readings**2) / 2)
    assert epidemic.error_rate(0.05, 0.6) == pytest.approx((said_ill != ill).mean(), abs=0.004)


def test_stale_priors_cost_most_and_extrapolated_ones_least():
    days = np.arange(60, 160, 5)

    def cost(model, known_until):
        priors = [epidemic.forecast(epidemic.known_on(known_until(day), model), [day])[0] for day in days]
        return epidemic.error_rate(priors, epidemic.share_ill(days)).mean()

    recent, extrapolated = (cost(ChangingPriors(3, trend), lambda day: day - 7) for trend in (False, True))
    assert extrapolated < recent < cost(ChangingPriors(trend=False), lambda day: 30) / 2


def test_numbers_stored():
    densities = [Histogram(4), KernelEstimate(), Mixture(1), lg.density.OrthogonalSeries(n_terms=5)]
    models = dict(enumerate([lg.GDA(), *map(lg.BayesClassifier, densities)]))
    rows = compare(models, Sample.of(lg.starter().select("ABC"), most=10))
    assert [int(row[-1]) for row in rows] == [17, 3 * (16 + 4) + 2, 3 * (20 + 2) + 2, 17, 3 * (5 + 4) + 2]
