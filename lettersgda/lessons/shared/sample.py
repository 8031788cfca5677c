"""A lesson's data as points in a plane, whether it is letters or a table."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from sklearn.decomposition import PCA

from lettersgda.base.arrays import Array, first_of_each
from lettersgda.features import BANDS
from lettersgda.ink import SIMULATED, TrainingSet
from lettersgda.io.tables.table import Table
from lettersgda.lessons.shared.letters import Source, lesson_data, overlapping_letters
from lettersgda.models.gda import GDA
from lettersgda.plots.classes import class_legend, frame_points, scatter_classes
from lettersgda.plots.style import colour, plain
from lettersgda.tasks import ABC, Task, table_task

ANY_BY_BANDS = replace(ABC, letters=None)
_TINY = 16  # pixels along a picture's side, at which a band is too thin to measure
_LONGEST_LEGEND = 6


def lesson_sample(source: Source = None, most: int = 200, overlapping: bool = False) -> "Sample":
    """At most `most` of each class of `lesson_data`. With `overlapping`, of `overlapping_letters`."""
    return Sample.of(
        overlapping_letters() if overlapping and source is None else lesson_data("ABC", source), most
    )


@dataclass(frozen=True, eq=False)
class Sample:
    """Examples, with a row of two `points` for each. They are drawings only if those are their band features."""

    examples: TrainingSet | Table
    points: Array
    whole: "Sample | None" = (
        None  # that this is a part of. Its frame is kept, so that a slider does not move it
    )

    @classmethod
    def of(cls, data: TrainingSet | Table, most: int = 200) -> "Sample":
        """At most `most` of each class, picked at random and always the same.

        Letters give their band features, tiny pictures the two principal components of their pixels, and a
        table the two columns that separate its classes best.
        """
        labels, order = np.array(data.labels), np.random.default_rng(0).permutation(len(data))
        kept = data[order[np.sort(first_of_each(labels[order], most))]]
        if isinstance(kept, Table):
            table = _best_columns(kept)
        elif len(sizes := {each.bitmap.shape for each in kept.drawings}) == 1 and max(sizes.pop()) <= _TINY:
            values = PCA(2, svd_solver="full").fit_transform([each.image.ravel() for each in kept.drawings])
            table = Table(
                values, list(map(str, kept.labels)), ["principal component 1", "principal component 2"]
            )
        else:
            return cls(kept, BANDS.transform(kept))
        return cls(table, table.values)

    @classmethod
    def first_of_each(cls, letters: TrainingSet, count: int) -> "Sample":
        """The band features of up to `count` letters of each class, class by class."""
        kept = letters.first_of_each(count)
        return cls(kept, BANDS.transform(kept))

    @property
    def has_ink(self) -> bool:
        """Whether a new drawing has a place in this plane, by `BANDS`."""
        return isinstance(self.examples, TrainingSet)

    @property
    def names(self) -> list[str]:
        return self.examples.names if isinstance(self.examples, Table) else ["φ₁", "φ₂"]

    @property
    def task(self) -> Task:
        """GDA on these two features, for evaluating on `examples`."""
        return ANY_BY_BANDS if self.has_ink else table_task(self.names)

    @cached_property
    def labels(self) -> Array:
        return np.array(self.examples.labels)

    @cached_property
    def classes(self) -> list[str]:
        return np.unique(self.labels).tolist()

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.labels.tolist())

    @cached_property
    def simulated(self) -> Array:
        return np.array(self.examples.origins) == SIMULATED

    @cached_property
    def limits(self) -> Array:
        """The lower and the upper corner of a box that holds the points, and each class's inner ellipse."""
        if self.whole:
            return self.whole.limits
        means, spreads = self._moments
        corners = np.vstack([self.points, means - spreads, means + spreads])
        low, high = corners.min(axis=0), corners.max(axis=0)
        flat = high - low < 1e-12
        room = flat * (0.05 if flat.all() else (high - low).max() / 2)
        return np.array([low - room, high + room])

    def first(self, count: int, seed: int | None = None) -> "Sample":
        """At most `count` of each class: the first ones, or with a `seed` the first of another order."""
        order = np.arange(len(self.points))
        order = order if seed is None else np.random.default_rng(seed).permutation(order)
        kept = order[np.sort(first_of_each(self.labels[order], count))]
        return Sample(self.examples[kept], self.points[kept], self.whole or self)

    def only(self, *classes: str) -> "Sample":
        """These classes, in a frame of their own."""
        kept = np.flatnonzero(np.isin(self.labels, classes))
        return Sample(self.examples[kept], self.points[kept])

    def one_class(self) -> "Sample":
        """The first class that has a Gaussian of its own. Neat letters can all lie on one line."""
        for members in map(self.only, self.classes):
            if np.linalg.matrix_rank(members.points - members.points[0], rtol=1e-6) == 2:
                return members
        raise ValueError(
            "The points of every class lie on a line, so none has a Gaussian. Add more varied examples."
        )

    def fit(self, covariance_type: str = "full") -> GDA:
        return GDA(covariance_type).fit(self.points, self.labels)

    def frame(self, ax: Axes, including: ArrayLike = (), margin: float = 0.08) -> None:
        """Name the axes, and fix limits that follow the data and any further points."""
        frame_points(ax, np.vstack([self.limits, np.reshape(including, (-1, 2))]), self.names, margin)

    def scatter(self, ax: Axes, size: float = 5.5, where: Array | slice = slice(None)) -> None:
        """The points, or some of them, each in the look of its class. Set the frame first.

        Classes that are tight in this frame get smaller markers, which leave their ellipses in view.
        """
        spans = np.ptp([ax.get_xlim(), ax.get_ylim()], axis=1)
        tight = np.median(((self.whole or self)._moments[1] / spans).max(axis=1))
        size = min(size, max(2.5, 100 * tight))
        scatter_classes(ax, self.points[where], self.labels[where], self.classes, self.simulated[where], size)

    def plot(self, ax: Axes, size: float = 5.5, legend: bool = True, including: ArrayLike = ()) -> None:
        """The frame and the points, with the `legend`."""
        self.frame(ax, including)
        self.scatter(ax, size)
        if legend:
            self.legend(ax)

    def legend(self, ax: Axes) -> None:
        """In a free corner. Many classes are named at their means, where a list would not fit."""
        if len(self.classes) <= _LONGEST_LEGEND:
            class_legend(ax, self.classes, self._free_corner)
        else:
            for k, (label, (x, y)) in enumerate(zip(self.classes, self._moments[0], strict=True)):
                paper = {"boxstyle": "round,pad=0.1", "fc": "white", "ec": colour(k), "alpha": 0.85}
                ax.text(x, y, plain(label), ha="center", va="center", fontsize=9, bbox=paper, zorder=4)

    @cached_property
    def _moments(self) -> tuple[Array, Array]:
        """The mean and the standard deviations of each class."""
        members = [self.points[self.labels == label] for label in self.classes]
        return np.array([rows.mean(axis=0) for rows in members]), np.array(
            [rows.std(axis=0) for rows in members]
        )

    @cached_property
    def _free_corner(self) -> str:
        """The corner that is farthest from any point."""
        corners = {"lower left": (0, 0), "upper left": (0, 1), "lower right": (1, 0), "upper right": (1, 1)}
        places = ((self.whole or self).points - self.limits[0]) / np.ptp(self.limits, axis=0)
        return max(corners, key=lambda name: np.linalg.norm(places - corners[name], axis=1).min())

    def __repr__(self) -> str:
        if isinstance(self.examples, Table):
            return f"{len(self.points):,} examples"
        return self.examples.describe()


def _best_columns(table: Table) -> Table:
    """The two with the largest share of their variance between the classes, and that are not one line."""
    labels, values = np.array(table.labels), table.values
    within = np.sum(
        [values[labels == k].var(axis=0) * np.mean(labels == k) for k in np.unique(labels)], axis=0
    )
    varying = np.flatnonzero(np.ptp(values, axis=0) > 0)
    ranked = varying[np.argsort(within[varying] / values[:, varying].var(axis=0), kind="stable")]
    for other in ranked[1:]:
        if abs(np.corrcoef(values[:, ranked[0]], values[:, other])[0, 1]) < 1 - 1e-9:
            pair = sorted([ranked[0], other])
            return Table(values[:, pair], table.labels, [table.names[column] for column in pair])
    raise ValueError("This lesson draws a plane, so the table needs two different features that vary.")
