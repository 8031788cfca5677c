import json

import pytest

import lettersgda as lg
from benchmarks.simulated_group import drawn, task_source
from benchmarks.student_features import ASPECT, EASY
from lettersgda.classroom.marking.fingerprints import LESSON
from lettersgda.classroom.marking.rubric import load_rubric
from lettersgda.classroom.marking.sheet import Student
from lettersgda.ink.record import encode
from lettersgda.io.folders import bundled
from lettersgda.lessons.exercises.needed_code import needed_code
from lettersgda.task_files import load_task

GOOD = dict(zip(("top", "right", "open"), EASY["LOT"], strict=True))
FOREST = "__import__('sklearn.ensemble').ensemble.RandomForestClassifier(5, random_state=0)"
YES_OR_NO = {name: f"{body} > 0.3" for name, body in GOOD.items()}


def from_lesson(names, last_line):
    notebook = json.loads((bundled("notebooks") / LESSON).read_bytes())
    return "\n".join([*(line for name in names for line in needed_code(notebook, name)), last_line])


@pytest.mark.parametrize(
    ("source", "points", "flags"),
    [
        (task_source("LOT", GOOD), 5, []),
        (task_source("LOT", GOOD | {"wide": ASPECT, "loop": "toolbox.hole_area(drawing)"}), 5, []),
        (task_source("LO", GOOD), 2, ["not three letters, but 2"]),
        (task_source("LBT", GOOD), 2, ["uses A, B or C: B"]),
        (task_source("LOT", GOOD | {"loops": "toolbox.holes(drawing) / 3"}), 4, ["not real-valued: loops"]),
        (task_source("LOT", YES_OR_NO), 0, ["not real-valued: top, right, open"]),
        (task_source("LOT", GOOD, FOREST), 4, ["a model other than GDA: RandomForestClassifier"]),
        (task_source("LO", YES_OR_NO, FOREST), 0, ["not three", "a model other", "not real-valued"]),
        ("import lettersgda as lg\nTASK = lg.tasks.OWN", 0, ["the package's features unchanged"]),
        (
            task_source(
                "MVZ", {"a": "lg.features.notch_depth(drawing)", "b": "lg.features.notch_depth(drawing) ** 2"}
            ),
            0,
            ["the package's features unchanged: a, b"],
        ),
        (
            "import dataclasses, lettersgda as lg\nTASK = dataclasses.replace(lg.tasks.ALPHABET, letters='LOT')",
            0,
            ["a model other", "the package's features unchanged"],
        ),
        (from_lesson(["my_task"], "TASK = my_task()"), 0, ["the template's features unchanged"]),
        (
            from_lesson(
                ["my_task", "open_top", "lower_right", "bars"],
                "mine = lg.FeatureSet([bars, lambda d: 5 - 2 * open_top(d), lower_right])\n"
                "TASK = lg.Task('E', 'EPU', mine, lg.GDA())",
            ),
            5,
            ["the worked example's features unchanged: bars, feature, lower_right"],
        ),
    ],
    ids=lambda value: "" if isinstance(value, str) else None,
)
def test_points_and_flags(mark, source, points, flags):
    [marks] = mark({"ann.py": source})
    assert (marks.points, marks.problem, len(marks.flags)) == (points, "", len(flags))
    assert all(flag.startswith(start) for flag, start in zip(marks.flags, flags, strict=True))


def test_the_columns_of_the_first_version(mark, letters, tmp_path):
    features = {"top": GOOD["top"], "renamed": "lg.features.middle_width(drawing)"}
    source = task_source("ALŁ", features).replace("[top,", "[top, lg.features.left_height,")
    cells = Student("ann", *mark({"ann.py": source})).cells()
    alone = lg.evaluation.cross_validate(load_task(tmp_path / "in/ann.py"), letters)
    assert [
        cells[name] for name in ("file", "letters", "features", "tested", "uses_abc", "missing_letters")
    ] == [*("ann.py", "A L Ł", 3, 48, "A", "Ł")]
    assert cells["package_features"] == "left_height renamed=middle_width"
    assert [cells["error"], cells["error_low"], cells["error_high"]] == pytest.approx(
        [alone.error, *alone.interval], abs=1e-4
    )


def test_a_letter_on_which_a_feature_fails_is_one_error(mark, letters):
    odd = lg.TrainingSet.from_drawings([lg.Drawing.from_bitmap([[1, 1]])], ["L"], origin="simulated")
    source = task_source("LOT", GOOD | {"open": f"{GOOD['open']} + 0 * len(drawing.strokes)"})
    (sound,), (marks,) = mark({"ann.py": source}), mark(letters=letters + odd)
    assert marks.task.marked_error == pytest.approx((72 * sound.task.error + 1) / 73, abs=1e-4)
    assert marks.points == 5 and "The feature open raised TypeError" in marks.problem


def test_letters_that_the_lecturer_lacks_are_taken_from_elsewhere_with_a_flag(mark, letters):
    own = drawn("O", None, 1)
    pool = b"".join(map(encode, lg.TrainingSet.from_drawings(own.drawings, "Ó" * 10))).decode()
    files = {
        "ann/task.py": task_source("LOT", GOOD),
        "bo/task.py": task_source("LÓT", GOOD),
        "bo/a.jsonl": pool,
    }
    ann, bo, cy = mark(files | {"cy/task.py": task_source("LÓT", GOOD)}, letters.select("AB"))
    assert (ann.points, bo.points, cy.points) == (5, 5, 0) and "too few drawings of Ó" in cy.problem
    assert "480 simulated letters" in ann.flags[-1] and "10 real and 40 simulated" in bo.flags[-1]


def test_of_several_tasks_the_best_counts(mark):
    tasks = {"a": "TASK = 1 / 0", "b": task_source("LOT", GOOD), "c": task_source("LO", GOOD)}
    [marks] = mark(
        {f"ann/task_{name}.py": source for name, source in tasks.items()} | {"ann/my_name.txt": ""}
    )
    assert (marks.task.file, marks.points, marks.flags) == ("task_b.py", 5, [])


def test_the_thresholds_include_their_ends():
    scale = load_rubric().features
    assert [scale.points(error, ()) for error in (0, 0.2, 0.2001, 0.4, 0.41, None)] == [5, 5, 4, 1, 0, 0]
