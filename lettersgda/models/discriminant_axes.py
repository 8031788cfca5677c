"""A learned projection from many features to the few directions in which the classes differ."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import eigh, solve
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.extmath import randomized_range_finder
from sklearn.utils.validation import check_is_fitted, validate_data

from lettersgda.arrays import Array

_FLOATS = (np.float64, np.float32)  # single precision stays so: there are many rows of many columns
_ROWS_AT_ONCE = 2048
_STYLE_AXIS_SCALE = 0.25


class DiscriminantAxes(TransformerMixin, BaseEstimator):
    """Fisher's discriminant analysis, regularised, and with more than K − 1 axes.

    Of the `n_principal` directions with the most variance it keeps the `n_axes` in which all rows spread most,
    compared with the rows of one class. The within-class covariance is shrunk toward a sphere by `shrinkage`.
    The first K − 1 columns separate the class means, best first, so columns 0 and 1 are the view to plot.
    The others tell the styles of one class apart. They are scaled down, so that methods which go by plain
    distance, such as k-means, see the classes first.

    Columns from `first_optional` on may be missing, as the pen's movement is from a picture. Where they are
    all zero, their least-squares prediction from the other columns stands in for them.
    """

    def __init__(
        self,
        n_axes: int = 64,
        n_principal: int = 200,
        shrinkage: float = 0.3,
        first_optional: int | None = None,
    ) -> None:
        self.n_axes = n_axes
        self.n_principal = n_principal
        self.shrinkage = shrinkage
        self.first_optional = first_optional

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if not 0 < self.shrinkage <= 1 or not 0 < self.n_axes <= self.n_principal:
            raise ValueError("DiscriminantAxes needs 0 < shrinkage ≤ 1 and 0 < n_axes ≤ n_principal.")
        rows, labels = validate_data(self, X, y, dtype=_FLOATS)
        lacking = self._lacking(rows)
        self.mean_, total = _moments(rows[~lacking] if 0 < lacking.sum() < len(rows) else rows)
        if (known := self.first_optional) is not None:
            ridge = np.eye(known) * (0.1 * total.diagonal()[:known].mean() + 1e-12)
            self.regression_ = solve(total[:known, :known] + ridge, total[:known, known:], assume_a="pos")
            if lacking.any():
                rows = self._completed(rows)
                self.mean_, total = _moments(rows)

        size = min(self.n_principal, len(total))
        principal = randomized_range_finder(total.astype(np.float32), size=size, n_iter=1, random_state=0)
        _, members, counts = np.unique(labels, return_inverse=True, return_counts=True)
        means = (
            np.array([rows[members == k].mean(axis=0) for k in range(len(counts))]) - self.mean_
        ) @ principal
        total = principal.T @ total @ principal
        between = means.T * (counts / len(rows)) @ means
        within = total - between
        sphere = np.eye(size) * max(within.trace() / size, 1e-4 * total.trace() / size, 1e-12)
        # total · a = λ within · a, scaled so that a class spreads by about 1 along every axis.
        ratios, axes = eigh(total, (1 - self.shrinkage) * within + self.shrinkage * sphere)
        axes = axes[:, -self.n_axes :]
        # A rotation changes no distance. The small share of `total` orders the axes after the first K − 1.
        rotation = eigh(axes.T @ (between + 1e-6 * total) @ axes)[1][:, ::-1]
        axes = principal @ axes @ rotation
        # Few rows span fewer directions than there are axes. The rest would hold only rounding noise.
        axes[:, (ratios > 1e-3).sum() :] = 0
        axes[:, max(len(counts) - 1, 2) :] *= _STYLE_AXIS_SCALE
        # An eigenvector's sign is arbitrary. Fixing it keeps a plot from flipping when an example is added.
        self.axes_ = axes * np.where((means @ principal.T @ axes)[0] > 0, -1, 1)
        return self

    def transform(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        rows = self._completed(validate_data(self, X, dtype=_FLOATS, reset=False))
        return rows @ self.axes_.astype(rows.dtype) - self.mean_ @ self.axes_

    def _lacking(self, rows: Array) -> Array:
        if self.first_optional is None:
            return np.zeros(len(rows), dtype=bool)
        return np.count_nonzero(rows[:, self.first_optional :], axis=1) == 0

    def _completed(self, rows: Array) -> Array:
        if not (lacking := self._lacking(rows)).any():
            return rows
        known, rows = self.first_optional, rows.copy()
        rows[lacking, known:] = (
            self.mean_[known:] + (rows[lacking, :known] - self.mean_[:known]) @ self.regression_
        )
        return rows


def _moments(rows: Array) -> tuple[Array, Array]:
    """The mean and covariance. The products are the slowest step of a fit, and single precision halves it."""
    mean, scatter = rows.mean(axis=0), np.zeros((rows.shape[1], rows.shape[1]), np.float32)
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        centred = (rows[start : start + _ROWS_AT_ONCE] - mean).astype(np.float32, copy=False)
        scatter += centred.T @ centred
    return mean, scatter.astype(np.float64) / len(rows)
