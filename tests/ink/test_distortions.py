import numpy as np
import pytest

from lettersgda.ink import Drawing
from lettersgda.ink.distortions import jittered, rotated, shuffled, slanted, stretched, warped

F = Drawing.from_strokes([[(0, 0), (0, 10)], [(0, 0), (6, 0)], [(0, 5), (4, 5)]])
STEM = Drawing.from_strokes([[(0, -1), (0, 1)]])


def test_worked_values():
    np.testing.assert_allclose(rotated(STEM, 90).ink, [(1, 0), (-1, 0)], atol=1e-12)  # the top goes right
    np.testing.assert_allclose(slanted(STEM, 0.5).ink, [(0.5, -1), (-0.5, 1)])
    np.testing.assert_allclose(np.ptp(stretched(F, 2).ink, axis=0), (12, 10))


@pytest.mark.parametrize(("distort", "amount"), [(rotated, 25), (slanted, 0.4), (stretched, 0.6)])
def test_a_picture_changes_as_its_strokes_do(distort, amount):
    picture = Drawing.from_grey(F.image)
    expected = Drawing.from_grey(distort(F, amount).image).rasterize(12)
    changed, unchanged = (abs(d.rasterize(12) - expected).sum() for d in (distort(picture, amount), picture))
    assert changed < 0.5 * unchanged


def test_shuffling_keeps_the_ink():
    versions = {shuffled(F, seed) for seed in range(10)}
    assert len(versions) > 5
    assert all(np.array_equal(version.bitmap, F.bitmap) for version in versions)


@pytest.mark.parametrize("distort", [jittered, warped])
def test_random_changes_are_seeded_and_about_as_large_as_asked(distort):
    assert distort(F, 0.05, 1) == distort(F, 0.05, 1) != distort(F, 0.05, 2)
    assert np.std([distort(F, 0.05, seed).ink - F.ink for seed in range(200)]) == pytest.approx(0.5, rel=0.1)


def test_what_cannot_be_done_is_explained():
    with pytest.raises(ValueError, match="needs pen strokes"):
        shuffled(Drawing.from_bitmap([[1]]))
    with pytest.raises(ValueError, match="flatten"):
        stretched(F, 0)
