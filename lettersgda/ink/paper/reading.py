"""The ink of the one letter in a picture file."""

import numpy as np
import scipy  # loads scipy.ndimage on first use

from lettersgda.base.arrays import Array
from lettersgda.ink.paper.picture_file import Source, read_grey

_SEARCHED_SIDE = 700  # a larger picture is searched for ink at one to two times this size
_FRAMED_SIDE = 512  # a picture up to this size keeps its frame
_KEPT_SIDE = 200  # of a letter that is cut out
_ICON_SIDE = 128  # too small to hold a page, or a speck apart from its letter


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
        raise ValueError(
            "The picture has no ink that stands out of its paper. Use a darker pen, or more light."
        )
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

    Such a one is mostly of one shade, and the rest is strong ink and its rim, in one piece or nearly so.
    """
    if max(grey.shape) > _FRAMED_SIDE:
        return None
    low, high = int(grey.min()), int(grey.max())
    ink = high - grey if 2 * np.count_nonzero(grey == high) > grey.size else grey - low
    if low == high or 2 * np.count_nonzero(ink) > ink.size:
        return None
    if ink[0, 0] and all(side.all() for side in (ink[0], ink[-1], ink[:, 0], ink[:, -1])):
        ink = high - low - ink  # a letter so bold that it outweighs its margin
    full, strong, faint = (ink > (high - low) * percent // 100 for percent in (85, 50, 25))
    if 4 * np.count_nonzero(full) < np.count_nonzero(strong):
        return None
    near = strong.flatten()
    for step in (1, grey.shape[1]):
        near[step:] |= near[:-step]
        near[:-step] |= near[step:]
    if np.count_nonzero(faint.ravel() > near):
        return None
    for axis, widest in (0, 0.33), (1, 0.55):  # as shares of the ink's extent; a dot stands above a gap
        inked = strong.any(axis).tobytes().strip(b"\0")
        if (
            len(parts := inked.split(bytes(int(widest * len(inked)) + 1))) > 1
            and min(part.count(1) for part in parts) < 4
        ):
            return None  # it may be a speck
    return ink if max(grey.shape) <= _ICON_SIDE or scipy.ndimage.label(strong)[1] == 1 else None
