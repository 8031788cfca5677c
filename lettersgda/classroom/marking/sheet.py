"""marks.csv: a row for each student. What the lecturer has typed in it outlives a new marking."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lettersgda.classroom.marking.fingerprints import package_name
from lettersgda.classroom.marking.marks import Marks
from lettersgda.classroom.marking.rubric import OWN_FEATURES, Rubric
from lettersgda.io.opening import text_lines
from lettersgda.io.tables.delimited import parse_number, read_rows, write_csv

BEFORE_PARTS = (
    *("student", "file", "task", "letters", "features", "tested", "error", "error_low", "error_high"),
    *("uses_abc", "package_features", "missing_letters", "problem", "handed_in", "team", "marked_error"),
)
TYPED = ("oral", "override", "comment")
AFTER_PARTS = ("points", "flags", *TYPED, "total")
ABSENT = "Not among the last hand-ins. This row is kept for what was typed in it."

_TYPED_HEADING = re.compile(rf"(?i)(^|[,;\t])\W*({'|'.join(TYPED)})\W*([,;\t]|$)")

Cells = dict[str, Any]


@dataclass(frozen=True)
class Student:
    name: str
    marks: Marks
    typed: Cells = field(default_factory=dict)  # by the lecturer, in `TYPED` or in columns of their own

    @property
    def total(self) -> float:
        return _total(self.marks.points, self.typed)

    def cells(self) -> Cells:
        marks, task = self.marks, self.marks.task
        from_package = [package_name(*each) for each in zip(task.names, task.prints, strict=True)]
        unnamed = set(task.ready_made) - {n for n, same in zip(task.names, from_package, strict=True) if same}
        return {
            **{name: getattr(task, name, None) for name in BEFORE_PARTS},
            "student": self.name,
            "letters": " ".join(task.letters),
            "uses_abc": " ".join(letter for letter in task.letters if letter in ("A", "B", "C")),
            "package_features": " ".join([*filter(None, from_package), *sorted(unnamed)]),
            "missing_letters": " ".join(task.missing_letters),
            "problem": marks.problem,
            "handed_in": marks.hand_in.place,
            "team": "; ".join(name for name in marks.hand_in.names if name != self.name),
            **marks.parts,
            "points": marks.points,
            "flags": "; ".join(marks.flags),
            **self.typed,
            "total": self.total,
        }


class Sheet:
    """The file as it is now, if there is one."""

    def __init__(self, path: Path, rubric: Rubric) -> None:
        self.path, self.columns = path, [*BEFORE_PARTS, *rubric.most, *AFTER_PARTS]
        for item in rubric.items:
            if item.part.lower() in (*BEFORE_PARTS, OWN_FEATURES, *AFTER_PARTS):
                raise ValueError(f"The rubric's part {item.part} has the name of another column. Rename it.")
        try:
            header, self.old = _read(path) if path.exists() else ([], [])
        except ValueError as error:
            raise ValueError(
                f"{path.name} stays, since what you typed in it cannot be read. Save it as “CSV UTF-8” with its "
                f"headings, or choose another name with -o. {str(error).partition('. ')[0]}."
            ) from error
        if {"marked_error", "points"} <= set(header):  # between them are the parts of the last rubric
            del header[header.index("marked_error") : header.index("points")]
        added = [name for name in header if name not in self.columns]
        self.columns += added
        self._typed = [*TYPED, *added]

    def write(self, group: Sequence[Marks], decimal_comma: bool = False) -> tuple[list[Student], list[str]]:
        """Returns the students, and the names of earlier rows that were kept though they have no hand-in now."""
        new = [(name, marks) for marks in group for name in marks.hand_in.names]
        now = [{"student": name, "handed_in": marks.hand_in.place} for name, marks in new]
        earlier = _paired(now, self.old)
        students = [Student(*each, self._typed_in(earlier.get(n, {}))) for n, each in enumerate(new)]
        used = set(map(id, earlier.values()))
        absent = [row for row in self.old if id(row) not in used and self._typed_in(row)]
        rows = [student.cells() for student in students]
        for row in absent:
            points, typed = parse_number(row.get("points", "")), self._typed_in(row)
            rows.append(
                row | typed | {"problem": ABSENT, "points": points, "total": _total(points or 0, typed)}
            )
        table = [[row.get(name) for name in self.columns] for row in rows]
        write_csv(self.path, [self.columns, *table], decimal_comma)
        return students, [row.get("student", "") for row in absent]

    def _typed_in(self, row: Cells) -> Cells:
        typed = {name: row[name] for name in self._typed if row.get(name)}
        numbers = {name: parse_number(typed.get(name, "")) for name in ("oral", "override")}
        return typed | {name: number for name, number in numbers.items() if number is not None}


def _total(points: float, typed: Cells) -> float:
    """An override takes the place of the points, and the oral mark is added. Words count for nothing."""
    numbers = {name: value for name, value in typed.items() if isinstance(value, float)}
    return round(numbers.get("override", points) + numbers.get("oral", 0), 4)


def _read(path: Path) -> tuple[list[str], list[Cells]]:
    """As a spreadsheet saves it: with any delimiter, in any order, and perhaps under a title."""
    if not (heading := next((line for line in text_lines(path) if _TYPED_HEADING.search(line)), "")):
        return [], []
    rows = [row.cells for row in read_rows(path, delimiter=max(",;\t", key=heading.count))]
    start = next((n for n, cells in enumerate(rows) if "student" in map(str.lower, cells)), None)
    if start is None:
        raise ValueError("It has no column “student”")
    header: list[str] = []
    for place in range(max(map(len, rows[start:]))):
        name = "".join(rows[start][place : place + 1])
        name = name.lower() if name.lower() in BEFORE_PARTS + AFTER_PARTS else name
        header.append(name if name and name not in header else f"{name} ({place + 1})".strip())
    return header, [dict(zip(header, cells, strict=False)) for cells in rows[start + 1 :]]


def _paired(now: list[Cells], earlier: list[Cells]) -> dict[int, Cells]:
    """Each student's earlier row: by name and place, or else by the name, if that leaves no doubt."""
    paired: dict[int, Cells] = {}
    for columns in ("student", "handed_in"), ("student",):

        def key(row: Cells, columns: Sequence[str] = columns) -> tuple[str, ...]:
            return tuple(unicodedata.normalize("NFC", row.get(name, "")).casefold() for name in columns)

        used = set(map(id, paired.values()))
        old = [row for row in earlier if id(row) not in used]
        new = {n: row for n, row in enumerate(now) if n not in paired}
        rivals, rows = Counter(map(key, [*old, *new.values()])), {key(row): row for row in old}
        paired |= {n: rows[key(row)] for n, row in new.items() if key(row) in rows and rivals[key(row)] == 2}
    return paired
