"""Choose the pieces of ink that make the one letter in a picture."""

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.ink.paper.light import middle_weights
from lettersgda.ink.paper.rows import box_gaps, find_rows
from lettersgda.ink.paper.strokes import Pieces


def letter_pieces(pieces: Pieces) -> Array:
    """The strokes, dots and accents round the main stroke, without specks or what comes in from the border."""
    ys, xs = np.nonzero(pieces.numbers)
    central = np.bincount(pieces.numbers[ys, xs] - 1, (pieces.ink * middle_weights(pieces.ink))[ys, xs])
    doubtful = pieces.at_border | (pieces.on_step & pieces.straight)
    main = (np.sqrt(central / pieces.pens * pieces.lengths) * pieces.clarity.clip(max=1) * np.where(doubtful, 0.3, 1)).argmax()
    pen, shares = pieces.pens[main], pieces.lengths / pieces.lengths[main]
    close_up = pieces.at_border[main] or min(pieces.ink.shape) < 40 * pen
    likely = (pieces.clarity > 0.3 * pieces.clarity[main]) & (pieces.pens < 3 * pen) & (close_up | ~doubtful)
    likely &= pieces.lengths * pieces.pens > 0.25 * pen**2
    dots = pieces.sizes < 3 * pen + 2
    chosen, before = (np.arange(len(shares)) == main) | (likely & (shares > 0.5) & ~pieces.at_border), 0
    while before < (before := chosen.sum()):
        box = pieces.box(np.flatnonzero(chosen))
        width, size = box[2] - box[0], max(box[2:] - box[:2])
        across, above = (gap[:, 0] / size for gap in box_gaps(pieces.boxes, box[None]))
        overhead = (across < 0.1 + 0.3 * above) & (above > 0) & (above < (1.2 if width < 0.6 * size else 0.6))
        beside = likely & (np.hypot(across, above) < np.where(dots | pieces.at_border, 0.2, 0.5))
        chosen |= beside & ~dots
    return np.flatnonzero(chosen | beside | (likely & overhead))


def letters_on_page(pieces: Pieces) -> int:
    """How many letters there are, if they lie too far apart to be the strokes of one; else 0."""
    if np.count_nonzero(pieces.sizes > 4 * pieces.pen) < 3:
        return 0
    letters = [letter for row in find_rows(pieces)[0] for letter in row]
    shaped = [letter for letter in letters if len(letters) > 7 or not pieces.straight[letter].all()]
    if len(shaped) < 3:
        return 0
    boxes = np.array([pieces.box(letter) for letter in shaped])
    spread = (boxes[:, 2:].max(axis=0) - boxes[:, :2].min(axis=0)).max()
    return len(letters) * bool(spread > 3.2 * np.quantile((boxes[:, 2:] - boxes[:, :2]).max(axis=1), 0.9))
