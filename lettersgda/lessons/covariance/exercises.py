"""The student writes the Mahalanobis distance, and draws samples from a Gaussian."""

import numpy as np
from numpy.random import Generator

from lettersgda.base.arrays import Array
from lettersgda.lessons.covariance.matrices import standard_cloud
from lettersgda.lessons.exercises.exercise import Exercise
from lettersgda.lessons.exercises.running import Function
from lettersgda.lessons.exercises.verdict import Case


def mahalanobis(X: Array, mean: Array, covariance: Array) -> Array:
    """X is N × D, with one point in each row. Return the N distances Δ."""
    offsets = X - mean
    squares = np.sum((offsets @ np.linalg.inv(covariance)) * offsets, axis=1)
    return np.sqrt(squares)


def sample_gaussian(Z: Array, mean: Array, covariance: Array) -> Array:
    """Z is N × D, with one standard normal vector z in each row. Return the N × D array of the samples x."""
    L = np.linalg.cholesky(covariance)
    offsets = Z @ L.T  # the rows are (L z)ᵀ = zᵀ Lᵀ
    return mean + offsets


def _points_and_gaussian(rng: Generator) -> Case:
    """Σ has positive entries, so that a root or an inverse of each entry gives numbers too."""
    D = int(rng.integers(2, 5))
    root = rng.uniform(0.1, 1, (D, D)) + np.eye(D)
    return standard_cloud(rng, D + int(rng.integers(2, 5)), D), rng.normal(0, 2, D), root @ root.T


def _moments(function: Function, Z: Array, mean: Array, covariance: Array) -> tuple[Array, Array]:
    """Z has exactly the mean 0 and the covariance I, so every root of Σ gives the same two results."""
    X, again = (np.asarray(function(Z.copy(), mean.copy(), covariance.copy())) for _ in range(2))
    if X.shape != Z.shape:
        raise ValueError(f"the result must be an array with the shape of Z, {Z.shape}, and not {X.shape}")
    if not np.allclose(X, again, equal_nan=True):
        raise ValueError("two calls with the same Z gave different samples")
    return X.mean(axis=0), np.cov(X.T, bias=True)


_INVERSE, _ROOT = "np.linalg.inv(covariance)", "np.linalg.cholesky(covariance)"

MAHALANOBIS = Exercise(
    mahalanobis,
    _points_and_gaussian,
    [
        ("no square root", "This is Δ². Take its square root.", {"np.sqrt(squares)": "squares"}),
        ("the mean not subtracted", "The distance is measured from μ, so use x − μ.", {"X - mean": "X"}),
        (
            "Σ for Σ⁻¹",
            "A large variance must make the distance smaller. Use the inverse.",
            {_INVERSE: "covariance"},
        ),
        (
            "each entry inverted",
            "In NumPy, S**-1 and 1 / S invert each entry alone. Use np.linalg.inv or np.linalg.solve.",
            {_INVERSE: "covariance**-1"},
        ),
        (
            "the Euclidean distance",
            "This distance treats all directions alike. Put Σ⁻¹ between the two offsets.",
            {f" @ {_INVERSE}": ""},
        ),
        (
            "variances only",
            "Dividing each feature by its own σ ignores the correlations. Use the whole of Σ⁻¹.",
            {f"@ {_INVERSE}": "/ np.diag(covariance)"},
        ),
        (
            "all pairs of points",
            "C @ S @ C.T is an N × N matrix, with an entry for every pair of rows. You need only its diagonal.",
            {"np.sum((": "((", "* offsets, axis=1": "@ offsets.T"},
        ),
        (
            "a sum along the wrong axis",
            "Each row is one point. Sum within the rows, with axis=1, to get N numbers.",
            {"axis=1": "axis=0"},
            {"axis=1": "axis=None"},
        ),
    ],
    hints=[
        "For one point, let v = x - mean. Then Δ² is v @ np.linalg.inv(covariance) @ v.",
        "A loop over the rows of X is enough: collect the square roots in a list.",
        "Without a loop: let C = X - mean. Multiply C @ Σ⁻¹ by C entry by entry, and sum each row.",
    ],
    ready_made=("lettersgda.", "sklearn.", "scipy.spatial."),
)

SAMPLE_GAUSSIAN = Exercise(
    sample_gaussian,
    _points_and_gaussian,
    [
        ("the mean not added", "L z has the mean 0. Add μ.", {"mean + offsets": "offsets"}),
        (
            "the mean added first",
            "Multiply by L first, and add μ afterwards. Otherwise L moves μ too.",
            {"Z @ L.T": "(Z + mean) @ L.T - mean"},
        ),
        (
            "L transposed",
            "Your covariance is Lᵀ L, and it must be L Lᵀ. The points are rows, so use Z @ L.T. Note that SciPy's "
            "cholesky returns Lᵀ, and NumPy's returns L.",
            {"Z @ L.T": "Z @ L"},
        ),
        (
            "Σ for its root",
            "Your covariance is Σ². Multiply by a matrix L with L Lᵀ = Σ: stretch by √λ, and not by λ.",
            {_ROOT: "covariance"},
        ),
        (
            "the root of each entry",
            "np.sqrt(S) and S**0.5 take the root of each entry alone. That is not a matrix L with L Lᵀ = Σ.",
            {_ROOT: "np.sqrt(covariance)"},
        ),
        (
            "variances only",
            "Scaling each feature by its own σ leaves the features uncorrelated.",
            {_ROOT: "np.diag(np.sqrt(np.diag(covariance)))"},
        ),
        (
            "stretched and not rotated",
            "After stretching by √λ, rotate by the eigenvectors. They are the columns of the matrix U from eigh. "
            "The points are rows, so the last factor is U.T.",
            {_ROOT: "np.diag(np.sqrt(np.linalg.eigvalsh(covariance)))"},
        ),
        (
            "new random numbers",
            "All the randomness is already in Z. Only transform its rows.",
            {"Z @ L.T": "np.random.default_rng().normal(size=Z.shape) @ L.T"},
        ),
    ],
    hints=[
        "np.linalg.cholesky(covariance) gives a matrix L with L Lᵀ = Σ.",
        "For one vector z, the sample is mean + L @ z.",
        "For all the rows at once, transpose that product: Z @ L.T.",
    ],
    parts=("The mean of your samples", "The covariance of your samples"),
    trial=_moments,
)
