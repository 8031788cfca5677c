"""Three ways to measure one error, by the student's cross-validation."""

from functools import cache, lru_cache, partial

import numpy as np
from matplotlib.axes import Axes
from sklearn.neighbors import KNeighborsClassifier

from lettersgda.base.arrays import Array
from lettersgda.evaluation.folds import distinct, testable, writer_numbers
from lettersgda.features.toolbox import zones
from lettersgda.ink import TrainingSet
from lettersgda.ink.simulator import simulate
from lettersgda.io.tables.table import Table
from lettersgda.lessons.evaluation.data import described
from lettersgda.lessons.evaluation.exercises import DECIDE_BY_FOLDS
from lettersgda.lessons.exercises.running import Function
from lettersgda.lessons.shared.charts import name_ticks, stems
from lettersgda.models.gda import GDA
from lettersgda.plots.style import colour, plain
from lettersgda.widgets.controls import choice
from lettersgda.widgets.explorer import Explorer, slider

_MODELS = {"nearest neighbour": partial(KNeighborsClassifier, 1), "LDA": partial(GDA, "shared")}
_WAYS = ("on the training set", "folds of examples", "folds of writers")
_MOST = 2000  # examples


def folds_explorer(data: TrainingSet | Table) -> Explorer:
    """The training error, and cross-validation with and without regard to the writers."""

    @cache
    def measured(own: bool) -> tuple[Array, Array, Array, str]:
        examples = data if own else simulate("BDOPQR", per_letter=60, per_writer=6, seed=1)
        examples = examples[distinct(examples)]
        examples = examples[np.random.default_rng(0).permutation(testable(examples))[:_MOST]]
        if isinstance(examples, Table):
            rows = examples.values
        else:
            rows = np.array([zones(drawing, 4, 4).ravel() for drawing in examples.drawings])
        return (
            rows,
            np.unique(np.array(examples.labels), return_inverse=True)[1],
            writer_numbers(examples),
            described(examples),
        )

    @lru_cache(maxsize=100)
    def errors(own: bool, model: str, folds: int, decide_by_folds: Function) -> list[float]:
        def classify(train_X: Array, train_labels: Array, test_X: Array) -> Array:
            return _MODELS[model]().fit(train_X, train_labels).predict(test_X)

        X, labels, writers, _ = measured(own)
        decisions = [classify(X, labels, X)] + [
            decide_by_folds(X, labels, groups, min(folds, int(groups.max()) + 1), classify)
            for groups in (np.arange(len(X)), writers)
            if groups.any()
        ]
        return [100 * float(np.mean(each != labels)) for each in decisions]

    def draw(*axes: Axes, folds: int, own: bool, decide_by_folds: Function) -> str:
        found = {model: errors(own, model, folds, decide_by_folds) for model in _MODELS}
        top = 10 * (1 + 1.15 * np.max(list(found.values())) // 10)
        for ax, (model, heights) in zip(axes, found.items(), strict=True):
            ax.set(xlim=(-0.6, 2.6), ylim=(0, top), ylabel="error, %")
            ax.set_title(plain(model), fontsize=10)
            name_ticks(ax.xaxis, range(len(_WAYS)), _WAYS)
            stems(ax, np.arange(len(heights)), np.array(heights), colour(0), width=40)
            for place, height in enumerate(heights):
                ax.text(place, height + 0.02 * top, f"{height:.1f}%", ha="center", fontsize=9)
        X, _, writers, words = measured(own)
        by = (
            f"by {writers.max() + 1} writers"
            if writers.any()
            else "with no writers to tell apart, so no third bar"
        )
        return f"{X.shape[1]} features of {words}, {by}."

    sources = {"simulated writers who repeat each letter": False, "the lesson's data": True}
    controls = {"folds": slider("folds", 2, 10, 5), "own": choice("data", sources)}
    return Explorer(
        draw, controls | {"decide_by_folds": DECIDE_BY_FOLDS.control()}, columns=2, size=(9.0, 2.7)
    )
