"""What is known before any example: axes in which simulated hands vary little, and what bending does there.

`data/make_axes.py` fits both to invented symbols, and writes `axes.npz`. It adds the features of some scribbles.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.base.views import View
from lettersgda.features.shape.columns import framed, movement_of, outline_of
from lettersgda.ink import Drawing

FILE = Path(__file__).with_suffix(".npz")
SIZES = {"outline": 128, "movement": 96, "tidy movement": 96}
N_COLUMNS, FIRST_PEN_COLUMN = sum(SIZES.values()), SIZES["outline"]


class Axes(NamedTuple):
    mean: Array
    axes: Array  # [measurement, axis]

    @classmethod
    def of(cls, view: str, arrays: dict[str, Array]) -> Self:
        return cls(arrays[f"{view} mean"], arrays[f"{view} axes"])

    def points(self, measurements: Array) -> Array:
        """Each has length 1: its direction says which symbol it is, and its length would say only how bold."""
        points = (measurements - self.mean) @ self.axes
        return points / np.linalg.norm(points, axis=1, keepdims=True)


@cache
def shipped() -> dict[str, Array]:
    with np.load(FILE) as arrays:
        return {name: array.astype(np.float32) for name, array in arrays.items()}


def views() -> list[View]:
    """Their columns are counted from the end, so that those of a projection may stand before them."""
    pen, tidy = FIRST_PEN_COLUMN - N_COLUMNS, -SIZES["tidy movement"]
    return [
        View(slice(-N_COLUMNS, pen), shipped()["bends"]),
        View(slice(pen, tidy), tidy=slice(tidy, None), optional=True),
    ]


def features_of(drawings: Sequence[Drawing]) -> Array:
    """The columns of `SIZES`. A picture has zeros from `FIRST_PEN_COLUMN` on."""
    rows = np.zeros((len(drawings), N_COLUMNS), np.float32)
    outline, movement = (Axes.of(view, shipped()) for view in ("outline", "movement"))
    for places, canvases, traces in framed(drawings):
        rows[places, :FIRST_PEN_COLUMN] = outline.points(outline_of(canvases))
        if traces:
            readings = movement.points(movement_of(traces, traces.tidied()))
            rows[places, FIRST_PEN_COLUMN:] = np.hstack(np.split(readings, 2))
    return rows
