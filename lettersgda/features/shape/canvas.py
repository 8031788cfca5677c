"""Bring strokes and pictures to one small canvas, with much the same pen, so that they can be compared."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from lettersgda.base.arrays import Array
from lettersgda.features.shape.frames import Frame
from lettersgda.features.shape.pooling import bells, centres
from lettersgda.features.shape.traces import Traces
from lettersgda.ink import Drawing

REACH = 1.15  # the canvas is a little larger than the letter's frame
PIXELS = centres(28, REACH)
_PEN = 0.07  # σ of the soft pen, in the frame's units
_CROP = 40  # pixels along each side of a picture, once it is cropped to its ink
_USUAL_PEN = 3.8  # in those pixels


def paint(traces: Traces) -> Array:
    """A canvas [drawing, row, column] for traces in their frame's coordinates."""
    rows, columns = bells(traces.points.imag, PIXELS, _PEN), bells(traces.points.real, PIXELS, _PEN)
    rows *= np.abs(traces.steps)[:, None] / (_PEN * (2 * np.pi) ** 0.5)
    return np.tanh(1.5 * rows @ columns.swapaxes(1, 2))  # a line drawn twice is hardly darker


def reframe(pictures: Sequence[Drawing]) -> Array:
    """A canvas for each picture, which shows what lies in its frame."""
    crops = np.array([_with_usual_pen(picture.rasterize(_CROP)) for picture in pictures], np.float32)
    frame = Frame.around(_grid(np.arange(_CROP, dtype=np.float32)), crops.reshape(len(crops), -1))
    places = frame.on_paper(_grid(PIXELS))
    canvases = np.array(
        [
            ndimage.map_coordinates(crop, [at.imag, at.real], order=1)
            for crop, at in zip(crops, places, strict=True)
        ]
    )
    canvases /= canvases.max(axis=1, keepdims=True) + 1e-9
    return np.tanh(1.5 * canvases).reshape(len(crops), len(PIXELS), -1)


def _grid(side: Array) -> Array:
    return (side + 1j * side[:, None]).reshape(1, -1)


def _with_usual_pen(crop: Array) -> Array:
    """The picture with a fine pen's lines blurred, or a broad pen's worn down, to the usual width."""
    if not crop.any():
        return np.ones_like(crop)  # specks too small to survive the scaling
    outline = np.hypot(*np.gradient(crop)).sum()
    pen = 2 * crop.sum() / max(outline, 1e-9)  # area = length × width, and outline = 2 × length
    if pen < _USUAL_PEN:
        return ndimage.gaussian_filter(crop, np.sqrt(_USUAL_PEN**2 - pen**2) / 2.5)
    excess = int(min(pen - _USUAL_PEN, _CROP / 8))
    slim = ndimage.minimum_filter(crop, excess + 1) if excess > 0 else crop
    return slim if slim.any() else crop
