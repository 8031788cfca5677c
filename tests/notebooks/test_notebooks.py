import re

import nbformat
import pytest

from lettersgda.classroom.notebook_forms import is_answer
from lettersgda.io.folders import bundled
from lettersgda.lessons.exercises.catalogue import lessons
from lettersgda.lessons.exercises.progress import saved_solution
from tests.notebooks.running import run, run_on

NOTEBOOKS = sorted(bundled("notebooks").glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


@each_notebook
def test_runs_cleanly_as_it_is_handed_out_and_writes_nothing(path, folder):
    run(path.stem)
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    "lesson", [each for each in lessons() if each.exercises], ids=lambda each: each.notebook.stem
)
def test_solved_it_passes_every_check_and_leaves_its_functions_for_other_notebooks(lesson):
    run(lesson.notebook.stem, solved=True)
    for exercise in lesson.exercises:
        assert exercise.grade(saved_solution(exercise.name)).passed


@pytest.mark.parametrize("data", ["digits", "neat"])
def test_the_features_run_on_other_letters(data):
    run_on("02_features", data)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("03_covariance", "neat"),
        ("04_maximum_likelihood", "neat"),
        ("05_decisions", "digits"),
        ("06_evaluation", "iris"),
        ("09_any_alphabet", "digits"),
        ("14_learning", "neat"),
        ("15_priors", "iris"),
        ("16_self_learning", "iris"),
        ("17_map_of_methods", "iris"),
    ],
)
def test_the_lessons_run_on_other_data(name, data):
    run_on(name, data)


@each_notebook
def test_is_stored_without_outputs_and_its_links_lead_somewhere(path):
    notebook = nbformat.read(path, 4)
    assert notebook.metadata.kernelspec.name == "python3"
    assert not any(cell.get("outputs") for cell in notebook.cells)
    assert all(cell.source.startswith("<details>") for cell in notebook.cells if is_answer(cell))
    links = {link for cell in notebook.cells for link in re.findall(r"\]\((\w+\.(?:ipynb|md))", cell.source)}
    assert [link for link in links if not (path.parent / link).exists()] == []
