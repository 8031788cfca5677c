"""Remember the features of training drawings, since every delete, relabel and fold trains again."""

from collections.abc import Callable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from lettersgda.arrays import Array
from lettersgda.features.feature_set import FeatureError
from lettersgda.ink import Drawing

_MOST_NUMBERS = 100_000_000  # remembered for one set of features
_SPOT_CHECKS = 16
_BATCH = 256  # drawings between two reports of progress

# A drawing's entry has a row for itself and for each of its copies. It goes when the drawing or the features go.
_memories: WeakKeyDictionary[Any, WeakKeyDictionary[Drawing, Array]] = WeakKeyDictionary()


def recall(
    features: Any,
    drawings: Sequence[Drawing],
    rounds: int = 1,
    report: Callable[[float], None] = lambda share: None,
) -> list[Array]:
    """`features.transform(drawings)`, and then `features.transform_copy` for `rounds` − 1 copies."""
    memory = _memories.setdefault(features, WeakKeyDictionary())
    entries: list[Any] = [memory.get(drawing, ()) for drawing in drawings]
    known = [place for place, entry in enumerate(entries) if len(entry)]
    if checked := known[:: len(known) // _SPOT_CHECKS + 1]:
        # A student's function may read a variable that another cell has changed since.
        now, before = _measured(features, drawings, checked, 1)[:, 0], [entries[at][0] for at in checked]
        if now.shape != np.shape(before) or not np.allclose(now, before, rtol=1e-4, atol=1e-4 * now.std()):
            memory.clear()
            entries = [()] * len(drawings)
    missing = [place for place, entry in enumerate(entries) if len(entry) < rounds]
    for start in range(0, len(missing), _BATCH):
        report(start / len(missing))
        batch = missing[start : start + _BATCH]
        for place, entry in zip(batch, _measured(features, drawings, batch, rounds), strict=True):
            entries[place] = entry.copy()  # a view would keep its whole batch alive
            if len(memory) * entry.size < _MOST_NUMBERS:
                memory[drawings[place]] = entries[place]
    return [np.array([entry[copy] for entry in entries]) for copy in range(rounds)]


def _measured(features: Any, drawings: Sequence[Drawing], places: list[int], rounds: int) -> Array:
    """The features of the drawings at `places`, indexed [drawing, copy, feature]."""
    batch = [drawings[place] for place in places]
    try:
        copies = [features.transform_copy(batch, copy) for copy in range(1, rounds)]
        return np.stack([features.transform(batch), *copies], axis=1)
    except FeatureError as error:
        raise FeatureError(
            error.feature, error.problem, error.drawing, places[error.position]
        ) from error.__cause__
