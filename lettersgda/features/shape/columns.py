"""The alphabet's measurements, block by block, in two views: how a letter looks, and how it was written."""

from collections.abc import Iterator, Sequence

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.features.shape import movement, outline
from lettersgda.features.shape.canvas import paint, reframe
from lettersgda.features.shape.traces import Traces, trace
from lettersgda.ink import Drawing

# Each block's number of columns, and its weight. A block has a length of 0.5 to 1 before it is weighted.
OUTLINE_BLOCKS = {
    "edge": (8 * outline.EDGE_CELLS**2, 1.3),
    "convex": (8 * outline.CURVE_CELLS**2, 0.8),
    "concave": (8 * outline.CURVE_CELLS**2, 0.8),
}
MOVEMENT_BLOCKS = {
    "turn": (8 * movement.TURN_CELLS**2, 1.4),
    "end": (movement.TURN_CELLS**2, 1.3),
    "heading": (8 * movement.HEADING_CELLS**2, 1.1),
    "route": (4 * movement.WAYPOINTS, 0.4),
}
BLOCKS = OUTLINE_BLOCKS | MOVEMENT_BLOCKS
BLOCK_OF_COLUMN = np.repeat([*BLOCKS], [size for size, _ in BLOCKS.values()])
_BATCH = 32  # drawings whose working arrays stay in the processor's cache


def measure(drawings: Sequence[Drawing]) -> Array:
    """All the blocks, a row for each drawing. For a picture, those of the movement are zero."""
    rows = np.zeros((len(drawings), len(BLOCK_OF_COLUMN)), np.float32)
    for places, canvases, traces in framed(drawings):
        values = np.hstack([outline_of(canvases), *([movement_of(traces)] if traces else [])])
        rows[places, : values.shape[1]] = values
    return rows


def framed(drawings: Sequence[Drawing]) -> Iterator[tuple[Array, Array, Traces | None]]:
    """A few drawings at a time, each in its frame: their places, their canvases, and any traces of the pen."""
    is_picture = np.array([drawing.ends is None for drawing in drawings], dtype=bool)
    for places in np.flatnonzero(is_picture), np.flatnonzero(~is_picture):
        for start in range(0, len(places), _BATCH):
            batch = places[start : start + _BATCH]
            chosen = [drawings[place] for place in batch]
            traces = None if is_picture[batch[0]] else trace(chosen).framed()
            yield batch, paint(traces) if traces else reframe(chosen), traces


def outline_of(canvases: Array) -> Array:
    return _weighted(outline.edges_and_curves(canvases), OUTLINE_BLOCKS)


def movement_of(*ways: Traces) -> Array:
    """A block of rows for each way of writing the same ink. The turns and the ends are the same in all."""
    shared = [np.tile(block, (len(ways), 1)) for block in movement.turns_and_ends(ways[0])]
    stacked = Traces.stacked(ways)
    blocks = *shared, movement.headings(stacked), movement.route(stacked)
    return _weighted(blocks, MOVEMENT_BLOCKS)


def _weighted(values: Sequence[Array], blocks: dict[str, tuple[int, float]]) -> Array:
    weighted = [weight * block for block, (_, weight) in zip(values, blocks.values(), strict=True)]
    return np.hstack(weighted, dtype=np.float32)
