"""A learned projection from many features to the few directions in which the classes differ."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import eigh, solve
from sklearn.base import BaseEstimator, TransformerMixin

from lettersgda.base.arrays import Array
from lettersgda.base.checks import check_count
from lettersgda.models.validation import check_matrices_fit, checked_examples, checked_rows, remember_columns

_FLOATS = (np.float64, np.float32)  # single precision stays so: there are many rows of many columns
_STYLE_AXIS_SCALE = 0.25


class DiscriminantAxes(TransformerMixin, BaseEstimator):
    """Fisher's discriminant analysis, with the within-class covariance shrunk toward a sphere by `shrinkage`.

    K classes have only K − 1 discriminant axes. They come first, best first, so columns 0 and 1 are the plane to
    plot. The rest of the `n_axes` are principal axes of what is left, which tell the styles of one class apart.
    They are scaled down, so that methods which go by plain distance, such as k-means, see the classes first.

    Columns from `first_optional` on may be missing, as the pen's movement is from a picture. Where they are
    all zero, their least-squares prediction from the other columns stands in for them.

    With `keep_features`, the features themselves follow the axes.
    """

    def __init__(
        self,
        n_axes: int = 64,
        shrinkage: float = 0.3,
        first_optional: int | None = None,
        keep_features: bool = False,
    ) -> None:
        self.n_axes = n_axes
        self.shrinkage = shrinkage
        self.first_optional = first_optional
        self.keep_features = keep_features

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_count("n_axes", self.n_axes)
        if not 0 < self.shrinkage <= 1:
            raise ValueError(f"shrinkage must be above 0 and at most 1, not {self.shrinkage!r}.")
        rows, labels = checked_examples(self, X, y)
        check_matrices_fit(3, rows.shape[1], "reduce them with PCA first")
        remember_columns(self, X)
        lacking = self._lacking(rows)
        self.mean_, total = _moments(rows[~lacking] if 0 < lacking.sum() < len(rows) else rows)
        if (known := self.first_optional) is not None:
            # A tenth of the mean variance keeps the regression stable with fewer rows than columns.
            ridge = np.eye(known) * (0.1 * total.diagonal()[:known].mean() + 1e-12)
            self.regression_ = solve(total[:known, :known] + ridge, total[:known, known:], assume_a="pos")
            if lacking.any():
                rows = self._completed(rows)
                self.mean_, total = _moments(rows)
        _, members, counts = np.unique(labels, return_inverse=True, return_counts=True)
        means = np.array([rows[members == k].mean(axis=0) for k in range(len(counts))]) - self.mean_
        self.axes_ = self._axes(total, means, counts / len(rows))
        return self

    def _axes(self, total: Array, means: Array, shares: Array) -> Array:
        """From the covariance of all rows, and the centred class means."""
        between = means.T * shares @ means
        within = total - between
        sphere = np.eye(len(total)) * max(within.diagonal().mean(), 0.1 * total.diagonal().mean(), 1e-12)
        # between · a = λ within · a, scaled so that a class spreads by about 1 along every axis. All but K − 1
        # of the λ are zero, and the small share of `total` orders those axes by their variance.
        ratios, axes = eigh(between + 1e-6 * total, (1 - self.shrinkage) * within + self.shrinkage * sphere)
        ratios, axes = ratios[::-1][: self.n_axes], axes[:, ::-1][:, : self.n_axes]
        # Few rows span fewer directions than there are axes. The rest would hold only rounding noise.
        axes[:, ratios < 1e-9] = 0
        axes[:, max(len(means) - 1, 2) :] *= _STYLE_AXIS_SCALE
        # An eigenvector's sign is arbitrary. Fixing it keeps a plot from flipping when an example is added.
        return axes * np.where(means[0] @ axes > 0, -1, 1)

    def transform(self, X: ArrayLike) -> Array:
        rows = checked_rows(self, X, floats=_FLOATS)
        projected = (self._completed(rows) - self.mean_) @ self.axes_
        return np.hstack([projected, rows], dtype=rows.dtype) if self.keep_features else projected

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
    mean = rows.mean(axis=0)
    centred = rows - mean
    return mean, centred.T @ centred / len(rows)
