import io
import unicodedata
import zipfile

import pytest

from benchmarks.simulated_group import drawn
from lettersgda.classroom.marking import finding
from lettersgda.classroom.marking.finding import find_hand_ins
from lettersgda.ink.record import encode
from tests.io.samples import write_folder, write_zip

TASK, SAVED = b"TASK = None", "task_my_letters.py"


def zipped(files):
    return write_zip(io.BytesIO(), files).getvalue()


def signed(*names, task=TASK):
    return zipped({"my_team.txt": "\n".join(names), SAVED: task})


@pytest.fixture
def find(tmp_path):
    def find(files, pattern="in", as_zip=False):
        write_zip(tmp_path / "in.zip", files) if as_zip else write_folder(tmp_path / "in", files)
        return find_hand_ins(sorted(tmp_path.glob("in.zip" if as_zip else pattern)), tmp_path / "scratch")[0]

    return find


def names(hand_ins):
    return [name for hand_in in hand_ins for name in hand_in.names]


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize(
    "files",
    [
        {"ann.py": TASK, "bo.py": TASK},
        {"ann.py": TASK + b"\nimport helper", "helper.py": b"", f"bo/{SAVED}": TASK},
        {f"ann/{SAVED}": TASK, f"bo/{SAVED}": TASK, "bo/task_other.py": TASK, "index.html": b""},
        {f"Lab1/ann/{SAVED}": TASK, f"Lab1/bo/{SAVED}": TASK, "__MACOSX/Lab1/._ann": b""},
        {"Lab1/ann.py": TASK, "Lab1/bo.py": TASK},
        {f"ann/Lab1/{SAVED}": TASK, f"bo/code/{SAVED}": TASK, "bo/notebooks/a.ipynb": b""},
        {"ann.zip": zipped({f"lettersgda-work/{SAVED}": TASK}), "bo.zip": zipped({SAVED: TASK})},
        {"A_1_assignsubmission_file_/a.zip": signed("ann"), "B_2_assignsubmission_file_/a.zip": signed("bo")},
        {f"ann_17_assignsubmission_file/{SAVED}": TASK, f"bo_2_assignsubmission_file_/{SAVED}": TASK},
        {"group1/a.zip": signed("ann"), "group2/b.zip": zipped({"inner.zip": signed("bo")})},
        {"team.zip": signed("ann", "bo")},
        {"ann/team.zip": signed("ann", "bo"), "bo/team.zip": signed("bo", "ann")},
    ],
)
def test_each_student_is_found_once(find, files, as_zip):
    found = find(files, as_zip=as_zip)
    assert names(found) == ["ann", "bo"] and all(each.tasks for each in found)


@pytest.mark.parametrize("pattern", ["in/*", "in/*/Lab1", "in/*/Lab1/*.py"])
def test_a_shells_wildcard_gives_the_same_students(find, pattern):
    assert names(find({f"ann/Lab1/{SAVED}": TASK, f"bo/Lab1/{SAVED}": TASK}, pattern)) == ["ann", "bo"]


@pytest.mark.parametrize("pattern", ["in", "in/ann"])
@pytest.mark.parametrize("more", [{}, {"ann/task_2.py": TASK, "ann/02_features.ipynb": b""}])
def test_one_student(find, pattern, more):
    assert names(find({f"ann/{SAVED}": TASK, "ann/my_progress/wire.py": b""} | more, pattern)) == ["ann"]


def test_a_decomposed_name(find):
    name = unicodedata.normalize("NFD", "Żaneta")
    found = find({f"{name}/task_{name}.py": TASK, f"{name}2.py": TASK})
    assert names(found) == ["Żaneta2", "Żaneta"] and all(each.tasks[0].is_file() for each in found)


def test_an_empty_folder_and_a_bad_zip_each_get_a_row(find, tmp_path):
    (tmp_path / "in" / "bo").mkdir(parents=True)
    _, bo, cy = find({f"ann/{SAVED}": TASK, "cy.zip": b"PK"})
    assert (bo.names, bo.tasks, cy.names, "not a whole zip" in cy.problem) == (["bo"], [], ["cy"], True)
    assert names(find({f"ann/{SAVED}": TASK, "bo/": b""}, as_zip=True)) == ["ann", "bo"]


def test_a_friends_zip_does_not_hide_who_uploaded_it(find):
    found = find({"ann/a.zip": signed("Ann"), "bo/a.zip": signed("Ann")})
    assert [(each.names, each.place) for each in found] == [(["Ann"], "ann"), (["Ann"], "bo")]


def test_no_name_in_a_zip_leads_outside(find, tmp_path):
    odd = ["../../../task_up.py", f"{tmp_path}/task_root.py", "C:\\task_drive.py"]
    [found] = find({"ann.zip": zipped({"my_team.txt": "ann"} | dict.fromkeys(odd, TASK))})
    assert len(found.tasks) == 3 and all(
        tmp_path / "scratch" in path.resolve().parents for path in found.tasks
    )
    assert {path.name for path in tmp_path.iterdir()} == {"in", "scratch"}


def test_a_zip_past_a_limit_costs_only_itself(find, monkeypatch):
    monkeypatch.setattr(finding, "MAX_UNPACKED_IN_ALL", 10_000)
    deep = zipped({"a.zip": zipped({"a.zip": zipped({"a.zip": signed("bo")})})})
    ann, bo, cy = find({"ann.zip": zipped({"big": bytes(20_000)}), "bo.zip": deep, "cy.zip": signed("cy")})
    assert ("unpacks to" in ann.problem, "nested" in bo.problem, cy.problem) == (True, True, "")


def test_a_zip_with_names_in_a_windows_code_page(find):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(f"Xab/{SAVED}", TASK)
    found = find({"ann.zip": file.getvalue().replace(b"Xab", "Łab".encode("cp852")), "bo.py": TASK})
    assert [len(each.tasks) for each in found] == [1, 1]


def test_the_solutions_in_a_clone_of_the_project_are_not_the_students(find):
    notebook = b'{"grade_id": "wire"}'
    clone = {"start.py": b"", "lettersgda/tasks.py": TASK, "notebooks/01.ipynb": notebook}
    [found] = find(
        {f"ann/{name}": each for name, each in (clone | {"lettersgda-work/01.ipynb": notebook}).items()}
    )
    assert ([path.parent.name for path in found.notebooks_with("wire")], found.tasks) == (
        ["lettersgda-work"],
        [],
    )


def test_classmates_letters_in_a_pool_are_not_the_students_own(find):
    own, others = drawn("ABC", "Ann", 1, each=1), drawn("ABC", "Bo", 2, each=1)
    pool = b"".join(map(encode, own + others))
    [found] = find({SAVED: TASK, "my_letters.jsonl": pool, "my_name.txt": b"Ann"})
    assert found.own_letters() == own


def test_what_is_no_hand_in_is_said(find, tmp_path):
    with pytest.raises(ValueError, match="no hand-in"):
        find({"ann.rar": b""})
    write_folder(tmp_path / "in", {"bo.py": TASK})
    assert find_hand_ins([tmp_path / "in"], tmp_path / "scratch")[1] == ["ann.rar"]
    with pytest.raises(FileNotFoundError):
        find_hand_ins([tmp_path / "in", tmp_path / "typo.py"], tmp_path / "scratch")
