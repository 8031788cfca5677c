import pytest
from playwright.sync_api import expect

import lettersgda as lg
from tests.browser import driver

LAB = ["import lettersgda as lg\nlab = lg.Lab()\nlab"]
INK_ON = """selector => {
    const canvas = document.querySelector(selector);
    return !!canvas && canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
}"""
DRY, WET = ".lg-sheet canvas:not(.lg-wet-ink)", ".lg-wet-ink"


def expect_decision(notebook, letter):
    expect(notebook.page.locator(".lg-decision")).to_have_text(letter)


def teach(notebook, letter, button):
    notebook.draw(letter)
    notebook.click(button)
    expect(notebook.page.locator(".lg-message")).to_contain_text(f"{letter} to my_letters.jsonl")


def test_the_first_notebook_fits_the_screen_classifies_and_switches_task(open_notebook):
    notebook = open_notebook("01_draw_and_classify.ipynb")
    lab = notebook.page.locator(".lg-lab")
    notebook.draw("C")
    expect_decision(notebook, "C")
    expect(lab.locator(".lg-point")).to_be_visible()
    expect(lab.locator(".lg-features rect")).to_have_count(2)
    assert lab.bounding_box()["height"] < 530  # what a browser and JupyterLab leave of 768 pixels
    for task, letter in (("M, V, Z", "Z"), ("Any alphabet", "M")):
        notebook.click("Clear")
        lab.get_by_text(task).click()
        notebook.draw(letter)
        expect_decision(notebook, letter)
    lab.get_by_text("A, B, C").click()
    lab.get_by_role("tab", name="θ, μ, Σ").click()
    expect(lab.locator(".lg-matrix:visible")).to_have_count(6)

    small = notebook.page.locator(".jp-CodeCell", has_text="pad.on_change(show)")
    notebook.draw("C", small)
    expect(small).to_contain_text("so it is C")


def test_a_right_click_draws_nothing_and_a_release_outside_ends_the_stroke(open_notebook):
    notebook = open_notebook(LAB)
    notebook.page.locator(WET).click(button="right")
    notebook.page.keyboard.press("Escape")
    notebook.draw([[(0.5, 0.5), (1.4, 0.5)]])
    expect(notebook.page.locator(".lg-decision")).to_be_visible()
    assert notebook.python("[stroke[:, 0].max() for stroke in lab.pad.strokes]") == [260]


def test_what_was_taught_outlives_a_restart_and_the_pad_outlives_a_reload(open_notebook):
    notebook = open_notebook(LAB)
    page = notebook.page
    teach(notebook, "A", "This is an A")
    teach(notebook, "C", "This is a C")
    notebook.restart()
    notebook.run_all()
    expect(page.locator(".lg-notices")).to_contain_text("2 taught")
    page.get_by_role("tab", name="Examples").click()
    page.locator(".lg-letters button").first.click()
    notebook.click("Delete")
    expect(page.locator(".lg-letters button")).to_have_count(1)
    assert lg.Workspace(notebook.folder).letters.labels == ["A"]

    notebook.draw("C")
    expect_decision(notebook, "C")
    notebook.reload()
    saved = (notebook.folder / "test.ipynb").read_text("utf-8")
    assert "lg-sheet" in saved and not any(ink in saved for ink in ("<path", "base64", "widget-state"))
    page.wait_for_function(INK_ON, arg=DRY)
    notebook.click("Clear")
    page.wait_for_function(f"selector => !({INK_ON})(selector)", arg=DRY)
    notebook.draw("B")
    expect_decision(notebook, "B")
    page.wait_for_function(INK_ON, arg=DRY)


@pytest.mark.parametrize("subshells", ["disabled", "perCommTarget", "perComm"])
def test_ink_shows_while_the_kernel_is_busy_and_no_button_overtakes_it(browser, tmp_path, subshells):
    with driver.jupyterlab(tmp_path, subshells) as server, server.open(browser, LAB) as notebook:
        go = notebook.folder / "go"
        expect(notebook.page.get_by_role("button", name="This is an A")).to_be_visible()
        busy = "import os, time\nwhile not os.path.exists('go'): time.sleep(0.01)"
        notebook.page.evaluate(f"code => {{ {driver.KERNEL}.requestExecute({{code}}) }}", busy)
        try:
            for letter, button in (("A", "This is an A"), ("C", "This is a C"), ("B", "This is a B")):
                notebook.draw(letter)
                notebook.click(button)
            notebook.draw("V")
            assert notebook.page.evaluate(INK_ON, WET) or notebook.page.evaluate(INK_ON, DRY)
        finally:
            go.touch()
        expect(notebook.page.locator(".lg-notices")).to_contain_text("3 taught")
        taught = lg.Workspace(notebook.folder).letters
        assert [(example.label, len(example.drawing.strokes)) for example in taught] == [
            ("A", 2),
            ("C", 1),
            ("B", 2),
        ]


def test_the_alphabet_shows_why_and_trains_again_after_a_pause_in_the_gallery(open_notebook):
    notebook = open_notebook(["import lettersgda as lg\nlab = lg.Lab([lg.tasks.ALPHABET])\nlab"])
    page = notebook.page
    notebook.draw("C")
    expect(page.locator(".lg-why figcaption").nth(1)).to_have_text("nearest C")
    page.get_by_placeholder("A, Ł, 7").fill("moon")
    notebook.click("Teach")
    expect(page.locator(".lg-message")).to_contain_text("Added “moon”")
    notebook.draw("C")
    expect_decision(notebook, "moon")
    page.get_by_role("tab", name="Examples").click()
    page.locator(".lg-letters button").click()
    notebook.click("Delete")
    expect(page.locator(".lg-middle")).to_contain_text("trains again")
    expect_decision(notebook, "C")
