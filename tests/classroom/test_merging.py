import lettersgda as lg
from lettersgda.classroom.merging import join_files
from lettersgda.ink import Example
from lettersgda.ink.record import encode
from lettersgda.io.load import Options
from tests.io.samples import L, picture_bytes, stroke, write_folder, write_zip


def line(number, label="A", writer=None):
    return encode(Example(stroke(number), label, writer))


def test_thirty_files_keep_their_writers(tmp_path):
    files = {f"student{n:02}.jsonl": line(2 * n) + line(2 * n + 1) * 2 for n in range(30)}
    joined = join_files(sorted(write_folder(tmp_path, files).iterdir()))
    assert joined.letters.writers == [f"student{n // 2:02}" for n in range(60)]
    assert (joined.files, joined.duplicates, joined.problems) == (30, 30, [])


def test_a_bad_file_is_named_and_costs_only_itself(tmp_path):
    files = {
        "ann.jsonl": line(1, writer="Ann Lee"),
        "torn.jsonl": line(2) + line(3)[:20],
        "copy.jsonl": line(1, "B"),
        "empty.jsonl": b"",
        "table.csv": b"A,0.5\nB,0.1",
        "broken.zip": b"PK",
    }
    write_folder(tmp_path, files)
    joined = join_files(tmp_path / name for name in [*files, "missing.jsonl"])
    assert (joined.letters.writers, joined.letters.labels) == (["Ann Lee", "torn"], ["A", "A"])
    named = [problem.split()[0].rstrip(":") for problem in joined.problems]
    assert sorted(named) == sorted([*files, "copy.jsonl", "missing.jsonl"][1:])


def test_files_of_one_name_are_told_apart_by_their_folders(tmp_path):
    files = {"ann/my_letters.jsonl": line(1), "bo/my_letters.jsonl": line(2)}
    folder, archive = write_folder(tmp_path / "all", files), write_zip(tmp_path / "all.zip", files)
    for paths in ([folder], [archive], [folder / name for name in files]):
        assert join_files(paths).letters.writers == ["ann", "bo"]


def test_a_zip_of_pictures_among_the_files(tmp_path):
    write_zip(tmp_path / "cy.zip", {"L/1.png": picture_bytes(L)})
    (example,) = join_files([tmp_path]).letters
    assert (example.writer, example.label, example.drawing) == ("cy", "L", lg.Drawing.from_grey(L))


def test_two_writers_of_one_name_stay_apart_unless_they_share_ink(tmp_path):
    files = {
        "k/Ann.jsonl": line(1, writer="Ann") + line(3, writer="Bo"),
        "l/Ann.jsonl": line(2, writer="Ann"),
        "m/Bo.jsonl": line(3, writer="Bo") + line(4, writer="Bo"),
    }
    joined = join_files([write_folder(tmp_path, files)])
    assert joined.letters.writers == ["Ann (k)", "Bo", "Ann (l)", "Bo"]
    assert ["Ann" in note for note in joined.notes] == [True]


def test_a_name_that_tells_no_writer_is_not_taken_for_one_and_every_guess_is_said(tmp_path):
    files = {
        "ann/letters.jsonl": line(1),
        "bo/a.jsonl": line(2),
        "bo/b.jsonl": line(3, "B"),
        "letters (1).jsonl": line(4),
    }
    joined = join_files([write_folder(tmp_path, files)])
    assert joined.letters.writers == ["ann", "bo", "bo", "unknown (letters (1).jsonl)"]
    assert [note.partition(":")[0] for note in joined.notes] == list(files)


def test_a_label_outlasts_an_unlabelled_copy_in_either_order(tmp_path):
    write_folder(tmp_path, {"x.jsonl": line(1, None, "Ann"), "y.jsonl": line(1, "A", "Ann")})
    for names in "xy", "yx":
        joined = join_files(tmp_path / f"{name}.jsonl" for name in names)
        assert (joined.letters.labels, joined.problems) == (["A"], [])


def test_the_encoding_of_names_is_not_that_of_the_letters(tmp_path):
    archive = write_zip(tmp_path / "all.zip", {"MichaQ.jsonl": line(1, "Ż")})
    archive.write_bytes(archive.read_bytes().replace(b"MichaQ", "Michał".encode("cp852")))
    write_folder(tmp_path, {"late.jsonl": line(2, "Ł", "Żaneta")})
    letters = join_files([archive, tmp_path / "late.jsonl"], Options(encoding="cp852")).letters
    assert (letters.labels, letters.writers) == (["Ż", "Ł"], ["Michał", "Żaneta"])


def test_letters_given_directly_may_have_another_encoding(tmp_path):
    write_folder(tmp_path, {"ann.jsonl": line(1, "Ж").decode().encode("cp1251")})
    assert join_files([tmp_path / "ann.jsonl"], Options(encoding="cp1251")).letters.labels == ["Ж"]


def test_a_student_who_handed_in_no_letters_is_named(tmp_path):
    (tmp_path / "ann").mkdir()
    (tmp_path / "ann" / "task_mine.py").touch()
    assert join_files([tmp_path / "ann"]).problems == ["ann holds no .jsonl file and no pictures."]
