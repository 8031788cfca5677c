"""Tell ink from paper, and give every stroke the same strength, however hard the pen was pressed."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from lettersgda.base.arrays import Array
from lettersgda.base.limits import MAX_MARKS
from lettersgda.ink.paper.light import Lit, bare_paper, weighted_median, without_light
from lettersgda.ink.paper.ruling import without_ruling

_LEAST_CONTRAST = 0.04  # as a share of the paper's brightness
_SURE, _FAINTEST = 0.3, 0.15  # as shares of the usual stroke's contrast
_TOUCHING = np.ones((3, 3))


@dataclass(frozen=True)
class Pieces:
    """The connected pieces of ink in a picture. The arrays from `boxes` on have a row for each."""

    ink: Array  # the picture, from 0 for paper to 1
    numbers: Array  # the picture, with n + 1 on and beside piece n
    boxes: Array  # left, top, right, bottom
    lengths: Array  # of all its lines together
    pens: Array  # the width of the line
    clarity: Array  # about 1 for writing, and far less for the grain of a desk or for ink that shows through
    at_border: Array  # whether it runs out of the picture, or off the paper
    on_step: Array  # whether the paper is far darker on one side of it

    @property
    def sizes(self) -> Array:
        return (self.boxes[:, 2:] - self.boxes[:, :2]).max(axis=1)

    @property
    def straight(self) -> Array:
        return self.lengths < 1.2 * np.hypot(*(self.boxes[:, 2:] - self.boxes[:, :2]).T)

    @property
    def pen(self) -> float:
        """The usual width of a line."""
        return weighted_median(
            self.pens, self.sizes * self.clarity.clip(max=1) ** 2 * np.where(self.at_border, 0.01, 1)
        )

    def box(self, chosen: Array | list[int]) -> Array:
        return np.concatenate([self.boxes[chosen, :2].min(axis=0), self.boxes[chosen, 2:].max(axis=0)])

    def cut(self, chosen: Array | list[int]) -> tuple[tuple[int, int], Array]:
        """The top and the left of some pieces, and their ink without that of any other."""
        left, top, right, bottom = self.box(chosen)
        top, left = max(0, top - 2), max(0, left - 2)
        place = np.s_[top : bottom + 2, left : right + 2]
        return (top, left), self.ink[place] * np.isin(self.numbers[place], np.add(chosen, 1))


def find_pieces(grey: Array, widest: float = 1) -> Pieces:
    """The ink in a picture of grey levels 0–255. No stroke is wider than the share `widest` of it."""
    lit = without_light(grey, widest)
    contrast, ruling = without_ruling(lit)
    level, grain = bare_paper(contrast * lit.paper, lit.desk, lit.tile)
    contrast, grain = (contrast - level / lit.paper) * ~lit.desk, grain / lit.paper
    outside = ndimage.maximum_filter(lit.desk, 3, mode="constant", cval=True)
    # A stroke is sure somewhere, and goes on for as long as it is likely.
    sure = contrast > np.maximum(5.5 * grain, _LEAST_CONTRAST) + 0.3 * ruling
    likely = contrast > np.maximum(2.8 * grain, _LEAST_CONTRAST / 2) + 0.2 * ruling
    strength, width = _usual_stroke(contrast, sure, outside)
    # Faint ink is as narrow as the pen. A crease, a smudge and most of what shows through are wider.
    narrow = ndimage.white_tophat(contrast, 2 * round(width) + 3)
    narrow = np.where(contrast > strength / 2, contrast, narrow)
    sure &= narrow > _SURE * strength
    numbers, count = ndimage.label(likely & (narrow > _FAINTEST * strength), _TOUCHING)
    kept = np.bincount(numbers[sure], minlength=count + 1) > 0
    kept[0] = False
    numbers, count = (kept * kept.cumsum()).astype(np.int32)[numbers], int(kept.sum())
    if count > MAX_MARKS:
        raise ValueError(
            f"The picture has more than the limit of {MAX_MARKS:,} separate marks. Crop it to the letters."
        )
    inked = numbers > 0
    near = np.where(inked, numbers, ndimage.maximum_filter(numbers, 3))
    places = np.nonzero(near)

    def total(values: Array) -> Array:
        return np.bincount(near[places], values[places], count + 1)[1:]

    at_border = total(outside & inked) > 0
    ink = _evened(contrast * (inked | ((near > 0) & (ruling < _LEAST_CONTRAST))), strength, width)
    ink[_hairlines(contrast, inked & (ink < 0.55))] = 0.55
    boxes = [(x.start, y.start, x.stop, y.stop) for y, x in ndimage.find_objects(numbers)]
    owners = near - (~near.astype(bool) & (lit.desk | (ruling > _LEAST_CONTRAST)))  # 0 only on bare paper
    clarity, step = np.reshape(
        [_setting(lit, contrast, owners, *piece) for piece in enumerate(boxes, 1)], (-1, 2)
    ).T
    lengths = (total(_outline(ink)) / 2).clip(0.5)
    clarity /= weighted_median(clarity, clarity * lengths**0.5 * np.where(at_border, 0.01, 1))
    return Pieces(
        ink,
        near,
        np.reshape(boxes, (-1, 4)).astype(int),
        lengths,
        total(ink) / lengths,
        clarity,
        at_border,
        step > 0.1,
    )


def _hairlines(contrast: Array, among: Array) -> tuple[Array, Array]:
    """The pixels on the crest of a line so fine that it would break beside a darker part of its stroke."""
    ys, xs = np.nonzero(among)
    padded = np.pad(contrast, 1, "edge")
    own = contrast[ys, xs]
    steps = np.array([(0, 1), (1, 0), (1, 1), (1, -1)])[..., None]
    low, high = np.sort(
        [padded[ys + 1 + way * steps[:, 0], xs + 1 + way * steps[:, 1]] for way in (1, -1)], axis=0
    )
    crest = ((high <= own) & (low + high < 1.3 * own)).any(axis=0)
    flank = ((high[:2] > 1.8 * own) & (low[:2] < 0.2 * own)).any(axis=0)
    return ys[crest & ~flank], xs[crest & ~flank]


def _outline(ink: Array) -> Array:
    """The length of the ink's outline in each pixel. A line has twice its own length of outline."""
    padded = np.pad(ink.astype(np.float32), (1, 0))
    return np.sqrt((padded[1:, 1:] - padded[:-1, 1:]) ** 2 + (padded[1:, 1:] - padded[1:, :-1]) ** 2)


def _setting(
    lit: Lit, contrast: Array, numbers: Array, number: int, box: tuple[int, ...]
) -> tuple[float, float]:
    """How sharp a piece is beside the grain round it, and the steepest step in the paper's brightness there."""
    left, top, right, bottom = box
    around = np.s_[max(0, top - 6) : bottom + 6, max(0, left - 6) : right + 6]
    patch, paper, owners = contrast[around], lit.paper[around], numbers[around]
    sharpness = np.hypot(*np.gradient(np.pad(patch, 1)))[1:-1, 1:-1][owners == number].mean()
    bare = np.abs(patch * paper)[owners == 0]
    return sharpness / (bare.sum() / max(1, len(bare)) + 1.5) ** 0.8, ndimage.morphological_gradient(
        np.log(paper), 4
    ).max()


def _usual_stroke(contrast: Array, sure: Array, outside: Array) -> tuple[float, float]:
    """Its contrast where it is darkest, and its width. A speck or a scanner's edge has little say."""
    numbers, count = ndimage.label(sure, _TOUCHING)
    owners, peaks = numbers[sure], np.zeros(count + 1)
    np.maximum.at(peaks, owners, contrast[sure])
    weights = np.bincount(owners, minlength=count + 1) ** 0.75 * peaks**2
    weights[numbers[outside]] /= 1000
    # A line's area is its length × its width, and its slopes add up to its length × twice its height.
    area, slopes = (
        np.bincount(owners, values[sure], count + 1)[1:] for values in (contrast, _outline(contrast * sure))
    )
    return weighted_median(peaks[1:], weights[1:]), weighted_median(2 * area / slopes, weights[1:])


def _evened(contrast: Array, strength: float, width: float) -> Array:
    """Each pixel as a share of the crest of its stroke. A faint stroke is lifted a little more, to hold it together."""
    crest = ndimage.maximum_filter(contrast, 2 * int(np.clip(width / 2, 1, 7)) + 3).clip(
        1.6 * _FAINTEST * strength, strength
    )
    return (contrast / (crest * (0.3 + 0.7 * crest / strength).clip(0.7, 1))).clip(0, 1)
