"""A two-dimensional Gaussian about the origin, for any symmetric Σ: also one that is no covariance."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from scipy.stats import norm

from lettersgda.base.arrays import Array
from lettersgda.plots.classes import gaussian_contours
from lettersgda.plots.style import FAINT, INK, colour

REACH = 5.5  # the plane is shown this far from the origin
_TALLEST = 0.3  # the density that fills the height of the surface's picture
_TURN = np.radians(-25)


def frame_plane(ax: Axes) -> None:
    ax.set(xlim=(-REACH, REACH), ylim=(-REACH, REACH), xlabel="φ₁", ylabel="φ₂", aspect="equal")


def level_curves(ax: Axes, values: Array, vectors: Array) -> None:
    """Where xᵀ Σ⁻¹ x is 1 and 4, from Σ's eigenvalues (smallest first): ellipses, a line or hyperbolas."""
    if values[0] >= 0:
        gaussian_contours(ax, np.zeros(2), (vectors * values) @ vectors.T, colour(0))
    elif values[1] > 0:
        along = np.linspace(-6, 6, 121)
        branch = (vectors * np.sqrt(np.abs(values))) @ np.stack([np.sinh(along), np.cosh(along)])
        ax.add_collection(
            LineCollection([size * branch.T for size in (1, -1, 2, -2)], colors=colour(0)), False
        )
    for value, vector in zip(values, vectors.T, strict=True):
        if value < 0:
            ax.plot(*np.outer(vector, [-2 * REACH, 2 * REACH]), color=colour(1), ls="--", lw=1.2)
        else:
            ax.plot(*np.outer(vector, [-np.sqrt(value), np.sqrt(value)]), color=INK, lw=1, zorder=4)


def surface(ax: Axes, values: Array, vectors: Array) -> None:
    """exp(−½ xᵀ Σ⁻¹ x) / (2π √|det Σ|), seen from the side. A singular Σ leaves only the floor."""
    ax.set(xlim=(-7.6, 7.6), ylim=(-3.8, 10.5))
    ax.set_axis_off()
    corners = _project(REACH * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]), np.zeros(5))
    ax.plot(*corners.T, color=FAINT, lw=0.8, zorder=0)
    for name, place in (("φ₁", (0, -1.3)), ("φ₂", (1.2, -0.1))):
        across, up = _project(REACH * np.array(place), np.zeros(()))
        ax.text(across, up, name, ha="center", va="center")
    if not values.all():
        return
    # Rings and spokes along Σ's own axes stay smooth however narrow the ridge is.
    radius, angle = np.meshgrid(np.linspace(0, 2.75, 12), np.linspace(0, 2 * np.pi, 33))
    round_mesh = np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=-1)
    shape = np.exp(-0.5 * round_mesh**2 @ np.sign(values))
    floor = (round_mesh * np.sqrt(np.abs(values))) @ vectors.T
    mesh = _project(floor, shape / (2 * np.pi * np.sqrt(np.abs(values.prod()))))
    tiles = np.stack([mesh[:-1, :-1], mesh[1:, :-1], mesh[1:, 1:], mesh[:-1, 1:]], axis=2).reshape(-1, 4, 2)
    middles = (floor[:-1, :-1] + floor[1:, 1:]).reshape(-1, 2)
    far_to_near = np.argsort(-_project(middles, np.zeros(len(middles)))[:, 1])
    shades = colormaps["Blues" if values[0] > 0 else "Oranges"](
        0.15 + 0.6 * shape[:-1, :-1].ravel().clip(0, 1)
    )
    look: dict[str, Any] = {"facecolors": shades[far_to_near], "edgecolors": "#00000055", "linewidths": 0.3}
    ax.add_collection(PolyCollection(list(tiles[far_to_near]), **look), False)


def _project(floor: Array, height: Array) -> Array:
    """Points above the plane, as they fall on the page. A 3-D Axes is too slow to drag."""
    across = floor @ np.array([np.cos(_TURN), -np.sin(_TURN)])
    away = floor @ np.array([np.sin(_TURN), np.cos(_TURN)])
    return np.stack([across, 0.45 * away + 10 * height / _TALLEST], axis=-1)


def marginals(ax: Axes, covariance: Array) -> None:
    """The density of each feature on its own, which depends on the diagonal of Σ alone."""
    ax.set(xlim=(-REACH, REACH), ylim=(0, 1), xlabel="value of the feature", ylabel="density")
    x = np.linspace(-REACH, REACH, 221)
    for index, name in enumerate(("φ₁", "φ₂")):
        variance, shade = covariance[index, index], colour(2 + index)
        if variance > 1e-12:
            ax.plot(x, norm.pdf(x, 0, np.sqrt(variance)), color=shade, ls=("-", "--")[index])
        else:
            name += ": none"
        ax.text(0.04, 0.92 - 0.09 * index, f"{'━┅'[index]} {name}", color=shade, transform=ax.transAxes)
