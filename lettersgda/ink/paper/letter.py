"""Choose the pieces of ink that make the one letter in a picture."""

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.ink.paper.joining import box_gaps
from lettersgda.ink.paper.light import middle_weights
from lettersgda.ink.paper.rows import find_rows
from lettersgda.ink.paper.strokes import Pieces


def letter_pieces(pieces: Pieces) -> Array:
    """The main stroke with the strokes, dots and accents round it. Specks and edges are left out."""
    if not (~pieces.at_border | (pieces.sizes > min(pieces.ink.shape) / 4)).any():
        return np.array([], int)
    main = _main_stroke(pieces)
    pen, comparable = pieces.pens[main], pieces.lengths > pieces.lengths[main] / 2
    close_up = pieces.at_border[main] or min(pieces.ink.shape) < max(40 * pen, 1.3 * pieces.sizes[main])
    dots = pieces.sizes < 3 * pen + 2
    likely = (
        (pieces.clarity > np.where(pieces.on_step, 0.5, 0.3) * pieces.clarity[main])
        & (pieces.pens < 3 * pen)
        & (pieces.lengths * pieces.pens > (0.1 if close_up else 0.25) * pen**2)
    )
    if close_up:  # a little ink that comes in from the border is a neighbour's
        likely &= ~pieces.at_border | (~pieces.on_step & (comparable | pieces.at_border[main]))
    else:
        likely &= ~_may_be_edges(pieces) & (dots | (pieces.pens > pen / 2))
    chosen = (np.arange(len(dots)) == main) | (likely & comparable & ~pieces.at_border)
    while True:
        box = pieces.box(np.flatnonzero(chosen))
        width, size = box[2] - box[0], max(box[2:] - box[:2])
        across, above = (gap[:, 0] / size for gap in box_gaps(pieces.boxes, box[None]))
        beside = likely & (np.hypot(across, above) < np.where(dots, 0.2, 0.5))
        if not (more := beside & ~dots & ~chosen).any():
            break
        chosen |= more
    reach = 1.2 if close_up or width < size / 2 else 0.45  # the dot of an i may fly high
    overhead = likely & (across < 0.1 + 0.3 * above) & (above > 0) & (above < reach)
    return np.flatnonzero(chosen | beside | overhead)


def _main_stroke(pieces: Pieces) -> int:
    """The longest, clearest and most central."""
    places = np.nonzero(pieces.numbers)
    central = np.bincount(pieces.numbers[places] - 1, (pieces.ink * middle_weights(pieces.ink))[places])
    trust = pieces.clarity.clip(max=1) * np.where(_may_be_edges(pieces), 0.6, 1)
    return int((np.sqrt(central / pieces.pens * pieces.lengths) * trust).argmax())


def _may_be_edges(pieces: Pieces) -> Array:
    return pieces.at_border | (
        pieces.on_step & pieces.straight & (pieces.sizes > 0.7 * min(pieces.ink.shape))
    )


def letters_on_page(pieces: Pieces) -> int:
    """How many letters there are, if they lie too far apart to be the strokes of one; else 0."""
    if np.count_nonzero(pieces.sizes > 4 * pieces.pen) < 3:
        return 0
    clear = pieces.clarity > 0.4 * pieces.clarity[_main_stroke(pieces)]
    letters = [letter for row in find_rows(pieces)[0] for letter in row if clear[letter].any()]
    shaped = [letter for letter in letters if len(letters) > 7 or not pieces.straight[letter].all()]
    if len(shaped) < 3:
        return 0
    boxes = np.array([pieces.box(letter) for letter in shaped])
    spread = (boxes[:, 2:].max(axis=0) - boxes[:, :2].min(axis=0)).max()
    return len(letters) * bool(spread > 3.2 * np.quantile((boxes[:, 2:] - boxes[:, :2]).max(axis=1), 0.9))
