"""The references against other implementations, and other right answers against the checks."""

import numpy as np
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from lettersgda.lessons.any_alphabet import exercises
from lettersgda.lessons.exercises.mistakes import edited
from lettersgda.models.alphabet.local_gaussians import LocalGaussians
from lettersgda.models.alphabet.space import Space


def assert_parallel(axes, others):
    cosines = (axes * others).sum(axis=0) / np.linalg.norm(axes, axis=0) / np.linalg.norm(others, axis=0)
    np.testing.assert_allclose(np.abs(cosines), 1)


def test_pca_is_scikit_learns(rng):
    X, M = exercises.PCA.inputs(rng)
    (variances, axes), theirs = exercises.pca(X, M), PCA(M).fit(X)
    np.testing.assert_allclose(variances, theirs.explained_variance_ * (1 - 1 / len(X)))
    assert_parallel(axes, theirs.components_.T)


def test_lda_without_shrinkage_is_scikit_learns_and_has_k_minus_one_axes(rng):
    X, y, _ = exercises.LDA.inputs(rng)
    (ratios, axes), theirs = exercises.lda(X, y, 0), LinearDiscriminantAnalysis().fit(X, y)
    assert_parallel(axes, theirs.scalings_)
    np.testing.assert_allclose(ratios[: y.max()] / ratios.sum(), theirs.explained_variance_ratio_)
    np.testing.assert_allclose(ratios[y.max() :], 0, atol=1e-9)


def test_the_local_distance_is_the_models_own(rng):
    x, neighbours, tangents, spread, bending = exercises.LOCAL_DISTANCE.inputs(rng)
    bends = np.concatenate([np.zeros((3, *tangents.shape)), tangents[None]])
    model = LocalGaussians(spread=spread, bending=bending, remoteness=0, doubt=0)
    space, weights = Space(np.eye(3), bends, np.zeros(3), 1), np.ones((1, len(neighbours)))
    np.testing.assert_allclose(
        exercises.local_distance(x, neighbours, tangents, spread, bending),
        model.local_squares(x[None], neighbours[None], weights, space),
    )


def test_lda_by_the_inverse_and_eig_passes():
    edit = {"scipy.linalg.eigh(between, shrunk)": "np.linalg.eig(np.linalg.inv(shrunk) @ between)"}
    for seed in range(5):
        assert exercises.LDA.grade(edited(exercises.lda, edit), seed).findings == {}
