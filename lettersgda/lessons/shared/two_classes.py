"""Two made-up Gaussian classes, y = ±1. Their densities are known, so a learner can be held to the truth."""

from dataclasses import dataclass

import numpy as np
from sklearn.decomposition import PCA

from lettersgda.base.arrays import Array


@dataclass(frozen=True)
class TwoClasses:
    """The means lie `gap` spreads apart. `prior` is that of y = +1."""

    gap: float = 2.6
    prior: float = 0.5

    @property
    def mean(self) -> Array:
        """Of the class +1. That of the class −1 is its opposite."""
        return self.gap / 2 * np.array([0.8, 0.6])

    def sample(self, count: int, seed: int = 0) -> tuple[Array, Array]:
        rng = np.random.default_rng(seed)
        labels = np.where(rng.random(count) < self.prior, 1, -1)
        return labels[:, None] * self.mean + rng.standard_normal((count, 2)), labels

    def exact_sample(self, each: int) -> tuple[Array, Array]:
        """`each` points of both classes, with exactly the true means and covariances."""
        noise = PCA().fit_transform(np.random.default_rng(0).standard_normal((each, 2)))
        plus = self.mean + noise / noise.std(axis=0)
        return np.vstack([-plus, plus]), np.repeat([-1, 1], each)

    @property
    def optimum(self) -> Array:
        """c*, at which ∇J = R c − b = 0."""
        return np.linalg.solve(*self._moments())

    @property
    def least_risk(self) -> float:
        return float(self.risk(self.optimum))

    def risk(self, c: Array) -> Array:
        """J(c) = ½ E[(y − cᵀψ)²] = ½ (1 − 2 bᵀc + cᵀR c), where ψ = (1, φ₁, φ₂). Each row may be a c."""
        second, first = self._moments()
        return (1 - 2 * c @ first + (c @ second * c).sum(axis=-1)) / 2

    def _moments(self) -> tuple[Array, Array]:
        """R = E[ψψᵀ] and b = E[yψ]."""
        plus, minus = np.append(1, self.mean), np.append(1, -self.mean)
        between = self.prior * np.outer(plus, plus) + (1 - self.prior) * np.outer(minus, minus)
        return between + np.diag([0, 1, 1]), self.prior * plus - (1 - self.prior) * minus
