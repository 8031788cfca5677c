"""Take out the lines of ruled and squared paper, and keep the ink that crosses them or runs along them.

The picture is bent until its lines are level. A line is then what stays the same along a row of pixels.
"""

import numpy as np
from PIL import Image
from scipy import ndimage

from lettersgda.base.arrays import Array
from lettersgda.ink.paper.light import Lit, resized

_STRIP = 12  # pixels; lines are followed from one upright strip of this width to the next
_SMALLEST = 60  # pixels; in a narrower picture a line cannot be told from a stroke
_FAINTEST = 0.015  # the contrast of a line that is worth taking out
_MANY = 6  # more lines than any letter has


def without_ruling(lit: Lit) -> tuple[Array, Array]:
    """The contrast of the ink alone, and how much of it may be what is left of a line."""
    contrast, doubt, counts = lit.contrast, np.zeros_like(lit.contrast), list[int]()
    if min(contrast.shape) < _SMALLEST:
        return contrast, doubt
    for turn in (np.asarray, np.transpose):
        lines, count = _level_lines(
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


def _level_lines(contrast: Array, desk: Array, crossing: int) -> tuple[Array, int]:
    """The contrast of the lines that run roughly across the picture, and their number. `crossing` lines run down it."""
    height, width = contrast.shape
    bend = np.zeros((height + height // 4 * 2, max(20, width // _STRIP)), np.float32)
    rows = np.arange(len(bend), dtype=np.float32)[:, None] - height // 4
    bend += rows  # bend[line, strip] is the y at which a level line crosses a strip
    strips, narrow = (
        _sampled(_strips(contrast, bend.shape[1]), bend),
        _strips(contrast, min(width, 4 * bend.shape[1])),
    )
    for reach, apart in (4, 1), (3, 5), (5, 21):
        bend = _sampled(bend, _followed(strips, reach, apart).clip(0, len(bend) - 1))
        strips = _strips(_sampled(narrow, _widened(bend, narrow.shape[1])), bend.shape[1])
    strips = strips - _along(strips.T, 35, 31).T  # less what the crossing lines add to every row
    nearby, unseen = _along(strips, 50, 9), _sampled(_strips(~desk, bend.shape[1]), bend) < 0.9
    wide, seen = np.where(unseen, 1, ndimage.maximum_filter1d(strips, 3, axis=0)), (~unseen).sum(axis=1)

    def on_paper(values: Array, share: float) -> Array:
        """A quantile of each row, or 0 if it lies mostly off the paper."""
        ordered = np.sort(np.where(unseen, 1, values))
        return ordered[np.arange(len(seen)), (share * seen).astype(int)] * (seen > 0.4 * seen.max())

    peaks = on_paper(nearby, 0.4)
    count = ndimage.label(peaks > np.maximum(_FAINTEST, ndimage.maximum_filter1d(peaks, 15) / 2))[1]
    if not count and crossing < _MANY:
        return contrast, 0
    # A stroke is level for a while too. A line goes on for ten times the space between lines, or all the way.
    if max(count, crossing) < _MANY:
        throughout = on_paper(
            ndimage.maximum_filter1d(strips, 9, axis=0), 0.06 if count + crossing < 4 else 0.2
        )
        lasting = np.minimum(ndimage.maximum_filter1d(peaks, 5), 2.5 * throughout)[:, None]
    else:
        length = min(strips.shape[1], max(15, 10 * height // max(count, crossing) // _STRIP))
        lasting = ndimage.maximum_filter1d(np.where(unseen, 0, _along(wide, 20, length)), length, axis=1)
    lines = np.minimum(nearby, 1.25 * lasting).clip(0)
    count = min(max(count, 1), np.count_nonzero(lines.max(axis=1) > _FAINTEST))
    back = np.transpose([np.interp(np.arange(height), ys, np.arange(len(bend))) for ys in bend.T]).astype(
        np.float32
    )
    return _sampled(resized(lines, (len(lines), width)), _widened(back, width)), count


def _followed(strips: Array, reach: int, apart: int) -> Array:
    """[row, strip]: the row at which a line crosses each strip, if it crosses the middle one at `row`."""
    height, count = strips.shape
    ridges = 0.5 * (
        ndimage.gaussian_filter1d(strips, 1, axis=0) - ndimage.uniform_filter1d(strips, 15, axis=0)
    )
    ridges /= np.sqrt(ndimage.uniform_filter1d(ridges**2, 15, axis=0).clip(0) + 1e-4)  # ink counts no more
    apart = min(apart, count // 4 | 1)
    shifts = np.arange(-reach - 1, reach + 2)
    products = np.stack([ridges[:, :-apart] * np.roll(ridges[:, apart:], -shift, 0) for shift in shifts])
    bands = np.add.reduceat(
        products, np.linspace(0, height, min(height, 64), endpoint=False).astype(int), axis=1
    )
    along = ndimage.gaussian_filter1d(bands, count / 10, axis=2, mode="nearest")
    # Each line leads its own band, and the bands between lines follow those round them.
    match = ndimage.gaussian_filter1d(along, 1, axis=1) + ndimage.gaussian_filter1d(along, 4, axis=1)
    best = match[1:-1].argmax(axis=0)[None] + 1
    before, at, after = (np.take_along_axis(match, best + step, 0)[0] for step in (-1, 0, 1))
    between = (after - before) / np.maximum(2 * (2 * at - before - after), 1e-6)  # the top of a parabola
    slopes = ndimage.median_filter(shifts[best[0]] + between.clip(-0.5, 0.5), 3) / apart
    slopes = np.pad(slopes, ((0, 0), (apart // 2, apart // 2)), "edge")
    slopes, rows = resized(slopes, (height, slopes.shape[1])), np.arange(height)
    paths = np.tile(rows.astype(np.float32), (count, 1))
    for strip in range(count // 2, count - 1):
        paths[strip + 1] = paths[strip] + np.interp(paths[strip], rows, slopes[:, strip])
    for strip in range(count // 2, 0, -1):
        paths[strip - 1] = paths[strip] - np.interp(paths[strip], rows, slopes[:, strip - 1])
    return paths.T


def _along(strips: Array, percentile: float, length: int) -> Array:
    """A running percentile along each row. SciPy is far faster at that on one long row."""
    padded = np.pad(strips, ((0, 0), (length, length)), "reflect")
    return ndimage.percentile_filter(padded.ravel(), percentile, length).reshape(padded.shape)[
        :, length:-length
    ]


def _strips(picture: Array, count: int) -> Array:
    return resized(picture, (len(picture), count), Image.Resampling.BOX)


def _widened(ys: Array, width: int) -> Array:
    """From a y for each strip to one for each of `width` columns."""
    strip = round(width / ys.shape[1])
    wider = np.pad(ys, ((0, 0), (1, 1)), "reflect", reflect_type="odd")
    return resized(wider, (len(ys), width + 2 * strip))[:, strip:-strip]


def _sampled(picture: Array, ys: Array) -> Array:
    """Each column of the picture, read at that column of `ys`; 0 outside. It is `map_coordinates` at 5× the speed."""
    padded, width = np.pad(picture, ((1, 2), (0, 0))).ravel(), picture.shape[1]
    above = np.floor(ys := ys.clip(-1, len(picture)))
    places = (above.astype(np.intp) + 1) * width + np.arange(width)
    upper = padded.take(places)
    return upper + (ys - above) * (padded[width:].take(places) - upper)


def _were_strokes(lines: Array, before: Array, rest: Array) -> bool:
    """Whether a few lines are the strokes of a closely cut letter: as dark as any ink, with no letter inside them."""
    darkest = np.quantile(before[lines > lines.max() / 3], 0.75)
    if (
        darkest > 0.6 or rest.max() > 1.7 * darkest
    ):  # no ruling is black, and no letter has all its lines faint
        return bool(darkest > 0.6)
    inked = rest - lines / 2 > 0.4 * darkest
    inner = inked[tuple(slice(length // 12, -length // 12) for length in inked.shape)]
    return inner.sum() <= max(0.9 * inked.sum(), min(rest.shape) / 2)
