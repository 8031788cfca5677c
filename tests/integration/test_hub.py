import zipfile

import pytest
from playwright.sync_api import expect

import lettersgda as lg
from tests.browser import driver
from tests.browser.test_classroom import download
from tests.integration.hub import jupyterhub, open_lesson

LAB, CLASSROOM = "lab_only.ipynb", "18_classroom.ipynb"
TAUGHT = {"ann": {"A": "This is an A", "B": "This is a B"}, "bo": {"C": "This is a C"}}


@pytest.fixture
def hub(tmp_path):
    with jupyterhub(tmp_path) as hub:
        yield hub


def draw_and_teach(notebook, buttons):
    open_lesson(notebook, LAB)
    notebook.run_all()
    for letter, button in buttons.items():
        notebook.draw(letter)
        expect(notebook.page.locator(".lg-decision")).to_be_visible()
        notebook.click(button)
        expect(notebook.page.locator(".lg-lab")).to_contain_text(f"{letter} to my_letters.jsonl")


def hand_in(notebook, name, downloads):
    open_lesson(notebook, CLASSROOM)
    notebook.run_all()
    notebook.page.locator(".lg-hand-in").get_by_label("Names").fill(name)
    notebook.page.keyboard.press("Tab")
    with zipfile.ZipFile(download(notebook, "Download the hand-in", downloads)) as archive:
        assert archive.read("my_team.txt").decode() == name
        return lg.load(archive.extract("my_letters.jsonl", downloads / f"from_{name}"))


def test_two_students_teach_and_hand_in_their_own_letters(hub, tmp_path):
    with driver.chromium() as browser, driver.new_page(browser) as one, driver.new_page(browser) as other:
        students = {"ann": hub.log_in(one, "ann"), "bo": hub.log_in(other, "bo")}
        for name, notebook in students.items():
            notebook.wait_until_ready()
            expect(notebook.page).to_have_url(
                f"{hub.url}/user/{name}/lab/tree/lettersgda-work/00_index.ipynb"
            )
            draw_and_teach(notebook, TAUGHT[name])

        for name, notebook in students.items():
            notebook.run_all()  # a new lab, which reads the disk after both have taught
            assert notebook.python("get_ipython().kernel.parent.transport") == "ipc"
            notebook.page.get_by_role("tab", name="Examples").click()
            expect(notebook.page.locator(".lg-letters button")).to_have_count(len(TAUGHT[name]))
            assert hand_in(notebook, name, tmp_path).labels == list(TAUGHT[name])
            assert not notebook.errors, notebook.errors
            assert notebook.folder.stat().st_mode & 0o077 == 0
            assert "<details" not in (notebook.folder / "02_features.ipynb").read_text("utf-8")


def test_a_new_server_keeps_a_students_work_and_restores_a_deleted_notebook(hub):
    with driver.chromium() as browser, driver.new_page(browser) as page:
        notebook = hub.log_in(page, "ann")
        draw_and_teach(notebook, TAUGHT["ann"])
        page.goto(f"{hub.url}/hub/home")
        page.get_by_role("button", name="Stop My Server").click()
        expect(start := page.get_by_role("button", name="Start My Server")).to_be_visible()
        edited, deleted = notebook.folder / "02_features.ipynb", notebook.folder / LAB
        edited.write_text(work := edited.read_text("utf-8").replace("band", "my band", 1), "utf-8")
        deleted.unlink()
        start.click()
        open_lesson(notebook, LAB)
        notebook.run_all()
        expect(page.locator(".lg-notices")).to_contain_text("2 taught")
        assert edited.read_text("utf-8") == work
