import pytest
from playwright.sync_api import expect

from tests.browser.driver import LESSONS


@pytest.mark.parametrize("lesson", LESSONS)
def test_formulas_are_typeset_and_every_explorer_answers_its_control(open_notebook, lesson):
    notebook = open_notebook(lesson)
    for explorer in notebook.explorers():
        with notebook.picture_changes(explorer):
            notebook.move_a_control(explorer)
    expect(notebook.page.locator("mjx-merror")).to_have_count(0)
