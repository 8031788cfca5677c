"""The book and an exported notebook, opened from the disk with no network."""

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

import lettersgda as lg
from lettersgda.classroom.book import site
from lettersgda.cli import main
from lettersgda.io.folders import bundled
from tests.browser.driver import KERNELSPEC
from tests.notebooks.running import draw_neatly, run

WHOSE = r"""
import lettersgda as lg
from IPython.display import Markdown
workspace = lg.Workspace()
print(f"{len(workspace.letters)} letters by {workspace.writer} in {workspace.folder}.")
display(lg.Lab())
Markdown(r"$$\alpha\,\beta$$")
"""


@pytest.fixture
def page(browser):
    with browser.new_context(offline=True) as context:
        yield context.new_page()


@pytest.mark.filterwarnings("ignore:::myst_parser")
def test_the_book(page, tmp_path, folder, monkeypatch, capsys):
    cells = [nbformat.v4.new_markdown_cell("# Whose"), nbformat.v4.new_code_cell(WHOSE)]
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC}), tmp_path / "whose.ipynb"
    )
    monkeypatch.setattr(
        site, "notebooks", lambda: [bundled("notebooks") / "13_experts.ipynb", tmp_path / "whose.ipynb"]
    )
    draw_neatly("ABC", 10)
    lg.Workspace().writer = "Zofia"
    monkeypatch.chdir(folder)
    book, problems = folder / "site", []
    assert main(["book"]) == 0
    page.on("requestfailed", lambda request: problems.append(request.url))
    page.on("pageerror", problems.append)

    page.goto((book / "index.html").as_uri())
    page.locator(".sidebar-search").fill("abstain")
    page.keyboard.press("Enter")
    expect(page.locator("#search-results")).to_contain_text("Densities, priors and experts")
    page.locator("#search-results").get_by_text("13. Experts").click()
    expect(page.locator("div.math mjx-container svg").first).to_be_visible()
    expect(page.locator(".lg-explorer img:visible")).to_have_count(3)
    expect(page.locator("article")).to_contain_text("480 simulated letters")
    expect(page.locator("details", has_text="A solution")).to_contain_text("means.sum()")
    page.goto((book / "whose.html").as_uri())
    expect(page.locator("article")).to_contain_text("0 letters by None in lettersgda-work.")
    expect(page.locator(".cell_output mjx-container")).to_have_count(1)
    expect(page.locator(".lg-lab img")).to_be_visible()
    assert problems == []

    assert main(["book", "--no-answers"]) == 1 and "--force" in capsys.readouterr().err
    (book / "mine.txt").touch()
    assert main(["book", "--no-answers", "--force"]) == 0 and (book / "mine.txt").exists()
    everything = b"".join(path.read_bytes() for path in book.rglob("*") if path.is_file())
    assert b"Zofia" not in everything and b"setdefault" not in everything


def test_nbconvert_shows_the_explorers_with_and_without_the_state_of_the_widgets(page, tmp_path):
    notebook = run("13_experts")
    for name in "executed.html", "saved.html":
        (tmp_path / name).write_text(HTMLExporter().from_notebook_node(notebook)[0], "utf-8")
        page.goto((tmp_path / name).as_uri())
        expect(page.locator("img:visible")).to_have_count(3)
        expect(page.get_by_text("They are wrong on")).to_be_visible()
        notebook.metadata.pop("widgets", None)
