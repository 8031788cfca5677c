"""Take out the lines of ruled and squared paper, and keep the ink that crosses them or runs along them."""

import numpy as np
from scipy import ndimage

from lettersgda.base.arrays import Array
from lettersgda.ink.paper.levelling import STRIP, Levelling
from lettersgda.ink.paper.light import Lit

_SMALLEST = 60  # pixels; in a narrower picture a line cannot be told from a stroke
_FAINTEST = 0.015  # the contrast of a line that is worth taking out
_MANY = 6  # more lines than any letter has


def without_ruling(lit: Lit) -> tuple[Array, Array]:
    """The contrast of the ink alone, and how much of it may be what is left of a line."""
    contrast, doubt, counts = lit.contrast, np.zeros_like(lit.contrast), list[int]()
    if min(contrast.shape) < _SMALLEST:
        return contrast, doubt
    for turn in (np.asarray, np.transpose):
        lines, count = _lines_across(
            np.ascontiguousarray(turn(contrast)), turn(lit.desk), max(counts, default=0)
        )
        if count:
            counts.append(count)
            contrast = (contrast - turn(lines)) / (1 - turn(lines).clip(max=0.5))
            # A line that is placed a little wrong leaves as much below 0 as above it, and a stroke does not.
            across = turn(ndimage.uniform_filter1d(turn(contrast), 3, axis=0))
            contrast = np.where(turn(lines) > _FAINTEST, np.minimum(contrast, 1.2 * across), contrast)
            doubt = np.maximum(doubt, turn(ndimage.maximum_filter1d(lines, 3, axis=0)))
    if counts and max(counts) < 2 * _MANY and _were_strokes(doubt, lit.contrast, contrast):
        return lit.contrast, np.zeros_like(doubt)
    return contrast, doubt


def _lines_across(contrast: Array, desk: Array, crossing: int) -> tuple[Array, int]:
    """The contrast of the lines that run across the picture, and their number. `crossing` lines run down it."""
    levelling = Levelling(contrast)
    strips = (
        levelling.strips - _along(levelling.strips.T, 35, 31).T
    )  # less what crossing lines add to each row
    nearby, unseen = _along(strips, 50, 9), levelling.level(~desk) < 0.9
    seen = (~unseen).sum(axis=1)

    def on_paper(values: Array, share: float) -> Array:
        """A quantile of each row, or 0 if it lies mostly off the paper."""
        ordered = np.sort(np.where(unseen, 1, values))
        return ordered[np.arange(len(seen)), (share * seen).astype(int)] * (seen > 0.4 * seen.max())

    usual = on_paper(nearby, 0.4)
    count = ndimage.label(usual > np.maximum(_FAINTEST, ndimage.maximum_filter1d(usual, 15) / 2))[1]
    # A stroke is level for a while too. A line goes on for ten times the space between lines, or all the way.
    if (most := max(count, crossing)) >= _MANY:
        length = min(strips.shape[1], max(15, 10 * len(contrast) // most // STRIP))
        wide = np.where(unseen, 1, ndimage.maximum_filter1d(strips, 3, axis=0))
        lasting = ndimage.maximum_filter1d(_along(wide, 20, length) * ~unseen, length, axis=1)
    elif count:
        missing = 0.06 if count + crossing < 4 else 0.2
        throughout = on_paper(ndimage.maximum_filter1d(strips, 9, axis=0), missing)
        lasting = np.minimum(ndimage.maximum_filter1d(usual, 5), 2.5 * throughout)[:, None]
    else:
        return contrast, 0
    lines = np.minimum(nearby, 1.25 * lasting).clip(0)
    return levelling.bend_back(lines), max(count, 1) if lines.max() > _FAINTEST else 0


def _along(strips: Array, percentile: float, length: int) -> Array:
    """A running percentile along each row. SciPy is far faster at that on one long row."""
    padded = np.pad(strips, ((0, 0), (length, length)), "reflect")
    running = ndimage.percentile_filter(padded.ravel(), percentile, length)
    return running.reshape(padded.shape)[:, length:-length]


def _were_strokes(lines: Array, before: Array, rest: Array) -> bool:
    """Whether a few lines are the strokes of a closely cut letter: as dark as any ink, with no letter inside them."""
    darkest = np.quantile(before[lines > lines.max() / 3], 0.75)
    if darkest > 0.6:  # no ruling is black
        return True
    if rest.max() > 1.7 * darkest:
        return False
    inked = rest - lines / 2 > 0.4 * darkest
    inner = inked[tuple(slice(length // 12, -length // 12) for length in inked.shape)]
    return inner.sum() <= max(0.9 * inked.sum(), min(rest.shape) / 2)
