"""Which pieces of ink make one letter: a body with its dots and accents, or strokes side by side."""

from itertools import pairwise

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.ink.paper.light import weighted_median

Letter = list[int]  # its pieces

_MOST_PIECES = 8  # side by side in one letter


def box_gaps(boxes: Array, others: Array) -> tuple[Array, Array]:
    """[box, other]: the gap across, and how far the box is above the other (or, if negative, below it)."""
    before, after = others[None, :, :2] - boxes[:, None, 2:], boxes[:, None, :2] - others[None, :, 2:]
    before, after = before.clip(0), after.clip(0)
    return before[..., 0] + after[..., 0], before[..., 1] - after[..., 1]


def accents(marks: Array, bodies: Array, boxes: Array, lengths: Array, reach: float) -> Array:
    """[mark, body]: whether one looks like the other's accent, at most `reach` pixels above it."""
    across, above = box_gaps(boxes[marks], boxes[bodies])
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
    tall, own = heights[bodies], marks[:, None]
    close = (across < 0.1 * tall) & (above > 0) & (above < (tall / 2).clip(max=reach))
    close &= above < np.maximum(widths, heights)[own]
    small = (heights[own] < 0.6 * tall) & (lengths[own] < lengths[bodies] / 2)
    return close & small & (heights[own] < 2 * widths[own])


def are_marks(row: Array, rows: list[Array], boxes: Array, lengths: Array, size: float) -> bool:
    """Whether this row is only accents, or the loose ends of the letters of a row with more ink."""
    fuller = [other for other in rows if lengths[other].sum() > lengths[row].sum()]
    if not fuller:
        return False
    others = np.concatenate(fuller)
    across, above = box_gaps(boxes[row], boxes[others])
    gaps, heights = np.hypot(across, above) / size, boxes[:, 3] - boxes[:, 1]
    much_longer = np.concatenate([[len(other) > 3 * len(row)] * len(other) for other in fuller])
    less_ink = lengths[row, None] < lengths[others] / 2  # a row of m under a row of T has as much
    loose = (
        (much_longer & (gaps < 0.5))
        | ((gaps < 0.2) & (heights[row, None] < 0.7 * heights[others]) & less_ink)
        | (gaps == 0)
    )
    return (loose | accents(row, others, boxes, lengths, np.inf)).any(axis=1).mean() > 0.6


def with_marks(rows: list[Array], marks: Array, boxes: Array, size: float) -> dict[int, Letter]:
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


def cut_row(parts: list[Letter], boxes: Array, lengths: Array, large: Array) -> list[Letter]:
    """Cut a row where the gaps are wide, and so that its letters have much the same amount of ink."""
    spans = [boxes[[piece for piece in part if large[piece]]] for part in parts]
    lefts, rights = np.array([(span[:, 0].min(), span[:, 2].max()) for span in spans]).T
    heights = np.array([span[:, 3].max() - span[:, 1].min() for span in spans])
    height = np.quantile(heights, 0.75)
    gaps = np.minimum.accumulate(lefts[::-1])[-2::-1] - np.maximum.accumulate(rights)[:-1]
    wide = gaps.clip(0.05 * height, 1.5 * height)
    narrow = min(0.4 * height, 0.42 * weighted_median(wide, wide)) if len(gaps) > 2 else 0.3 * height
    ink = np.append(0, np.cumsum([lengths[part].sum() for part in parts]))
    amounts = np.diff(ink[np.flatnonzero([True, *(gaps > 0.7 * narrow), True])])
    usual = np.quantile(amounts, 0.25, method="lower")  # letters that nearly touch make the larger amounts
    joining = np.append(0, np.cumsum((gaps / narrow).clip(-1) - 1))
    costs, starts = [0.0], [0]  # of the best way to cut the first n parts, and where its last letter starts
    for end in range(1, len(parts) + 1):
        first = np.arange(max(0, end - _MOST_PIECES), end)
        excess = np.log((ink[end] - ink[first]) / usual)
        # Two letters side by side have far more ink than one, and unlike a large letter they are no taller.
        taller = np.log(np.maximum.accumulate(heights[first[::-1]])[::-1] / height).clip(0)
        doubled = (excess - taller - 0.35).clip(0) * (first < end - 1)
        oddness = 1.5 * excess.clip(-0.6) ** 2 + 5 * doubled
        cost = np.take(costs, first) + joining[end - 1] - joining[first] + oddness
        costs.append(cost.min())
        starts.append(first[cost.argmin()])
    cuts = [len(parts)]
    while cuts[0]:
        cuts.insert(0, starts[cuts[0]])
    return [[piece for part in parts[start:end] for piece in part] for start, end in pairwise(cuts)]
