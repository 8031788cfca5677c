import os
import subprocess
import sys
from tempfile import TemporaryDirectory

import pytest

import lettersgda as lg
from lettersgda.io.folders import MANIFEST_NAME, working_folder
from tests.io.kills import kill_repeatedly
from tests.io.obstacles import files_of_at_most, full_disk, read_only
from tests.io.samples import stroke

unix_only = pytest.mark.skipif(os.name != "posix", reason="needs Unix resource limits and permissions")


@pytest.fixture
def workspace(folder):
    workspace = lg.Workspace(folder)
    for number, label in enumerate("ABC"):
        workspace.add(stroke(number), label, writer="ann")
    return workspace


def changes(workspace):
    first = workspace.letters[0].id
    return [
        lambda: workspace.add(stroke(9), "D"),
        lambda: workspace.remove(first),
        lambda: workspace.relabel(first, "D"),
        lambda: workspace.letters.save(workspace.path),
    ]


def test_opening_changes_nothing(folder):
    assert len(lg.Workspace(folder).letters) == 0
    assert not folder.exists()


def test_each_change_is_on_disk_at_once(workspace):
    first, second, _ = workspace.letters
    workspace.remove(first.id)
    workspace.relabel(second.id, "Ł")
    assert lg.load(workspace.path).labels == ["Ł", "C"]
    with pytest.raises(ValueError, match="No drawing has the id"):
        workspace.remove(first.id)


def test_a_torn_line_is_reported_and_kept(workspace):
    torn = '{"label":"Ł'.encode()[:-1]
    workspace.path.write_bytes(workspace.path.read_bytes() + torn)
    workspace.add(stroke(9), "D")
    assert [damage.line for damage in workspace.damaged] == [4]
    workspace.remove(workspace.letters[0].id)
    assert workspace.letters.labels == ["B", "C", "D"]
    assert torn in workspace.path.read_bytes().splitlines()


def test_a_file_joined_to_itself_has_distinct_ids(workspace):
    workspace.path.write_bytes(workspace.path.read_bytes() * 2)
    workspace.remove(workspace.letters[3].id)
    assert workspace.letters.labels == list("ABCBC")


def test_merging_drops_duplicates_and_keeps_the_pools_label(workspace):
    merged = workspace.merge(lg.TrainingSet.from_drawings(map(stroke, (0, 1, 7, 7)), "AXDD"))
    assert (merged.added.labels, merged.duplicates) == (["D"], 3)
    assert [(held.label, lost) for held, lost in merged.conflicts] == [("B", "X")]
    assert workspace.letters.labels == list("ABCD")


def test_two_processes_lose_none_of_each_others_drawings(folder):
    script = """if True:
        import sys, lettersgda as lg
        workspace = lg.Workspace()
        print(flush=True), input()
        for n in range(500):
            workspace.add(lg.Drawing.from_strokes([[(0, 0), (n, 1)]]), sys.argv[1])
            if n % 50 == 0:
                workspace.remove(workspace.add(lg.Drawing.from_strokes([[(0, 0)]]), "X"))
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen([sys.executable, "-c", script, label], **pipes) for label in "AB"]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        os.write(process.stdin.fileno(), b"\n")
    for process in processes:
        process.communicate()
    assert lg.load(folder / "my_letters.jsonl").counts() == {"A": 500, "B": 500}


def test_a_killed_process_loses_nothing(folder):
    counts = kill_repeatedly(folder, kills=8)
    assert counts.pop("acknowledged") > 0
    assert not any(counts.values()), counts


def test_what_a_killed_process_left_is_cleared_away(workspace):
    (draft := workspace.folder / ".my_letters.jsonl.0.tmp").touch()
    workspace.remove(workspace.letters[0].id)
    assert not draft.exists()


def assert_refused(workspace, change, obstacle):
    before = workspace.path.read_bytes()
    with pytest.raises(OSError, match="my_letters") as refusal, obstacle:
        change()
    assert refusal.value.filename == str(workspace.path)
    assert workspace.path.read_bytes() == before
    assert not list(workspace.folder.glob("*.tmp"))


@pytest.mark.parametrize("which", range(4))
def test_a_full_disk_leaves_the_file_whole(workspace, which):
    assert_refused(workspace, changes(workspace)[which], full_disk())


@unix_only
@pytest.mark.parametrize("which", range(4))
def test_a_write_that_stops_halfway_leaves_the_file_whole(workspace, which):
    room = workspace.path.stat().st_size + 20 if which == 0 else 20
    assert_refused(workspace, changes(workspace)[which], files_of_at_most(room))


@unix_only
@pytest.mark.parametrize("which", range(4))
def test_a_read_only_folder_can_be_read_and_not_changed(which):
    with TemporaryDirectory() as folder:  # another user cannot enter pytest's own folders
        workspace = lg.Workspace(folder)
        workspace.add(stroke(1), "A")
        assert_refused(workspace, changes(workspace)[which], read_only(workspace.folder))
        with read_only(workspace.folder):
            assert lg.Workspace(folder).letters.labels == ["A"]


def test_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("LETTERSGDA_FOLDER")
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    monkeypatch.chdir(tmp_path)
    assert working_folder() == tmp_path / "lettersgda-work"
    (tmp_path / MANIFEST_NAME).touch()
    assert working_folder() == tmp_path
