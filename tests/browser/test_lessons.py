import pytest
from playwright.sync_api import expect

from tests.browser.driver import NOTEBOOKS

# The other notebooks have no explorers: they are pages to read, or have browser tests of their own.
LESSONS = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb") if "02" <= path.name[:2] <= "19")


@pytest.mark.parametrize("lesson", LESSONS)
def test_formulas_are_typeset_and_every_explorer_answers_its_control(open_notebook, lesson):
    notebook = open_notebook(lesson)
    for explorer in notebook.explorers():
        with notebook.picture_changes(explorer):
            notebook.move_a_control(explorer)
    expect(notebook.page.locator("mjx-merror")).to_have_count(0)
