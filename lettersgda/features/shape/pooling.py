"""What the alphabet's features share: split by direction, then add up over the cells of a soft grid."""

from functools import cache

import numpy as np

from lettersgda.base.arrays import Array

DIRECTIONS = "→↘↓↙←↖↑↗"
_CELL_BLUR = 0.52  # σ, in cells: neighbouring cells overlap, so a small shift makes a small change


@cache
def centres(count: int, reach: float = 1.0) -> Array:
    """The middles of `count` equal cells between −reach and reach."""
    return ((np.arange(count, dtype=np.float32) * 2 + 1) / count - 1) * reach


def bells(places: Array, middles: Array, sigma: float) -> Array:
    """exp(−(place − middle)² / 2σ²), indexed [..., middle, place]."""
    exponents = places[..., None, :] - middles[:, None]
    exponents *= exponents
    exponents *= -0.5 / sigma**2
    # The floor keeps out denormal numbers, on which processors are a hundred times slower.
    return np.exp(np.maximum(exponents, -20, out=exponents), out=exponents)


def cell_shares(places: Array, cells: int) -> Array:
    """How much each place between −1 and 1 counts for each cell along one side of the grid."""
    return bells(places, centres(cells), _CELL_BLUR * 2 / cells)


def split_directions(x: Array, y: Array) -> Array:
    """Write each vector as a sum of its two nearest `DIRECTIONS`. Their axis comes after the first one."""
    parts = np.empty((8, *x.shape), np.float32)
    across, down = np.abs(x), np.abs(y)
    for turn, (u, v, aside) in enumerate([(x, y, down), (y, -x, across), (-x, -y, down), (-y, x, across)]):
        np.subtract(u, aside, out=parts[2 * turn])
        np.minimum(u, v, out=parts[2 * turn + 1])
    parts[1::2] *= 2**0.5
    return np.maximum(parts, 0, out=parts).swapaxes(0, 1)


def rooted(amounts: Array) -> Array:
    """√(share of the total), a row for each drawing. The root makes small amounts nearly Gaussian."""
    rows = amounts.reshape(len(amounts), -1)
    return np.sqrt(rows / (rows.sum(axis=1, keepdims=True) + 1e-9))
