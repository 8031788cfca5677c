import csv
import re
import zipfile
from html import unescape

import pytest

import lettersgda as lg
from benchmarks.nbgrader_course import Course
from benchmarks.simulated_group import MISTAKES, drawn, task_source, write_notebooks
from benchmarks.student_features import EASY
from lettersgda.classroom.handout import hand_out
from lettersgda.cli import main
from lettersgda.io.folders import bundled
from lettersgda.lessons.exercises.catalogue import find
from tests.io.samples import write_zip

FEATURES = dict(zip(("top", "right", "open"), EASY["LOT"], strict=True))
ODD = "<img src=x onerror=alert(1)>"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, letters):
    monkeypatch.chdir(tmp_path)
    letters.save("set.jsonl")

    def run(*words, status=0):
        assert main(list(map(str, words))) == status
        return capsys.readouterr()

    return run


def rows(path):
    return {row["student"]: row for row in csv.DictReader(path.read_text("utf-8-sig").splitlines())}


def test_from_a_teams_hand_in_to_its_marks(run, folder, tmp_path):
    hand_out(folder)
    write_notebooks(folder, {"estimate": MISTAKES["estimate"]})
    (folder / "task_mine.py").write_text(task_source("LOT", FEATURES))
    (workspace := lg.Workspace()).writer = "Ann"
    workspace.merge(drawn("ABC", "Ann", 1) + drawn("LOT", "Bo Li", 2) + drawn("ABC", "A classmate", 3))
    printed = run("hand-in", "--name", "Ann", "--name", "Bo Li").out
    assert "12.5 of 13" in printed and "N − 1 for N" in printed and "Still to do" not in printed
    made = tmp_path / "Ann_Bo_Li_hand_in.zip"
    with zipfile.ZipFile(made) as archive:
        assert {"task_mine.py", "report.html", "02_features.ipynb"} < set(archive.namelist())
        assert b"classmate" not in archive.read("my_letters.jsonl")
        assert b"def top(" in archive.read("report.html")
    assert "Ann_Bo_Li_hand_in.zip exists" in run("hand-in", status=1).err

    write_zip(
        tmp_path / "all.zip", {f"Ann_1_assignsubmission_file_/{made.name}": made.read_bytes(), "Cy/": b""}
    )
    assert "Ann\t12.5 points" in run("mark", "set.jsonl", "all.zip").out
    marks = rows(tmp_path / "marks.csv")
    assert {name: row["points"] for name, row in marks.items()} == {
        "Ann": "12.5",
        "Bo Li": "12.5",
        "Cy": "0.0",
    }
    assert (marks["Ann"]["team"], marks["Ann"]["gda"], marks["Ann"]["flags"]) == ("Bo Li", "2.5", "")
    for page in tmp_path / "marks_overview.html", tmp_path / "marks_feedback" / "Bo_Li.html":
        assert all(words in page.read_text("utf-8") for words in ("N − 1 for N", "def top(", "<img "))
    assert "X =" in page.read_text("utf-8")
    assert "not handed in" not in (tmp_path / "marks_overview.html").read_text("utf-8")
    merged = run("merge", "all.zip")
    assert "60 drawings by 2 writers" in merged.out and merged.err == ""


def test_a_student_is_told_what_is_missing(run, quickly, folder, tmp_path):
    assert "no notebook in" in run("hand-in", status=1).err
    hand_out(folder)
    assert "--name" in run("hand-in", status=1).err
    (folder / "my_progress").mkdir()
    (folder / "my_progress" / "wire.py").write_text("SOLUTION = None")
    (folder / "task_1.py").write_text("raise RuntimeError('homework')")
    printed = run("hand-in", "--name", "Ann", "--check").out
    for words in "0 of 13", "not written yet", "wire passed once", "no task", "drawn no A, B, C", "no report":
        assert words in printed
    assert "homework" not in printed and not list(tmp_path.glob("*.zip"))
    (folder / "rubric.toml").write_text('parts.week1.exercises = ["wire"]')
    assert "Ann: 0 of 2 points" in run("hand-in").out and (tmp_path / "Ann_hand_in.zip").exists()


def test_copied_notebooks_and_letters_under_another_name(run, quickly, folder, tmp_path):
    write_notebooks(tmp_path, {}, ["band_features"])
    assert "Ann: 2 of 13" in run("hand-in", "--name", "Ann", "--check").out
    drawn("ABC", "Bo", 1, 3).save(tmp_path / "my_letters.jsonl")
    assert "Those by Bo are left out" in run("hand-in", "--name", "Bo Li", "--check").out


def test_the_printed_rubric_can_be_edited(run, quickly, tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["mark", "--print-rubric"])
    (tmp_path / "mine.toml").write_text(capsys.readouterr().out.replace("points = 5", "points = 7"))
    (tmp_path / "ann.py").write_text(task_source("LOT", FEATURES))
    assert "ann\t7 points" in run("mark", "set.jsonl", "ann.py", "--rubric", "mine.toml").out


def test_students_text_stays_text_and_names_no_other_student(run, quickly, tmp_path):
    source = (
        task_source("LOT", FEATURES).replace("My letters", ODD) + f"# </pre>{ODD}\ntop.__name__ = {ODD!r}"
    )
    for number, name in enumerate([ODD, "../../con", "Cy", "cy"]):
        write_zip(tmp_path / f"{number}.zip", {"my_team.txt": name, "task.py": source})
    run("mark", "set.jsonl", "*.zip")
    pages = list((tmp_path / "marks_feedback").iterdir())
    assert len(pages) == 4
    for page in [*pages, tmp_path / "marks_overview.html"]:
        html = page.read_text("utf-8")
        assert ODD in unescape(html) and not re.search(r'<script|<link|<img src=x|src="(?!data:)', html)
        assert ("same work" in html) == (page not in pages)
    (note := tmp_path / "marks_feedback" / "note.html").write_text("mine")
    run("mark", "set.jsonl", "2.zip", "--force")
    assert set((tmp_path / "marks_feedback").iterdir()) == {note, note.with_stem("Cy")}


def test_nbgrader_releases_no_answers_and_gives_the_same_points(run, quickly, tmp_path):
    exercises = ["write_letters", "read_letters", "wire"]
    questions = bundled("notebooks") / "08_control_questions.ipynb"
    course = Course(tmp_path / "course", [find("wire")[1].notebook, questions])
    released = (course.release / questions.name).read_text("utf-8")
    assert '"answer"' in questions.read_text("utf-8") and '"answer"' not in released
    write_notebooks(
        course.submitted("ann"), {name: MISTAKES[name] for name in exercises[1:]}, exercises, course.release
    )
    course.autograde()
    run("mark", "set.jsonl", "course/submitted")
    [row] = rows(tmp_path / "marks.csv").values()
    assert course.points() == {"ann": float(row["points"])} == {"ann": 0.5 + 0.4375 + 1.5}
