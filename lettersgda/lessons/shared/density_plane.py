"""Bayes' rule on a lesson's data, with a student's function as the density of each class."""

from collections.abc import Callable
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from scipy.special import xlogy

from lettersgda.base.arrays import Array
from lettersgda.evaluation.folds import Folds, distinct
from lettersgda.lessons.shared.sample import Sample
from lettersgda.models.gda import GDA
from lettersgda.plots.classes import decision_regions

Estimate = Callable[[Array, Array, float], Array]  # p̂ at the points, from the examples X and one setting

_TIE_BREAK = 1e-4  # in standard deviations. A ball about equal examples would have no volume


def joints(estimate: Estimate, setting: float, points: Array, classes: list[Array]) -> Array:
    """Nₖ p̂(x | k), which is proportional to the posterior: a column for the examples of each class."""
    return np.column_stack(
        [len(X) * estimate(points, X, setting) if len(X) else np.zeros(len(points)) for X in classes]
    )


def mistakes(joint: Array, truth: Array) -> Array:
    """Which rows are decided wrongly. Where every density is zero there is no decision, and that counts too."""
    return (joint.argmax(axis=1) != truth) | ~joint.any(axis=1)


class DensityPlane:
    """`X` holds the sample's points with each feature in its standard deviations, so one width suits both."""

    def __init__(self, sample: Sample) -> None:
        self.sample, spread = sample, sample.points.std(axis=0)
        self.units = np.where(spread > 1e-12, spread, 1)
        self.X = np.random.default_rng(0).normal(sample.points / self.units, _TIE_BREAK)
        self._truth = np.searchsorted(sample.classes, sample.labels)
        folds, kept = Folds.of(sample.examples, folds=5, seed=0), distinct(sample.examples)
        self._parts = [(kept[train], kept[test]) for train, test in folds.parts]
        self._errors, self._regions = cache(self._error), dict[tuple[Estimate, float], Array]()
        self.tested = f"Errors are by {folds.method}, on {sample}. GDA has {self._gda_error():.1%}."

    def classes(self, among: Array | slice = slice(None)) -> list[Array]:
        """The rows of `X` of each class."""
        return [self.X[among][self._truth[among] == k] for k in range(len(self.sample.classes))]

    def show(self, ax: Axes, name: str, estimate: Estimate, setting: float) -> None:
        """The decision regions, under the estimate's name and its error."""

        def scores(grid: Array) -> Array:
            if key not in self._regions:  # the frame never moves, so neither does the grid
                self._regions[key] = xlogy(1, joints(*key, grid / self.units, self.classes()))
            return self._regions[key]

        key = estimate, setting
        self.sample.plot(ax, size=3.5)
        decision_regions(ax, scores, steps=64)
        ax.set_title(f"{name}: error {self._errors(*key):.1%}", fontsize=10)

    def _error(self, estimate: Estimate, setting: float) -> float:
        wrong = [
            mistakes(joints(estimate, setting, self.X[test], self.classes(train)), self._truth[test])
            for train, test in self._parts
        ]
        return np.concatenate(wrong).mean()

    def _gda_error(self) -> float:
        points, labels = self.sample.points, self.sample.labels
        wrong = [
            GDA().fit(points[train], labels[train]).predict(points[test]) != labels[test]
            for train, test in self._parts
        ]
        return np.concatenate(wrong).mean()
