"""Four features that tell M, V and Z apart.

M has an arch below it, V has a deep notch above it, and Z has three strokes above one another.
None depends on the size of the letter.
"""

import numpy as np

from lettersgda.arrays import Array
from lettersgda.features.bands import Band, ink_span
from lettersgda.features.feature_set import FeatureSet
from lettersgda.features.marks import Mark, Ruler, shown_by
from lettersgda.ink import Drawing

_CENTRAL_ROWS = Band("height", 0.2, 0.8)
_CENTRAL_COLUMNS = Band("width", 0.3, 0.7)


def _crossings(band: Band, drawing: Drawing) -> float:
    lines = band.lines(drawing)
    # A line meets a stroke wherever ink follows paper.
    return float(lines[:, 0].sum() + (lines[:, 1:] > lines[:, :-1]).sum()) / max(len(lines), 1)


def _crossing_marks(band: Band, drawing: Drawing) -> list[Mark]:
    """The band, and the strokes that its middle line meets."""
    area, lines = band.area(drawing), band.lines(drawing)
    if not len(lines):
        return [area]
    rows = band.axis == "height"
    place = (area.top if rows else area.left) + 0.5 + len(lines) // 2
    runs = np.flatnonzero(np.diff(lines[len(lines) // 2], prepend=False, append=False)).reshape(-1, 2) - (
        0,
        1,
    )
    return [area, *(Ruler(*((end, place) if rows else (place, end) for end in run)) for run in runs.tolist())]


def _puddle(ink: Array) -> tuple[int, int, int]:
    """Pour water on the ink: the column where it stands deepest, and the rows of its surface and its bed."""
    bed = np.where(ink.any(axis=0), ink.argmax(axis=0), ink_span(ink.any(axis=1))[1])
    surface = np.maximum(np.minimum.accumulate(bed), np.minimum.accumulate(bed[::-1])[::-1])
    column = int((bed - surface).argmax())
    return column, int(surface[column]), int(bed[column])


def _puddle_depth(ink: Array) -> float:
    (_, surface, bed), (top, bottom) = _puddle(ink), ink_span(ink.any(axis=1))
    return (bed - surface) / max(bottom - top, 1)


def _puddle_marks(drawing: Drawing, upside_down: bool) -> list[Mark]:
    flip = slice(None, None, -1 if upside_down else 1)
    (column, surface, bed), rows = _puddle(drawing.bitmap[flip]), range(len(drawing.bitmap))[flip]
    return [Ruler((column, rows[surface]), (column, rows[bed]))]


@shown_by(lambda drawing: _crossing_marks(_CENTRAL_ROWS, drawing))
def row_crossings(drawing: Drawing) -> float:
    """How many strokes a row meets, on average between 20% and 80% of the height: M 3, V 2, Z 1."""
    return _crossings(_CENTRAL_ROWS, drawing)


@shown_by(lambda drawing: _crossing_marks(_CENTRAL_COLUMNS, drawing))
def column_crossings(drawing: Drawing) -> float:
    """How many strokes a column meets, on average between 30% and 70% of the width: M 1, V 1, Z 3."""
    return _crossings(_CENTRAL_COLUMNS, drawing)


@shown_by(lambda drawing: _puddle_marks(drawing, upside_down=False))
def notch_depth(drawing: Drawing) -> float:
    """How deep water poured on the letter would stand ÷ its height: V nearly 1, M about half, Z nearly 0."""
    return _puddle_depth(drawing.bitmap)


@shown_by(lambda drawing: _puddle_marks(drawing, upside_down=True))
def arch_depth(drawing: Drawing) -> float:
    """The same for the letter turned upside down. Only M holds water then."""
    return _puddle_depth(drawing.bitmap[::-1])


MVZ = FeatureSet([notch_depth, arch_depth, row_crossings, column_crossings])
