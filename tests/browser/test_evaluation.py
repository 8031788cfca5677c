from playwright.sync_api import expect

CELLS = [
    """import lettersgda as lg
from lettersgda.lessons.evaluation.confusion import ConfusionMatrix
ConfusionMatrix(lg.evaluation.cross_validate(lg.tasks.ABC, lg.starter()))"""
]


def test_a_cell_of_the_confusion_matrix_opens_its_drawings(open_notebook):
    page = open_notebook(CELLS).page
    page.locator("[data-key='2 2']").click()
    expect(page.locator(".lg-body")).to_contain_text("C recognised")
    expect(page.locator(".lg-letters svg").first).to_be_visible()
