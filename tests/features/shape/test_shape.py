import numpy as np
import pytest

from lettersgda.features.shape import ShapeFeatures
from lettersgda.features.shape.axes import FIRST_PEN_COLUMN, SIZES
from lettersgda.features.shape.frames import Frame
from lettersgda.features.shape.pooling import split_directions
from lettersgda.ink import Drawing
from lettersgda.ink.distortions import shuffled
from lettersgda.ink.simulator import simulate

FEATURES = ShapeFeatures()
LETTERS = simulate("ABEGS", 8).drawings


def change(before, after, columns=slice(None)):
    """The largest relative distance between the features of two lists of drawings."""
    old, new = (FEATURES.transform(drawings)[:, columns] for drawings in (before, after))
    return (np.linalg.norm(new - old, axis=1) / np.linalg.norm(old, axis=1)).max()


def test_the_two_nearest_directions_add_up_to_the_vector(rng):
    x, y = rng.normal(size=(2, 5, 40))
    parts = split_directions(x, y)
    assert ((parts > 0).sum(axis=1) == 2).all()
    np.testing.assert_allclose(np.exp(1j * np.pi / 4 * np.arange(8)) @ parts, x + 1j * y, atol=1e-5)


def test_a_frame_centres_the_ink_and_can_be_undone(rng):
    points = rng.normal(3, 2, (4, 30)) + 1j * rng.normal(size=(4, 30))
    frame = Frame.around(points, np.ones((4, 30)))
    np.testing.assert_allclose(frame.inside(points).mean(axis=1), 0, atol=1e-12)
    np.testing.assert_allclose(frame.on_paper(frame.inside(points)), points)


@pytest.mark.parametrize(("scale", "offset"), [(1e-9, 0), (1e60, 0), (3, 1e7)])
def test_size_and_place_do_not_matter(scale, offset):
    assert change(LETTERS, [Drawing(d.ink * scale + offset, d.ends) for d in LETTERS]) < 0.01


def test_the_sampling_rate_does_not_matter():
    def dense(stroke):
        places = np.arange(4 * len(stroke) - 3) / 4
        return np.column_stack([np.interp(places, np.arange(len(stroke)), side) for side in stroke.T])

    assert change(LETTERS, [Drawing.from_strokes(map(dense, d.strokes)) for d in LETTERS]) < 0.01


def test_only_the_pen_features_hear_the_order_of_writing():
    reordered = [shuffled(drawing, seed) for seed, drawing in enumerate(LETTERS)]
    tidy = -SIZES["tidy movement"]
    assert change(LETTERS, reordered, slice(FIRST_PEN_COLUMN)) < 0.2  # the samples fall elsewhere
    assert change(LETTERS, reordered, slice(FIRST_PEN_COLUMN, tidy)) > 0.5
    assert change(LETTERS, reordered, slice(tidy, None)) < 0.2


def test_a_tidy_letter_is_left_as_it_is():
    turn = np.linspace(0, 6.2, 40)
    ring = [np.column_stack([-np.sin(turn), -np.cos(turn)])]
    rows = FEATURES.transform(
        map(Drawing.from_strokes, [ring, [[(5, 0), (5, 10)]], [[(0, 0), (0, 9), (5, 9)]]])
    )
    np.testing.assert_allclose(*np.hsplit(rows[:, FIRST_PEN_COLUMN:], 2), atol=1e-4)


def test_a_row_does_not_depend_on_its_company():
    mixed = [Drawing.from_grey(d.image) if place % 3 == 0 else d for place, d in enumerate(LETTERS)]
    alone = [FEATURES.transform([drawing])[0] for drawing in mixed]
    np.testing.assert_allclose(FEATURES.transform(mixed), alone, atol=2e-3)


def test_odd_drawings_have_finite_features(rng):
    specks = np.zeros((2000, 2000))
    specks[0, 0] = specks[-1, -1] = 1
    strokes = [
        [[(1, 1)]],
        [[(1, 1)] * 3],
        [[(0, 0)], [(1, 1)]],
        [[(0, 0), (1, 0)]],
        [[(0, 0), (0, 1), (0, 0)]],
    ]
    strokes += [rng.random((500, 1, 2)), rng.random((1, 20_000, 2))]
    pictures = [[[1]], np.ones((50, 50)), np.ones((1, 900)), np.eye(3), specks]
    rows = FEATURES.transform([*map(Drawing.from_strokes, strokes), *map(Drawing.from_bitmap, pictures)])
    assert np.isfinite(rows).all()
    assert rows[:, FIRST_PEN_COLUMN:].any(axis=1).tolist() == [True] * len(strokes) + [False] * len(pictures)


def test_every_column_has_a_name_of_its_own():
    assert FEATURES.transform([]).shape == (0, len(set(FEATURES.get_feature_names_out())))
