"""Only Windows locks files so. `.ci/wine` runs these on Linux."""

import shutil
import sys

import pytest

import lettersgda as lg
from lettersgda.base.wording import LOCKED
from lettersgda.classroom.marking.finding import find_hand_ins
from lettersgda.cli import main
from lettersgda.io.folders import bundled
from lettersgda.task_files import saved_tasks
from tests.io.obstacles import locked
from tests.io.samples import write_folder, write_workbook

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks files so")


@pytest.fixture
def letters():
    return lg.starter().select("ABC")[:30]


@pytest.fixture
def workspace(letters):
    (workspace := lg.Workspace()).add(letters.drawings[0], "A")
    return workspace


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("features.csv", lg.load_table),
        ("t.xlsx", lg.load_table),
        ("photo.jpg", lg.load),
        ("pictures.zip", lg.load),
    ],
)
def test_reading(tmp_path, name, read):
    shutil.copytree(bundled("data") / "examples", tmp_path, dirs_exist_ok=True)
    write_workbook(tmp_path / "t.xlsx", {"data": [[1.5, "A"], [2.5, "B"]]})
    with locked(tmp_path / name), pytest.raises(PermissionError, match=f"{LOCKED}.*{name}"):
        read(tmp_path / name)


def test_a_locked_picture_in_a_folder_is_not_called_damaged(tmp_path):
    write_folder(tmp_path, {"A/1.png": b""})
    with locked(tmp_path / "A" / "1.png"), pytest.raises(ValueError, match=f"A/1.png: {LOCKED}"):
        lg.load(tmp_path)


def test_saving_over_a_file_that_excel_shows_keeps_it(tmp_path, letters):
    (path := tmp_path / "letters.jsonl").write_text("old")
    with locked(path, readable=True), pytest.raises(PermissionError, match=f"{LOCKED}.*letters.jsonl"):
        letters.save(path)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"


@pytest.mark.parametrize("readable", [False, True])
def test_a_locked_pool_refuses_changes_and_loses_nothing(workspace, letters, readable):
    [example] = workspace.letters
    with locked(workspace.path, readable):
        for change in (lambda: workspace.add(letters.drawings[1], "B"), lambda: workspace.remove(example.id)):
            with pytest.raises(PermissionError, match=f"{LOCKED}.*my_letters.jsonl"):
                change()
    assert list(workspace.letters) == [example]


def test_the_lab_names_a_locked_pool_and_goes_on_when_it_is_free(workspace):
    with locked(workspace.path):
        state = lg.Lab().state
        assert LOCKED in state.problem
    state.catch_up()
    assert state.problem == "" and len(state.letters) == 1


def test_a_locked_name_and_task_file(workspace):
    workspace.writer = "Ann"
    (task := workspace.folder / "task_mine.py").write_text("TASK = None")
    with locked(workspace.folder / "my_name.txt"), locked(task):
        [of_name], [of_task] = workspace.problems(), saved_tasks(workspace.folder)[1]
    assert LOCKED in of_name and "give your name again" not in of_name and LOCKED in of_task


def test_marking_refuses_a_sheet_that_excel_shows_before_any_work(tmp_path, capsys):
    (sheet := tmp_path / "marks.csv").touch()
    with locked(sheet, readable=True):
        assert main(["mark", "no_letters.jsonl", "no_hand_ins", "-o", str(sheet), "--force"]) == 1
    assert capsys.readouterr().err == f"lettersgda: {LOCKED}: {sheet}\n"


def test_a_students_locked_notebook_is_named_in_the_marks(tmp_path):
    write_folder(tmp_path / "in", {"ann/02_features.ipynb": b"{}", "bo/02_features.ipynb": b"{}"})
    with locked(tmp_path / "in" / "ann" / "02_features.ipynb"):
        ann, bo = find_hand_ins([tmp_path / "in"], tmp_path / "scratch")[0]
    assert LOCKED in ann.problem and bo.problem == ""


def test_merging_names_a_locked_file(tmp_path, letters, capsys):
    for name, part in (("ann", letters[:15]), ("bo", letters[15:])):
        part.save(tmp_path / f"{name}.jsonl")
    with locked(tmp_path / "bo.jsonl"):
        main(
            [
                "merge",
                str(tmp_path / "ann.jsonl"),
                str(tmp_path / "bo.jsonl"),
                "-o",
                str(tmp_path / "all.jsonl"),
            ]
        )
    assert f"bo.jsonl: {LOCKED}" in capsys.readouterr().err
