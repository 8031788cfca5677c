import weakref

import numpy as np

from lettersgda.features.shape import memory
from lettersgda.features.shape.axes import features_of
from lettersgda.features.shape.memory import recall
from lettersgda.ink import Drawing


def lines(count, height):
    return [Drawing.from_strokes([[(0, 0), (length, height)]]) for length in range(count)]


def test_known_drawings_are_not_measured_again(monkeypatch):
    measured, drawings = [], lines(400, 1.25)
    recall(drawings[:300])
    monkeypatch.setattr(memory, "features_of", lambda batch: measured.extend(batch) or features_of(batch))
    np.testing.assert_allclose(recall(drawings[::-1]), features_of(drawings[::-1]), atol=2e-3)
    assert set(measured) == set(drawings[300:])


def test_it_keeps_no_drawing_alive():
    recall(drawings := lines(3, 2.25))
    watched = weakref.ref(drawings.pop())
    assert watched() is None
