"""Classes in a plane of two features: their points, contours and decision regions."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.transforms import offset_copy
from numpy.typing import ArrayLike

from lettersgda.base.arrays import Array
from lettersgda.plots.style import INK, colour, label_text, marker, plain

_FEW_POINTS = 60


def frame_points(ax: Axes, points: Array, names: Sequence[str] = ("φ₁", "φ₂"), margin: float = 0.08) -> None:
    """Fix the limits around `points`, and name the axes."""
    low, high = points.min(axis=0), points.max(axis=0)
    room = np.where(high > low, (high - low) * margin, 0.5)
    ax.set_xlim(low[0] - room[0], high[0] + room[0])
    ax.set_ylim(low[1] - room[1], high[1] + room[1])
    ax.set_xlabel(plain(names[0]))
    ax.set_ylabel(plain(names[1]))


def scatter_classes(
    ax: Axes,
    points: Array,
    labels: ArrayLike,
    classes: Sequence[Any] | None = None,
    simulated: ArrayLike = False,
    size: float = 5.5,
) -> None:
    """Each class in its own colour and marker, by its place in `classes`. Simulated points are hollow."""
    labels = np.asarray(labels)
    simulated = np.broadcast_to(np.asarray(simulated, dtype=bool), labels.shape)
    hollow: dict[str, Any] = {"mfc": "none", "mew": 0.7, "alpha": 0.55, "ms": 0.8 * size, "zorder": 2}
    if len(labels) <= _FEW_POINTS:  # they hide nothing, and faint ones are lost on a dark page
        hollow |= {"mew": 1.1, "alpha": 1}
    solid: dict[str, Any] = {"mec": "white", "mew": 0.5, "ms": 1.15 * size, "zorder": 3}
    if 2 * simulated.sum() > len(simulated):  # a few real points must stand out among simulated ones
        solid |= {"mec": INK, "mew": 0.7}
    for k, label in enumerate(np.unique(labels) if classes is None else classes):
        for kind, look in ((simulated, hollow), (~simulated, solid)):
            if (members := (labels == label) & kind).any():
                x, y = points[members, :2].T
                ax.add_line(Line2D(x, y, ls="", marker=marker(k), c=colour(k), **look))


def class_legend(ax: Axes, classes: Sequence[Any], loc: str = "lower left") -> None:
    """In a corner. Laying out Matplotlib's own legend would take a third of a slider's step."""
    level, side = loc.split()
    right, upper = side == "right", level == "upper"
    paper = {"boxstyle": "square,pad=0.2", "color": "white", "alpha": 0.85, "lw": 0}
    for k, label in enumerate(classes):
        row = -k - 0.9 if upper else len(classes) - k - 0.1
        text_at, marker_at = (
            offset_copy(
                ax.transAxes, ax.get_figure(root=True), -inset if right else inset, 13 * row, "points"
            )
            for inset in (6, 11)
        )
        name = (
            f"{label_text(label)}     " if right else f"     {label_text(label)}"
        )  # the gap is for the marker
        ax.text(right, upper, name, transform=text_at, ha=side, va="center", fontsize=9, bbox=paper, zorder=5)
        ax.add_artist(
            Line2D([right], [upper], marker=marker(k), color=colour(k), transform=marker_at, zorder=6)
        )


def gaussian_contours(
    ax: Axes, mean: Array, covariance: Array, color: str, distances: Sequence[float] = (1, 2)
) -> None:
    """The ellipses at these Mahalanobis distances from the mean."""
    values, vectors = np.linalg.eigh(covariance)
    angles = np.linspace(0, 2 * np.pi, 97)
    unit = (vectors * np.sqrt(values.clip(0))) @ np.stack([np.cos(angles), np.sin(angles)])
    for rank, distance in enumerate(distances):
        x, y = np.asarray(mean)[:, None] + distance * unit
        ax.add_line(Line2D(x, y, color=color, lw=1.7 * 0.6**rank, zorder=3.5))  # over the points


def over_plane(ax: Axes, function: Callable[[Array], Array], steps: int) -> tuple[Array, Array, Array]:
    """x, y and the function's values at the centres of steps × steps cells that cover the Axes' limits."""
    shares = (np.arange(steps) + 0.5) / steps
    x, y = np.meshgrid(*(low + shares * (high - low) for low, high in (ax.get_xlim(), ax.get_ylim())))
    values = function(np.column_stack([x.ravel(), y.ravel()]))
    return x, y, values.reshape(*x.shape, *values.shape[1:])


def fill_plane(ax: Axes, picture: Array, **look: Any) -> None:
    """Lay a picture with the cells of `over_plane` behind everything else."""
    look |= {"extent": (*ax.get_xlim(), *ax.get_ylim()), "aspect": ax.get_aspect()}
    ax.imshow(picture, origin="lower", interpolation="nearest", zorder=0, **look)


def decision_regions(ax: Axes, scores: Callable[[Array], Array], steps: int = 110) -> None:
    """Tint the plane by the class that scores highest. `scores` gives a column a class; set the limits first."""
    _, _, values = over_plane(ax, scores, steps)
    tints = 1 - 0.16 * (1 - to_rgba_array([colour(k) for k in range(values.shape[-1])]))
    picture = (255 * tints).astype(np.uint8)[values.argmax(axis=-1)]
    picture[np.isneginf(values).all(axis=-1)] = 255  # no class has a claim there
    fill_plane(ax, picture)


def density_contours(ax: Axes, log_densities: Callable[[Array], Array]) -> None:
    """Where each class's density is at the heights that a Gaussian has at distances 1 and 2 from its peak."""
    x, y, values = over_plane(ax, log_densities, steps=70)
    for k, logs in enumerate(np.moveaxis(values, -1, 0)):
        if np.isfinite(peak := logs.max()) and logs.min() < peak - 0.5:
            height = np.exp(logs - peak)
            ax.contour(x, y, height, np.exp([-2, -0.5]), colors=colour(k), linewidths=[1.0, 1.7], zorder=2.5)
