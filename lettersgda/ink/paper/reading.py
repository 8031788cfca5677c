"""The ink of the one letter in a picture file."""

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.ink.paper.picture_file import Source, read_grey

_SEARCHED_SIDE = 700  # a larger picture is searched for ink at one to two times this size
_FRAMED_SIDE = 512  # a picture up to this size keeps its frame
_KEPT_SIDE = 200  # of a letter that is cut out
_ICON_SIDE = 128


class PageError(ValueError):
    """A page of letters was given where one letter is expected."""


def read_ink(source: Source) -> Array:
    """How much ink each pixel holds: 0 on the paper, whether that is light or dark."""
    grey = read_grey(source, _SEARCHED_SIDE)
    if (ink := _with_nothing_to_clean(grey)) is not None:
        return ink
    from lettersgda.ink.paper.letter import letter_pieces, letters_on_page  # these load SciPy
    from lettersgda.ink.paper.strokes import find_pieces

    if not len(chosen := letter_pieces(pieces := find_pieces(grey))):
        raise ValueError("The picture has no ink that stands out of its paper. Use a darker pen, or more light.")
    if count := letters_on_page(pieces):
        raise PageError(
            f"This is a page of about {count} letters, and one letter was expected. Upload it alone in the "
            "lab, or read it with lg.load_sheet(path, rows) or the command `lettersgda sheet`."
        )
    if max(grey.shape) <= _FRAMED_SIDE:
        return pieces.ink * np.isin(pieces.numbers, chosen + 1)
    return cropped(pieces.cut(chosen)[1])


def cropped(ink: Array) -> Array:
    """A letter that was cut out, with a margin, and shrunk so that no thin line fades."""
    step = -(-max(ink.shape) // (_KEPT_SIDE - 2 * (_KEPT_SIDE // 25)))
    for axis in (0, 1):
        ink = np.maximum.reduceat(ink, np.arange(0, ink.shape[axis], step), axis)
    return np.pad(ink, max(ink.shape) // 25)


def _with_nothing_to_clean(grey: Array) -> Array | None:
    """For speed alone: data sets hold thousands of small pictures, which cleaning would give back as they are.

    Such a one is mostly of one shade, and the rest is strong ink and its rim, with no wide gap in it.
    """
    if max(grey.shape) > _ICON_SIDE:
        return None
    low, high = grey.min(), grey.max()
    ink = high - grey if 2 * np.count_nonzero(grey == high) > grey.size else grey - low
    if low == high or 2 * np.count_nonzero(ink) > ink.size or ink[0].all() & ink[-1].all():
        return None
    strong, width = ink > (high - low) // 2, grey.shape[1]
    if 3 * np.count_nonzero(ink > 0.85 * (high - low)) < np.count_nonzero(strong):
        return None
    near = strong.ravel().copy()
    for step in (1, width):
        near[step:] |= near[:-step]
        near[:-step] |= near[step:]
    if np.count_nonzero((ink.ravel() > (high - low) // 4) > near):
        return None
    for axis in (0, 1):
        runs = strong.any(axis).tobytes().strip(b"\0")
        if bytes(len(runs) // 3 + 1) in runs:
            return None
    return ink
