import json

import pytest

from benchmarks.simulated_group import MISTAKES, write_notebooks
from lettersgda.classroom.marking.exercise_check import confirmed_grade
from lettersgda.classroom.marking.rubric import load_rubric
from lettersgda.classroom.notebook_forms import encoded, student_form
from lettersgda.lessons.exercises.catalogue import find, lessons

FIRST_LINE = "logs = np.log(priors)"
OWN_EXERCISE = """
import lettersgda as lg
def double(x): return 2 * x
DOUBLE = lg.Exercise(double, lambda rng: (rng.normal(),))
"""


def posterior_result(marks):
    return next(result for item, result in marks.exercises.items() if item.name == "posterior")


def test_solved_notebooks_earn_the_assignments_points_and_mistakes_part_of_them(mark, tmp_path):
    write_notebooks(tmp_path / "in/ann", {})
    write_notebooks(tmp_path / "in/bo", MISTAKES)
    ann, bo = mark()
    assert ann.parts == {"interface": 2, "text_files": 1, "gda": 3, "band_features": 2, "own_features": 0}
    # Three uses of four; a hard case of two, twice; θ and μ, and a hard case of two; φ₁, and so no hard case.
    assert list(bo.parts.values()) == [1.5, 2 * 0.4375, 1 + 1.3125, 0.75, 0]
    assert (ann.flags, bo.flags, sum(ann.rubric.most.values())) == ([], [], 13)


@pytest.mark.parametrize(
    ("first_line", "finding", "words"),
    [
        (
            "from lettersgda.lessons.decisions import exercises as e\n"
            "    return e.posterior(x, priors, means, covariances)",
            "not your own",
            "ready-made",
        ),
        ("logs = (", "not defined", "SyntaxError"),
        ("logs = np.lag(priors)", "an error", "logs = np.lag(priors)"),
    ],
)
def test_what_earns_nothing_is_explained(mark, tmp_path, first_line, finding, words):
    write_notebooks(tmp_path / "in/ann", {"posterior": {FIRST_LINE: first_line}}, ["posterior"])
    result = posterior_result(*mark())
    assert result.share == 0 and words in result.findings[finding]


def test_memorised_answers_earn_nothing():
    exercise, answers = find("posterior")[0], {}
    exercise.grade(lambda *case: answers.setdefault(repr(case), exercise.reference(*case)))

    def recall(*case):
        return answers[repr(case)]

    assert exercise.grade(recall).passed and confirmed_grade(exercise, recall, 1).points == 0


def test_the_best_version_of_a_notebook_counts_and_a_damaged_one_costs_nothing_else(mark, tmp_path):
    source = find("posterior")[1].notebook
    write_notebooks(folder := tmp_path / "in/ann", {}, ["posterior"])
    (folder / source.name).rename(folder / "my version.ipynb")
    (folder / source.name).write_bytes(encoded(student_form(source)))
    (folder / "torn.ipynb").write_bytes(source.read_bytes()[:-50])
    assert posterior_result(*mark()).share == 1
    (folder / "my version.ipynb").unlink()
    assert "torn.ipynb is damaged" in mark()[0].problem


def test_a_rubric_names_lessons_and_the_lecturers_own_exercises(mark, tmp_path):
    (tmp_path / "own_course.py").write_text(OWN_EXERCISE)
    (path := tmp_path / "rubric.toml").write_text(
        '[parts]\nweek2 = { exercises = ["02_features"] }\nmine = { points = 4, exercises = ["own_course.py:DOUBLE"] }',
        "utf-16",
    )
    write_notebooks(tmp_path / "in/ann", {}, ["band_features"])
    sources = ["def double(x):\n    return x + x", "own_course.DOUBLE.check(double)"]
    cells = [{"cell_type": "code", "metadata": {}, "source": source} for source in sources]
    [marks] = mark({"ann/extra.ipynb": json.dumps({"cells": cells})}, rubric=load_rubric(path))
    assert marks.parts == {
        "week2": sum(each.points for each in find("band_features")[1].exercises),
        "mine": 4,
    }
    assert marks.problem == ""


def test_every_shipped_exercise_can_be_marked(mark, tmp_path):
    names = [exercise.name for lesson in lessons() for exercise in lesson.exercises]
    (path := tmp_path / "rubric.toml").write_text(f"parts.all.exercises = {names}")
    write_notebooks(tmp_path / "in/ann", {}, names)
    [marks] = mark(rubric=load_rubric(path))
    assert {item.name: result.mistakes for item, result in marks.exercises.items() if result.share != 1} == {}
    assert len(marks.exercises) == len(names)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "marks nothing"),
        ("[parts", "rubric.toml"),
        ('parts.a = { point = 1, exercises = ["wire"] }', "unknown field `point`"),
        ('parts.a = { points = -1, exercises = ["wire"] }', ">= 0"),
        ('parts.a.exercises = ["wires"]', "no exercise 'wires'"),
        ('parts.a.exercises = ["lost.py:A"]', "lost.py cannot be run"),
        ("own_features.thresholds = [{ error = 20, points = 5 }]", "<= 1"),
    ],
)
def test_a_bad_rubric_is_explained(tmp_path, content, words):
    (path := tmp_path / "rubric.toml").write_text(content)
    with pytest.raises(ValueError, match=words):
        load_rubric(path)
