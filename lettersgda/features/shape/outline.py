"""Features of how a letter looks: which way the edges of its ink face, and where they bulge or cave in."""

from functools import cache

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.features.shape.canvas import PIXELS, REACH
from lettersgda.features.shape.pooling import bells, cell_shares, centres, rooted, split_directions

EDGE_CELLS = 6
CURVE_CELLS = 5
_PLACES = centres(20, REACH)  # along a side, at which derivatives are taken
_BLUR = 0.055  # their σ


def edges_and_curves(canvases: Array) -> tuple[Array, Array, Array]:
    """The length of the gradient, by its direction and cell. Then the same for convex edges, as at the tip of a
    line, and for concave ones, as inside a corner.
    """
    across = [canvases @ matrix.T for matrix in _filters()]
    x, y, xx, xy, yy = (_filters()[j] @ across[i] for i, j in [(1, 0), (0, 1), (2, 0), (1, 1), (0, 2)])
    # The second derivative along the edge: its curvature times its steepness.
    bend = ((xx * y * y - 2 * xy * x * y + yy * x * x) / (x * x + y * y + 0.05))[:, None]
    facing = split_directions(x, y)
    convex, concave = (_pooled(facing * np.maximum(side, 0), CURVE_CELLS) for side in (-bend, bend))
    return _pooled(facing, EDGE_CELLS), convex, concave


@cache
def _filters() -> tuple[Array, Array, Array]:
    """Matrices that blur a line of pixels, and take its 0th, 1st and 2nd derivative at the `_PLACES`."""
    blur, u = bells(PIXELS, _PLACES, _BLUR), (PIXELS - _PLACES[:, None]) / _BLUR
    blur /= blur.sum(axis=1).max()
    return blur, blur * u / _BLUR, blur * (u * u - 1) / _BLUR**2


def _pooled(planes: Array, cells: int) -> Array:
    """The grid is the same for every plane, so one product pools all their rows."""
    shares = _shares(cells)
    across = (planes.swapaxes(0, 1).reshape(-1, len(_PLACES)) @ shares.T).reshape(8, len(planes), -1, cells)
    return rooted((shares @ across).swapaxes(0, 1))


@cache
def _shares(cells: int) -> Array:
    return cell_shares(_PLACES, cells)
