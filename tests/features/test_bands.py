from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lettersgda import Drawing
from lettersgda.features import BANDS
from lettersgda.features.bands import LEFT_BAND, MIDDLE_BAND, Band
from lettersgda.features.marks import Area, Ruler


def picture(rows=(), columns=(), size=11):
    bitmap = np.zeros((size, size))
    bitmap[list(rows)] = bitmap[:, list(columns)] = 1
    return bitmap


def naive(bitmap, axis, alpha, beta):
    """The definition word for word, on pixels (i, j) and in exact arithmetic."""
    ink = [(int(i), int(j)) for j, i in np.argwhere(bitmap)]
    low, high = min(pixel[axis] for pixel in ink), max(pixel[axis] for pixel in ink)
    edges = [(1 - share) * low + share * high for share in (alpha, beta)]
    band = [pixel[1 - axis] for pixel in ink if edges[0] <= pixel[axis] <= edges[1]]
    whole = np.ptp([pixel[1 - axis] for pixel in ink])
    return 0 if not band else 1 if whole == 0 else np.ptp(band) / whole


@pytest.mark.parametrize(
    ("bitmap", "expected"),
    [
        (picture([10], [0]), [1, 0]),
        (picture([0], [5]), [0, 0]),
        (picture([5], [0]), [1, 1]),
        (np.eye(11), [0.3, 0.2]),
        (picture([0, 10]), [1, 0]),  # an empty band
        (picture([3]), [1, 1]),  # no height
        ([[1]], [1, 1]),
    ],
)
def test_worked_values(bitmap, expected):
    assert BANDS.transform([Drawing.from_bitmap(bitmap)])[0].tolist() == pytest.approx(expected)


@given(st.integers(0, 10_000), st.lists(st.integers(0, 100), min_size=2, max_size=2).map(sorted))
def test_any_band_agrees_with_the_definition(seed, percents):
    rng = np.random.default_rng(seed)
    bitmap = rng.random(rng.integers(1, 40, 2)) < 0.03
    bitmap.flat[rng.integers(bitmap.size)] = True
    for axis, name in enumerate(("width", "height")):
        found = Band(name, percents[0] / 100, percents[1] / 100).ratio(Drawing.from_bitmap(bitmap))
        assert found == naive(bitmap, axis, *(Fraction(percent, 100) for percent in percents))


def test_rounding_drops_no_pixel_on_an_edge():
    for extent in range(10, 200, 10):
        diagonal = Drawing.from_bitmap(np.pad(np.eye(extent + 1), (extent % 7, 0)))
        assert BANDS.transform([diagonal])[0].tolist() == pytest.approx([0.3, 0.2])
        assert Band("width", 0.1, 0.7).ratio(diagonal) == pytest.approx(0.6)


def test_marks_show_the_band_and_what_is_measured():
    diagonal = Drawing.from_bitmap(np.eye(11))
    assert LEFT_BAND.marks(diagonal) == [Area(-0.5, -0.5, 3.5, 10.5), Ruler((1.5, 0), (1.5, 3))]
    assert MIDDLE_BAND.marks(diagonal) == [Area(-0.5, 3.5, 10.5, 6.5), Ruler((4, 5), (6, 5))]


def test_a_band_the_wrong_way_round_is_refused():
    with pytest.raises(ValueError, match="α ≤ β"):
        Band("width", 0.6, 0.4)
