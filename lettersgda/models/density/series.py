"""A density as a sum of orthogonal functions."""

from functools import reduce

import numpy as np
from numpy.typing import ArrayLike

from lettersgda.base.arrays import Array
from lettersgda.base.checks import check_choice, check_count
from lettersgda.models.density.base import Density
from lettersgda.models.density.bases import BASES
from lettersgda.models.distances import batches
from lettersgda.models.scale import Scale
from lettersgda.models.validation import checked_rows

_MOST_TERMS = 10**6
_GRID_POINTS = 20_000  # at least, to integrate the sum
_MARGIN = 0.2  # of the data's range, on each side of the default region


class OrthogonalSeries(Density):
    """p̂(x) = ∑ⱼ cⱼ ψⱼ(x), with cⱼ = the mean of w(xₙ) ψⱼ(xₙ) / λⱼ, inside a `region` (low, high).

    The `basis` is "cosine", "legendre", or "chebyshev" with its weight w(u) = 1 / √(1 − u²). Each ψⱼ is a
    product of one function for each feature, of at most this `degree`. `n_terms` of them are kept: the
    "largest" by λⱼ cⱼ², or the "first" by degree. A sum that stops abruptly ripples, so without `n_terms`
    the terms fade out instead, by Lanczos's factor sinc(j / (degree + 1)).

    After `fit`, `coefficients_`, `norms_` (λ) and `kept_` (each term's share) have an axis for each feature.
    `truncation_error_` is ∑ λⱼ cⱼ² over what is left out. The sum, `evaluate`, can go negative.
    `score_samples` cuts it off at zero and divides by what is left, `positive_mass_`, to make it a density.
    """

    max_dimensions = 6  # there are (degree + 1)ᴰ terms

    def __init__(
        self,
        basis: str = "cosine",
        degree: int | None = None,
        n_terms: int | None = None,
        keep: str = "largest",
        region: ArrayLike | None = None,
    ) -> None:
        self.basis = basis
        self.degree = degree
        self.n_terms = n_terms
        self.keep = keep
        self.region = region

    def evaluate(self, X: ArrayLike) -> Array:
        """The signed sum at each row, which is zero outside the region."""
        return self._sum(checked_rows(self, X))

    def _fit(self, X: Array, scale: Scale) -> None:
        N, D = X.shape
        check_choice("basis", self.basis, BASES)
        check_choice("keep", self.keep, ("largest", "first"))
        basis, degree = BASES[self.basis], self._checked_degree(scale.n_rows, D)
        low, high = scale.box(self.region, margin=_MARGIN)
        U = _in_unit_box(X, low, high)
        U = U[(abs(U) <= 1).all(axis=1)]  # an outlier adds nothing inside the region
        with np.errstate(divide="ignore"):
            w = basis.weight(U).prod(axis=1)
        if not np.isfinite(w).all():
            raise ValueError(
                "The weight w is infinite on the region's edge, where an example lies. Widen it."
            )
        self.degree_, self.low_, self.high_ = degree, low, high
        sums, degrees = np.zeros((degree + 1,) * D), np.indices((degree + 1,) * D)
        for batch in batches(len(U), sums.size // len(sums)):
            leading, last = self._factors(U[batch])
            sums += (leading.T @ (last * w[batch, None])).reshape(sums.shape)
        # Stretching [−1, 1] to the region multiplies each integral, and so each λ, by half its sides.
        self.norms_ = basis.norms(degrees).prod(axis=0) * ((high - low) / 2).prod()
        self.coefficients_ = sums / (N * self.norms_)  # cⱼ = ∑ₙ w(xₙ) ψⱼ(xₙ) / (N λⱼ)
        self.kept_ = self._shares(degrees)
        self.truncation_error_ = (
            self.norms_ * ((1 - self.kept_) * self.coefficients_) ** 2
        ).sum()  # ∑ λⱼ cⱼ²
        self.positive_mass_ = self._positive_mass() or 1.0

    def _checked_degree(self, N: int, D: int) -> int:
        # By default enough for the data, and for `n_terms` to have as many to choose from.
        wanted = 1 if self.n_terms is None else check_count("n_terms", self.n_terms)
        enough = max(round(2 * N ** (1 / (D + 2))), int(wanted ** (1 / D)))
        degree = enough if self.degree is None else check_count("degree", self.degree, least=0)
        if (count := (degree + 1) ** D) > _MOST_TERMS:
            raise ValueError(f"Degree {degree} in {D} dimensions makes {count:,} terms. Use a lower degree.")
        return degree

    def _shares(self, degrees: Array) -> Array:
        if self.n_terms is None:
            return np.sinc(degrees / (self.degree_ + 1)).prod(axis=0)
        total = degrees.sum(axis=0)
        ranks = total if self.keep == "first" else -self.norms_ * self.coefficients_**2
        order = np.lexsort((ranks.ravel(), total.ravel() > 0))  # ψ₀ carries the mass, so it always leads
        return 1.0 * (order.argsort() < self.n_terms).reshape(total.shape)

    def _positive_mass(self) -> float:
        """∫ max(sum, 0), by the midpoint rule, summing over one feature's functions at a time."""
        root = 1 / self.low_.size
        steps = round(max(_GRID_POINTS**root, min(4 * self.degree_, _MOST_TERMS**root)))
        functions = BASES[self.basis].functions((np.arange(steps) + 0.5) / steps * 2 - 1, self.degree_)
        values = self.coefficients_ * self.kept_
        for _ in self.low_:
            values = np.tensordot(values, functions, axes=(0, 1))
        return np.maximum(values, 0).mean() * (self.high_ - self.low_).prod()

    def _log_density(self, X: Array) -> Array:
        return np.log(np.maximum(self._sum(X), 0) / self.positive_mass_)

    def _sum(self, X: Array) -> Array:
        U, values = _in_unit_box(X, self.low_, self.high_), np.empty(len(X))
        coefficients = (self.coefficients_ * self.kept_).reshape(-1, self.degree_ + 1)
        for batch in batches(len(U), max(coefficients.shape)):
            leading, last = self._factors(U[batch].clip(-1, 1))
            values[batch] = np.einsum("ni,ni->n", leading @ coefficients, last)  # p̂(x) = ∑ⱼ cⱼ ψⱼ(x)
        return np.where((np.abs(U) <= 1).all(axis=1), values, 0.0)

    def _factors(self, U: Array) -> tuple[Array, Array]:
        """Each ψⱼ in two factors, a column each: the products over all features but the last, and the last."""
        *leading, last = (BASES[self.basis].functions(column, self.degree_) for column in U.T)
        products = reduce(
            lambda a, b: (a[:, :, None] * b[:, None]).reshape(len(U), -1), leading, np.ones((len(U), 1))
        )
        return products, last


def _in_unit_box(X: Array, low: Array, high: Array) -> Array:
    return 2 * (X - low) / (high - low) - 1
