import numpy as np
import pytest

from lettersgda.features.shape.differences import differences
from lettersgda.ink import Drawing

TURN = np.linspace(0, 2 * np.pi, 60)
RING = np.column_stack([np.cos(TURN), np.sin(TURN)])


@pytest.mark.parametrize(
    "form", [lambda drawing: drawing, lambda drawing: Drawing.from_bitmap(drawing.bitmap)]
)
def test_only_the_bar_of_a_theta_differs_from_an_o(form):
    theta, ring = form(Drawing.from_strokes([RING, [(-1, 0), (1, 0)]])), Drawing.from_strokes([40 * RING + 7])
    marks = differences(theta, ring)
    assert len(marks) >= 6
    assert all(24 < mark.top < mark.bottom < 40 and 4 < mark.left < 56 for mark in marks)
    assert differences(ring, theta) == differences(theta, theta) == []
