"""A page with rows of letters."""

import numpy as np
from scipy import ndimage

from lettersgda.base.arrays import Array
from lettersgda.ink.paper.picture_file import Source, read_grey
from lettersgda.ink.paper.rows import Letter, find_rows
from lettersgda.ink.paper.strokes import find_pieces

class Page:
    def __init__(self, grey):
        self.grey = grey
        self.pieces = find_pieces(grey)
        self.rows, self.angle = find_rows(self.pieces)
