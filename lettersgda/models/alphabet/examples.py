"""The examples in one view, arranged so that each class's nearest ones are found quickly."""

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.models.distances import SquaredDistances


class Examples:
    """`counts` has a number for each of `classes`, which may be zero."""

    def __init__(self, points: Array, labels: Array, weights: Array, classes: Array) -> None:
        order = np.argsort(labels, kind="stable")
        self.points, self.labels, self.weights = (
            points[order],
            labels[order],
            weights[order].astype(np.float32),
        )
        self.counts = np.bincount(classes.searchsorted(self.labels), minlength=len(classes))
        self._firsts = self.counts.cumsum() - self.counts
        self.squares = SquaredDistances(self.points)

    def joined(self, points: Array, labels: Array, weights: Array, classes: Array) -> "Examples":
        old, new = (self.points, self.labels, self.weights), (points, labels, weights)
        points, labels, weights = map(np.concatenate, zip(old, new, strict=True))
        return Examples(points, labels, weights, classes)

    def least(self, squares: Array) -> Array:
        """From the `squares` of some points, the least in each class. Infinite for a class with no example."""
        least, filled = np.full((len(squares), len(self.counts)), np.inf), self.counts > 0
        least[:, filled] = np.minimum.reduceat(squares, self._firsts[filled], axis=1).clip(0)
        return least

    def nearest(self, squares: Array, rows: Array, classes: Array, count: int) -> tuple[Array, Array]:
        """For each pair of a row of `squares` and a class's number, `count` points and their weights.

        A class that has fewer is padded with points of no weight.
        """
        counts, steps = self.counts[classes, None], np.arange(self.counts[classes].max())
        places = self._firsts[classes, None] + np.minimum(steps, counts - 1)
        candidates = np.where(steps < counts, squares[rows[:, None], places], np.inf)
        chosen = np.argpartition(candidates, min(count, len(steps)) - 1)[:, :count]
        places = np.take_along_axis(places, chosen, axis=1)
        return self.points[places], self.weights[places] * (chosen < counts)
