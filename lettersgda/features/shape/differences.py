"""Where one drawing has ink that another lacks, once both stand in their frames."""

import numpy as np
from scipy.spatial import KDTree

from lettersgda.base.arrays import Array
from lettersgda.features.marks import Area
from lettersgda.features.shape.frames import Frame
from lettersgda.ink import Drawing

_NEAR = 0.25  # in a frame that is 2 wide: ink this near is the same line, written a little differently
_SPOTS = 12  # along the longer side of a bitmap


def differences(drawing: Drawing, other: Drawing) -> list[Area]:
    """Squares of the drawing's bitmap that hold ink far from all of the other's."""
    pixels, framed = _ink(drawing)
    lone = KDTree(_ink(other)[1]).query(framed)[0] > _NEAR
    side = max(drawing.bitmap.shape) / _SPOTS
    corners = np.unique((pixels[lone] + 0.5) // side, axis=0) * side - 0.5
    return [Area(left, top, left + side, top + side) for left, top in corners.tolist()]


def _ink(drawing: Drawing) -> tuple[Array, Array]:
    """Up to about a thousand inked pixels (i, j), and their places in the frame."""
    pixels = np.argwhere(drawing.bitmap)[:, ::-1]
    pixels = pixels[:: len(pixels) // 1000 + 1]
    points = (pixels @ [1, 1j])[None]
    (framed,) = Frame.around(points, np.ones(points.shape)).inside(points)
    return pixels, np.column_stack([framed.real, framed.imag])
