import zipfile

from playwright.sync_api import expect

from benchmarks.simulated_group import write_notebooks
from tests.browser.test_classroom import download


def test_a_team_checks_its_points_and_downloads_the_zip(open_notebook, tmp_path):
    notebook = open_notebook("18_classroom.ipynb")
    panel = notebook.page.locator(".lg-hand-in")
    notebook.click("Check my points")
    expect(panel.locator(".lg-error")).to_contain_text("Give your name")
    write_notebooks(notebook.folder, {}, ["band_features"])
    panel.get_by_label("Names").fill("Ann Lee\n<b>Bo</b>")
    made = download(notebook, "Download the hand-in", tmp_path)
    expect(panel).to_contain_text("Ann Lee, <b>Bo</b>: 2 of 13 points so far")
    expect(panel).to_contain_text("You have saved no task")
    with zipfile.ZipFile(made) as archive:
        assert (
            archive.read("my_team.txt") == b"Ann Lee\n<b>Bo</b>" and "02_features.ipynb" in archive.namelist()
        )
