"""Where one drawing has ink that another lacks, once both stand in their frames."""

from functools import lru_cache

import numpy as np
from scipy.spatial.distance import cdist

from lettersgda.base.arrays import Array
from lettersgda.features.marks import Area
from lettersgda.features.shape.frames import Frame
from lettersgda.ink import Drawing

_NEAR = 0.25  # in a frame that is 2 wide: ink this near is the same line, written a little differently
_SPOTS = 12  # along the longer side of a bitmap


def differences(drawing: Drawing, other: Drawing) -> list[Area]:
    """Squares of the drawing's bitmap that hold ink far from all of the other's."""
    pixels, framed = _ink(drawing)
    lone = cdist(framed, _ink(other)[1], "sqeuclidean").min(axis=1) > _NEAR**2
    side = max(drawing.bitmap.shape) / _SPOTS
    corners = sorted(set(map(tuple, ((pixels[lone] + 0.5) // side * side - 0.5).tolist())))
    return [Area(left, top, left + side, top + side) for left, top in corners]


@lru_cache(maxsize=4)  # the lab compares one drawing with two others, both ways
def _ink(drawing: Drawing) -> tuple[Array, Array]:
    """Up to 250 inked pixels (i, j), and their places in the frame."""
    pixels = np.argwhere(drawing.bitmap)[:, ::-1]
    pixels = pixels[:: len(pixels) // 250 + 1]
    points = (pixels @ [1, 1j])[None]
    (framed,) = Frame.around(points, np.ones(points.shape)).inside(points)
    return pixels, np.column_stack([framed.real, framed.imag])
