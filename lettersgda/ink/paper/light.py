"""Take the light out of a picture: how far each pixel stands out of the paper that is round it."""

from dataclasses import dataclass

import numpy as np
from PIL import Image
from scipy import ndimage

from lettersgda.base.arrays import Array

_LEAST_WINDOW = 25  # pixels; what is narrower than this is never a shadow
_GLARE = 16  # grey levels that are added to the paper's, so that noise on black is no ink
_SMALL = 300  # pixels along the side of the copy on which the picture is judged as a whole


@dataclass(frozen=True)
class Lit:
    contrast: Array  # as a share of the paper's brightness; 0 on bare paper and on the desk
    paper: Array  # the brightness that the picture would have without ink
    desk: Array  # True where there is no paper
    tile: int  # pixels; a square of this side is mostly bare paper


def without_light(grey: Array, widest: float = 1) -> Lit:
    """What is wider than `widest`, as a share of the picture, is a shadow however sharp it is."""
    step = max(1, max(grey.shape) // _SMALL)
    small = shrunk(grey, step)
    sign = 1 if _is_ink_dark(small) else -1
    window = max(_LEAST_WINDOW, min(step * _window(sign * small), int(widest * max(grey.shape))))
    smooth = _without_noise(grey.astype(np.float32))
    paper = sign * ndimage.grey_closing(sign * smooth, window)  # fills in every stroke, and keeps shadows
    depth = sign * (paper - smooth)
    desk = resized(_desk(shrunk(paper, step), depth[::step, ::step]), grey.shape) > 0.5
    tile = max(window, max(grey.shape) // 24)
    depth -= bare_paper(depth, desk, tile)[0]
    contrast = depth / (paper + _GLARE)  # light multiplies paper and ink alike
    return Lit(contrast * ~desk, paper + _GLARE, desk, tile)


def bare_paper(depth: Array, desk: Array, tile: int) -> tuple[Array, Array]:
    """The mean and the deviation of the paper's grain, from low quantiles in each tile, which ink hardly moves."""
    every = np.s_[:: 1 + tile // 32, :: 1 + tile // 32]
    sample = np.where(desk[every], np.inf, depth[every])
    down, across = (max(1, length // tile) for length in depth.shape)
    height, width = sample.shape[0] // down, sample.shape[1] // across
    tiles = sample[: down * height, : across * width].reshape(down, height, across, width).swapaxes(1, 2)
    tiles = np.sort(tiles.reshape(down, across, -1))
    places = np.isfinite(tiles).sum(axis=2, keepdims=True) * [
        0.05,
        0.25,
    ]  # 1.6 and 0.7 deviations below the mean
    low, high = np.take_along_axis(np.nan_to_num(tiles, posinf=0), places.astype(int), 2).transpose(2, 0, 1)
    if depth.size < 1000:  # so close a cut may show too little paper
        high = np.minimum(high, low + 5)
    mean, deviation = (ndimage.median_filter(values, 3) for values in (high + 0.7 * (high - low), high - low))
    return resized(mean, depth.shape), resized(deviation, depth.shape)


def shrunk(picture: Array, step: int) -> Array:
    return np.asarray(Image.fromarray(picture.astype(np.float32, copy=False)).reduce(step))


def resized(picture: Array, shape: tuple[int, ...], how: int = Image.Resampling.BILINEAR) -> Array:
    image = Image.fromarray(picture.astype(np.float32, copy=False))
    return np.asarray(image.resize((shape[1], shape[0]), how))


def middle_weights(picture: Array) -> Array:
    """Weights that fade toward the border, where the desk is."""
    return np.outer(*(np.hanning(length + 2)[1:-1] for length in picture.shape))


def _is_ink_dark(small: Array) -> bool:
    """Dark lines skew the differences from the local mean downward. The edge of a shadow does not skew them."""
    middle = middle_weights(small) ** 3
    cubes = np.array([middle * (small - ndimage.uniform_filter(small, w)) ** 3 / w for w in (5, 15, 45)])
    lightness = (
        max(np.median(small), weighted_median(small.ravel(), middle.ravel())) / 255 - 0.4
    )  # settles a doubt: chalk needs a dark board
    return cubes.sum() <= max(0.5 * lightness, 4 * lightness) * np.abs(cubes).sum()


def _window(small: Array) -> int:
    """A few times the width of the strokes: of the narrowest things that hold most of the sharp edges."""
    widths = [max(3, max(small.shape) // parts) for parts in (80, 40, 20, 10, 5)]
    middle = middle_weights(small) ** 3
    edges = [
        (middle * ndimage.morphological_gradient(ndimage.black_tophat(small, width), 2) ** 3).sum()
        for width in widths
    ]
    return 3 * widths[sum(found <= 0.6 * edges[-1] for found in edges[:-1])]


def _without_noise(grey: Array) -> Array:
    """Blurred as much as its noise calls for, which for a clean picture is not at all."""
    noise = np.quantile(np.abs(np.diff(grey[:: 1 + len(grey) // 200], prepend=0)), 0.35)
    sigma = min(0.35 + 0.25 * noise, max(grey.shape) / 80, 1)
    return ndimage.gaussian_filter(grey, sigma, truncate=2.5) if noise else grey


def _desk(paper: Array, depth: Array) -> Array:
    """What lies beyond a sharp edge from the middle, and is rougher or far darker. A shadow is neither."""
    regions, count = ndimage.label(ndimage.morphological_gradient(np.log(paper + _GLARE), 3) < 0.08)
    if count < 2:
        return np.zeros(paper.shape, bool)
    numbers, sizes = np.arange(1, count + 1), np.bincount(regions.ravel())[1:]
    main = ndimage.sum_labels(middle_weights(paper), regions, numbers).argmax()
    brightness, grain = (
        ndimage.mean(paper, regions, numbers),
        np.array(ndimage.median(depth, regions, numbers)),
    )
    light = (brightness / max(brightness[main], 1)).clip(max=1)  # a shadow dims the creases too
    is_paper = (light >= 0.3) & (grain <= np.maximum(2 * grain[main] + 1, 8 * light))
    is_paper &= sizes >= min(0.005 * paper.size, sizes[main])
    sheet = np.pad(np.append(False, is_paper)[regions], 8)
    sheet = ndimage.minimum_filter(ndimage.maximum_filter(sheet, 15), 13)  # over the edges of shadows
    return ~ndimage.binary_fill_holes(sheet)[8:-8, 8:-8]


def weighted_median(values: Array, weights: Array) -> float:
    return float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf")) if len(values) else 1.0
