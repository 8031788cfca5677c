"""Fixed cells: the baseline that the other estimates should beat."""

from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from lettersgda.base.arrays import Array
from lettersgda.base.checks import check_count
from lettersgda.models.density.base import Density
from lettersgda.models.scale import Scale

_MOST_CELLS = 10**7
_ON_EDGE = 1e-9  # of a cell: rounding must not move a point that lies on an edge


class Histogram(Density):
    """p̂(x) = k_N / (N V), where k_N examples share x's cell, of volume V.

    `bins` equal cells along each feature cover `region`, a pair (low, high). By default they cover the
    data but for outliers, and their number grows slowly with N.
    After `fit`: `counts_`, and the corners `low_` and `high_`.
    """

    max_dimensions = 6

    def __init__(self, bins: int | None = None, region: ArrayLike | None = None) -> None:
        self.bins = bins
        self.region = region

    def _fit(self, X: Array, scale: Scale) -> None:
        D = X.shape[1]
        usual = ceil(1.5 * scale.n_rows ** (1 / (D + 2)))
        bins = usual if self.bins is None else check_count("bins", self.bins)
        if bins**D > _MOST_CELLS:
            raise ValueError(f"{bins} bins in {D} dimensions make {bins**D:,} cells. Use fewer bins.")
        (self.low_, self.high_), self.bins_ = scale.box(self.region), bins
        cells, inside = self._cells(X)
        self.counts_ = np.bincount(cells[inside], minlength=bins**D).reshape((bins,) * D)
        self._log_nv = np.log(len(X)) + np.log((self.high_ - self.low_) / bins).sum()

    def _log_density(self, X: Array) -> Array:
        cells, inside = self._cells(X)
        return np.log(self.counts_.ravel()[cells] * inside) - self._log_nv  # p̂(x) = k_N / (N V)

    def _cells(self, X: Array) -> tuple[Array, Array]:
        """Each row's nearest cell, and whether the row is in it. The last cell includes its upper edge."""
        places = ((X - self.low_) / (self.high_ - self.low_) * self.bins_).T + _ON_EDGE
        inside = ((places >= 0) & (places <= self.bins_ + 2 * _ON_EDGE)).all(axis=0)
        steps = places.clip(0, self.bins_ - 1).astype(int)
        return np.ravel_multi_index(tuple(steps), (self.bins_,) * len(steps)), inside
