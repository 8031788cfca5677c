"""Bend a picture until the lines that run across it are level, whatever the perspective or the page's curl."""

import numpy as np
from PIL import Image
from scipy import ndimage

from lettersgda.base.arrays import Array
from lettersgda.ink.paper.light import resized

STRIP = 12  # pixels; lines are followed from one upright strip of this width to the next


class Levelling:
    """A levelled picture is indexed [row, strip], and holds the mean of each strip along each bent row."""

    def __init__(self, contrast: Array) -> None:
        self.height, self.width = contrast.shape
        count, room = max(20, self.width // STRIP), self.height // 4  # room for lines that slope out
        rows = np.arange(-room, self.height + room, dtype=np.float32)
        self.ys = np.tile(rows[:, None], count)  # where each row crosses each strip
        narrow = _strips(contrast, min(self.width, 4 * count))
        self.strips = self.level(contrast)
        for reach, apart in (4, 1), (3, 5), (5, 21):  # no stroke spans the last distance
            self.ys = _sampled(self.ys, _followed(self.strips, reach, apart).clip(0, len(rows) - 1))
            self.strips = _strips(_sampled(narrow, _widened(self.ys, narrow.shape[1])), count)

    def level(self, picture: Array) -> Array:
        return _sampled(_strips(picture, self.ys.shape[1]), self.ys)

    def bend_back(self, levelled: Array) -> Array:
        rows = [np.interp(np.arange(self.height), ys, np.arange(len(ys))) for ys in self.ys.T]
        return _sampled(
            resized(levelled, (len(levelled), self.width)), _widened(np.transpose(rows), self.width)
        )


def _followed(strips: Array, reach: int, apart: int) -> Array:
    """[row, strip]: the row at which a line crosses each strip, if it crosses the middle one at `row`.

    Strips that are `apart` are matched with each other at shifts of up to `reach` pixels.
    """
    height, count = strips.shape
    ridges = 0.5 * (
        ndimage.gaussian_filter1d(strips, 1, axis=0) - ndimage.uniform_filter1d(strips, 15, axis=0)
    )
    ridges /= np.sqrt(
        ndimage.uniform_filter1d(ridges**2, 15, axis=0).clip(0) + 1e-4
    )  # dark ink has no more say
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


def _strips(picture: Array, count: int) -> Array:
    return resized(picture, (len(picture), count), Image.Resampling.BOX)


def _widened(ys: Array, width: int) -> Array:
    """From a y for each strip to one for each of `width` columns."""
    strip = round(width / ys.shape[1])
    wider = np.pad(ys, ((0, 0), (1, 1)), "reflect", reflect_type="odd")
    return resized(wider, (len(ys), width + 2 * strip))[:, strip:-strip]


def _sampled(picture: Array, ys: Array) -> Array:
    """Each column of the picture, read at that column of `ys`; 0 outside. `map_coordinates` is far slower."""
    padded, width = np.pad(picture, ((1, 2), (0, 0))).ravel(), picture.shape[1]
    above = np.floor(ys := ys.clip(-1, len(picture)))
    places = (above.astype(np.intp) + 1) * width + np.arange(width)
    upper = padded.take(places)
    return upper + (ys - above) * (padded[width:].take(places) - upper)
