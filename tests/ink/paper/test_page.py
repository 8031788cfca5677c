import itertools

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

import lettersgda as lg
from benchmarks import simulated_paper
from lettersgda.ink.paper.page import SEARCHED_SIDE, Page
from lettersgda.ink.paper.picture_file import read_grey

KINDS = list(itertools.product(simulated_paper.PAPERS, ["ballpoint", "pencil"], [True, False]))


def simulated(seed, *kind, labels="AŻiЫЙE", **options):
    truth = simulated_paper.page(
        lg.starter(), seed, *kind, pixels=1000, size=130 + 180j, labels=labels, **options
    )
    return truth, Page(read_grey(truth.open(), SEARCHED_SIDE))


@pytest.mark.parametrize(("seed", "kind"), list(enumerate(KINDS)), ids=str)
def test_every_row_is_found_and_its_letters_are_whole(seed, kind):
    truth, page = simulated(seed, *kind)
    whole = np.concatenate(simulated_paper.whole_letters(truth, page))
    assert len(page.rows) == len(truth.rows)
    assert sum(~whole) <= 2  # an accent that touches the row above costs two letters
    assert abs(sum(map(len, page.rows)) - len(whole)) <= 1


def test_letters_that_nearly_touch_stay_apart():
    truth, page = simulated(2, "plain", "ballpoint", False, labels="AKOŻHE", crowded=True)
    assert np.concatenate(simulated_paper.whole_letters(truth, page)).mean() >= 0.95


def test_letters_in_two_halves_make_one_row_and_small_letters_under_tall_ones_their_own():
    draw = ImageDraw.Draw(picture := Image.new("L", (520, 460), 240))
    for x in range(50, 470, 60):
        for top in 40, 130, 310:
            draw.ellipse((x, top, x + 28, top + 44), outline=30, width=2)
        for top in 220, 245:
            draw.ellipse((x, top, x + 22, top + 20), outline=30, width=2)
        draw.line([(x + 6 * n, 360 + 26 * (n % 2)) for n in range(6)], 30, 2)
    rows = Page(np.asarray(picture)).rows
    assert [list(map(len, row)) for row in rows] == [[1] * 7, [1] * 7, [2] * 7, [1] * 7, [1] * 7]


def test_a_letter_without_its_dot_does_not_count_as_whole():
    truth, page = simulated(0, "plain", "ballpoint", False, labels="iŻ")
    page.rows = [[[max(letter, key=page.pieces.lengths.__getitem__)] for letter in row] for row in page.rows]
    assert not np.concatenate(simulated_paper.whole_letters(truth, page)).any()


@pytest.mark.parametrize("trouble", ["hard shadow", "creases", "sharpening"])
def test_what_a_phone_and_a_used_page_add(trouble):
    truth, page = simulated(1, "ruled", "ballpoint", False)
    y, x = np.indices(page.grey.shape)
    grey = {
        "hard shadow": page.grey * np.where(abs(x + 0.4 * y - 450) < 70, 0.55, 1),
        "creases": page.grey * (0.9 + 0.1 * abs(np.sin((x + y / 2) / 30))),
        "sharpening": 3.0 * page.grey - 2.0 * ndimage.gaussian_filter(page.grey, 2),
    }[trouble]
    found = Page(grey.clip(0, 255).astype(np.uint8))
    assert len(found.rows) == len(truth.rows)
    assert sum(~np.concatenate(simulated_paper.whole_letters(truth, found))) <= 1


@pytest.mark.parametrize("degrees", [-15, 9])
def test_the_letters_of_a_page_that_lies_askew_stand_upright(degrees):
    bar = np.full((60, 60), 240, np.uint8)
    bar[15:45, 29:32] = 40
    picture = Image.fromarray(np.pad(np.tile(bar, (3, 7)), 70, "edge"))
    page = Page(np.asarray(picture.rotate(degrees, Image.Resampling.BICUBIC, fillcolor=240)))
    assert list(map(len, page.rows)) == [7, 7, 7]
    rows, columns = ndimage.find_objects(page.drawing(page.rows[1][3]).bitmap * 1)[0]
    assert rows.stop - rows.start >= 29 and columns.stop - columns.start <= 5
