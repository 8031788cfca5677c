"""Every way of describing a class, on the same data and under the student's Bayes' rule."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from sklearn.base import clone

from lettersgda.base.arrays import Array, first_of_each
from lettersgda.features import BANDS
from lettersgda.ink import Drawing
from lettersgda.lessons.exercises.running import Function
from lettersgda.lessons.map_of_methods.comparison import HEADER, compare
from lettersgda.lessons.map_of_methods.exercises import ANY_POSTERIORS
from lettersgda.lessons.shared.charts import name_ticks, powers_of_ten
from lettersgda.lessons.shared.feature_sliders import feature_sliders
from lettersgda.lessons.shared.sample import Sample
from lettersgda.models.bayes_classifier import BayesClassifier
from lettersgda.models.density import Histogram, KernelEstimate, KNNDensity, OrthogonalSeries, ParzenWindow
from lettersgda.models.density.base import Density
from lettersgda.plots.classes import decision_regions
from lettersgda.plots.style import COLOURS, INK, colour, plain
from lettersgda.widgets.controls import choice
from lettersgda.widgets.explorer import Explorer, log_slider
from lettersgda.widgets.markup import table_html, text
from lettersgda.widgets.pad import Pad
from lettersgda.widgets.panel import Panel
from lettersgda.widgets.progress_bar import ProgressBar

# Each method at a width w: roughly how far one example has an effect, where the data fills a unit square.
_AT_WIDTH: dict[str, Callable[[float], Density]] = {
    "kernel estimate": lambda w: KernelEstimate(w / 3),
    "histogram": lambda w: Histogram(round(1 / w)),
    "Parzen window": lambda w: ParzenWindow(w**2, shrink=lambda N: 1),
    "nearest neighbours": lambda w: KNNDensity(lambda N: N * w**2),
    "orthogonal series": lambda w: OrthogonalSeries(degree=round(2 / w)),
}


def _posteriors(rule: Function, model: Any, points: Array) -> Array:
    """Estimates that count examples often tie. After rounding, the first class wins every such tie."""
    return rule(model.class_log_densities(points), model.priors_).round(10)


def regions_explorer(models: Mapping[str, Any], sample: Sample) -> Explorer:
    most = max(sample.counts.values())
    counts = [most, *(count for count in (50, 20, 10, 3, 1) if count < most)]

    @cache
    def trained(count: int) -> tuple[Sample, list[Any]]:
        used = sample.first(count)
        return used, [clone(model).fit(used.points, used.labels) for model in models.values()]

    def draw(*planes: Axes, count: int, rule: Function) -> str:
        used, fitted = trained(count)
        for plane, name, model in zip(planes, models, fitted, strict=False):
            used.plot(plane, size=3, legend=plane is planes[0])
            decision_regions(plane, partial(_posteriors, rule, model), steps=70)
            plane.set(xticks=[], yticks=[], xlabel="", ylabel="")
            plane.set_title(plain(name), fontsize=10)
        for spare in planes[len(models) :]:
            spare.set_visible(False)
        return f"Trained on {used}. Across: {text(sample.names[0])}. Up: {text(sample.names[1])}."

    rows = -(-len(models) // 4)
    controls = {"count": choice("examples of each class", counts), "rule": ANY_POSTERIORS.control()}
    return Explorer(draw, controls, 4, rows, size=(9.3, 2.4 * rows))


def costs_table(models: Mapping[str, Any], sample: Sample) -> Panel:
    display(progress := ProgressBar("Cross-validating"))
    table = table_html(HEADER, compare(models, sample, progress))
    return Panel([widgets.HTML(f"{table}<p>Cross-validated on {sample}. The times are this computer's.</p>")])


def width_explorer(sample: Sample) -> Explorer:
    """Half of the examples train a method, and the other half test it."""
    half = max(1, min(sample.counts.values()) // 2)
    used, unseen = sample.first(half), ~np.isin(range(len(sample.points)), first_of_each(sample.labels, half))
    parts, widths = {"training error": ~unseen, "test error": unseen}, np.geomspace(0.01, 1, 15)

    def scaled(points: Array) -> Array:
        return (points - sample.limits[0]) / np.ptp(sample.limits, axis=0)

    def fitted(method: str, width: float) -> BayesClassifier:
        return BayesClassifier(_AT_WIDTH[method](width)).fit(scaled(used.points), used.labels)

    @cache
    def errors(method: str) -> dict[str, Array]:
        wrong = np.array(
            [fitted(method, width).predict(scaled(sample.points)) != sample.labels for width in widths]
        )
        return {name: wrong[:, part].mean(axis=1) for name, part in parts.items()}

    def draw(plane: Axes, curves: Axes, width: float, method: str) -> str:
        used.plot(plane, size=4)
        decision_regions(plane, lambda grid: fitted(method, width).predict_proba(scaled(grid)))
        powers_of_ten(curves, -2, 0, "width")
        top = 1.25 * max(0.1, *map(np.max, errors(method).values()))
        curves.set(ylim=(0, top), ylabel="error")
        for place, (name, curve) in enumerate(errors(method).items()):
            curves.plot(np.log10(widths), curve, color=colour(3 + place))
            curves.text(-1.2, (0.86 + 0.07 * place) * top, name, color=colour(3 + place), fontsize=9)
        curves.plot([np.log10(width)] * 2, [0, 0.8 * top], ":", color=INK, lw=1)
        return f"Trained on {used}, and tested on {unseen.sum()} others."

    controls = {"width": log_slider("width", -2, 0, 0.02), "method": choice("method", list(_AT_WIDTH))}
    return Explorer(draw, controls, columns=2, size=(7.8, 3.3))


def verdicts_explorer(models: Mapping[str, Any], sample: Sample) -> Explorer:
    """Each method's posterior for the letter on the pad. Data without ink gets a slider for each feature."""
    fitted = [clone(model).fit(sample.points, sample.labels) for model in models.values()]
    halfway = sample.fit().means_[:2].mean(axis=0, keepdims=True)

    def draw(ax: Axes, rule: Function, drawing: Drawing | None = None, **features: float) -> str:
        ax.set(xlim=(0, 1), ylim=(len(models) - 0.5, -0.5), xlabel="posterior")
        name_ticks(ax.yaxis, range(len(models)), models)
        note = ""
        if drawing is not None:
            point = BANDS.transform([drawing])
        elif features:
            point = np.array([[*features.values()]])
        else:
            first, second = map(text, sample.classes[:2])
            point, note = (
                halfway,
                f"The pad is empty, so x is halfway between the means of {first} and {second}. ",
            )
        votes: Counter[str] = Counter()
        for row, model in enumerate(fitted):
            [chances] = _posteriors(rule, model, point)
            votes[model.classes_[chances.argmax()]] += 1
            spans = list(zip(chances.cumsum() - chances, chances, strict=True))
            ax.broken_barh(spans, (row - 0.4, 0.8), facecolors=COLOURS)
            for label, (start, share) in zip(model.classes_, spans, strict=True):
                if share > 0.03 + 0.025 * len(label):
                    ax.text(start + share / 2, row, plain(label), color="white", ha="center", va="center")
        decisions = ", ".join(f"{count} for {text(label)}" for label, count in votes.most_common())
        return f"{note}Decisions: {decisions}."

    pad = Pad(220) if sample.has_ink else None
    controls = {"drawing": pad} if pad else feature_sliders(sample)
    return Explorer(draw, controls | {"rule": ANY_POSTERIORS.control()}, size=(5.8, 2.9), beside=pad)
