"""A Gaussian's parameters, and Mahalanobis distances through Cholesky factors."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import lapack

from lettersgda.base.arrays import Array
from lettersgda.models.distances import batches


@dataclass(frozen=True, eq=False)
class Gaussian:
    """μ and Σ, from rows that weigh `count` in all. A diagonal Σ is held as the vector of its diagonal."""

    count: float
    mean: Array
    covariance: Array
    low: Array | float = -np.inf  # the range of the rows, by which the guard knows an outlier
    high: Array | float = np.inf

    @property
    def diagonal(self) -> bool:
        return self.covariance.ndim == 1

    @property
    def variances(self) -> Array:
        return self.covariance if self.diagonal else self.covariance.diagonal()

    def emptied(self) -> "Gaussian":
        """A stand-in for a class that has no rows yet."""
        return Gaussian(0.0, self.mean, np.zeros_like(self.covariance))

    @cached_property
    def whitener(self) -> Array:
        """The lower-triangular W = L⁻¹, where Σ = L Lᵀ and so Σ⁻¹ = Wᵀ W. It holds NaN when Σ is singular."""
        if self.diagonal:
            return np.where(self.covariance > 0, self.covariance, np.nan) ** -0.5
        factor, singular = lapack.dpotrf(self.covariance, lower=1)
        return factor * np.nan if singular else lapack.dtrtri(factor, lower=1)[0]

    @cached_property
    def precisions(self) -> Array:
        """The diagonal of Σ⁻¹."""
        return self.whitener**2 if self.diagonal else (self.whitener**2).sum(axis=0)


class Mahalanobis:
    """Δₖ² = (x − μₖ)ᵀ Σₖ⁻¹ (x − μₖ) = ‖Wₖ (x − μₖ)‖², from K means and whiteners."""

    def __init__(self, means: Array, whiteners: Sequence[Array] | Array) -> None:
        self.means, self.whiteners = means, whiteners

    @cached_property
    def log_determinants(self) -> Array:
        """ln det Σₖ = −2 ln det Wₖ."""
        return -2 * np.log([W if W.ndim == 1 else W.diagonal() for W in self.whiteners]).sum(axis=1)

    def squared(self, X: Array) -> Array:
        """Δ², with a row for each of X and a column for each Gaussian."""
        squares = np.zeros((len(self.means), len(X)))
        if self.whiteners[0].ndim == 1:
            for k, (mean, W) in enumerate(zip(self.means, self.whiteners, strict=True)):
                squares[k] = (X - mean) ** 2 @ W**2
            return squares.T
        for batch in batches(len(X), len(self._slabs[0]) + X.shape[1], least=64):
            sums = squares[:, batch]
            columns = np.empty((sums.shape[1], 1 + X.shape[1]), self._slabs[0].dtype).T
            columns[0] = 1
            # Measuring from a point among the data keeps a large offset from costing digits.
            np.subtract(X[batch], self.means[0], out=columns[1:].T)
            for slab in self._slabs:
                whitened = (slab @ columns[: slab.shape[1]]).reshape(len(sums), -1, sums.shape[1])
                sums += np.einsum("kdn,kdn->kn", whitened, whitened)
        return squares.T

    @cached_property
    def _slabs(self) -> list[Array]:
        """The maps (1, x − μ₀) → Wₖ (x − μₖ), a few rows of every class at a time.

        Wₖ is triangular, so each slab stops where its zeros begin. That halves the work, which GDA needs in
        order to predict twice as fast as scikit-learn.
        """
        shifts = self.whiteners @ (self.means[0] - self.means)[:, :, None]
        maps = np.concatenate([shifts, self.whiteners], axis=2)
        rows = 8 if maps.shape[1] <= 32 else 16  # thinner slabs skip more zeros, and multiply more slowly
        slabs = np.split(maps, range(rows, maps.shape[1], rows), axis=1)
        return [np.concatenate(slab[:, :, : i * rows + 1]) for i, slab in enumerate(slabs, start=1)]
