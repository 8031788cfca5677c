import pytest
from playwright.sync_api import expect

from tests.browser.hands import cut_parts, small_targets
from tests.browser.test_lab import LAB

TABS = ("Examples", "θ, μ, Σ", "Files", "Settings", "Plot")


def check_every_tab(notebook):
    lab = notebook.page.locator(".lg-lab")
    notebook.draw("B")
    expect(lab.locator(".lg-decision")).to_have_text("B")
    for tab in TABS:
        lab.get_by_role("tab", name=tab).click()
        assert cut_parts(lab) == small_targets(lab) == [], tab
    lab.locator(".lg-point").scroll_into_view_if_needed()
    expect(lab.locator(".lg-point")).to_be_in_viewport(ratio=1)
    notebook.click("Clear")


def test_the_lab_fits_a_touch_screen_of_any_width_in_jupyterlab(open_notebook):
    notebook = open_notebook(LAB, has_touch=True)
    notebook.command("application:toggle-left-area")
    for width in (360, 390, 768, 1024):
        notebook.page.set_viewport_size({"width": width, "height": 800})
        check_every_tab(notebook)


def test_the_collector_and_the_sorter_fit_a_phone(open_notebook):
    imports = (
        "from lettersgda.classroom.collector import Collector\nfrom lettersgda.widgets.sorter import Sorter"
    )
    notebook = open_notebook([imports, "Collector()", "Sorter()"], has_touch=True)
    notebook.command("application:toggle-left-area")
    notebook.page.set_viewport_size({"width": 360, "height": 800})
    for selector in (".lg-collector", ".lg-sorter"):
        notebook.draw("C", panel := notebook.page.locator(selector))
        assert cut_parts(panel) == small_targets(panel) == []


@pytest.mark.parametrize("has_touch", [False, True])
def test_the_pad_and_the_star_are_seen_together_beside_the_file_browser(open_notebook, has_touch):
    notebook = open_notebook(LAB, width=1280, height=800, has_touch=has_touch)
    notebook.draw("C")
    for selector in ("#filebrowser", ".lg-wet-ink", ".lg-point", ".lg-figure", ".lg-teaching"):
        expect(notebook.page.locator(selector)).to_be_in_viewport(ratio=0.99)
