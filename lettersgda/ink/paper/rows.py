"""Sort the pieces of ink on a page into rows, and those of each row into letters."""

from itertools import pairwise

import numpy as np
from scipy import spatial

from lettersgda.base.arrays import Array
from lettersgda.ink.paper.light import weighted_median
from lettersgda.ink.paper.strokes import Pieces

Letter = list[int]  # its pieces

_STEEPEST = np.radians(25)
_MOST_PIECES = 8  # side by side in one letter


def find_rows(pieces: Pieces) -> tuple[list[list[Letter]], float]:
    """The letters of each row, from the top left, and the angle at which the rows fall, in radians."""
    writing, size = _writing(pieces)
    large = writing & (pieces.sizes >= max(0.3 * size, 3 * pieces.pen))
    if not large.any():
        return [], 0.0
    angle = _angle(_centres(pieces.boxes[large]), size)
    boxes = _level_boxes(pieces, writing, angle)
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
    lengths = pieces.lengths
    simple = lengths < 1.35 * np.hypot(widths, heights)  # a line, an arc or a dot
    bodies = large & (heights >= 0.25 * size) & ~(simple & (heights < 0.45 * size) & (widths > 1.5 * heights))
    bodies[bodies & simple] = ~_accents(
        np.flatnonzero(bodies & simple), np.flatnonzero(bodies), boxes, lengths, 0.3 * size
    ).any(axis=1)
    rows = _chained(boxes, np.flatnonzero(bodies))
    doubtful = pieces.at_border | (pieces.clarity < np.where(pieces.on_step, 0.7, 0.45))
    rows = [row for row in rows if (doubtful[row] & (simple[row] | (len(row) < 3))).mean() <= 0.5]
    rows = [row for row in rows if not _are_marks(row, rows, boxes, lengths, size)]
    if not rows:
        return [], angle
    parts = _with_marks(
        rows, np.setdiff1d(np.flatnonzero(writing & (widths < 2 * size)), np.concatenate(rows)), boxes, size
    )
    letters = [_letters([parts[body] for body in row], boxes, lengths, large) for row in rows]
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
    writing = (pieces.pens < 2.5 * pen + 1) & ~(
        pieces.straight & (pieces.at_border | (pieces.on_step & (pieces.clarity < 0.6))) & (sizes > 4 * pen)
    )
    writing &= pieces.clarity > np.where(pieces.at_border, 0.6, np.where(sizes > 4 * pen, 0.3, 0.15))
    lengths = pieces.lengths[writing]
    size = weighted_median(sizes[writing], lengths.clip(max=np.sort(lengths)[-5:][:1].sum()))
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


def _level_boxes(pieces: Pieces, chosen: Array, angle: float) -> Array:
    """The boxes as they would be if the page were turned until its rows are level."""
    ys, xs = np.nonzero(pieces.ink > 0.3)
    owners, points = pieces.numbers[ys, xs] - 1, (xs + 1j * ys) * np.exp(-1j * angle)
    low, high = np.full((2, 2, len(chosen)), np.inf) * [[[1]], [[-1]]]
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

    def offset(one: Array, other: Array) -> tuple[float, float]:
        """How far below the other row one lies where they are closest, and the gap along them."""
        across = np.abs(xs[one, None] - xs[other])
        closest = np.argsort(across.min(axis=1))[: max(2, len(one) // 2 * (across.min() == 0))]
        beside = other[np.argsort(across[closest], axis=1)[:, :2]]
        return np.mean(ys[one[closest], None] - ys[beside]), max(
            0, xs[one].min() - xs[other].max(), xs[other].min() - xs[one].max()
        )

    row_of = {body: np.array([body]) for body in bodies}
    refused = set()
    for first, rank in zip(*np.unravel_index(distances.argsort(axis=None), near.shape), strict=True):
        one, other = row_of[bodies[first]], row_of[bodies[near[first, rank]]]
        if one is other or (key := (one[0], len(one), other[0], len(other))) in refused:
            continue
        below, gap = offset(*sorted((one, other), key=len))
        height = max(np.median(heights[one]), np.median(heights[other]))
        if abs(below) < 0.6 * height + min(0.08 * gap, 0.4 * height):
            row_of |= dict.fromkeys(joined := np.concatenate([one, other]), joined)
        else:
            refused.add(key)
    rows = [row[xs[row].argsort()] for body, row in row_of.items() if row[0] == body]
    return _from_top(rows, xs, ys)


def _from_top(rows: list[Array], xs: Array, ys: Array) -> list[Array]:
    """By their height at the x that most rows reach, since a short row's mean height misleads."""
    x = np.median([xs[row].min() for row in rows])
    return sorted(rows, key=lambda row: np.median(ys[row[np.abs(xs[row] - x).argsort()[:3]]]))


def box_gaps(boxes: Array, others: Array) -> tuple[Array, Array]:
    """[box, other]: the gap across, and how far the box is above the other (or, if negative, below it)."""
    before, after = others[None, :, :2] - boxes[:, None, 2:], boxes[:, None, :2] - others[None, :, 2:]
    before, after = before.clip(0), after.clip(0)
    return before[..., 0] + after[..., 0], before[..., 1] - after[..., 1]


def _accents(marks: Array, bodies: Array, boxes: Array, lengths: Array, reach: float) -> Array:
    """[mark, body]: whether one looks like the other's accent, at most `reach` pixels above it."""
    (across, above), (widths, heights) = (
        box_gaps(boxes[marks], boxes[bodies]),
        (boxes[:, 2:] - boxes[:, :2]).T,
    )
    tall, own = heights[bodies], marks[:, None]
    close = (
        (across < 0.1 * tall)
        & (above > 0)
        & (above < np.minimum(np.minimum(reach, 0.5 * tall), np.maximum(widths, heights)[own]))
    )
    return (
        close
        & (heights[own] < np.minimum(0.6 * tall, 2 * widths[own]))
        & (lengths[own] < 0.5 * lengths[bodies])
    )


def _are_marks(row: Array, rows: list[Array], boxes: Array, lengths: Array, size: float) -> bool:
    """Whether this row is only accents, or the loose ends of the letters of a row with more ink."""
    fuller = [other for other in rows if lengths[other].sum() > lengths[row].sum()]
    if not fuller:
        return False
    others = np.concatenate(fuller)
    across, above = box_gaps(boxes[row], boxes[others])
    reach = np.concatenate([[0.5 if len(other) > 3 * len(row) else 0.2] * len(other) for other in fuller])
    loose = np.hypot(across, above) < reach * size
    return (loose | _accents(row, others, boxes, lengths, np.inf)).any(axis=1).mean() > 0.6


def _with_marks(rows: list[Array], marks: Array, boxes: Array, size: float) -> dict[int, Letter]:
    """Each body with its dots, accents and loose bars. These stand above a letter more often than below."""
    bodies = np.concatenate(rows)
    parts = {body: [int(body)] for body in bodies}
    heights = np.concatenate([np.full(len(row), np.median(boxes[row, 3] - boxes[row, 1])) for row in rows])
    for mark in marks:
        across, above = (gap[0] for gap in box_gaps(boxes[[mark]], boxes[bodies]))
        below = boxes[mark, 1::2].mean() - boxes[bodies, 3]
        distances = np.hypot(3 * (across - 0.3 * above.clip(0)).clip(0), np.maximum(above, 2.5 * below))
        nearest = (distances + 0.1 * across).argmin()
        if distances[nearest] < 0.75 * max(size, heights[nearest]):
            parts[bodies[nearest]].append(int(mark))
    return parts


def _letters(parts: list[Letter], boxes: Array, lengths: Array, large: Array) -> list[Letter]:
    """Cut a row where the gaps are wide, and so that its letters have much the same amount of ink."""
    spans = [boxes[[piece for piece in part if large[piece]]] for part in parts]
    lefts, rights = np.array([(span[:, 0].min(), span[:, 2].max()) for span in spans]).T
    height = np.quantile([span[:, 3].max() - span[:, 1].min() for span in spans], 0.75)
    gaps = np.minimum.accumulate(lefts[::-1])[-2::-1] - np.maximum.accumulate(rights)[:-1]
    wide = gaps.clip(0.05 * height, 1.5 * height)
    narrow = min(0.4 * height, 0.42 * weighted_median(wide, wide)) if len(gaps) > 2 else 0.3 * height
    ink = np.append(0, np.cumsum([lengths[part].sum() for part in parts]))
    amounts = np.diff(ink[np.flatnonzero([True, *(gaps > 0.7 * narrow), True])])
    usual = np.median(amounts)
    joining = np.append(0, np.cumsum((gaps / narrow).clip(-1) - 1))
    costs, starts = [0.0], [0]  # of the best way to cut the first n parts, and where its last letter starts
    for end in range(1, len(parts) + 1):
        first = np.arange(max(0, end - _MOST_PIECES), end)
        oddness = np.log((ink[end] - ink[first]) / usual).clip(-0.6) ** 2
        cost = np.take(costs, first) + joining[end - 1] - joining[first] + 1.5 * oddness
        costs.append(cost.min())
        starts.append(first[cost.argmin()])
    cuts = [len(parts)]
    while cuts[0]:
        cuts.insert(0, starts[cuts[0]])
    return [[piece for part in parts[start:end] for piece in part] for start, end in pairwise(cuts)]
