from playwright.sync_api import expect

import lettersgda as lg
from tests.browser.test_classroom import FILES_TAB, upload
from tests.io.samples import write_page


def test_a_page_is_corrected_and_added(open_notebook, tmp_path):
    notebook = open_notebook(FILES_TAB)
    upload(notebook, write_page(tmp_path / "page.png", ["XXX", "AAAA", "BBBB"]))
    view = notebook.page.locator(".lg-page-view")
    boxes, photo = view.locator(".lg-box"), view.locator("img")
    expect(boxes).to_have_count(11)
    box, page = boxes.nth(4).bounding_box(), photo.bounding_box()
    assert abs((box["x"] + box["width"] / 2 - page["x"]) / page["width"] - 103 / 560) < 0.01
    assert abs((box["y"] + box["height"] / 2 - page["y"]) / page["height"] - 108 / 290) < 0.01
    assert page["width"] > 600
    view.get_by_text("Zoom").click()
    notebook.page.wait_for_function(
        "width => document.querySelector('.lg-page img').width > width", arg=1.4 * page["width"]
    )
    view.locator(".lg-row").first.click()
    notebook.click("Drop")
    expect(view).to_contain_text("2 rows")
    view.get_by_label("Rows").fill("AB")
    for number in (3, 4):
        boxes.nth(number).click()
        expect(boxes.nth(number)).to_have_attribute("aria-pressed", "true")
    notebook.click("Join")
    expect(view).to_contain_text("7 letters will be added")
    boxes.last.click()
    notebook.click("Relabel")
    expect(view.locator(".lg-error")).to_be_visible()
    view.get_by_placeholder("label", exact=True).press_sequentially("C\n")
    expect(boxes.last).to_have_text("C")
    notebook.click("They are mine")
    expect(notebook.page.locator(".lg-lab .lg-message")).to_contain_text("Added 7 drawings")
    expect(notebook.page.locator(".lg-lab .lg-message")).to_be_in_viewport()
    assert lg.Workspace(notebook.folder).own_letters().labels == list("AAABBBC")
