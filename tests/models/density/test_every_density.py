import numpy as np
import pytest
from scipy.stats import norm
from sklearn.base import clone

from lettersgda import BayesClassifier
from lettersgda.models.density import (
    Histogram,
    KernelEstimate,
    KNNDensity,
    Mixture,
    OrthogonalSeries,
    ParzenWindow,
)
from lettersgda.models.density.kernels import KERNELS, METRICS

KINDS = [Histogram, ParzenWindow, KNNDensity, KernelEstimate, Mixture, OrthogonalSeries]
TRUE_DENSITIES = [
    Histogram(),
    ParzenWindow(),
    ParzenWindow(3, "log"),
    Mixture(),
    Mixture(3),
    KernelEstimate("cv"),
    *(KernelEstimate(kernel=kernel, form="product") for kernel in KERNELS),
    *(KernelEstimate(kernel=kernel, metric=metric) for kernel in KERNELS for metric in METRICS),
    *(OrthogonalSeries(basis, n_terms=n) for basis in ("cosine", "legendre", "chebyshev") for n in (None, 9)),
]


@pytest.mark.parametrize(("D", "steps"), [(1, 20_000), (2, 400)])
@pytest.mark.parametrize("density", TRUE_DENSITIES, ids=repr)
def test_integrates_to_one(density, D, steps, rng):
    units = np.array([2, 0.5])[:D]
    X = rng.normal(size=(30, D)) @ np.triu(np.ones((D, D))) * units
    line, step = np.linspace(-8, 8, steps, retstep=True)
    grid = np.stack(np.meshgrid(*[line] * D), axis=-1).reshape(-1, D) * units
    mass = np.exp(clone(density).fit(X).score_samples(grid)).sum() * step**D * units.prod()
    assert mass == pytest.approx(1, abs=0.001 if D == 1 else 0.025)  # the grid is coarse for sharp edges


@pytest.mark.parametrize("kind", KINDS)
def test_converges_to_the_truth(kind, rng):
    x = np.linspace(-2, 2, 200)[:, None]
    few, many = (
        np.abs(np.exp(kind().fit(rng.normal(size=(N, 1))).score_samples(x)) - norm.pdf(x[:, 0])).mean()
        for N in (50, 20_000)
    )
    assert many < min(few, 0.02)


@pytest.mark.parametrize("kind", KINDS)
def test_keeps_its_own_copy_of_the_data_and_scores_rows_independently(kind, rng):
    X, queries = rng.normal(size=(60, 2)), rng.normal(size=(5, 2)) / 2
    density = kind().fit(X)
    together = density.score_samples(queries)
    X += 100
    assert [density.score([row]) for row in queries] == pytest.approx(together)


@pytest.mark.parametrize("kind", KINDS)
def test_bears_its_dimensions_and_refuses_more(kind, rng):
    X = rng.normal(size=(40, kind.max_dimensions or 300))
    assert np.isfinite(kind().fit(X).score_samples(X)).all()
    if kind.max_dimensions:
        with pytest.raises(ValueError, match=f"at most {kind.max_dimensions} dimensions"):
            kind().fit(np.column_stack([X, X[:, 0]]))


@pytest.mark.parametrize(
    ("density", "cause"),
    [
        (Histogram(0), "bins must"),
        (Histogram(10**4), "fewer bins"),
        (Histogram(region=(0, 0.1)), "hold the data"),
        (Histogram(region=(0, 1, 2)), "low, high"),
        (ParzenWindow(-1), "volume must"),
        (ParzenWindow(shrink="cube"), "'sqrt', 'log'"),
        (ParzenWindow(shrink=lambda N: 0), r"shrink\(20\)"),
        (KNNDensity(0.5), "k must"),
        (KNNDensity(lambda N: np.nan), r"k\(20\)"),
        (KernelEstimate(0), "bandwidth must"),
        (KernelEstimate([1, 2, 3]), "each of 2 features"),
        (KernelEstimate("wide"), "'scott'"),
        (KernelEstimate(kernel="round"), "'gaussian'"),
        (KernelEstimate(form="product", metric="manhattan"), "no metric"),
        (Mixture(0), "n_components must"),
        (Mixture(components=[]), "logpdf"),
        (Mixture(components=[norm()]), "2 dimensions"),
        (Mixture(2, [norm()]), "not both"),
        (OrthogonalSeries("walsh"), "'cosine'"),
        (OrthogonalSeries(degree=2000), "lower degree"),
        (OrthogonalSeries(degree=1, n_terms=0), "n_terms must"),
    ],
)
def test_a_bad_setting_is_named(density, cause, rng):
    with pytest.raises(ValueError, match=cause):
        density.fit(rng.normal(size=(20, 2)))


def test_a_parzen_window_tells_single_examples_apart():
    X = [[0, 1], [1, 1], [2, 1]]
    assert BayesClassifier(ParzenWindow()).fit(X, list("ABC")).predict(X).tolist() == list("ABC")
