"""The pad's script, on the collecting page, which opens at once. One test shows that the lab runs the same."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LETTERS
from tests.browser.hands import Hands
from tests.browser.test_lab import INK_ON, LAB

PALM = (0.9, 0.9)
STARTS_OF_A = [(0.2, 0.85), (0.32, 0.6)]


@pytest.fixture
def hands(open_collecting_page):
    phone = open_collecting_page()
    phone.page.get_by_label("Your name").fill("Ann")
    phone.click("Start")
    return Hands(phone)


def starts(hands):
    """Where each kept stroke begins."""
    strokes = hands.notebook.page.evaluate("JSON.parse(Object.values(localStorage)[0]).strokes")
    return [(round(x / 260, 2), round(y / 260, 2)) for (x, y), *_ in strokes]


@pytest.mark.parametrize("palm", [[PALM], [PALM, (0.7, 0.9), (0.6, 0.95)]], ids=["rests", "slides"])
def test_a_pen_wins_over_a_palm_that_came_first(hands, palm):
    hands.touch(0, *palm, radius=25)
    hands.pen("A")
    hands.lift(0)
    assert starts(hands) == STARTS_OF_A


def test_a_hand_that_brushes_the_pad_between_strokes_leaves_nothing_and_a_finger_draws_later(hands):
    hands.pen(LETTERS["A"][:1])
    hands.finger([[PALM, (0.7, 0.9)]])
    hands.pen(LETTERS["A"][1:])
    assert starts(hands) == STARTS_OF_A
    hands.notebook.page.wait_for_timeout(1100)
    hands.finger([[(0.5, 0.05)]])
    assert starts(hands) == [*STARTS_OF_A, (0.5, 0.05)]


def test_a_finger_draws_beside_a_resting_palm(hands):
    hands.touch(0, PALM, (0.88, 0.9), radius=25)
    hands.finger(LETTERS["A"])
    hands.lift(0)
    assert starts(hands) == STARTS_OF_A


def test_a_palm_alone_and_a_cancelled_stroke_leave_no_ink(hands):
    hands.touch(0, PALM, radius=50)
    hands.lift(0)
    hands.touch(0, (0.1, 0.1), (0.5, 0.5))
    assert hands.notebook.page.evaluate(INK_ON, "#pad")
    hands.cancel()
    assert starts(hands) == []
    assert not hands.notebook.page.evaluate(INK_ON, "#pad")


def test_the_pad_refuses_what_starts_scribble_and_selection_on_an_ipad(hands):
    allowed = "(pad, type) => pad.dispatchEvent(new Event(type, {cancelable: true}))"
    for event in ("touchstart", "touchmove", "selectstart", "contextmenu"):
        assert not hands.notebook.page.locator("#pad").evaluate(allowed, event)


def test_the_lab_takes_a_finger_and_a_pen_but_no_palm(open_notebook):
    hands = Hands(notebook := open_notebook(LAB, has_touch=True))
    hands.touch(0, PALM)
    hands.cancel()
    hands.finger(LETTERS["C"])
    expect(notebook.page.locator(".lg-decision")).to_have_text("C")
    notebook.click("Clear")
    hands.touch(0, PALM, radius=25)
    hands.pen("B")
    hands.lift(0)
    expect(notebook.page.locator(".lg-decision")).to_have_text("B")
    assert notebook.python("len(lab.pad.strokes)") == 2
