import pytest

import lettersgda as lg
from tests.io.samples import write_page


@pytest.fixture
def lab(tmp_path):
    lab = lg.Lab([lg.tasks.ABC])
    lab.files.take([write_page(tmp_path / "page.png", ["XXX", "AAAA", "BBBB"])])
    return lab


def correct(view, action, *keys):
    for key in keys:
        view.select(key)
    action.click()


def test_corrections_come_first_and_one_undo_takes_the_page_back(lab):
    preview, view = lab.files.preview, lab.files.preview.page
    view.rows.value, view.new_label.value = "AB", "<C>"
    preview.mine.click()
    assert "3 rows" in preview.message.text
    correct(view, view.drop, "0 1 2")
    correct(view, view.join, "3", "4")
    correct(view, view.relabel, "10")
    view.relabel.click()
    assert "7 letters will be added" in view.status.value
    assert "<C>" not in view.boxes.value
    assert not lab.state.letters
    preview.mine.click()
    letters = lg.Workspace().own_letters()
    assert letters.labels == [*"AAABBB", "<C>"]
    assert letters.drawings[0].ink.shape[1] > 80
    lab.state.pool.undo()
    assert not lg.Workspace().letters


def test_a_mistake_is_taken_back(lab):
    view = lab.files.preview.page
    view.rows.value = "XAB"
    before = view.letters()
    correct(view, view.join, "0", "5")
    correct(view, view.drop, "7")
    correct(view, view.drop, "7")
    assert len(view.letters()) == 10
    for _ in range(4):
        view.back.click()
    assert view.letters() == before


def test_someone_elses_page_needs_a_name(lab):
    preview = lab.files.preview
    preview.page.rows.value = "XAB"
    preview.theirs.click()
    assert "name" in preview.message.text
    preview.writer.value = "Bo"
    preview.theirs.click()
    assert lg.Workspace().letters.writers == ["Bo"] * 11


def test_two_letters_are_a_page_on_request_and_the_next_file_is_not(lab, tmp_path):
    preview, two = lab.files.preview, write_page(tmp_path / "two.png", ["AA"])
    lab.files.take([two])
    preview.as_page.click()
    preview.page.rows.value = "A"
    preview.mine.click()
    lab.files.take([write_page(tmp_path / "one.png", ["C"])])
    preview.letter.value = "C"
    preview.mine.click()
    assert lab.state.letters.labels == ["A", "A", "C"]


def test_a_page_among_other_pictures_is_named(lab, tmp_path):
    lab.files.take([write_page(tmp_path / "one.png", ["C"]), tmp_path / "page.png"])
    assert "page.png: This is a page" in lab.files.preview.message.text
