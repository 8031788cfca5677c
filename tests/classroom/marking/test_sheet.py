import csv

import pytest

from lettersgda.classroom.marking.finding import HandIn
from lettersgda.classroom.marking.marks import Marks
from lettersgda.classroom.marking.rubric import Rubric, load_rubric
from lettersgda.classroom.marking.sheet import ABSENT, Sheet
from lettersgda.classroom.marking.task_check import TaskResult

RUBRIC = load_rubric()


def marks(*names, place=None, error=0.1, rubric=RUBRIC):
    return Marks(HandIn(list(names), place or names[0], [], []), rubric, {}, TaskResult(marked_error=error))


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines(keepends=True)))


def type_in(path, cells, delimiter=",", encoding="utf-8-sig", title=""):
    """As a spreadsheet would save it, after it was sorted the other way."""
    rows = [row | cells.get(row["student"], cells.get(row["handed_in"], {})) for row in rows_of(path)]
    with path.open("w", encoding=encoding, newline="") as file:
        file.write(title)
        writer = csv.DictWriter(file, list({name: 0 for row in rows for name in row}), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows[::-1])


@pytest.fixture
def write(tmp_path):
    def write(*group):
        Sheet(write.path, group[0].rubric).write(group)
        return rows_of(write.path)

    write.path = tmp_path / "marks.csv"
    return write


@pytest.mark.parametrize(
    "saved",
    [{}, {"delimiter": ";", "title": "My students, in May\n"}, {"delimiter": "\t", "encoding": "utf-16"}],
)
def test_what_was_typed_stays_with_each_student(write, saved):
    write(marks("Żaneta", "=Bo"), marks("Cy"))
    comment = 'Good; "very", good\nindeed'
    typed = {
        "Żaneta": {"oral": "1,5", "comment": comment},
        "'=Bo": {"override": "0", "oral": "ill", "ID": "007"},
    }
    type_in(write.path, typed, **saved)
    for _ in range(2):
        rows = write(marks("Al"), marks("Cy"), marks("Żaneta", "=Bo", place="late", error=0.22))
        assert [
            [row[name] for name in ("student", "oral", "override", "comment", "ID", "total")] for row in rows
        ] == [
            ["Al", "", "", "", "", "5.0"],
            ["Cy", "", "", "", "", "5.0"],
            ["Żaneta", "1.5", "", comment, "", "5.5"],
            ["'=Bo", "ill", "0.0", "", "007", "0.0"],
        ]


def test_a_student_who_is_absent_now_keeps_the_row(write):
    write(marks("Ann"), marks("Bo"))
    type_in(write.path, {"Ann": {"oral": "2"}})
    _, ann = write(marks("Cy"))
    assert (ann["student"], ann["problem"], ann["total"]) == ("Ann", ABSENT, "7.0")
    [ann] = write(marks("Ann"))
    assert (ann["oral"], ann["problem"]) == ("2.0", "")


def test_two_students_of_one_name_are_never_mixed_up(write):
    write(marks("Ann", place="a"), marks("Ann", place="b"))
    type_in(write.path, {"a": {"oral": "1"}, "b": {"oral": "2"}})
    assert [row["oral"] for row in write(marks("Ann", place="b"), marks("Ann", place="a"))] == ["2.0", "1.0"]
    assert [row["oral"] for row in write(marks("Ann", place="c"))] == ["", "2.0", "1.0"]


def test_the_parts_of_an_earlier_rubric_go(write):
    write(marks("Ann"))
    assert "interface" not in write(marks("Ann", rubric=Rubric([], RUBRIC.features)))[0]


def test_a_sheet_that_cannot_be_read_is_not_replaced(write):
    write(marks("Ann"))
    type_in(write.path, {"Ann": {"comment": "świetnie"}}, encoding="cp1250")
    before = write.path.read_bytes()
    with pytest.raises(ValueError, match="CSV UTF-8"):
        write(marks("Ann"))
    assert write.path.read_bytes() == before
