import hashlib
import json

import nbformat
import pytest

from lettersgda.classroom import handout
from lettersgda.classroom.handout import hand_out
from lettersgda.classroom.notebook_forms import is_answer
from lettersgda.io.folders import bundled

METADATA = json.loads((bundled("notebooks") / "lab_only.ipynb").read_bytes())["metadata"]


@pytest.fixture
def publish(tmp_path, monkeypatch):
    source = tmp_path / "notebooks"
    source.mkdir()
    monkeypatch.setattr(handout, "bundled", lambda name: source)

    def write(text, name="a.ipynb"):
        for old in source.iterdir():
            old.unlink()
        code = nbformat.v4.new_code_cell(text, id="code")
        answer = nbformat.v4.new_markdown_cell("42", id="answer", metadata={"tags": ["answer"]})
        with (source / name).open("w", newline="\n") as file:  # as .gitattributes keeps the real ones
            nbformat.write(nbformat.v4.new_notebook(cells=[code, answer], metadata=METADATA), file)

    write("first")
    return write


def cells(path):
    return [cell.source for cell in nbformat.read(path, 4).cells]


def test_an_untouched_notebook_is_brought_up_to_date(publish, folder):
    hand_out(folder)
    publish("second")
    assert hand_out(folder) == []
    assert cells(folder / "a.ipynb") == ["second", "42"]


def test_an_edited_notebook_is_kept_and_each_newer_one_goes_beside_it_once(publish, folder):
    hand_out(folder)
    (folder / "a.ipynb").write_text("mine")
    assert hand_out(folder) == []
    for text, name in [("second", "a_v2.ipynb"), ("third", "a_v3.ipynb")]:
        publish(text)
        assert hand_out(folder) == [("a.ipynb", name)]
        assert hand_out(folder) == []
        assert cells(folder / name)[0] == text
    assert (folder / "a.ipynb").read_text() == "mine"


def test_a_damaged_manifest_overwrites_nothing(publish, folder):
    hand_out(folder)
    (folder / "a.ipynb").write_text("mine")
    (folder / handout.MANIFEST_NAME).write_text("{")
    assert hand_out(folder) == [("a.ipynb", "a_v2.ipynb")]
    assert (folder / "a.ipynb").read_text() == "mine"


def test_a_folder_without_answers_stays_so_until_they_are_asked_for(publish, folder):
    hand_out(folder, answers=False)
    hand_out(folder)
    assert cells(folder / "a.ipynb") == ["first"]
    hand_out(folder, answers=True)
    assert cells(folder / "a.ipynb") == ["first", "42"]


def run_and_save(path, source=None):
    notebook = nbformat.read(path, 4)
    notebook.metadata.language_info.version = "3.13.1"
    code = notebook.cells[0]
    code.update(
        execution_count=3, outputs=[nbformat.v4.new_output("stream", text="1")], source=source or code.source
    )
    code.metadata.scrolled = True
    notebook.cells.append(nbformat.v4.new_code_cell())
    nbformat.write(notebook, path)


def test_a_notebook_that_was_only_run_is_not_edited(publish, folder):
    hand_out(folder)
    run_and_save(folder / "a.ipynb")
    assert hand_out(folder) == [] and nbformat.read(folder / "a.ipynb", 4).cells[0].outputs
    publish("second")
    assert hand_out(folder) == []
    assert cells(folder / "a.ipynb") == ["second", "42"]


@pytest.mark.parametrize("edit", [None, "mine"])
def test_a_notebook_of_the_first_version_that_has_a_new_name_goes_unless_it_was_edited(publish, folder, edit):
    old = (handout.bundled("notebooks") / "a.ipynb").read_bytes()
    folder.mkdir()
    manifest = {"answers": True, "notebooks": {"a.ipynb": hashlib.sha256(old).hexdigest()}}
    (folder / handout.MANIFEST_NAME).write_text(json.dumps(manifest))
    for name in "a.ipynb", "a_v2.ipynb", "a-Copy1.ipynb":
        (folder / name).write_bytes(old)
    run_and_save(folder / "a.ipynb", edit)
    before = (folder / "a.ipynb").read_bytes()
    publish("second", "b.ipynb")
    assert hand_out(folder) == ([("a.ipynb", None)] if edit else [])
    assert hand_out(folder) == []
    assert {path.stem for path in folder.glob("*.ipynb")} == {"a-Copy1", "b", *(["a"] if edit else [])}
    assert not edit or (folder / "a.ipynb").read_bytes() == before


@pytest.mark.parametrize("edit", [None, "mine"])
def test_notebooks_without_answers_stay_so_without_the_hidden_file(publish, folder, edit):
    hand_out(folder, answers=False)
    (folder / handout.MANIFEST_NAME).unlink()
    run_and_save(folder / "a.ipynb", edit)
    assert hand_out(folder) == []
    publish("second")
    assert hand_out(folder) == ([("a.ipynb", "a_v2.ipynb")] if edit else [])
    assert cells(folder / ("a_v2.ipynb" if edit else "a.ipynb")) == ["second"]


@pytest.mark.parametrize("answers", [True, False])
def test_a_solution_is_never_in_its_cell_and_is_folded_below_only_with_the_answers(folder, answers):
    hand_out(folder, answers)
    notebooks = [nbformat.read(path, 4) for path in folder.glob("*.ipynb")]
    for notebook in notebooks:
        nbformat.validate(notebook)
    every = [cell for notebook in notebooks for cell in notebook.cells]
    assert not any("SOLUTION" in cell.source for cell in every)
    assert [is_answer(cell) for cell in every if "j, i = np.nonzero" in cell.source] == [True] * answers
    assert any(map(is_answer, every)) == answers
