"""Bars, curves and marks that several lessons draw, each quickly enough for a slider's step."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.ticker import FixedFormatter, FixedLocator

from lettersgda.base.arrays import Array
from lettersgda.models.gda import COVARIANCE_TYPES
from lettersgda.plots.classes import gaussian_contours
from lettersgda.plots.style import INK, colour, plain

COVARIANCE_LOOKS: dict[str, dict[str, Any]] = {
    kind: {"color": colour(3 + index), "ls": ("-", "--", "-.")[index]}
    for index, kind in enumerate(COVARIANCE_TYPES)
}
_BINS = 20
_MOST_NAMED = 10  # bars; of more, only the three tallest get a name


def name_ticks(axis: Axis, places: Iterable[float], names: Iterable[object]) -> None:
    """Fix an axis's ticks. `set_ticks` would also build them, which is too slow to do at every step."""
    axis.set_major_locator(FixedLocator(list(places)))
    axis.set_major_formatter(FixedFormatter([plain(name) for name in names]))


def powers_of_ten(ax: Axes, low: int, high: int, label: str) -> None:
    """Frame a horizontal axis on which log₁₀ is plotted. It redraws much faster than a log scale."""
    name_ticks(ax.xaxis, range(low, high + 1), [f"{10.0**power:,g}" for power in range(low, high + 1)])
    ax.set(xlim=(low - 0.1, high + 0.1), xlabel=label)


def shade(ax: Axes, x: Array, heights: Array, color: str, alpha: float = 0.3) -> None:
    """Fill between a curve and zero."""
    outline = np.column_stack([np.r_[x[0], x, x[-1]], np.r_[0, heights, 0]])
    ax.add_artist(Polygon(outline, color=color, alpha=alpha, lw=0))  # `fill` would walk it for its limits


def stems(ax: Axes, x: Array, heights: Array, color: str, width: float = 4) -> None:
    """Thin bars, which cost far less to draw than `bar`."""
    lines = [[(place, 0), (place, height)] for place, height in zip(x, heights, strict=True)]
    ax.add_collection(LineCollection(lines, colors=color, linewidths=width), autolim=False)


def many_curves(ax: Axes, x: Array, heights: Array, **look: Any) -> None:
    """One line for each row of `heights`. Drawn together they cost far less than `plot`."""
    ax.add_collection(LineCollection([np.column_stack([x, row]) for row in heights], **look))


def curve_legend(ax: Axes, looks: dict[str, dict[str, Any]], left: float, top: float = 0.93) -> None:
    """Name curves by their `plot` arguments, at a place in shares of the Axes. `legend` is too slow to drag."""
    for index, (name, look) in enumerate(looks.items()):
        height = top - 0.09 * index
        ax.add_artist(Line2D([left, left + 0.06], [height, height], transform=ax.transAxes, **look))
        ax.text(left + 0.07, height, plain(name), transform=ax.transAxes, va="center", fontsize=9)


def mark_point(ax: Axes, point: Iterable[float]) -> None:
    x, y = point
    ax.add_line(Line2D([x], [y], marker="*", ms=15, c=INK, mec="white", zorder=5))


def class_contours(ax: Axes, means: Array, covariances: Array, distances: Sequence[float] = (1, 2)) -> None:
    """The ellipses of each class's Gaussian, in its colour."""
    for k, (mean, covariance) in enumerate(zip(means, covariances, strict=True)):
        gaussian_contours(ax, mean, covariance, colour(k), distances)


def class_bars(
    ax: Axes, heights: Array, classes: Sequence[str], top: float, label: str, values: bool = True
) -> None:
    """A bar in each class's colour, on a scale that ends at `top`. Writing the `values` takes most of the time."""
    crowded = len(classes) > _MOST_NAMED
    name_ticks(ax.xaxis, *(((), ()) if crowded else (range(len(classes)), classes)))
    ax.set(xlim=(-0.6, len(classes) - 0.4), ylim=(0, 1.12 * top), xlabel=label)
    bars = [[(k - 0.38, 0), (k - 0.38, h), (k + 0.38, h), (k + 0.38, 0)] for k, h in enumerate(heights)]
    ax.add_collection(PolyCollection(bars, facecolors=[colour(k) for k in range(len(bars))]), False)
    for k in np.argsort(heights)[-3:] if crowded else range(len(heights) * values):
        words = plain(classes[k]) if crowded else f"{heights[k]:.2f}"
        ax.text(k, min(heights[k], top) + 0.02 * top, words, ha="center", fontsize=9)


def class_histograms(ax: Axes, values: Array, labels: Array, span: tuple[float, float] | None = None) -> None:
    """The share of each class that falls in each bin. The tallest bin fills the Axes."""
    edges = np.histogram_bin_edges(values, _BINS, span)
    if span is None and (values == values.round()).all() and np.ptp(values) < _BINS:
        edges = np.arange(values.min() - 0.5, values.max() + 1)  # a count gets a bin for each value
    members = labels == np.unique(labels)[:, None]
    shares = np.array([np.histogram(values[row], edges)[0] / row.sum() for row in members])
    outlines = [np.column_stack([edges.repeat(2), np.pad(row.repeat(2), 1)]) for row in shares / shares.max()]
    colours = [colour(k) for k in range(len(outlines))]
    fills = [to_rgba(color, 0.25) for color in colours]
    ax.add_collection(PolyCollection(outlines, facecolors=fills, edgecolors=colours, lw=1.3), autolim=False)
    room = 0.03 * (edges[-1] - edges[0])
    ax.set(xlim=(edges[0] - room, edges[-1] + room), ylim=(0, 1.05), yticks=[])


def two_classes_cut(ax: Axes, x: Array, joints: dict[str, Array], cut: float) -> None:
    """θₖ p(x | k) of two named classes, each shaded where it lies on the other's side of the `cut`."""
    for k, (name, joint) in enumerate(joints.items()):
        wrong_side = x.clip(max=cut) if k else x.clip(min=cut)
        ax.plot(x, joint, color=colour(k))
        ax.text(x[joint.argmax()], joint.max(), name, color=colour(k), ha="center", va="bottom")
        shade(ax, wrong_side, np.interp(wrong_side, x, joint), colour(k), alpha=0.45)
    ax.plot([cut, cut], ax.get_ylim(), color=INK, lw=1)
