"""The exercises of lessons 10 to 13: against other code, as students write them, and what the text says they show."""

import math
import re

import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.mixture import GaussianMixture
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KernelDensity

from lettersgda.lessons.exercises.catalogue import find
from lettersgda.lessons.experts.exercises import expert_series
from lettersgda.lessons.kernel_estimates import explorers as kernels
from lettersgda.lessons.kernel_estimates.exercises import kernel_estimate, leave_one_out
from lettersgda.lessons.local_densities import explorers as local
from lettersgda.lessons.local_densities.exercises import neighbours, parzen
from lettersgda.lessons.mixtures_and_series import explorers as sums
from lettersgda.lessons.mixtures_and_series.em import Run, bic
from lettersgda.lessons.mixtures_and_series.exercises import e_step, m_step, series_coefficients
from lettersgda.lessons.shared.sample import lesson_sample
from lettersgda.models.density import KNNDensity, OrthogonalSeries, ParzenWindow
from tests.notebooks.running import run_on


@pytest.mark.parametrize("D", [1, 3])
def test_the_estimates_equal_those_of_other_code(D, rng):
    points, X = rng.normal(size=(6, D)), rng.normal(size=(25, D))
    for ours, theirs in [
        (parzen(points, X, 3), ParzenWindow(3, lambda N: 1)),
        (neighbours(points, X, 4), KNNDensity(4, standardize=False)),
        (kernel_estimate(points, X, 0.7), KernelDensity(bandwidth=0.7)),
    ]:
        assert ours == pytest.approx(np.exp(theirs.fit(X).score_samples(points)))
    left_out = cross_val_score(KernelDensity(bandwidth=0.7), X, cv=LeaveOneOut()).sum()
    scores, best = leave_one_out(X, np.array([50, 0.7]))
    assert (scores[1], best) == pytest.approx((left_out, 0.7))


def test_the_series_equal_the_package_and_the_worked_example(rng):
    x = rng.uniform(1, 4, 30)
    fitted = OrthogonalSeries(degree=5, region=(1, 4)).fit(x[:, None])
    assert series_coefficients(x, 1, 4, 6) == pytest.approx(fitted.coefficients_)
    values, probabilities = expert_series([3, 1, 2, 5], [[0.5], [0.5, 0.7], [0.9], []])
    assert (values, probabilities.tolist()) == ([0.5, 0.7, 0.9], [0.4, 0.2, 0.4])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_em_takes_the_steps_of_scikit_learn(rng):
    run = Run(e_step, m_step, X := rng.normal(size=(80, 2)), 3, seed=0)
    weights, means, covariances = run.at(0)
    start = {"weights_init": weights, "means_init": means, "precisions_init": np.linalg.inv(covariances)}
    theirs = GaussianMixture(3, max_iter=4, tol=0, reg_covar=0, **start).fit(X)
    assert run.at(4).covariances == pytest.approx(theirs.covariances_)
    assert bic(run.log_likelihoods[4], 3, X) == pytest.approx(theirs.bic(X))


def test_em_never_lowers_the_likelihood_even_on_a_few_equal_points(rng):
    run = Run(e_step, m_step, rng.integers(0, 3, (10, 2)) * [1.0, 0.0], 6, seed=1)
    run.at(40)
    assert np.isfinite(run.log_likelihoods).all() and (np.diff(run.log_likelihoods) > -1e-9).all()


# Solutions in other styles, each with changes that make a usual mistake.
WRITTEN = {
    "parzen": (
        """def parzen(points, X, V):
    h = V ** (1 / len(X[0]))
    return [sum(all(abs(a - b) <= h / 2 for a, b in zip(p, x)) for x in X) / len(X) / V for p in points]""",
        {("h / 2", "h"): "the whole side each way", ("all(", "any("): "any feature for every feature"},
    ),
    "neighbours": (
        """def neighbours(points, X, k):
    D = X.shape[1]
    r = [sorted(np.linalg.norm(X - p, axis=1))[k - 1] for p in points]
    return [k / len(X) / (math.pi ** (D / 2) * each**D / math.gamma(1 + D / 2)) for each in r]""",
        {("k - 1", "k"): "one neighbour too far", ("each**D", "each"): "the volume of the ball"},
    ),
    "kernel_estimate": (
        """def kernel_estimate(points, X, h):
    return np.mean([multivariate_normal(x, h**2).pdf(points) for x in X], axis=0)""",
        {("mean", "sum"): "not divided by N", ("h**2", "h"): "h as the variance"},
    ),
    "leave_one_out": (
        """def leave_one_out(X, bandwidths):
    def density(x, others, h):
        return np.mean(np.prod(np.exp(-(((x - others) / h) ** 2) / 2) / h / (2 * np.pi) ** 0.5, axis=1))
    scores = [sum(math.log(density(x, np.delete(X, n, 0), h)) for n, x in enumerate(X)) for h in bandwidths]
    return scores, max(zip(scores, bandwidths))[1]""",
        {("np.delete(X, n, 0)", "X"): "the example not left out", ("max(", "min("): "the smallest score"},
    ),
    "e_step": (
        """def e_step(X, weights, means, covariances):
    C = X[:, None] - means
    squares = np.einsum("njd,jde,nje->nj", C, np.linalg.inv(covariances), C)
    R = weights * np.exp(-squares / 2) / np.linalg.det(covariances) ** 0.5
    return R / R.sum(1)[:, None]""",
        {("weights *", ""): "the weights left out", ("** 0.5", "** 0"): "the determinant left out"},
    ),
    "m_step": (
        """def m_step(X, R):
    S = [np.atleast_2d(np.cov(X.T, aweights=r, bias=True)) for r in R.T]
    return R.mean(0), [np.average(X, 0, r) for r in R.T], S""",
        {(", bias=True", ""): "an unbiased Σ", ("aweights=r, ", ""): "Σ not weighted"},
    ),
    "series_coefficients": (
        """def series_coefficients(x, a, b, M):
    c = [2 * np.mean(np.cos(j * np.pi * (x - a) / (b - a))) / (b - a) for j in range(M)]
    return [c[0] / 2, *c[1:]]""",
        {("c[0] / 2", "c[0]"): "the same λ for every term", ("mean", "sum"): "a sum for a mean"},
    ),
    "expert_series": (
        """def expert_series(weights, answers):
    values = np.unique(np.concatenate(answers))
    B = np.array([np.mean([w for w, answer in zip(weights, answers) if v in answer]) for v in values])
    return values, B / sum(B)""",
        {
            ("np.mean", "sum"): "the sum for the mean",
            ("weights, answers) if", "weights, filter(None, answers)) if"): "an expert who abstains",
        },
    ),
}


@pytest.mark.parametrize("name", WRITTEN)
def test_another_style_passes_and_its_mistakes_are_named(name):
    def findings(source):
        exec(source, names := {"np": np, "math": math, "multivariate_normal": multivariate_normal})
        return list(find(name)[0].grade(names[name]).findings)

    source, mistakes = WRITTEN[name]
    assert findings(source) == []
    assert [findings(source.replace(*change)) for change in mistakes] == [
        [each] for each in mistakes.values()
    ]


def read(explorer, pattern=r"Error (\d\.\d+)", **settings):
    for name, value in settings.items():
        explorer.controls[name].value = value
    return float(re.search(pattern, explorer.caption.value)[1])


def test_only_the_first_terms_have_an_error_that_rises_again():
    explorer = sums.series_explorer()
    first, largest = ([read(explorer, M=M, keep=keep) for M in (20, 30, 60)] for keep in ("first", "largest"))
    assert first[1] < first[2] - 0.05 and first[1] < min(largest)
    assert np.ptp(largest) < 0.03 and first[1] < read(explorer, M=16, keep="largest") < min(largest)


def test_two_free_components_beat_thirty_given_ones_and_bic_finds_two():
    assert read(sums.em_explorer(), step=10) < read(sums.given_explorer(), count=30)
    assert read(sums.bic_explorer(), r"least at (\d)") == 2


def test_em_depends_on_its_start():
    explorer = sums.plane_explorer(lesson_sample())
    assert np.ptp([read(explorer, r"ℓ = (\S+),", M=5, start=start, step=40) for start in (1, 2, 3)]) > 5


def test_leave_one_out_is_nearly_the_best_bandwidth():
    explorer = kernels.bandwidth_explorer()
    chosen, by_rule = (read(explorer, rf"{name} .*? error (\d\.\d+)") for name in ("Leave-one-out", "rule"))
    assert chosen - 0.01 <= min(read(explorer, h=h) for h in (0.1, 0.15, 0.2, 0.3)) < by_rule / 2


def test_windows_become_empty_on_digits_and_neighbours_do_not_fail():
    errors, empty, by_neighbours = (
        line.get_ydata() for line in local.dimensions_explorer().figure.axes[0].lines[::2]
    )
    assert errors.min() < 25 and empty[0] == 0 and empty[-1] > 90 and by_neighbours[-1] < 15


@pytest.mark.parametrize(
    ("lesson", "data"),
    [
        ("10_local_densities", "neat"),
        ("11_kernel_estimates", "iris"),
        ("12_mixtures_and_series", "neat"),
        ("13_experts", "digits"),
    ],
)
def test_runs_on_other_data(lesson, data):
    run_on(lesson, data)
