"""A page with rows of letters."""

import numpy as np
from scipy import ndimage

from lettersgda.base.arrays import Array
from lettersgda.ink.drawing import Drawing
from lettersgda.ink.paper.joining import Letter
from lettersgda.ink.paper.reading import cropped
from lettersgda.ink.paper.rows import find_rows
from lettersgda.ink.paper.strokes import find_pieces

SEARCHED_SIDE = 1300  # a larger picture is searched for letters at one to two times this size
_WIDEST = 1 / 30  # of a stroke, as a share of the page
_LEAST_TURN = 3  # degrees; rows slope this much by hand, with upright letters


class Page:
    """What was found in a picture of grey levels: its pieces of ink, and the rows of letters that they make."""

    def __init__(self, grey: Array) -> None:
        self.grey, self.pieces = grey, find_pieces(grey, _WIDEST)
        self.rows, self.angle = find_rows(self.pieces)

    def drawing(self, letter: Letter) -> Drawing:
        """The letter's own ink, turned upright if the page lies askew."""
        ink = self.pieces.cut(letter)[1]
        if abs(degrees := np.degrees(self.angle)) > _LEAST_TURN:
            ink = ndimage.rotate(np.pad(ink, 2), degrees).clip(0, 1)
            ink = np.where(ink > 0.05, (1.15 * ink).clip(max=1), 0)  # turning blurs a thin line
        return Drawing.from_grey(cropped(ink))
