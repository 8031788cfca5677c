from playwright.sync_api import expect

import lettersgda as lg
from lettersgda.cli import main
from tests.browser.driver import LETTERS
from tests.browser.hands import Hands, cut_parts, small_targets
from tests.browser.test_classroom import FILES_TAB, download, expect_message, upload


def start(phone, name):
    phone.page.get_by_label("Your name").fill(name)
    phone.page.keyboard.press("Enter")


def draw_asked(phone, shift=0.0):
    asked = phone.page.locator("#asked").text_content()
    Hands(phone).finger([[(x + shift, y) for x, y in stroke] for stroke in LETTERS.get(asked, LETTERS["Z"])])
    return asked


def test_a_collection_survives_reloads_and_its_file_is_merged_and_uploaded(
    open_collecting_page, open_notebook, tmp_path
):
    phone, asked = open_collecting_page("--letters", "ABCMVZ", "--each", "3"), []
    page = phone.page
    start(phone, " Łucja  Żak ")
    for done in range(18):
        expect(page.locator("#count")).to_have_text(f"{done} of 18")
        asked.append(draw_asked(phone, done / 200))
        if done % 6 == 1:
            page.reload()  # with a letter on the pad
            expect(page.get_by_role("button", name="Next")).to_be_in_viewport(ratio=1)
            assert small_targets(page.locator("body")) == cut_parts(page.locator("body")) == []
        page.get_by_role("button", name="Next").dblclick()
        expect(page.locator("#drawing-problem")).to_be_empty()
    rounds = ["".join(asked[first : first + 6]) for first in (0, 6, 12)]
    assert all(sorted(order) == list("ABCMVZ") for order in rounds)
    assert len(set(rounds)) > 1
    expect(page.get_by_text("That is all")).to_be_visible()

    path = download(phone, "Download letters", tmp_path)
    assert path.name == "Łucja_Żak.jsonl"
    assert main(["merge", str(path), "-o", str(tmp_path / "group.jsonl")]) == 0
    letters = lg.load(tmp_path / "group.jsonl")
    assert (letters.labels, set(letters.writers)) == (asked, {"Łucja Żak"})
    assert [len(drawing.strokes) for drawing in letters.drawings] == [len(LETTERS[label]) for label in asked]
    upload(notebook := open_notebook(FILES_TAB), path)
    notebook.click("They are mine")
    expect_message(notebook, "Added 18 drawings")


def test_mistakes_are_said_and_can_be_taken_back(open_collecting_page):
    phone = open_collecting_page("--each", "1")
    page = phone.page
    start(phone, " ")
    expect(page.locator("#name-problem")).to_contain_text("Type your name")
    start(phone, "Ann")
    Hands(phone).finger([[(0.5, 0.5)], [(0.51, 0.5)]])
    phone.click("Next")
    expect(page.locator("#drawing-problem")).to_contain_text("only a dot")
    phone.click("Clear")
    first = draw_asked(phone)
    phone.click("Next")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#count")).to_have_text("1 of 3")
    phone.click("Take back the last")
    expect(other.locator("#asked")).to_have_text(first)
    phone.click("Undo stroke")
    phone.click("Next")
    page.once("dialog", lambda dialog: dialog.dismiss())
    phone.click("Erase all, and start again")
    expect(page.locator("#count")).to_have_text("1 of 3")
    page.reload()
    page.once("dialog", lambda dialog: dialog.accept())
    phone.click("Erase all, and start again")
    expect(other.get_by_role("button", name="Start", exact=True)).to_be_visible()


def test_any_text_stays_text_and_a_full_storage_loses_nothing(open_collecting_page, tmp_path):
    labels, title = ["</script><b>$x", "中"], "<i>$plan</i>"
    phone = open_collecting_page("--letters", ",".join(labels), "--each", "1", "--title", title)
    expect(phone.page.get_by_role("heading")).to_have_text(title)
    phone.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    start(phone, '../"x"')
    for shift in (0, 0.1):
        assert cut_parts(phone.page.locator("body")) == []
        draw_asked(phone, shift)
        phone.click("Next")
    expect(phone.page.locator("#storage-problem")).to_contain_text("Download them before")
    letters = lg.load(download(phone, "Download letters", tmp_path))
    assert (sorted(letters.labels), letters.writers[0]) == (labels, '../"x"')
