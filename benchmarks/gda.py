"""GDA beside scikit-learn's QDA: fitting, posteriors, and learning one more example."""

from collections.abc import Iterator

import numpy as np
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

import lettersgda as lg
from benchmarks.common import RACE_HEADER, duration, print_table, race, race_row

# Rows, features and classes. In the first two, and with one row, most of the peer's time is its input checks.
SHAPES = [
    *[(45, 2, 3), (700, 7, 5), (4_000, 16, 26), (60_000, 3, 3)],
    *[(5_000, 24, 3), (20_000, 24, 26), (3_000, 90, 3), (12_000, 90, 33)],
]


def sample(n_rows: int, n_features: int, n_classes: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(n_rows)
    y = rng.permutation(np.arange(n_rows) % n_classes)
    return rng.normal(size=(n_rows, n_features)) + rng.normal(size=(n_classes, n_features))[y], y


def fitting_and_predicting(shape: tuple[int, int, int]) -> Iterator[tuple[str, ...]]:
    (X, y), name = sample(*shape), "{:,}×{}, {} classes".format(*shape)
    ours, peer = lg.GDA().fit(X, y), QuadraticDiscriminantAnalysis().fit(X, y)
    # The peer may divide by N − 1, which moves a posterior by about 1/N.
    np.testing.assert_allclose(ours.predict_proba(X), peer.predict_proba(X), atol=2 / ours.counts_.min())
    times = race(lambda: lg.GDA().fit(X, y), lambda: QuadraticDiscriminantAnalysis().fit(X, y))
    yield race_row(f"fit, {name}", *times, 2.5)
    yield race_row(
        f"predict_proba, {name}", *race(lambda: ours.predict_proba(X), lambda: peer.predict_proba(X)), 2
    )
    times = race(lambda: ours.predict_proba(X[:1]), lambda: peer.predict_proba(X[:1]), seconds=0.5)
    yield race_row(f"predict_proba, one row of {name}", *times, 4)


def one_more(n_features: int, n_classes: int) -> Iterator[tuple[str, ...]]:
    X, y = sample(10_001, n_features, n_classes)
    held = lg.GDA().fit(X[:-1], y[:-1])
    np.testing.assert_allclose(held.partial_fit(X[-1:], y[-1:]).covariances_, lg.GDA().fit(X, y).covariances_)
    times = race(lambda: held.partial_fit(X[-1:], y[-1:]), lambda: QuadraticDiscriminantAnalysis().fit(X, y))
    yield race_row(f"one more example, 10,000×{n_features} held, {n_classes} classes", *times, 20)


def main() -> None:
    print_table(RACE_HEADER, (row for shape in SHAPES for row in fitting_and_predicting(shape)))
    print_table(RACE_HEADER, (row for shape in [(2, 3), (16, 26), (90, 33)] for row in one_more(*shape)))
    (X, y), sizes = sample(1, 16, 26), (1_000, 10_000, 1_000_000)
    models = [lg.GDA().fit(*sample(size, 16, 26)) for size in sizes]
    times = race(*(lambda model=model: model.partial_fit(X, y) for model in models))
    print_table(
        ("Rows held", "One more example"), zip(map("{:,}".format, sizes), map(duration, times), strict=True)
    )


if __name__ == "__main__":
    main()
