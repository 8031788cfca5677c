"""Sort the pieces of ink on a page into rows, and those of each row into letters."""

from itertools import pairwise

import numpy as np
from scipy import spatial

from lettersgda.base.arrays import Array
from lettersgda.ink.paper.joining import Letter, accents, are_marks, cut_row, with_marks
from lettersgda.ink.paper.light import weighted_median
from lettersgda.ink.paper.strokes import Pieces

_STEEPEST = np.radians(25)


def find_rows(pieces: Pieces) -> tuple[list[list[Letter]], float]:
    """The letters of each row, from the top left, and the angle at which the rows fall, in radians."""
    writing, size = _writing(pieces)
    large = writing & (pieces.sizes >= max(0.3 * size, 3 * pieces.pen))
    if not large.any():
        return [], 0.0
    angle = _angle(_centres(pieces.boxes[large]), size)
    boxes = _level_boxes(pieces, angle)
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
    lengths = pieces.lengths
    simple = lengths < 1.35 * np.hypot(widths, heights)  # a line, an arc or a dot
    bodies = large & (heights >= 0.25 * size) & ~(simple & (heights < 0.45 * size) & (widths > 1.5 * heights))
    lesser = np.flatnonzero(bodies & simple)
    bodies[lesser] = ~accents(lesser, np.flatnonzero(bodies), boxes, lengths, 0.3 * size).any(axis=1)
    rows = _chained(boxes, np.flatnonzero(bodies))
    doubtful = pieces.at_border | (pieces.clarity < np.where(pieces.on_step, 0.7, 0.45))
    rows = [row for row in rows if (doubtful[row] & (simple[row] | (len(row) < 3))).mean() <= 0.5]
    rows = [row for row in rows if not are_marks(row, rows, boxes, lengths, size)]
    if not rows:
        return [], angle
    rows = _with_halves_joined(rows, boxes, size)
    marks = np.setdiff1d(np.flatnonzero(writing & (widths < 2 * size)), np.concatenate(rows))
    parts = with_marks(rows, marks, boxes, size)
    letters = [cut_row([parts[body] for body in row], boxes, lengths, large) for row in rows]
    return [_without_edges(row, pieces) for row in letters], angle


def _without_edges(row: list[Letter], pieces: Pieces) -> list[Letter]:
    """A bare stroke at the end of a row of other shapes, where the paper changes, is the page's edge."""
    bare = [pieces.straight[letter].all() for letter in row]
    edges = [end for end in (0, len(row) - 1) if bare[end] and pieces.on_step[row[end]].any()]
    return row if sum(bare) > 0.3 * len(row) else [letter for n, letter in enumerate(row) if n not in edges]


def _centres(boxes: Array) -> Array:
    return (boxes[:, :2] + boxes[:, 2:]) / 2


def _writing(pieces: Pieces) -> tuple[Array, float]:
    """Which pieces the pen may have made, and the size of the usual letter."""
    sizes, pen = pieces.sizes, pieces.pen
    at_edge = pieces.at_border | (pieces.on_step & (pieces.clarity < 0.6))
    writing = (pieces.pens < 2.5 * pen + 1) & ~(at_edge & pieces.straight & (sizes > 4 * pen))
    writing &= pieces.clarity > np.where(pieces.at_border, 0.6, np.where(sizes > 4 * pen, 0.3, 0.15))
    lengths = pieces.lengths[writing]
    fifth_longest = min(np.sort(lengths)[-5:], default=0)  # so that a frame or a scribble has no more say
    size = weighted_median(sizes[writing], lengths.clip(max=fifth_longest))
    return writing & (sizes < 4 * size), size


def _angle(centres: Array, size: float) -> float:
    """The direction in which letters most often have neighbours."""
    points = centres @ [1, 1j]
    near = spatial.KDTree(centres).query(centres, range(1, min(len(points), 25) + 1))[1]
    steps = (points[near[:, 1:]] - points[:, None]).ravel()
    steps = steps[steps.real > size]
    angles = np.linspace(-_STEEPEST, _STEEPEST, 101)
    offsets = (steps * np.exp(-1j * angles[:, None])).imag / (0.25 * size)
    votes = np.exp(-(offsets**2) / 2).sum(axis=1) + 1e-9
    return float(angles[(votes * np.cos(2 * angles)).argmax()])


def _level_boxes(pieces: Pieces, angle: float) -> Array:
    """The boxes as they would be if the page were turned until its rows are level."""
    ys, xs = np.nonzero(pieces.ink > 0.3)
    owners, points = pieces.numbers[ys, xs] - 1, (xs + 1j * ys) * np.exp(-1j * angle)
    low, high = np.full((2, 2, len(pieces.boxes)), np.inf) * [[[1]], [[-1]]]
    for axis, values in enumerate((points.real, points.imag)):
        np.minimum.at(low[axis], owners, values)
        np.maximum.at(high[axis], owners, values + 1)
    return np.nan_to_num(np.vstack([low, high]).T, posinf=-1e6, neginf=1 - 1e6)


def _chained(boxes: Array, bodies: Array) -> list[Array]:
    """Rows, from the top. They grow by joining neighbours, the closest first, so each follows its own slope."""
    if not len(bodies):
        return []
    (xs, ys), heights = _centres(boxes).T, boxes[:, 3] - boxes[:, 1]
    places = np.column_stack([xs, 5 * ys])[bodies]
    distances, near = spatial.KDTree(places).query(places, range(1, min(len(bodies), 12) + 1))

    row_of = {body: np.array([body]) for body in bodies}
    refused = set()
    for first, rank in zip(*np.unravel_index(distances.argsort(axis=None), near.shape), strict=True):
        one, other = row_of[bodies[first]], row_of[bodies[near[first, rank]]]
        if one is other or (key := (one[0], len(one), other[0], len(other))) in refused:
            continue
        step, gap = _offset(one, other, xs, ys)
        height = max(np.median(heights[one]), np.median(heights[other]))
        if step < 0.6 * height + min(0.08 * gap, 0.4 * height):
            row_of |= dict.fromkeys(joined := np.concatenate([one, other]), joined)
        else:
            refused.add(key)
    rows = [row[xs[row].argsort()] for body, row in row_of.items() if row[0] == body]
    return _from_top(rows, xs, ys)


def _offset(one: Array, other: Array, xs: Array, ys: Array) -> tuple[float, float]:
    """How far one row lies above or below the other where they are closest, and the gap along them."""
    one, other = sorted((one, other), key=len)
    across = np.abs(xs[one, None] - xs[other])
    closest = np.argsort(across.min(axis=1))[:2]
    beside = other[np.argsort(across[closest], axis=1)[:, :2]]
    gap = max(0, xs[one].min() - xs[other].max(), xs[other].min() - xs[one].max())
    return abs(np.mean(ys[one[closest], None] - ys[beside])), gap


def _with_halves_joined(rows: list[Array], boxes: Array, size: float) -> list[Array]:
    """Letters whose top and bottom do not touch make two rows, which are far closer than the page's others."""
    xs, ys = _centres(boxes).T
    steps = [_offset(one, other, xs, ys)[0] for one, other in pairwise(rows)]
    least, joined = min(0.4 * np.median(steps or 0), 0.8 * size), rows[:1]
    for row, step in zip(rows[1:], steps, strict=True):
        joined.append(np.concatenate([joined.pop(), row]) if step < least else row)
    return [row[xs[row].argsort()] for row in joined]


def _from_top(rows: list[Array], xs: Array, ys: Array) -> list[Array]:
    """By their height at the x that most rows reach, since a short row's mean height misleads."""
    x = np.median([xs[row].min() for row in rows])
    return sorted(rows, key=lambda row: np.median(ys[row[np.abs(xs[row] - x).argsort()[:3]]]))
