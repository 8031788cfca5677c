"""Write features/shape/axes.npz from invented symbols. Run it after changing the simulator or the measurements."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from scipy.linalg import eigh

from lettersgda.base.arrays import Array
from lettersgda.features.shape.axes import FILE, SIZES, Axes, features_of
from lettersgda.features.shape.canvas import paint
from lettersgda.features.shape.columns import (
    BLOCK_OF_COLUMN,
    MOVEMENT_BLOCKS,
    OUTLINE_BLOCKS,
    framed,
    measure,
    outline_of,
)
from lettersgda.ink import Drawing
from lettersgda.ink.distortions import shuffled
from lettersgda.ink.invented import invented_symbols
from lettersgda.ink.scribbles import scribbles

SYMBOLS, HANDS, SCRIBBLES = 9000, 8, 3000
SHRINKAGE = 0.3  # of the within-symbol covariance toward a sphere: real hands differ from simulated ones
WAVES = 15  # each bends along x and along y
SMOOTHNESS = 0.6  # points this far apart in the frame move much alike
REACH = 1.5  # of the waves, a little beyond the frame
STEP = 0.1  # of the central differences


def fisher_axes(rows: Array, count: int, shrinkage: float) -> tuple[Array, Array]:
    """The mean, and the axes in which all rows spread most beside the `HANDS` rows of one symbol."""
    by_symbol = rows.reshape(-1, HANDS, rows.shape[1])
    residuals = (by_symbol - by_symbol.mean(axis=1, keepdims=True)).reshape(rows.shape)
    within = np.cov(residuals.T) * HANDS / (HANDS - 1)
    sphere = np.eye(len(within)) * within.diagonal().mean()
    ratios, axes = eigh(np.cov(rows.T), (1 - shrinkage) * within + shrinkage * sphere)
    ratios, axes = ratios[::-1][:count], axes[:, ::-1][:, :count]
    # 1 − 1/ratio of an axis's variance is the symbol's, and the rest is the hand's.
    # The floor keeps an axis whose ratio is under 1 by chance from a root of a negative number.
    return rows.mean(axis=0), axes * np.sqrt((1 - 1 / ratios).clip(0.02))


def bent(points: Array, across: int, down: int, amount: complex) -> Array:
    """Points x + iy, moved by a cosine wave. Together the waves make a smooth Gaussian random field."""
    x, y = np.pi * across / (2 * REACH), np.pi * down / (2 * REACH)
    size = np.exp(-(x * x + y * y) * SMOOTHNESS**2 / 4) * 0.5 ** (((across == 0) + (down == 0)) / 2)
    wave = np.cos(x * (points.real + REACH)) * np.cos(y * (points.imag + REACH))
    return (points + amount * size * wave).astype(points.dtype)


def bends(axes: Axes, drawings: Sequence[Drawing]) -> Array:
    """The least-squares prediction, from a drawing's outline z, of how each wave moves z."""
    batches = [traces for *_, traces in framed(drawings)]

    def points(wave: tuple[int, int], amount: complex) -> Array:
        move = partial(bent, across=wave[0], down=wave[1], amount=amount)
        return axes.points(np.vstack([outline_of(paint(traces.moved(move))) for traces in batches]))

    waves = sorted(np.ndindex(WAVES, WAVES), key=np.linalg.norm)[:WAVES]
    slopes = [points(wave, step) - points(wave, -step) for wave in waves for step in (STEP, STEP * 1j)]
    Z = np.column_stack([points((0, 0), 0), np.ones(len(drawings))])
    return np.linalg.lstsq(Z, np.hstack(slopes) / (2 * STEP))[0].reshape(Z.shape[1], len(slopes), -1)


def fit_arrays(drawings: Sequence[Drawing], shrinkage: float = SHRINKAGE) -> dict[str, Array]:
    """From `HANDS` drawings in a row of each symbol. One of them writes the strokes in an order of its own."""
    rows = measure([each if (n + 1) % HANDS else shuffled(each, n) for n, each in enumerate(drawings)])
    arrays = {}
    for view, blocks in ("outline", OUTLINE_BLOCKS), ("movement", MOVEMENT_BLOCKS):
        own = rows[:, np.isin(BLOCK_OF_COLUMN, [*blocks])]
        arrays[f"{view} mean"], arrays[f"{view} axes"] = fisher_axes(own, SIZES[view], shrinkage)
    return arrays | {"bends": bends(Axes.of("outline", arrays), drawings[::HANDS])}


def save(arrays: dict[str, Array]) -> None:
    """Each array is rounded to a 128th of its largest value or finer, so that it compresses well."""
    steps = {name: 2 ** np.floor(np.log2(np.abs(array).max() / 128)) for name, array in arrays.items()}
    rounded = {name: (array / steps[name]).round() * steps[name] for name, array in arrays.items()}
    np.savez_compressed(FILE, **{name: array.astype(np.float16) for name, array in rounded.items()})


if __name__ == "__main__":
    parts = fit_arrays(invented_symbols(SYMBOLS, HANDS).drawings)
    save(parts)  # the scribbles are measured along the saved axes
    rows = features_of(scribbles(SCRIBBLES))
    rows[:, -SIZES["tidy movement"] :] = 0  # an example is only ever read as it was written
    save(parts | {"scribbles": rows})
