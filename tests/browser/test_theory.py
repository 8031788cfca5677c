import re

from playwright.sync_api import expect

# Each redraw waits for the file "released", so the kernel is busy for the whole drag on any machine.
HELD_EXPLORER = """
import pathlib, time
from lettersgda.lessons.covariance.explorers import entries_explorer

explorer, drawn = entries_explorer(), []
draw = explorer.draw

def held(*axes, **values):
    while not pathlib.Path("released").exists():
        time.sleep(0.01)
    drawn.append(values["sigma1"])
    return draw(*axes, **values)

explorer.draw = held
explorer
"""


def test_a_long_quick_drag_leaves_no_backlog(open_notebook):
    notebook = open_notebook([HELD_EXPLORER])
    [explorer], mouse = notebook.explorers(), notebook.page.mouse
    explorer.locator(".noUi-handle").first.hover()
    track, readout = (
        explorer.locator(".noUi-base").first.bounding_box(),
        explorer.locator(".widget-readout").first,
    )
    mouse.down()
    for share, shown in [(-0.1, "0.40"), (1.1, "2.00")] * 4:  # past some 250 stops of the slider
        mouse.move(track["x"] + share * track["width"], track["y"], steps=30)
        expect(readout).to_have_text(shown)
    mouse.up()
    (notebook.folder / "released").touch()
    expect(explorer).to_contain_text("eigenvalues 4.00 and 0.64")
    drawn = notebook.python("drawn")
    assert drawn[-1] == 2.0
    assert len(drawn) <= 3


def test_the_button_goes_to_the_maximum_and_a_derivation_is_checked_line_by_line(open_notebook):
    notebook = open_notebook("04_maximum_likelihood.ipynb")
    explorer = notebook.page.locator(".lg-explorer", has_text="below the maximum").last
    notebook.click("Go to the estimate", explorer)
    expect(notebook.page.locator(".lg-explorer", has_text="which is the maximum")).to_have_count(1)
    expect(notebook.solve("derive_mean", "-2 *", "2 *")).to_contain_text("a sign")
    expect(notebook.page.get_by_text("The two sides differ")).to_have_count(1)
    expect(notebook.solve("derive_mean")).to_contain_text("passes")
    expect(notebook.page.locator("mjx-merror")).to_have_count(0)


def test_a_typed_loss_changes_the_decision(open_notebook):
    notebook = open_notebook("05_decisions.ipynb")
    explorer = notebook.page.locator(".lg-explorer", has_text="Least risk")
    expect(explorer).to_contain_text("Least risk: B")
    with notebook.picture_changes(explorer):
        explorer.locator("input[type=number]").nth(1).fill("2")
        notebook.page.keyboard.press("Enter")
    expect(explorer).to_contain_text("Most probable: B. Least risk: A")


def test_a_student_rehearses_the_exam(open_notebook):
    notebook = open_notebook("08_control_questions.ipynb")
    page = notebook.page
    quiz = page.locator(".lg-self-check", has_text="A training set has")
    counts = [int(count) for count in re.findall(r"\d+", quiz.locator(".widget-htmlmath").inner_text())]
    quiz.get_by_role("textbox").fill("0,33")
    page.keyboard.press("Enter")
    expect(quiz).to_contain_text("Equal priors are an assumption")
    quiz.get_by_role("textbox").fill(f"{counts[1]}/{sum(counts)}")
    notebook.click("Check", quiz)
    expect(quiz).to_contain_text("✓ Right")

    answer = page.locator("details").first
    expect(answer.get_by_text("If asked further")).to_be_hidden()
    answer.locator("summary").click()
    expect(answer.locator("mjx-container[display=true]").first).to_be_visible()

    notebook.click("Draw a question")
    expect(page.locator(".lg-question")).to_contain_text(re.compile(r"Question \d+\."))
    expect(page.locator(".lg-examiner .lg-self-check")).to_be_visible()
