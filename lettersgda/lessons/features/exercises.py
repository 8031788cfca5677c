"""The student writes the assignment's two band features."""

from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np
from numpy.random import Generator

from lettersgda.base.arrays import Array
from lettersgda.lessons.exercises.exercise import Exercise
from lettersgda.lessons.exercises.verdict import Case


def band_features(bitmap: Array) -> tuple[float, float]:
    """`bitmap[row, column]` is true where there is ink. Return (φ₁, φ₂)."""

    def ratio(along: Array, other: Array, alpha: int, beta: int) -> float:
        # α and β are in tenths. With whole numbers on both sides, no pixel on an edge is lost.
        place, extent = along - along.min(), np.ptp(along)
        inside = other[(alpha * extent <= 10 * place) & (10 * place <= beta * extent)]
        if len(inside) == 0:
            return 0.0
        return np.ptp(inside) / np.ptp(other) if np.ptp(other) > 0 else 1.0

    j, i = np.nonzero(bitmap)
    return ratio(i, j, 0, 3), ratio(j, i, 4, 6)


def _scribble(rng: Generator) -> Case:
    """One connected line in uneven margins. No extent divides by 5, so no pixel lies on an inner edge."""
    extents = 5 * rng.integers(2, 7, 2) + rng.integers(1, 5, 2)
    corners = rng.random((5, 2))
    corners = (corners - corners.min(axis=0)) / np.ptp(corners, axis=0) * extents
    rows, columns = np.vstack([np.linspace(*ends, 80) for ends in pairwise(corners)]).round().astype(int).T
    bitmap = np.zeros(extents + 1, dtype=bool)
    bitmap[rows, columns] = True
    return (np.pad(bitmap, rng.integers(1, 7, (2, 2))),)


def _diagonals(rng: Generator) -> Iterator[Case]:
    # Whether floats lose an edge depends on the very numbers, so these are swept and not left to chance.
    for extent, margin in product((10, 20, 30, 50, 90), range(14)):
        yield (np.pad(np.eye(extent + 1, dtype=bool)[:: rng.choice((1, -1))], (margin, 1)),)


def _two_bars(rng: Generator) -> Iterator[Case]:
    bars = np.zeros(rng.integers((12, 7), (16, 10)), dtype=bool)
    bars[[0, -1]] = True
    yield (np.pad(bars, 2),)


def _thin_lines(rng: Generator) -> Iterator[Case]:
    length = int(rng.integers(12, 16))
    for shape, margin in product([(1, length), (length, 1), (1, 1)], range(14)):
        yield (np.pad(np.ones(shape, dtype=bool), (margin, 3)),)


def _edges(start: str, end: str, less: str = "") -> dict[str, str]:
    """Edges that are rounded to whole pixels, by these functions of NumPy."""
    return {
        "alpha * extent": f"10 * np.{start}(alpha * extent / 10)",
        "beta * extent": f"10 * (np.{end}(beta * extent / 10){less})",
    }


_FROM_INK = "along - along.min(), np.ptp(along)"
_BAND_EXTENT, _INK_EXTENT = "np.ptp(inside)", "np.ptp(other) if"

BAND_FEATURES = Exercise(
    band_features,
    _scribble,
    [
        (
            "φ₁ and φ₂ exchanged",
            "Return φ₁ first. It is the height in the left band.",
            {"ratio(i, j, 0, 3), ratio(j, i, 4, 6)": "ratio(j, i, 4, 6), ratio(i, j, 0, 3)"},
        ),
        (
            "rows and columns exchanged",
            "NumPy counts [row, column], so its first index is j (down) and its second is i (across).",
            {"j, i =": "i, j ="},
            {"        place,": "        other = along\n        place,"},
        ),
        (
            "+1 in an extent",
            "An extent is max − min. It is a distance, not a count of pixels.",
            {_BAND_EXTENT: "(np.ptp(inside) + 1)", _INK_EXTENT: "(np.ptp(other) + 1) if"},
            {_BAND_EXTENT: "(np.ptp(inside) + 1)"},
            {_INK_EXTENT: "(np.ptp(other) + 1) if"},
            {"np.ptp(along)": "np.ptp(along) + 1"},
        ),
        (
            "pixels or lines counted",
            "Take max − min of the band's ink, even if there are gaps in it.",
            {_BAND_EXTENT: "len(set(inside))"},
            {_BAND_EXTENT: "len(inside)", _INK_EXTENT: "len(other) if"},
        ),
        (
            "the denominator",
            "Divide a height by the height of all ink, and a width by the width of all ink.",
            {_INK_EXTENT: "np.ptp(along) if"},
            {_INK_EXTENT: "1 if"},
        ),
        (
            "an edge left out",
            "Both ends of a band belong to it: compare with <=, not with <. A slice leaves out its end.",
            {"<=": "<"},
            _edges("floor", "floor", " - 1"),
        ),
        (
            "rounded edges",
            "An edge may lie between two pixels. If you round it, ink from outside the band can come in.",
            *(_edges(rounding, rounding) for rounding in ("floor", "ceil", "round")),
            _edges("floor", "ceil"),
        ),
        (
            "edges without the minimum",
            "A band starts from the first ink, and not from pixel 0: its edge is min + α · (max − min).",
            {_FROM_INK: "along, np.ptp(along)"},
            {_FROM_INK: "along, along.max()"},
        ),
        (
            "the paper measured",
            "Take the bands and the extents from the ink, and not from the size of the picture.",
            *({_FROM_INK: f"along, bitmap.shape[along is i] - {less}"} for less in (0, 1)),
            *({_INK_EXTENT: f"(bitmap.shape[other is i] - {less}) if"} for less in (0, 1)),
        ),
    ],
    hard_cases=[
        (
            "a pixel on an edge lost",
            "Here ink lies exactly on an edge of a band, and it must count. Use <=. Floats are not exact, so "
            "multiply the inequality by 10, and compare whole numbers.",
            _diagonals,
        ),
        ("an empty band", "A band with no ink in it gives 0.", _two_bars),
        (
            "an extent of zero",
            "All the ink is on one line. That line is inside the band, and a ratio of 0 / 0 is taken as 1.",
            _thin_lines,
        ),
    ],
    hints=[
        "j, i = np.nonzero(bitmap) gives the row and the column of every pixel of ink.",
        "The two features differ only in the axis and in α and β. Write one helper, and call it twice.",
        "A pixel is in the left band when 10 * (i - i.min()) <= 3 * (i.max() - i.min()). Use that as a mask of j.",
    ],
    parts=("φ₁", "φ₂"),
    points=2,
)
