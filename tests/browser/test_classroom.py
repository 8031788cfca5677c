from playwright.sync_api import expect

import lettersgda as lg
from lettersgda.io.folders import bundled
from tests.browser import driver

EXAMPLES = bundled("data") / "examples"
FILES_TAB = ["import lettersgda as lg\nlab = lg.Lab()\nlab.tabs.selected_index = 3\nlab"]


def upload(notebook, *paths):
    with notebook.page.expect_file_chooser() as chooser:
        notebook.click("Upload…")
    chooser.value.set_files(paths)


def download(notebook, button, folder):
    with notebook.page.expect_download() as started:
        notebook.click(button)
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def expect_message(notebook, words):
    expect(notebook.page.locator(".lg-lab .lg-message")).to_contain_text(words)


def test_upload_download_save_and_load(open_notebook, tmp_path):
    notebook, simulated = open_notebook(FILES_TAB), lg.starter().select("ABC")[:9]
    letters = lg.TrainingSet.from_drawings(simulated.drawings, simulated.labels)
    letters.save(sent := tmp_path / "ann.jsonl")
    sent.write_bytes(sent.read_bytes() + (b" " * 1_000_000 + b"\n") * 12)  # more than one message can hold
    upload(notebook, sent)
    notebook.click("They are mine")
    expect_message(notebook, "Added 9 drawings")
    upload(notebook, sent)
    expect_message(notebook, "Dropped 9 duplicates")
    assert lg.load(download(notebook, "Download letters", tmp_path)).drawings == letters.drawings
    assert lg.load_table(download(notebook, "Download features", tmp_path)).labels == letters.labels

    (notebook.folder / "letters.jsonl").write_text("precious")
    notebook.click("Save")
    expect(notebook.page.get_by_text("letters.jsonl exists.")).to_be_visible()
    assert (notebook.folder / "letters.jsonl").read_text() == "precious"
    notebook.click("Replace it")
    expect_message(notebook, "Saved 9")
    (notebook.folder / "my_letters.jsonl").unlink()
    notebook.restart()
    notebook.run_all()
    notebook.click("Load")
    notebook.click("They are mine")
    expect_message(notebook, "Added 9")

    report = notebook.page.context.new_page()
    requests = []
    report.on("request", lambda request: requests.append(request.url))
    report.goto(address := download(notebook, "Download report", tmp_path).as_uri())
    expect(report.get_by_role("img", name="against")).not_to_have_js_property("naturalWidth", 0)
    assert requests == [address]


def test_tables_and_pictures_are_previewed(open_notebook):
    notebook = open_notebook(FILES_TAB)
    page, preview = notebook.page, notebook.page.locator(".lg-preview")
    upload(notebook, EXAMPLES / "features_cp1250.csv")
    expect_message(notebook, "cp1250")
    page.get_by_label("Encoding").select_option(index=1)
    expect(preview).to_contain_text("wysokość")
    expect(preview).to_contain_text("30 rows of A, B, C")
    notebook.click("Train on this table")
    expect(page.locator(".lg-notices")).to_contain_text("features_cp1250.csv")
    notebook.click("Back to drawings")

    upload(notebook, EXAMPLES / "pixels_like_emnist.csv")
    notebook.click("As EMNIST letters")
    expect(preview.locator("figcaption")).to_have_text(list("ABCABC"))
    notebook.click("They are mine")
    expect_message(notebook, "Added 6")

    upload(notebook, EXAMPLES / "photo.jpg")
    expect(preview.locator("figcaption")).to_have_text("C?")
    page.locator(".lg-files").get_by_label("This is").fill("C")
    notebook.click("They are mine")
    expect_message(notebook, "Added 1")
    assert lg.Workspace(notebook.folder).letters.labels == list("ABCABCC")


def test_guided_collection_resumes_after_a_restart(open_notebook):
    notebook = open_notebook("18_classroom.ipynb")
    collector, asked = notebook.page.locator(".lg-collector"), []
    collector.get_by_label("Your name").fill("Ann")
    notebook.click("Start")
    for done in range(4):
        expect(collector).to_contain_text(f"{done} of 30")
        asked.append(collector.locator(".lg-asked").inner_text())
        notebook.draw(
            [[(x + done / 50, y) for x, y in stroke] for stroke in driver.LETTERS[asked[-1]]], collector
        )
        notebook.click("Next", collector)
    expect(collector).to_contain_text("4 of 30")
    waiting = collector.locator(".lg-asked").inner_text()
    notebook.restart()
    notebook.run_all()
    expect(collector).to_contain_text("4 of 30")
    expect(collector.locator(".lg-asked")).to_have_text(waiting)
    letters = lg.Workspace(notebook.folder).letters
    assert (letters.labels, set(letters.writers)) == (asked, {"Ann"})
    with notebook.picture_changes(explorer := notebook.explorers()[0]):
        notebook.move_a_control(explorer)
