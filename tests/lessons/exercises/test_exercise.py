import sys

import nbformat
import numpy as np
import pytest

import lettersgda as lg
from lettersgda.lessons.exercises.needed_code import needed_code
from lettersgda.lessons.exercises.progress import solution_path
from lettersgda.lessons.exercises.self_check import SelfCheck
from lettersgda.lessons.features import questions
from lettersgda.lessons.index import Progress


def moments(values):
    mean = values.sum() / len(values)
    return mean, np.sum((values - mean) ** 2) / len(values)


def new_exercise():
    return lg.Exercise(
        moments,
        lambda rng: (rng.normal(size=5),),
        [("N − 1", "Divide by N.", lambda values: (values.mean(), values.var(ddof=1)))],
        hard_cases=[("large", "Subtract the mean first.", lambda rng: [(1e10 + rng.normal(size=5),)])],
        hints=["One.", "Two."],
        parts=("mean", "variance"),
        points=4,
    )


def variance(values):
    return float(values.var())


def right(values):
    result = [values.mean(), variance(values)]
    values[:] = 0  # which must fool neither the check nor an explorer
    return result


def unsolved(values):
    raise NotImplementedError


def shown(view):
    return view.children[0].value


@pytest.mark.parametrize(
    ("function", "finding", "points"),
    [
        (unsolved, "not written yet", 0),
        (lambda values: None, "no result", 0),
        (lambda values: "AB", "wrong shape", 0),
        (lambda values: {"a": 1, "b": 2}, "wrong shape", 0),
        (lambda values: (str(values.mean()), [[1], [2, 3]]), "wrong shape", 0),
        (lambda values: (values.mean(), values), "wrong shape", 1.5),
        (lambda: 1, "an error", 0),
        (None, "an error", 0),
        (lambda values: sys.exit(), "an error", 0),
        (lambda values: (np.nan, np.inf), "wrong values", 0),
        (lambda values: (values.mean(), values.var(ddof=1)), "N − 1", 1.5),
        (lambda values: (values.mean(), np.mean(values**2) - values.mean() ** 2), "large", 3),
        (lambda values: moments(values), "not your own", 0),
    ],
)
def test_whatever_a_function_does_it_gets_a_verdict_and_nothing_is_written(function, finding, points, folder):
    profile, view = sys.getprofile(), new_exercise().check(function)
    assert (set(view.verdict.findings), view.verdict.points) == ({finding}, points)
    assert finding in shown(view) and sys.getprofile() is profile and not folder.exists()


def test_inputs_are_fresh_and_each_exercise_keeps_its_own_failing_call(capsys):
    def wrong(values):
        print("<i>")
        return values.mean(), values.std()

    first, second = new_exercise(), new_exercise()
    view = first.check(wrong)
    second.check(wrong)
    assert capsys.readouterr().out == "" and "&lt;i&gt;" in shown(view)
    assert not np.array_equal(first.case, second.case)
    assert f"{first.case[0].var():.5f}"[:5] in view.verdict.comparison


def test_under_nbgrader_a_check_is_seeded_and_is_its_points(monkeypatch, capsys, folder):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    said = []
    for _ in range(2):
        assert repr(new_exercise().check(lambda values: (values.mean(), 1))) == "1.5"
        said.append(capsys.readouterr())
    assert said[0] == said[1] and "wrong values" in said[0].out and not said[0].err
    assert new_exercise().check(right) == 4 and not folder.exists()


def test_a_passed_function_drives_an_explorer_here_and_in_a_later_kernel():
    exercise, values, drawn = new_exercise(), np.array([1.0, 3.0]), []
    explorer = lg.Explorer(lambda ax, f: drawn.append(f(values)), {"f": exercise.control()})
    assert "ready-made" in exercise.control().line.value
    exercise.check(lambda values: (0, 0))
    exercise.check(right)
    assert drawn == [(2, 1)] * 2 and explorer.controls["f"].source is right and values.tolist() == [1, 3]
    later = new_exercise().control()
    assert "your" in later.line.value and later.source.__name__ == "right" and later.value(values) == (2, 1)


@pytest.mark.parametrize("damage", ["def (", "SOLUTION = lambda values: (0, 0)", "raise SystemExit"])
def test_a_saved_solution_that_no_longer_passes_is_not_used(damage):
    new_exercise().check(right)
    solution_path("moments").write_text(damage)
    assert new_exercise().control().source is moments


def test_a_pass_counts_even_if_its_text_or_its_folder_cannot_be_written(folder):
    class Solution:
        def __call__(self, values):
            return right(values)

    assert "Other notebooks cannot use" in shown(new_exercise().check(Solution()))
    solution_path("moments").unlink()
    solution_path("moments").mkdir()
    view = new_exercise().check(right)
    assert view.verdict.passed and "was not saved" in shown(view)


def test_faults_of_an_exercise_itself_are_named():
    with pytest.raises(ValueError, match="tuple of arguments"):
        lg.Exercise(moments, lambda rng: rng.normal(size=3)).grade(right)
    with pytest.raises(ValueError, match="reference of moments fails"):
        lg.Exercise(moments, lambda rng: ([1, 2],)).grade(right)
    with pytest.raises(ValueError, match="not in moments"):
        lg.Exercise(moments, lambda rng: (np.ones(2),), [("a", "b", {"max": "min"})]).grade(lambda values: 5)


def test_only_the_code_that_an_exercise_needs_is_taken_from_a_notebook():
    sources = [
        "%matplotlib inline\nimport math, os\nimport slow\nvalues = slow.load()\nTABLE = {}\nTABLE[1] = 2",
        "def f(values):\n    return helper(values) + TABLE[1]\nprint(f(values))",
        "this is no Python!",
        "def helper(x):\n    return math.sqrt(x)",
        "EXERCISE.check(f)",
        "f = None",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    notebook.cells[4].metadata["nbgrader"] = {"grade_id": "f_check"}
    exec("\n".join(needed_code(notebook, "f")), names := {})
    assert names["f"](9) == 5 and "values" not in names


def test_passed_questions_outlive_the_widget_and_a_guess_does_not_count(folder):
    quiz, progress = SelfCheck([questions.last_column, questions.invariance]), Progress()
    quiz.entry.value = "-1"
    assert "Not yet" in quiz.message.text and not folder.exists()
    quiz.entry.value = str(quiz.question.answer)
    quiz = SelfCheck([questions.last_column, questions.invariance])
    for place in np.argsort([feedback.right for _, feedback in quiz.question.options]):
        quiz.pick(place)
    assert "✓ ○" in quiz.score.value
    quiz.next()
    quiz.next()
    quiz.pick([feedback.right for _, feedback in quiz.question.options].index(True))
    progress.refresh()
    assert "✓ ✓" in quiz.score.value and "<b>2</b>" in progress.table.value
    assert progress.table.value.index("derive_mean") < progress.table.value.index("derive_classes")
