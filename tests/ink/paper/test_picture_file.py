import io

import numpy as np
import pillow_heif
import pytest
from PIL import Image
from scipy import ndimage

import lettersgda as lg
from benchmarks.simulated_paper import single
from lettersgda.ink.paper import reading
from tests.io.samples import L, picture_bytes

# An F with a dot above it, which differs from each of its rotations and mirror images.
F = lg.Drawing.from_strokes([[(60, 0), (0, 0), (0, 100)], [(0, 45), (40, 45)], [(28, -20), (31, -20)]])


def read(array, *arguments, **options):
    return lg.Drawing.from_image(io.BytesIO(picture_bytes(array, *arguments, **options)))


def pieces(drawing):
    return ndimage.label(drawing.bitmap, np.ones((3, 3)))[1]


def likeness(drawing):
    found, expected = (
        letter.rasterize(16).ravel() for letter in (drawing, lg.Drawing.from_grey(F.rasterize(300, 9)))
    )
    return np.corrcoef(found, expected)[0, 1]


def photo(rng, paper, ink, light="ramp", pen=7, grain=3):
    cover = np.zeros((600, 800))
    cover[170:470, 210:510] = F.rasterize(300, pen)
    y, x = np.indices(cover.shape) / 800
    shade = {
        "ramp": 1 - 0.6 * x,
        "lamp": 1 - 1.3 * ((x - 0.4) ** 2 + (y - 0.3) ** 2),
        "shadow": 1 - 0.45 / (1 + np.exp((0.8 - x - y) * 80)),
        "desk": np.where((x < 0.06) | (x + 0.1 * y > 0.9) | (y > 0.7), 0.3, 1),
    }[light]
    cover[40:44, 600:604] = 1  # a speck
    return (
        ((paper + (ink - paper) * cover) * shade + rng.normal(0, grain, cover.shape))
        .clip(0, 255)
        .astype(np.uint8)
    )


@pytest.mark.parametrize("light", ["ramp", "lamp", "shadow", "desk"])
@pytest.mark.parametrize(
    ("paper", "ink", "pen"), [(235, 30, 7), (165, 125, 4), (55, 215, 10), (300, 30, 22)], ids=str
)
def test_pen_pencil_chalk_and_marker_in_uneven_light(rng, paper, ink, pen, light):
    assert likeness(read(photo(rng, paper, ink, light, pen), "JPEG", quality=80)) > 0.85


@pytest.mark.parametrize(("orientation", "turns"), [(3, 2), (6, 1), (8, 3)])
def test_a_photo_is_turned_upright(rng, orientation, turns):
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert likeness(read(np.rot90(photo(rng, 235, 30), turns), "JPEG", exif=exif)) > 0.85


@pytest.mark.parametrize(
    "array",
    [
        L,
        255 - L,
        np.dstack([255 - L] * 3),
        (255 - L).astype(np.uint16) * 257,
        np.dstack([0 * L] * 3 + [L]),
        np.dstack([0 * L + 255] * 3 + [L]),
        np.dstack([255 - L] * 3 + [0 * L + 255]),
        np.dstack([np.pad(255 - L[1:-1, 1:-1], 1)] * 3 + [np.pad(0 * L[1:-1, 1:-1] + 255, 1)]),
    ],
)
def test_a_clean_picture_keeps_its_grey_levels(array):
    assert np.array_equal(read(array).ink, L)


@pytest.fixture(params=["as it is", "with no shortcut"])
def either_way(request, monkeypatch):
    if request.param == "with no shortcut":
        monkeypatch.setattr(reading, "_with_nothing_to_clean", lambda grey: None)


@pytest.mark.parametrize("zoom", [1, 4])
def test_ink_that_lies_on_the_border(either_way, zoom):
    tight = np.zeros((110 * zoom, 110 * zoom), np.uint8)
    tight[:, : 12 * zoom] = tight[-12 * zoom :] = tight[: 12 * zoom] = 255
    assert np.array_equal(read(255 - tight).ink, tight)


@pytest.mark.parametrize(("size", "pen"), [(28, 2.5), (105, 3), (280, 12)])
def test_cleaning_leaves_a_clean_picture_as_it_is(either_way, size, pen):
    for drawing in [F, *lg.starter().select("EHKQ").first_of_each(1).drawings]:
        ink = np.pad(255 * drawing.rasterize(size, pen), 3).round().astype(np.uint8)
        for picture in ink, 255 - ink:
            assert (read(picture).bitmap != (ink > 127)).sum() <= 0.03 * (ink > 127).sum()


@pytest.mark.parametrize("side", [90, 300, 900])
def test_a_speck_is_dropped_and_a_dot_is_kept(side):
    clean = 255 - np.pad(255 * F.rasterize(side // 3, 2 + side / 150), side // 3).astype(np.uint8)
    (specked := clean.copy())[4 : 6 + side // 150, 4 : 6 + side // 150] = 0
    assert pieces(read(specked)) == 2
    assert np.allclose(*lg.features.BANDS.transform([read(specked), read(clean)]), atol=0.02)


@pytest.mark.parametrize("fault", ["edge", "ruled", "squared"])
@pytest.mark.parametrize("seed", range(3))
def test_lines_and_a_scanners_edge_are_no_ink(fault, seed):
    assert likeness(lg.Drawing.from_image(io.BytesIO(single(F, fault, seed)))) > 0.85


@pytest.mark.parametrize("margin", [0, 6])
def test_a_stroke_that_fades_holds_together(margin):
    turn = np.linspace(0, 2 * np.pi, 40)
    ring = lg.Drawing.from_strokes([np.column_stack([np.cos(turn), np.sin(turn)])]).rasterize(36, 1.6)[
        1:-1, 1:-1
    ]
    found = read((252 - np.pad(ring * np.linspace(45, 170, 34), margin)).astype(np.uint8))
    assert (pieces(found), ndimage.label(~np.pad(found.bitmap, 1))[1]) == (1, 2)


def test_a_neighbour_that_the_cut_caught_is_dropped():
    ink = np.pad(200 * F.rasterize(40, 2), 8) * np.linspace(0.4, 1, 56)[:, None]
    (caught := ink.copy())[20:30, :2] = 150
    found = read((250 - caught).astype(np.uint8))
    assert (pieces(found), found.ink[:, :8].any()) == (2, False)


def test_heic_opens_upright_and_damage_is_named(rng):
    exif = Image.Exif()
    exif[0x0112] = 6
    turned = Image.fromarray(np.rot90(photo(rng, 235, 30)[140:500:2, 180:540:2])).convert("RGB")
    pillow_heif.from_pillow(turned).save(file := io.BytesIO(), exif=exif.tobytes())
    assert likeness(lg.Drawing.from_image(file)) > 0.85
    with pytest.raises(ValueError, match="damaged"):
        lg.Drawing.from_image(io.BytesIO(file.getvalue()[:-300]))


def test_a_photo_of_64_megapixels(rng):
    Image.fromarray(photo(rng, 235, 30)).resize((9248, 6936), Image.Resampling.NEAREST).save(
        file := io.BytesIO(), "JPEG"
    )
    assert likeness(lg.Drawing.from_image(file)) > 0.85


def test_a_large_picture_shrinks_and_keeps_its_thin_lines():
    drawing = read((255 - 255 * F.rasterize(2000, 1.5)).astype(np.uint8))
    assert max(drawing.ink.shape) <= 512
    assert drawing.bitmap.any(axis=1).mean() > 0.7


def test_a_picture_of_countless_marks_is_refused(rng):
    dots = np.full((800, 800), 250, np.uint8)
    dots[rng.random(dots.shape) < 0.015] = 0  # in a lattice, they would pass for ruling
    with pytest.raises(ValueError, match="limit of 5,000 separate marks"):
        read(dots)


def test_blank_paper_has_no_ink(rng):
    shaded = rng.normal(200, 3, (300, 400)) - np.linspace(0, 80, 400)
    for blank in (shaded.astype(np.uint8), np.full((9, 9), 255, np.uint8), np.zeros((9, 9, 4), np.uint8)):
        with pytest.raises(ValueError, match="no ink"):
            read(blank)
