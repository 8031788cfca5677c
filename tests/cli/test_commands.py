import csv
import json
import signal
import unicodedata
from dataclasses import replace

import numpy as np
import pytest

import lettersgda as lg
from lettersgda.cli import main
from lettersgda.ink.simulator import simulate
from lettersgda.io.folders import bundled

EXAMPLES = bundled("data") / "examples"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        assert main(list(map(str, words))) == status
        return capsys.readouterr()

    return run


@pytest.fixture(scope="module")
def group():
    return lg.TrainingSet(replace(example, origin="user") for example in simulate("ABCMVZ", 12, per_writer=4))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("features.csv", []),
        ("features_cp1250.csv", ["--encoding", "cp1250", "--letters", "ABC"]),
        ("features_1_of_k.txt", ["--letters", "A-C"]),
    ],
)
def test_each_example_table_gives_the_same_evaluation(run, name, options):
    result = json.loads(run("evaluate", EXAMPLES / name, "--train", EXAMPLES / name, "--json", *options).out)
    table = lg.load_table(EXAMPLES / "features.csv")
    wrong = lg.GDA().fit(table.values, table.labels).predict(table.values) != table.labels
    assert (result["classes"], result["tested"], result["errors"]) == (list("ABC"), 30, wrong.sum())


def test_a_bad_file_gets_a_message_and_no_traceback(run):
    assert "cp1250" in run("evaluate", EXAMPLES / "features_cp1250.csv", status=1).err
    assert "no ink" in run("classify", EXAMPLES / "features.csv", status=1).err
    assert "missing.jsonl" in run("show", "missing.jsonl", status=1).err


def test_a_photo_is_classified_after_training_on_a_table(run):
    printed = run(
        "classify", EXAMPLES / "photo.jpg", "--task", "abc", "--train", EXAMPLES / "features.csv"
    ).out
    assert printed.split("\t")[1] == "C"


def test_show_says_which_column_is_which(run):
    lines = run("show", EXAMPLES / "features_1_of_k.txt").out.splitlines()
    assert [line.split()[2] for line in lines[2:]] == ["φ1", "φ2", "label", "label", "label"]
    pixels = run("show", EXAMPLES / "pixels_like_emnist.csv", "--letters", "A-Z", "--transpose").out
    assert "A (2), B (2), C (2)" in pixels
    assert "A (2), B (2), C (2)" in run("show", EXAMPLES / "pictures.zip").out


def test_export_and_never_over_a_file_unasked(run, group):
    group.save("group.jsonl")
    run("export", "group.jsonl", "--decimal-comma")
    expected = lg.features.BANDS.transform(group.select("ABC"))
    assert np.array_equal(lg.load_table("features.csv").values, expected)
    assert "--force" in run("export", "group.jsonl", "--task", "own", status=1).err
    assert np.array_equal(lg.load_table("features.csv").values, expected)
    run("export", "group.jsonl", "--task", "own", "--force")
    assert set(lg.load_table("features.csv").labels) == set("MVZ")


def test_merge_names_the_bad_file_and_compares_the_hands(run, group, tmp_path):
    for writer in set(group.writers):
        group.where(lambda example, writer=writer: example.writer == writer).save(f"{writer}.jsonl")
    (tmp_path / "bad.jsonl").write_text("oops")
    printed = run("merge", "*.jsonl")
    assert lg.load("group.jsonl") == group
    assert "bad.jsonl" in printed.err
    assert "Over 3 writers" in printed.out


def test_wildcards_are_expanded_for_every_command(run, group, tmp_path):
    for number, name in enumerate(["ann", "bo"]):
        (folder := tmp_path / "Lab [1]" / name).mkdir(parents=True)
        group.select("ABC")[number::2].save(folder / "my_letters.jsonl")
    everyone = "Lab [1]/*/my_letters.jsonl"
    assert len(run("classify", everyone, "--task", "abc", "--train", everyone).out.splitlines()) == 36
    assert "36 drawings" in run("merge", everyone).out
    assert "18 drawings" in run("show", "Lab [1]/b?/*.jsonl").out
    assert "2 files" in run("show", everyone, status=1).err
    assert "No file matches" in run("classify", "*.png", status=1).err


def test_ctrl_c_prints_no_traceback(run, monkeypatch):
    monkeypatch.setattr("lettersgda.cli.show.run", lambda arguments: signal.raise_signal(signal.SIGINT))
    assert run("show", "a.jsonl", status=130).err == "lettersgda: stopped.\n"


def test_a_writer_is_found_by_a_decomposed_name(run, group, tmp_path):
    (folder := tmp_path / "all" / (name := unicodedata.normalize("NFD", "Żaneta Wójcik"))).mkdir(parents=True)
    lg.TrainingSet.from_drawings(group.drawings, group.labels).select("ABC").save(folder / "my_letters.jsonl")
    group.select("MVZ").save(tmp_path / "all" / "others.jsonl")
    run("merge", "all")
    run("report", "group.jsonl", "--writer", name)
    assert "Żaneta Wójcik" in (tmp_path / "report.html").read_text("utf-8")


def test_report_covers_both_tasks_of_the_pool(run, group, tmp_path):
    assert "none by you yet" in run("report", status=1).err
    lg.Workspace().merge(group)
    assert "'A, B, C' and the task 'M, V, Z'" in run("report", "--writer", "simulated-02").out
    assert "Trained on 12 real letters" in (tmp_path / "report.html").read_text("utf-8")


def test_mark_writes_a_row_and_says_that_it_runs_code(run, group, tmp_path):
    group.save("group.jsonl")
    (tmp_path / "ann.py").write_text(
        "import lettersgda as lg\nTASK = lg.Task('=1+1', 'ABC', lg.features.BANDS, lg.GDA())"
    )
    assert "runs the students' code" in run("mark", "group.jsonl", "ann.py").err
    (row,) = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    alone = json.loads(run("evaluate", "group.jsonl", "--task-file", "ann.py", "--json").out)
    assert (row["student"], row["task"], row["uses_abc"]) == ("ann", "'=1+1", "A B C")
    assert float(row["error"]) == pytest.approx(alone["error"], abs=1e-4)


def test_a_report_on_a_file_runs_no_task_of_the_folder(run, group, folder, tmp_path):
    folder.mkdir()
    (folder / "task_a.py").write_text(
        "import lettersgda as lg\nopen('ran', 'w').close()\nTASK = lg.tasks.OWN"
    )
    group.save(tmp_path / "group.jsonl")
    run("report", "group.jsonl")
    assert not (tmp_path / "ran").exists()


def test_evaluating_on_the_training_file_says_so(run):
    table = EXAMPLES / "features.csv"
    assert "own training letters" in run("evaluate", table, "--train", table).out


@pytest.mark.parametrize(
    ("options", "cause"), [(["--each", "0"], "1 or more"), (["--letters", ""], "Give the letters")]
)
def test_collect_refuses_to_ask_for_nothing(options, cause, tmp_path, capsys):
    assert main(["collect", "-o", str(tmp_path / "page.html"), *options]) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "page.html").exists()
