"""Remember the alphabet's features of training drawings, since every delete, relabel and fold trains again."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.base.progress import Progress, tracked
from lettersgda.features.sample import BATCH
from lettersgda.features.shape.axes import N_COLUMNS, features_of
from lettersgda.ink import Drawing

_memory: WeakKeyDictionary[Drawing, Array] = WeakKeyDictionary()  # a row goes when its drawing does


def recall(drawings: Sequence[Drawing], progress: Progress = None, keep: bool = True) -> Array:
    """What `features_of` gives, measuring only the drawings that are new. Without `keep`, those are forgotten."""
    rows = list(map(_memory.get, drawings))
    missing = [place for place, row in enumerate(rows) if row is None]
    for start in tracked(range(0, len(missing), BATCH), progress):
        batch = missing[start : start + BATCH]
        for place, row in zip(batch, features_of([drawings[place] for place in batch]), strict=True):
            rows[place] = row
            if keep:
                _memory[drawings[place]] = row.copy()  # a view would keep its whole batch alive
    return np.array(rows, np.float32).reshape(len(rows), N_COLUMNS)
