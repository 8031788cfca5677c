"""A page of feedback for each student, and an overview for the lecturer. Each opens offline."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import count
from pathlib import Path
from string import Template
from urllib.parse import quote

from lettersgda.base.atomic import replace_file
from lettersgda.base.wording import counted
from lettersgda.classroom.marking.feedback import explained, out_of
from lettersgda.classroom.marking.marks import Marks
from lettersgda.classroom.marking.sheet import Student
from lettersgda.classroom.marking.team import file_stem
from lettersgda.widgets.markup import text

_PAGE = Template(Path(__file__).with_name("page.html").read_text("utf-8"))
_OURS = b'<meta name="generator" content="lettersgda mark">'
_MOST_MISTAKES = 15


def write_pages(students: Sequence[Student], overview: Path, folder: Path) -> None:
    """The pages of an earlier marking are removed, and nothing else in the folder is touched."""
    folder.mkdir(exist_ok=True)
    for old in folder.glob("*.html"):
        if _OURS in old.read_bytes():
            old.unlink()
    links = []
    for student in students:
        stem = file_stem([student.name])
        paths = (folder / f"{stem}{f'_{n}' * (n > 1)}.html" for n in count(1))
        taken = {path.name.casefold() for path in folder.iterdir()}
        path = next(path for path in paths if path.name.casefold() not in taken)
        _write(path, f"Feedback for {student.name}", _feedback(student))
        links.append(f"{quote(folder.name)}/{quote(path.name)}")
    _write(overview, f"Marks of {counted(len(students), 'student')}", _overview(students, links))


def points_table(marks: Marks) -> str:
    rows = (
        [
            text(part.name.replace("_", " ")),
            f'<span class="lg-score">{part.score}</span>',
            bullets(part.remarks),
        ]
        for part in explained(marks)
    )
    return _table(["Part", "Points", "Remarks"], rows)


def bullets(lines: Iterable[str]) -> str:
    items = "".join(f"<li>{text(line)}</li>" for line in lines)
    return f"<ul>{items}</ul>" if items else ""


def _feedback(student: Student) -> Iterator[str]:
    marks, typed = student.marks, student.typed
    if len(marks.hand_in.names) > 1:
        yield f"<p>Handed in by {text(', '.join(marks.hand_in.names))}.</p>"
    yield f"<p>The checks give <b>{out_of(marks.points, sum(marks.rubric.most.values()))}</b> points.</p>"
    for name, words in {"override": "In their place, the lecturer gives", "oral": "Oral mark"}.items():
        if name in typed:
            yield f"<p>{words}: {_shown(typed[name])}.</p>"
    if student.total != marks.points:
        yield f"<p><b>In all: {_shown(student.total)}.</b></p>"
    if "comment" in typed:
        yield f'<p class="comment">The lecturer writes: {text(typed["comment"])}</p>'
    yield f'<p class="flag">{text(marks.hand_in.problem)}</p>{points_table(marks)}'
    for item, result in marks.exercises.items():
        if result.comparison:
            yield f"<h3>One call in which {text(item.name)} is wrong</h3><pre>{text(result.comparison)}</pre>"
            yield f"<details><summary>Its input</summary><pre>{text(result.arguments)}</pre></details>"
    if marks.task.code:
        yield f"<h2>Your features</h2>{_task(marks)}"


def _overview(students: Sequence[Student], links: Sequence[str]) -> Iterator[str]:
    group = list({id(student.marks): student.marks for student in students}.values())
    anchors, most = {id(marks): f"work{n}" for n, marks in enumerate(group)}, group[0].rubric.most
    yield (
        f"<p>The mean is {out_of(sum(each.marks.points for each in students) / len(students), sum(most.values()))} "
        "points. A flag is for you to judge: copying takes no points by itself.</p>"
    )
    yield _table(
        [
            "Student",
            *(name.replace("_", " ") for name in most),
            "Points",
            "Override",
            "Oral",
            "Total",
            "",
            "Flags",
        ],
        (
            [
                f'<a href="#{anchors[id(student.marks)]}">{text(student.name)}</a>',
                *map(_shown, student.marks.parts.values()),
                f"<b>{_shown(student.marks.points)}</b>",
                *(_shown(student.typed.get(name, "")) for name in ("override", "oral")),
                _shown(student.total),
                f'<a href="{link}">feedback</a>',
                _flags(student.marks),
            ]
            for student, link in zip(students, links, strict=True)
        ),
    )
    yield f"<h2>The commonest mistakes</h2>{_mistakes(group)}<h2>Each hand-in</h2>"
    for marks in group:
        error = "" if (share := marks.task.marked_error) is None else f": {share:.1%} error"
        about = f"{marks.hand_in.place}. {marks.task.task} {' '.join(marks.task.letters)}{error}"
        yield f'<h3 id="{anchors[id(marks)]}">{text(", ".join(marks.hand_in.names))}</h3><p>{text(about)}</p>'
        yield _flags(marks) + _task(marks)


def _mistakes(group: Sequence[Marks]) -> str:
    tally: Counter[tuple[str, str]] = Counter()
    for marks in group:
        written = ((item, each) for item, each in marks.exercises.items() if each.is_written)
        tally.update((item.name, name) for item, each in written for name in each.mistakes)
        tally.update(
            ("own features", re.split("[:,] but|:", words)[0]) for words in marks.task.broken.values()
        )
    rows = [list(map(text, (number, *what))) for what, number in tally.most_common(_MOST_MISTAKES)]
    return _table(["Hand-ins", "Where", "Mistake"], rows) if rows else "<p>There are none.</p>"


def _flags(marks: Marks) -> str:
    return f'<div class="flag">{bullets(filter(None, [*marks.flags, marks.problem]))}</div>'


def _task(marks: Marks) -> str:
    code, scatter = marks.task.code, marks.task.scatter
    return f'<div class="task"><pre>{text(code)}</pre><div>{scatter}</div></div>' if code else ""


def _shown(value: object) -> str:
    return text(f"{round(value, 2):g}" if isinstance(value, float) else value)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Its cells are HTML."""
    head = "".join(f"<th>{text(name)}</th>" for name in header)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<table class="lg-table lg-points"><tr>{head}</tr>{body}</table>'


def _write(path: Path, title: str, body: Iterable[str]) -> None:
    replace_file(path, [_PAGE.substitute(title=escape(title), body="\n".join(body)).encode(errors="replace")])
