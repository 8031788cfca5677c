"""The coordinates in which the covariance that all classes share is a sphere."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.models.gaussian import Gaussian


@dataclass(frozen=True, eq=False)
class Space:
    """A view's points z, taken to x = z @ whitening. The other fields are in the coordinates of x."""

    whitening: Array
    bends: Array
    centre: Array  # of the class means
    variance: float  # the mean of ‖x − centre‖²

    @classmethod
    def of(cls, Z: Array, labels: Array, bends: Array | None, pooling: float) -> Self:
        """The shared Σ is a sphere, plus up to `pooling` times as much of the scatter within classes."""
        size = Z.shape[1]
        if not len(Z):  # no example has this view yet
            Z, labels = np.eye(size), np.arange(size)
        classes, members = np.unique(labels, return_inverse=True)
        means = np.array([Z[members == k].mean(axis=0) for k in range(len(classes))])
        residuals, freedom = Z - means[members], len(Z) - len(classes)
        scatter = (residuals.T @ residuals).astype(float)
        trust = freedom / (freedom + size)  # a D × D matrix takes more than D residuals to estimate
        shared = np.eye(size) + pooling * trust * scatter / (scatter.diagonal().mean() or 1)
        whitening = Gaussian(freedom, np.zeros(size), shared).whitener.T.astype(np.float32)
        X = Z @ whitening
        length = _mean_square(X) ** 0.5
        whitening, X = whitening / length, X / length
        moves = np.zeros((size + 1, 0, size), np.float32) if bends is None else bends @ whitening
        moves[:-1] = np.tensordot(np.linalg.inv(whitening), moves[:-1], axes=1)
        centre = means.mean(axis=0) @ whitening
        return cls(whitening, moves, centre, _mean_square(X - centre))


def _mean_square(X: Array) -> float:
    return float(np.einsum("nd,nd->n", X, X).mean()) or 1.0
