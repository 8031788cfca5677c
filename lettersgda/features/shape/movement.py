"""Features of how a letter was written: where the pen went, turned, landed and left. A picture has none."""

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.features.shape.pooling import cell_shares, centres, rooted, split_directions
from lettersgda.features.shape.traces import SAMPLES, Traces

HEADING_CELLS = 6
TURN_CELLS = 5
WAYPOINTS = 16
_JUMPS = 4  # moves between strokes that count
_ALONG_A_JUMP = (centres(4) + 1) / 2


def headings(traces: Traces) -> Array:
    """The length of the pen's path, by its direction and cell. A move through the air counts half."""
    lifts = traces.lifts[:, :-1]
    drawing, sample = np.arange(len(lifts))[:, None], np.argsort(~lifts, axis=1, kind="stable")[:, :_JUMPS]
    starts = traces.points[drawing, sample]
    jumps = (traces.points[drawing, sample + 1] - starts) * lifts[drawing, sample]
    in_the_air = (starts[..., None] + jumps[..., None] * _ALONG_A_JUMP).reshape(len(lifts), -1)
    points = np.hstack([traces.points, in_the_air])
    steps = np.hstack([traces.steps, jumps.repeat(len(_ALONG_A_JUMP), axis=1) * (0.5 / len(_ALONG_A_JUMP))])
    return rooted(_pooled(points, split_directions(steps.real, steps.imag), HEADING_CELLS))


def turns_and_ends(traces: Traces) -> tuple[Array, Array]:
    """How sharply the pen turns, by the side it turns to and the cell; and the ends of strokes, by cell."""
    lifts = traces.lifts
    heading = traces.steps / (np.abs(traces.steps) + 1e-9)
    turns = np.diff(heading, axis=1, append=heading[:, -1:]) * ~lifts
    ends = np.add(lifts, np.roll(lifts, 1, axis=1), dtype=np.float32)
    amounts = np.hstack([split_directions(turns.real, turns.imag), ends[:, None]])
    # These are not shares of a total: that a letter has few turns, or many strokes, is worth knowing.
    # The divisors give a usual letter's blocks a length near 0.5, so that they do not outweigh the others.
    pooled = np.sqrt(_pooled(traces.points, amounts, TURN_CELLS)).reshape(len(lifts), -1)
    return pooled[:, : -(TURN_CELLS**2)] / 7, pooled[:, -(TURN_CELLS**2) :] / 4


def route(traces: Traces) -> Array:
    """Where the pen is and where it heads, at evenly spaced moments. Only this keeps the order of writing."""
    every = SAMPLES // WAYPOINTS
    points, steps = traces.points[:, every // 2 :: every], traces.steps[:, every // 2 :: every]
    heading = 0.5 * steps / (np.abs(steps) + 1e-9)
    return np.hstack([points.real, points.imag, heading.real, heading.imag]) / WAYPOINTS**0.5


def _pooled(points: Array, amounts: Array, cells: int) -> Array:
    """Add up amounts [drawing, kind, sample] into [drawing, kind and row, column]."""
    by_row = amounts[:, :, None] * cell_shares(points.imag, cells)[:, None]
    return by_row.reshape(len(points), -1, points.shape[1]) @ cell_shares(points.real, cells).swapaxes(1, 2)
