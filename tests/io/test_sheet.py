import numpy as np
import pytest
from PIL import Image

import lettersgda as lg
from lettersgda.cli import main
from lettersgda.io.folders import bundled
from tests.io.samples import picture_bytes, write_page, write_zip


@pytest.fixture
def page(tmp_path):
    return write_page(tmp_path / "page.png", ["AAAAAA", "BBBB", "CCCCCC"])


def test_the_example_is_read_and_recognised():
    letters = lg.load_sheet(bundled("data") / "examples" / "sheet_ABC.jpg", "ABC", "Ola")
    assert (sorted(letters.counts()), set(letters.writers)) == (["A", "B", "C"], {"Ola"})
    recognizer = lg.Recognizer(lg.tasks.ALPHABET).fit(lg.starter().select("ABC").first_of_each(30))
    assert recognizer.predict(letters.drawings).tolist() == letters.labels


@pytest.mark.parametrize(
    ("rows", "counts"),
    [
        ("A-C", {"A": 6, "B": 4, "C": 6}),
        (" Z\u0307 ż Ż", {"Ż": 12, "ż": 4}),
        ("Ch, Ł ,10", {"Ch": 6, "Ł": 4, "10": 6}),
        (iter([1, None, "b"]), {"1": 6, "b": 6}),
        (",B,", {"B": 4}),
    ],
)
def test_ways_to_label_the_rows(page, rows, counts):
    letters = lg.load_sheet(page, rows)
    assert (letters.counts(), len(letters)) == (counts, sum(counts.values()))


@pytest.mark.parametrize("rows", ["", "AB", "ABCD"])
def test_another_number_of_labels_is_refused_with_what_was_found(page, rows):
    with pytest.raises(ValueError, match=f"3 rows, of 6, 4, 6 letters, and you gave {len(rows)} labels"):
        lg.load_sheet(page, rows)
    assert lg.load_sheet(page, None).labels == [None] * 16


def test_a_lone_mark_is_a_row_only_if_it_gets_a_label(tmp_path):
    page = write_page(tmp_path / "page.png", ["AAAAAA", "BBBBBB"], strays=[(2, 3)])
    assert lg.load_sheet(page, "AB").counts() == {"A": 6, "B": 6}
    assert lg.load_sheet(page, "ABX").counts() == {"A": 6, "B": 6, "X": 1}


def test_a_page_on_its_side(page, tmp_path):
    Image.open(page).transpose(Image.Transpose.ROTATE_90).save(side := tmp_path / "side.png")
    assert lg.load_sheet(side, "ABC", turn=90) == lg.load_sheet(page, "ABC")
    with pytest.raises(ValueError, match="90, 180 or 270"):
        lg.load_sheet(side, "ABC", turn=45)


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (300, 400)])
def test_a_blank_page(tmp_path, shape):
    (path := tmp_path / "blank.png").write_bytes(picture_bytes(np.full(shape, 240, np.uint8)))
    with pytest.raises(ValueError, match=r"blank\.png shows no letters"):
        lg.load_sheet(path, "A")


def test_a_page_given_for_one_letter_says_so(page, tmp_path, capsys):
    archive = write_zip(tmp_path / "z.zip", {"A/1.png": page.read_bytes()})
    row = write_page(tmp_path / "row.png", ["AAAA"])
    for read, path in (lg.Drawing.from_image, page), (lg.load, page), (lg.load, archive), (lg.load, row):
        with pytest.raises(ValueError, match=r"page of about (16|4) letters.*load_sheet"):
            read(path)
    assert main(["classify", str(page)]) == 1
    assert "lettersgda sheet" in capsys.readouterr().err


def test_the_command(page, tmp_path, capsys):
    output, boxes = tmp_path / "out.jsonl", tmp_path / "boxes.png"
    assert main(["sheet", str(page), "AB", "-o", str(output), "--boxes", str(boxes)]) == 1
    assert (output.exists(), Image.open(boxes).size) == (False, Image.open(page).size)
    assert main(["sheet", str(page), "A,,C", "-o", str(output), "--writer", "Ola"]) == 0
    assert lg.load(output) == lg.load_sheet(page, ["A", None, "C"], "Ola")
    assert "Left out 4 marks" in capsys.readouterr().err
    assert main(["sheet", str(page), "ABC", "-o", str(tmp_path / "new.jsonl"), "--boxes", str(page)]) == 1
    assert "exists" in capsys.readouterr().err
