"""The Gaussian log-likelihood as a function of the parameters, and a numerical search for its maximum."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from lettersgda.base.arrays import Array

Parameters = tuple[Array, Array, Array]  # θ, μ and Σ, with a row for each class


def log_likelihood(points: Array, mean: Array, covariance: Array) -> Array:
    """ℓ = −(ND/2) ln 2π − (N/2) ln det Σ − ½ ∑ₙ (xₙ − μ)ᵀ Σ⁻¹ (xₙ − μ). Stacks of μ or Σ give one ℓ each."""
    count, features = points.shape
    offsets = points - mean[..., None, :]
    distances = ((offsets @ np.linalg.inv(covariance)) * offsets).sum(axis=(-2, -1))
    return -0.5 * (count * (features * np.log(2 * np.pi) + np.linalg.slogdet(covariance)[1]) + distances)


def climb(points: Array, labels: Array) -> list[Parameters]:
    """Each step of a general optimiser up the likelihood of GDA. It is told neither estimators nor derivatives."""
    groups = [points[labels == label] for label in np.unique(labels)]
    classes, features = len(groups), points.shape[1]
    rows, columns = np.tril_indices(features)

    def guess(numbers: Array) -> Parameters:
        # Any numbers make a valid model: a softmax makes θ sum to 1, and Σ = L Lᵀ is positive definite.
        scores, means, triangles = np.split(numbers.reshape(classes, -1), [1, 1 + features], axis=1)
        factors = np.zeros((classes, features, features))
        factors[:, rows, columns] = np.where(rows == columns, np.exp(triangles), triangles)
        return np.exp(log_softmax(scores[:, 0])), means, factors @ factors.mT

    def descent(numbers: Array) -> float:
        parts = zip(groups, *guess(numbers), strict=True)
        total = sum(
            len(group) * np.log(prior) + log_likelihood(group, *rest) for group, prior, *rest in parts
        )
        return -total / len(points)

    path = [np.zeros(classes * (1 + features + len(rows)))]  # equal priors, μ = 0 and Σ = I
    minimize(descent, path[0], method="BFGS", callback=lambda numbers: path.append(numbers.copy()), tol=1e-6)
    return [guess(numbers) for numbers in path]


def to_spreads(covariance: Array) -> tuple[float, float, float]:
    """σ₁, σ₂ and ρ of a 2×2 covariance."""
    sigma1, sigma2 = np.sqrt(covariance.diagonal())
    return sigma1, sigma2, covariance[0, 1] / (sigma1 * sigma2)
