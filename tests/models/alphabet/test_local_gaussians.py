import numpy as np
import pytest
from scipy.spatial.distance import mahalanobis
from scipy.special import softmax
from sklearn.utils.estimator_checks import check_estimator

from lettersgda.base.views import View
from lettersgda.models.alphabet.local_gaussians import LocalGaussians

SIZE = 6
TWO_VIEWS = [View(slice(2)), View(slice(2, 4), tidy=slice(4, 6), optional=True)]


def page_squares(z, Z, y, weights, bends):
    """d² for each class, straight from docs/alphabet.md, with full matrices."""
    classes = np.unique(y)
    means = np.array([Z[y == k].mean(axis=0) for k in classes])
    scatter, f = (Z - means[y]).T @ (Z - means[y]), len(Z) - len(classes)
    values, vectors = np.linalg.eigh(np.eye(SIZE) + 2 * f / (f + SIZE) * scatter / (scatter.trace() / SIZE))
    W = vectors / np.sqrt(values)
    W /= np.sqrt(((Z @ W) ** 2).sum(axis=1).mean())
    centre = means.mean(axis=0) @ W
    for k in classes:
        near = np.flatnonzero(y == k)[np.argsort(np.linalg.norm((Z[y == k] - z) @ W, axis=1))[:20]]
        a = weights[near] / weights[near].sum()
        q, mean = a @ a, a @ Z[near]
        S = sum(share * np.outer(row, row) for share, row in zip(a, (Z[near] - mean) @ W, strict=True))
        J = np.einsum("d,dje->je", [*(z + mean) / 2, 1], bends) @ W
        remote = ((mean @ W - centre) ** 2).sum() / ((Z @ W - centre) ** 2).sum(axis=1).mean()
        covariance = (1 + 0.35 * q) * (1 + 0.4 * remote) / 1.4 * (np.eye(SIZE) + 35 * S + 50 * q * J.T @ J)
        yield mahalanobis(z @ W, mean @ W, np.linalg.inv(covariance)) ** 2


def test_it_is_a_scikit_learn_classifier():
    check_estimator(
        LocalGaussians(), expected_failed_checks=LocalGaussians.expected_failed_checks, on_skip=None
    )


def test_it_computes_what_its_page_says(rng):
    y = np.repeat([0, 1, 2, 3], [1, 3, 20, 60])
    Z, weights = rng.normal(size=(84, SIZE)) + rng.normal(size=(4, SIZE))[y], rng.choice([1, 10], 84)
    bends, points = rng.normal(0, 0.1, (SIZE + 1, 3, SIZE)), rng.normal(size=(9, SIZE))
    model = LocalGaussians().fit(Z, y, weights, [View(slice(None), bends)])
    squares = np.array([[*page_squares(z, Z, y, weights, bends)] for z in points])
    np.testing.assert_allclose(
        model.predict_proba(points), softmax(-3.5 * np.log(squares + 0.001), axis=1), atol=1e-4
    )


def test_the_outline_stands_in_for_a_movement_that_either_side_lacks(rng):
    X, y, points = rng.normal(size=(9, 6)), np.repeat([0, 1, 2], 3), rng.normal(size=(5, 6))
    X[y == 2, 2:], points[0, 2:] = 0, 0
    both = LocalGaussians().fit(X, y, views=TWO_VIEWS).class_log_densities(points)
    alone = (1 + 1.5 * 3 / 5) * LocalGaussians().fit(X, y, views=TWO_VIEWS[:1]).class_log_densities(points)
    assert np.isclose(both, alone).tolist() == [[True] * 3] + [[False, False, True]] * 4


def test_a_movement_can_be_learned_after_pictures_alone():
    model = LocalGaussians().fit([[1, 0, 0, 0, 0, 0], [0, 1, 0, 0, 0, 0]], ["A", "B"], views=TWO_VIEWS)
    written = [[1, 1, 1, 0, 1, 0], [1, 1, 0, 1, 0, 1]]
    assert model.partial_fit(written, ["C", "D"]).predict(written).tolist() == ["C", "D"]


def test_the_tidy_reading_is_taken_only_when_it_is_clearly_nearer():
    model = LocalGaussians().fit([[1, 1, 1, 0, 0, 0], [1, 1, 0, 1, 0, 0]], ["A", "B"], views=TWO_VIEWS)
    assert model.predict([[1, 1, 1.3, 0, 0, 1.29], [1, 1, 1.3, 0, 0, 1.1]]).tolist() == ["A", "B"]


def test_a_class_that_is_only_announced_has_no_share(rng):
    model = LocalGaussians().partial_fit(rng.normal(size=(4, 3)), list("BBDD"), classes=list("ABCD"))
    assert model.predict_proba(rng.normal(size=(1, 3)))[0].astype(bool).tolist() == [False, True, False, True]


def test_unfamiliar_needs_scribbles_to_compare_with(rng):
    X, y, points = rng.normal(size=(40, 8)), np.repeat(["A", "B"], 20), [[0] * 8, [9] * 8]
    clutter = rng.normal(9, 1, (50, 8)).astype(np.float32)
    assert LocalGaussians().fit(X, y, scribbles=clutter).unfamiliar(points).tolist() == [False, True]
    assert not LocalGaussians().fit(X, y).unfamiliar(points).any()


@pytest.mark.parametrize("setting", [{"neighbours": 0}, {"spread": -1}, {"doubt": np.nan}, {"freedom": 0}])
def test_a_bad_setting_is_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        LocalGaussians(**setting).fit([[0], [1]], [0, 1])


def test_the_nearest_example_is_counted_in_the_order_given_and_found_by_the_outline(rng):
    X, y = rng.normal(size=(12, 6)), np.tile([2, 0, 1], 4)
    model = LocalGaussians().fit(X[:9], y[:9], views=TWO_VIEWS).partial_fit(X[9:], y[9:])
    for n in range(12):
        row = np.append(X[n, :2], X[(n + 3) % 12, 2:])  # with the movement of a classmate
        assert model.nearest_example(row, y[n]) == n // 3
