"""Cells, windows and neighbours: against a density that is known, and then on data."""

from collections.abc import Iterable, Mapping
from functools import cache

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from scipy.integrate import cumulative_trapezoid
from sklearn.base import clone
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA

from lettersgda.base.arrays import Array
from lettersgda.lessons.local_densities.exercises import NEIGHBOURS, PARZEN
from lettersgda.lessons.shared import known_density as known
from lettersgda.lessons.shared.against_truth import ONE_PANEL, TWO_PANELS, against_truth
from lettersgda.lessons.shared.charts import many_curves, powers_of_ten, shade
from lettersgda.lessons.shared.density_plane import DensityPlane, Estimate, joints, mistakes
from lettersgda.lessons.shared.sample import Sample
from lettersgda.models.density import Histogram, KNNDensity, ParzenWindow
from lettersgda.models.density.base import Density
from lettersgda.plots.style import FAINT, INK, colour
from lettersgda.widgets.controls import choice
from lettersgda.widgets.explorer import Explorer, log_slider, slider
from lettersgda.widgets.markup import table_html
from lettersgda.widgets.panel import Panel

_SIZES = np.geomspace(10, 10_000, 7).round().astype(int).tolist()
_SAMPLES = 10
_DIMENSIONS = [1, 2, 4, 6, 9, 12, 16, 20]


def histogram_explorer(N: int = 200) -> Explorer:
    X = known.sample(N)

    def draw(ax: Axes, shift: float, width: float) -> str:
        low, bins = known.ENDS[0] - shift * width, int(np.ptp(known.ENDS) / width) + 2
        cells = Histogram(bins, region=(low, low + bins * width)).fit(X)
        return f"N = {N}. {against_truth(ax, known.heights(cells), X)}"

    controls = {
        "shift": slider("shift of the cells", 0.0, 1.0, 0.0, 0.02),
        "width": slider("V", 0.1, 2.0, 0.8, 0.05),
    }
    return Explorer(draw, controls, size=ONE_PANEL)


def window_explorer(N: int = 200) -> Explorer:
    """One window at x, and the curve that it traces."""
    X = known.sample(N)
    curve = cache(lambda parzen, V: parzen(known.POINTS, X, V))

    def draw(ax: Axes, parzen: Estimate, V: float, x: float) -> str:
        error, [height] = against_truth(ax, curve(parzen, V), X), parzen(np.array([[x]]), X, V)
        _mark_region(ax, x, V, height)
        return f"The window holds {height * N * V:.0f} of {N} examples, so p̂(x) = {height:.3f}. {error}"

    controls = {"V": log_slider("V", -1.3, 0.7, 0.7), "x": slider("x", -4.0, 4.0, 1.0, 0.05)}
    return Explorer(draw, {"parzen": PARZEN.control(), **controls}, size=ONE_PANEL)


def neighbours_explorer(N: int = 200) -> Explorer:
    """One ball at x, the curve that it traces, and the area under that curve."""
    X, powers = known.sample(N), np.linspace(0, 4, 40)

    @cache
    def curves(neighbours: Estimate, k: int) -> tuple[Array, Array]:
        return neighbours(known.POINTS, X, k), area_within(neighbours, X, k, 10**powers)

    def draw(ax: Axes, total: Axes, neighbours: Estimate, x: float, k: int) -> str:
        (curve, areas), [height] = curves(neighbours, k), neighbours(np.array([[x]]), X, k)
        error = against_truth(ax, curve, X)
        _mark_region(ax, x, V := k / (N * height), height)
        powers_of_ten(total, 0, 4, "a")
        total.set(ylim=(0, 4), ylabel="area from −a to a")
        total.plot(powers, areas, color=colour(0))
        total.plot(powers, np.ones(len(powers)), "--", color=FAINT)
        return f"The ball that holds {k} of {N} examples has V = {V:.3g}, so p̂(x) = {height:.3f}. {error}"

    controls = {"x": slider("x", -4.0, 4.0, 1.0, 0.05), "k": slider("neighbours", 2, 80, 14)}
    return Explorer(draw, {"neighbours": NEIGHBOURS.control(), **controls}, **TWO_PANELS)


def convergence_explorer(rules: Mapping[str, Density]) -> Explorer:
    """Each rule is an estimate whose setting follows the size of the sample."""
    errors = {rule: [known.mean_error(density, N) for N in _SIZES] for rule, density in rules.items()}

    def draw(ax: Axes, curves: Axes, size: float, rule: str) -> str:
        X = known.sample(N := round(size))
        error = against_truth(ax, known.heights(clone(rules[rule]).fit(X)), X)
        powers_of_ten(curves, 1, 4, "N")
        curves.set(ylim=(0, 1.5), ylabel="mean error")
        many_curves(curves, np.log10(_SIZES), np.array(list(errors.values())), colors=FAINT, lw=0.8)
        curves.plot(np.log10(_SIZES), errors[rule], color=colour(0), lw=2.2, zorder=3)
        curves.plot([np.log10(N)] * 2, [0, 1.5], ":", color=INK, lw=1)
        return f"N = {N:,}. {error} The grey curves on the right belong to the other rules."

    size = log_slider("N", 1, 4, 100)
    size.readout_format = ",.0f"
    return Explorer(draw, {"size": size, "rule": choice("rule", list(rules))}, **TWO_PANELS)


def comparison(N: int = 200) -> Panel:
    """Fixed cells against both local estimates, each at the setting that suits it best."""
    steps, rows = np.geomspace(1, 8, 13), []
    candidates: dict[str, list[Density]] = {
        "fixed cells": [Histogram(round(7 * step), known.ENDS) for step in steps],
        "Parzen window": [ParzenWindow(0.2 * step * N**0.5) for step in steps],
        "nearest neighbours": [KNNDensity(round(0.6 * step * N**0.5)) for step in steps],
    }
    for name, settings in candidates.items():
        best = at_its_best(settings, N, _SAMPLES)
        error, impossible = known.mean_error(best, N, _SAMPLES), share_impossible(best, N, _SAMPLES)
        rows.append((name, f"{error:.2f}", f"{impossible:.1%}"))
    header = f"{_SAMPLES} samples of {N}", "mean error", "new examples that get density 0"
    return Panel([widgets.HTML(table_html(header, rows))])


def dimensions_explorer() -> Explorer:
    """Real digits, described by more and more principal components."""
    pixels, labels = load_digits(return_X_y=True)
    train, test = slice(600), slice(-200, None)
    X = PCA(_DIMENSIONS[-1], whiten=True, svd_solver="full").fit(pixels[train]).transform(pixels)

    @cache
    def shares(estimate: Estimate, setting: float, D: int) -> tuple[float, float]:
        classes = [X[train, :D][labels[train] == k] for k in range(10)]
        joint = joints(estimate, setting, X[test, :D], classes)
        return mistakes(joint, labels[test]).mean(), 1 - joint.any(axis=1).mean()

    def draw(ax: Axes, parzen: Estimate, neighbours: Estimate, side: float) -> str:
        errors, empty = 100 * np.transpose([shares(parzen, side**D, D) for D in _DIMENSIONS])
        by_neighbours = [100 * shares(neighbours, 3, D)[0] for D in _DIMENSIONS]
        ax.set(xlim=(0.5, 28), ylim=(0, 104), xlabel="number of features D", ylabel="% of new digits")
        ax.set_xticks(_DIMENSIONS)
        curves = {
            "window: error": (errors, "o-", colour(0)),
            "window is empty": (empty, "--", colour(0)),
            "3 neighbours: error": (by_neighbours, "s-", colour(1)),
        }
        for row, (name, (values, style, color)) in enumerate(curves.items()):
            ax.plot(_DIMENSIONS, values, style, color=color, ms=4)
            ax.plot([21, 21.6, 22.2], [60 - 12 * row] * 3, style, color=color, ms=4, markevery=[1])
            ax.text(22.5, 60 - 12 * row, name, va="center", fontsize=9)
        best = errors.argmin()
        return f"The window is best at D = {_DIMENSIONS[best]}, with an error of {errors[best]:.1f}%."

    return Explorer(
        draw, _both() | {"side": slider("side of the window", 0.5, 5.0, 1.5, 0.25)}, size=ONE_PANEL
    )


def plane_explorer(sample: Sample) -> Explorer:
    """Both estimates as classifiers."""
    plane = DensityPlane(sample)

    @cache
    def within_class(neighbours: Estimate) -> Estimate:
        return lambda points, X, k: neighbours(points, X, min(k, len(X)))

    def draw(left: Axes, right: Axes, parzen: Estimate, neighbours: Estimate, V: float, k: int) -> str:
        plane.show(left, "Parzen window", parzen, V)
        plane.show(right, "nearest neighbours", within_class(neighbours), k)
        return plane.tested

    most = min(40, max(*sample.counts.values(), 2))
    controls = {"V": log_slider("V", -2, 1.5, 0.5), "k": slider("neighbours", 1, most, round(most**0.5))}
    return Explorer(draw, _both() | controls, columns=2, size=(8.6, 3.6))


def _both() -> dict[str, widgets.Widget]:
    return {"parzen": PARZEN.control(), "neighbours": NEIGHBOURS.control()}


def _mark_region(ax: Axes, x: float, volume: float, height: float) -> None:
    shade(ax, x + np.array([-0.5, 0.5]) * volume, np.full(2, min(height, 2)), colour(1), alpha=0.45)
    ax.plot(x, height, "o", color=colour(1))


def share_impossible(density: Density, N: int, repeats: int) -> float:
    """The mean probability that a new example falls where the estimate is zero."""
    zero = np.array(known.estimates(density, N, repeats)) == 0
    return known.area(known.TRUTH * zero.mean(axis=0))


def at_its_best(candidates: Iterable[Density], N: int, repeats: int) -> Density:
    return min(candidates, key=lambda density: known.mean_error(density, N, repeats))


def area_within(estimate: Estimate, X: Array, setting: float, reaches: Array) -> Array:
    """∫ p̂ from −a to a, for each a in `reaches`. The steps grow with the distance, as the curve flattens."""
    x = np.sinh(np.linspace(0, np.arcsinh(reaches.max()), 600))
    both = estimate(x[:, None], X, setting) + estimate(-x[:, None], X, setting)
    return np.interp(reaches, x[1:], cumulative_trapezoid(both, x))
