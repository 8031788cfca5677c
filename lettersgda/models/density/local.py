"""Local estimates, p̂(x) = k_N / (N V): fix the volume V and count k_N, or fix k_N and measure V."""

from collections.abc import Callable
from math import log, sqrt

import numpy as np
from sklearn.neighbors import KDTree

from lettersgda.base.arrays import Array
from lettersgda.base.checks import check_choice, check_count, positive
from lettersgda.models.density.base import Density
from lettersgda.models.density.kernels import EUCLIDEAN
from lettersgda.models.distances import batches
from lettersgda.models.scale import Scale

Growth = str | Callable[[int], float]
GROWTHS: dict[str, Callable[[int], float]] = {"sqrt": sqrt, "log": lambda N: max(log(N), 1)}  # ln 1 is 0
_SMALLEST_RADIUS = 1e-6  # in standard deviations
_FIRST_SIDE = 7  # of the default V₁, in standard deviations
_ON_EDGE = 1e-9  # of a side: rounding must not drop a point that lies on an edge


def _growth(setting: str, function: Growth, N: int) -> float:
    if not callable(function):
        check_choice(f"{setting}, unless it is a function of N,", function, GROWTHS)
        return GROWTHS[function](N)
    return positive(f"{setting}({N})", function(N)).item()


class ParzenWindow(Density):
    """Counts the examples in a cube about x, of volume V = V₁ / shrink(N).

    `volume` is V₁ in the features' units. By default the cube becomes a box, with sides that follow each
    feature's spread. `shrink` is "sqrt" for V₁ / √N, "log" for V₁ / ln N, or your own function of N.
    After `fit`: `volume_` is V, and `sides_` are the window's sides.
    """

    max_dimensions = 20  # beyond this a window is either empty or wider than the class

    def __init__(self, volume: float | None = None, shrink: Growth = "sqrt") -> None:
        self.volume = volume
        self.shrink = shrink

    def _fit(self, X: Array, scale: Scale) -> None:
        N, D = X.shape
        if self.volume is None:
            # V₁ / √N stays within half the data's range, or among a few examples it would cover every class.
            low, high = scale.box(None)
            first_sides = np.minimum(_FIRST_SIDE * scale.spread, (high - low) / 2 * N ** (0.5 / D))
        else:
            first_sides = np.full(D, positive("volume", self.volume) ** (1 / D))
        self.sides_ = first_sides / _growth("shrink", self.shrink, N) ** (1 / D)  # V = V₁ / shrink(N)
        self.volume_ = self.sides_.prod()
        self.points_, self._tree = X.copy(), KDTree(X / self.sides_, metric="chebyshev")

    def _log_density(self, X: Array) -> Array:
        k = self._tree.query_radius(X / self.sides_, 0.5 + _ON_EDGE, count_only=True)
        return np.log(k / len(self.points_)) - np.log(self.sides_).sum()  # p̂(x) = k_N / (N V)


class KNNDensity(Density):
    """Grows a ball about x until it holds k examples. The estimate does not integrate to 1.

    `k` is "sqrt" for √N, "log" for ln N, your own function of N, or a whole number. It is rounded and
    kept between 1 and N, as `k_`. The ball is Euclidean once each feature is divided by its spread, or in
    the features' own units if `standardize` is off.
    """

    def __init__(self, k: Growth | int = "sqrt", standardize: bool = True) -> None:
        self.k = k
        self.standardize = standardize

    def _fit(self, X: Array, scale: Scale) -> None:
        N, D = X.shape
        k = (
            _growth("k", self.k, N)
            if isinstance(self.k, str) or callable(self.k)
            else check_count("k", self.k)
        )
        self.k_ = min(max(round(k), 1), N)
        self.units_ = scale.spread if self.standardize else np.ones(D)
        self._smallest = _SMALLEST_RADIUS * (scale.spread / self.units_).min()
        self.points_, self._tree = X.copy(), KDTree(X / self.units_)

    def _log_density(self, X: Array) -> Array:
        U, k = X / self.units_, np.full(len(X), self.k_)
        radii = np.hstack(
            [self._tree.query(U[batch], self.k_)[0][:, -1] for batch in batches(len(U), self.k_)]
        )
        # On k copies of one point the ball has no volume. It gets the smallest radius, and counts them all.
        if (tied := radii < self._smallest).any():
            radii[tied] = self._smallest
            k[tied] = self._tree.query_radius(U[tied], self._smallest, count_only=True)
        log_volumes = (
            EUCLIDEAN.log_volume(U.shape[1]) + U.shape[1] * np.log(radii) + np.log(self.units_).sum()
        )
        return np.log(k / len(self.points_)) - log_volumes  # p̂(x) = k_N / (N V)
