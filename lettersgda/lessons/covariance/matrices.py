"""A 2×2 covariance matrix by its axes, and points that have exactly the covariance I."""

import numpy as np
from numpy.typing import ArrayLike

from lettersgda.base.arrays import Array


def direction(degrees: ArrayLike) -> Array:
    """The unit vector at this angle from the φ₁ axis; for several angles, a row each."""
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def from_axes(lambda1: float, lambda2: float, degrees: float) -> Array:
    """Σ = λ₁ u₁u₁ᵀ + λ₂ u₂u₂ᵀ, with u₁ at this angle and u₂ at right angles to it."""
    first, second = direction([degrees, degrees + 90])
    return lambda1 * np.outer(first, first) + lambda2 * np.outer(second, second)


def principal_axes(covariance: Array) -> tuple[Array, Array]:
    """The eigenvalues, smallest first, and the eigenvectors as columns. Rounding noise counts as 0."""
    values, vectors = np.linalg.eigh(covariance)
    return np.where(np.abs(values) > 1e-12 * np.abs(values).max(), values, 0.0), vectors


def standard_cloud(rng: np.random.Generator, count: int, features: int) -> Array:
    """Normal draws, corrected to exactly mean 0 and covariance I. A cloud made from them has exactly its Σ."""
    draws = rng.standard_normal((count, features))
    draws -= draws.mean(axis=0)
    return np.linalg.solve(np.linalg.cholesky(np.cov(draws.T, bias=True)), draws.T).T
