"""The normal density, through Cholesky factors and in logs."""

import numpy as np
from scipy.linalg import lapack

from lettersgda.arrays import Array

_NUMBERS_AT_ONCE = 250_000  # the whitened points of one batch stay in the processor's cache


def whitener(covariance: Array) -> Array | None:
    """The lower-triangular W = L⁻¹, where Σ = L Lᵀ and so Σ⁻¹ = Wᵀ W. None when Σ is singular."""
    factor, failed = lapack.dpotrf(covariance, lower=1)
    return None if failed else lapack.dtrtri(factor, lower=1)[0]


def log_densities(X: Array, means: Array, whiteners: Array) -> Array:
    """ln N(x | μₖ, Σₖ) = ln det Wₖ − (D/2) ln 2π − ½ ‖Wₖ (x − μₖ)‖², as an (N, K) array."""
    n_classes, n_features = means.shape
    # Measuring from a point among the data keeps a large offset from costing digits.
    origin = means[0]
    whitened_means = (whiteners @ (means - origin)[:, :, None]).reshape(-1, 1)
    stacked = whiteners.reshape(-1, n_features)
    result = np.empty((n_classes, len(X)))
    step = max(256, _NUMBERS_AT_ONCE // len(stacked))
    for start in range(0, len(X), step):
        whitened = stacked @ (X[start : start + step] - origin).T
        whitened -= whitened_means
        by_class = whitened.reshape(n_classes, n_features, -1)
        np.einsum("kdn,kdn->kn", by_class, by_class, out=result[:, start : start + step])
    log_determinants = np.log(whiteners.diagonal(axis1=1, axis2=2)).sum(axis=1, keepdims=True)
    result *= -0.5
    result += log_determinants - n_features / 2 * np.log(2 * np.pi)
    return result.T
