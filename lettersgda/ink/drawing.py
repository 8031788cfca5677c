"""One handwritten letter, as pen strokes or as a picture."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate, pairwise
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import ArrayLike

from lettersgda.base.arrays import Array
from lettersgda.base.limits import MAX_COORDINATE, MAX_PIXELS, MAX_POINTS
from lettersgda.ink.paper.reading import read_ink
from lettersgda.ink.raster import BOX, PEN_WIDTH, rasterize_strokes, rescale_picture

_NO_INK = "The drawing has no ink. Draw a letter first."
_BAD_STROKES = "Strokes must be lists of (x, y) numbers, as in [[(0, 0), (1, 2)], [(0, 1), (1, 1)]]."


class Drawing:
    """A letter that never changes. Two drawings are equal when they hold the same ink.

    Make one with `from_strokes`, `from_bitmap`, `from_grey` or `from_image`.
    """

    __slots__ = ("__weakref__", "_bitmap", "_hash", "ends", "ink")

    def __init__(self, ink: Array, ends: tuple[int, ...] | None) -> None:
        ink.flags.writeable = False
        self.ink = ink  # every point of every stroke, or a picture's grey levels from 0 to 255
        self.ends = ends  # where each stroke ends in `ink`; None for a picture
        self._bitmap: Array | None = None
        self._hash: int | None = None

    @classmethod
    def from_strokes(cls, strokes: Iterable[ArrayLike]) -> Drawing:
        """Each stroke is a list of (x, y), with y down. The letter may have any size and lie anywhere."""
        try:
            arrays = [array for stroke in strokes if (array := np.asarray(stroke, dtype=float)).size]
        except (TypeError, ValueError, OverflowError) as error:
            raise ValueError(_BAD_STROKES) from error
        if any(array.ndim != 2 or array.shape[1] != 2 for array in arrays):
            raise ValueError(_BAD_STROKES)
        return cls.from_points(np.concatenate(arrays or [np.empty((0, 2))]), map(len, arrays))

    @classmethod
    def from_points(cls, points: Array, stroke_lengths: Iterable[int]) -> Drawing:
        """The quick form of `from_strokes`: takes over one (n, 2) array of floats that holds all strokes."""
        if not len(points):
            raise ValueError(_NO_INK)
        if len(points) > MAX_POINTS:
            raise ValueError(f"The drawing has {len(points):,} points, and the limit is {MAX_POINTS:,}.")
        if not np.abs(points).max() <= MAX_COORDINATE:
            raise ValueError(f"Every coordinate must be a finite number within ±{MAX_COORDINATE:g}.")
        return cls(points, tuple(accumulate(filter(None, stroke_lengths))))

    @classmethod
    def from_bitmap(cls, array: ArrayLike) -> Drawing:
        """A picture indexed [row, column], in which whatever is not zero is ink. It is never rescaled."""
        return cls.from_grey(_checked_picture(array) != 0)

    @classmethod
    def from_grey(cls, array: ArrayLike) -> Drawing:
        """A picture indexed [row, column], from 0 for paper up to its largest value for full ink."""
        amounts = _checked_picture(array)
        if amounts.dtype == np.uint8 and amounts.max() == 255:
            return cls(amounts.copy(), None)
        if amounts.min() < 0:
            raise ValueError("A grey picture cannot hold negative values: paper is 0, and ink is above it.")
        if not amounts.any():
            raise ValueError(_NO_INK)
        return cls(np.rint(amounts / float(amounts.max()) * 255).astype(np.uint8), None)

    @classmethod
    def from_image(cls, path: str | Path | BinaryIO) -> Drawing:
        """A picture file of one letter: dark on light, or light on dark. For a page, see `load_sheet`."""
        return cls.from_grey(read_ink(path))

    @property
    def strokes(self) -> list[Array] | None:
        """An (n, 2) array for each stroke, in the coordinates it was given in; None for a picture."""
        if self.ends is None:
            return None
        return [self.ink[start:end] for start, end in pairwise((0, *self.ends))]

    @property
    def is_dot(self) -> bool:
        """Whether the pen only touched one point."""
        return self.ends is not None and bool((self.ink == self.ink[0]).all())

    @property
    def image(self) -> Array:
        """Grey levels [row, column] from 0 (paper) to 1 (ink). Strokes are fitted to a 64×64 box."""
        return self.ink / 255 if self.ends is None else self.rasterize(BOX, PEN_WIDTH)

    @property
    def bitmap(self) -> Array:
        """True at each [row, column] of `image` that is at least half inked."""
        if self._bitmap is None:
            self._bitmap = self.image >= 0.5
            self._bitmap.flags.writeable = False
        return self._bitmap

    def rasterize(self, size: int = BOX, pen_width: float = PEN_WIDTH) -> Array:
        """Grey levels of the letter fitted to `size` × `size` pixels. A picture keeps its own pen."""
        if not (isinstance(size, int | np.integer) and size > 0 and size * size <= MAX_PIXELS):
            raise ValueError(
                f"The size must be a whole number from 1 to {MAX_PIXELS**0.5:,.0f}, not {size!r}."
            )
        if self.ends is None:
            return rescale_picture(self.ink, size)
        if not 0 < pen_width < size - 2:
            raise ValueError(f"A pen width of {pen_width} must be above 0 and below size − 2 = {size - 2}.")
        return rasterize_strokes(self.ink, self.ends, size, pen_width)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Drawing) and (
            self is other or (self.ends == other.ends and np.array_equal(self.ink, other.ink))
        )

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash((self.ends, (self.ink + 0).tobytes()))  # + 0 turns −0.0 into 0.0
        return self._hash

    def __reduce__(self) -> tuple[type[Drawing], tuple[Array, tuple[int, ...] | None]]:
        return Drawing, (self.ink, self.ends)  # a hash is only valid in the process that made it

    def __repr__(self) -> str:
        if self.ends is None:
            return f"<Drawing: a picture of {self.ink.shape[1]}×{self.ink.shape[0]} pixels>"
        return f"<Drawing: {len(self.ends)} stroke(s), {len(self.ink)} points>"


def _checked_picture(array: ArrayLike) -> Array:
    picture = np.asarray(array)
    if picture.ndim != 2 or picture.dtype.kind not in "biuf":
        raise ValueError(
            f"A picture must be a 2-D array of numbers, [row, column], not {picture.dtype} of shape "
            f"{picture.shape}. For a picture file use Drawing.from_image."
        )
    if not picture.size:
        raise ValueError(_NO_INK)
    if picture.size > MAX_PIXELS:
        raise ValueError(f"The picture has {picture.size:,} pixels, and the limit is {MAX_PIXELS:,}.")
    if picture.dtype.kind == "f" and not np.isfinite(picture).all():
        raise ValueError("The picture holds NaN or infinity. Use 0 for paper.")
    return picture
