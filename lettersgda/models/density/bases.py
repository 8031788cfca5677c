"""Orthogonal bases on [−1, 1]: ∫ w ψᵢ ψⱼ du is λⱼ when i = j, and 0 otherwise."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.polynomial.chebyshev import chebvander
from numpy.polynomial.legendre import legvander

from lettersgda.base.arrays import Array


@dataclass(frozen=True)
class Basis:
    functions: Callable[[Array, int], Array]  # ψ₀(u) … ψ_degree(u), a column each
    norms: Callable[[Array], Array]  # λⱼ
    weight: Callable[[Array], Array] = np.ones_like  # w(u)


def _cosines(u: Array, degree: int) -> Array:
    """cos(j t) with t = π (u + 1) / 2. It equals Tⱼ(cos t), which takes one cosine for all j."""
    return chebvander(np.cos(np.pi * (u + 1) / 2), degree)


BASES = {
    "cosine": Basis(_cosines, lambda j: np.where(j == 0, 2.0, 1.0)),
    "legendre": Basis(legvander, lambda j: 2 / (2 * j + 1)),
    "chebyshev": Basis(
        chebvander, lambda j: np.where(j == 0, np.pi, np.pi / 2), lambda u: (1 - u**2) ** -0.5
    ),
}
