"""Hurried hands, slow models, endless features and lost kernels."""

import pytest
from playwright.sync_api import expect

import lettersgda as lg
from tests.browser import driver
from tests.browser.test_lab import LAB, expect_decision

DOT = [[(0.5, 0.5)]]
SLOW = """
import os, time, lettersgda as lg
from dataclasses import replace

class Slow(lg.GDA):
    def fit(self, X, y):
        while not os.path.exists("go"):
            time.sleep(0.01)
        return super().fit(X, y)

lab = lg.Lab([lg.tasks.ABC, replace(lg.tasks.ABC, name="Slow", letters=None, model=Slow())])
lab
"""
ENDLESS = """
import lettersgda as lg
from dataclasses import replace
from pathlib import Path

def endless(drawing):
    while drawing.is_dot:
        Path("looping").touch()
    return drawing.bitmap.mean()

lg.Lab([replace(lg.tasks.ABC, features=lg.FeatureSet([endless]))])
"""


def expect_beside(notebook, control, words):
    message = notebook.page.locator(".lg-message")
    expect(message).to_contain_text(words)
    expect(message).to_be_in_viewport()
    assert 0 < message.bounding_box()["y"] - control.bounding_box()["y"] < 110


def test_enter_works_in_each_field_and_each_message_stands_by_its_control(open_notebook):
    notebook = open_notebook(LAB, width=1000)
    page = notebook.page

    def enter(field, typed, words):
        field.clear()
        field.press_sequentially(f"{typed}\n")
        expect_beside(notebook, field, words)

    enter(page.get_by_label("Your name"), " ", "Type your name")
    page.get_by_label("Your name").press_sequentially("Ann Lee\n")
    expect(page.locator(".lg-naming")).to_have_text("You are Ann Lee, with 0 drawings.")
    page.get_by_text("Any alphabet").click()
    (model := page.locator(".lg-models select")).select_option(label="Histogram — not for this task")
    expect_beside(notebook, model, "does not suit")
    label = page.locator(".lg-teaching input")
    enter(label, "中", "The pad is empty")
    notebook.draw("Z")
    enter(label, "a long label", "Added “a long label”")
    notebook.draw("Z")
    expect_decision(notebook, "a long label")
    expect(page.locator(".lg-decision")).to_have_css("text-overflow", "ellipsis")
    page.get_by_role("tab", name="Examples").click()
    page.locator(".lg-letters button").click()
    enter(page.get_by_placeholder("new label"), "中", "Relabelled as 中")
    page.get_by_role("tab", name="Plot").click()
    expect(page.locator(".lg-figure")).not_to_have_js_property("naturalWidth", 0)
    page.get_by_role("tab", name="Files").click()
    enter(page.locator(".lg-files .lg-field-row input"), "none.jsonl", "There is no file")


@pytest.mark.parametrize(
    ("module", "widget", "button", "done"),
    [
        ("lab.lab", "Lab()", "This is a C", "Added a C"),
        ("classroom.collector", "Collector()", "Next", "1 of 30"),
        ("widgets.sorter", "Sorter()", "Add to the pile", "Groups: 1"),
        ("lessons.design_your_features.chooser", "LetterChooser('CŁ')", "Add as C", "1 × C"),
    ],
)
def test_whatever_teaches_refuses_a_dot_and_takes_a_double_click_as_one(
    open_notebook, module, widget, button, done
):
    setup = f"import lettersgda as lg\nfrom lettersgda.{module} import *\nlg.Workspace().writer = 'Ann'"
    notebook = open_notebook([setup, widget])
    page = notebook.page
    notebook.draw(DOT)
    notebook.click(button)
    expect(page.locator(".lg-error")).to_contain_text("only a dot")
    notebook.draw("C")
    notebook.draw(DOT)
    page.get_by_role("button", name="Undo stroke").dblclick()  # this button counts both
    notebook.draw("C")
    page.get_by_role("button", name=button).dblclick()
    expect(page.locator(".lg-once")).to_contain_text(done)
    notebook.python("0")  # the kernel has now seen all that was sent
    expect(page.locator(".lg-error")).to_have_count(0)
    assert all(len(drawing.strokes) == 2 for drawing in lg.Workspace(notebook.folder).letters.drawings)


def test_a_slow_model_hides_the_old_result_and_a_waiting_click_keeps_its_letter(open_notebook):
    notebook = open_notebook([SLOW])
    page = notebook.page
    notebook.draw("C")
    expect_decision(notebook, "C")
    page.locator(".lg-tasks").get_by_text("Slow").click()
    try:
        expect(page.locator(".lg-middle .lg-progress")).to_be_visible()
        for stale in (".lg-reading", ".lg-plot"):
            expect(page.locator(stale)).to_have_css("opacity", "0")
        notebook.click("This is a C")
        expect(page.locator(".lg-trouble")).to_contain_text("Waiting for the kernel")
    finally:
        (notebook.folder / "go").touch()
    expect(page.locator(".lg-message")).to_contain_text("Added a C")
    expect(page.locator(".lg-plot")).to_have_css("opacity", "1")
    expect(page.locator(".lg-trouble:visible, .lg-progress:visible")).to_have_count(0)


def test_a_restarted_or_stopped_kernel_is_said_on_the_pad(open_notebook):
    notebook = open_notebook(LAB)
    trouble = notebook.page.locator(".lg-trouble")
    expect(notebook.page.locator(".lg-notices")).to_be_visible()
    notebook.restart()
    expect(trouble).to_contain_text("Run this cell again")
    notebook.run_all()
    notebook.draw("C")
    expect_decision(notebook, "C")
    expect(trouble).to_be_hidden()
    notebook.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    notebook.draw("V")
    expect(trouble).to_contain_text("The kernel has stopped")


@pytest.mark.parametrize("subshells", ["disabled", "perCommTarget"])
def test_interrupt_stops_an_endless_feature_and_every_lab_goes_on(browser, tmp_path, subshells):
    with driver.jupyterlab(tmp_path, subshells) as server, server.open(browser, [ENDLESS, *LAB]) as notebook:
        expect(notebook.page.locator(".lg-notices")).to_have_count(2)
        stuck, other = notebook.page.locator(".lg-lab").all()
        notebook.draw(DOT * 2, stuck)
        expect(stuck.locator(".lg-trouble")).to_contain_text("Waiting")
        assert (notebook.folder / "looping").exists()
        notebook.command("kernelmenu:interrupt")
        expect(stuck).to_contain_text("Interrupted. Clear the pad")
        notebook.draw("C", other)
        expect(other.locator(".lg-decision")).to_have_text("C")
        notebook.click("Clear", stuck)
        notebook.draw("C", stuck)
        expect(stuck.locator(".lg-decision")).to_be_visible()
