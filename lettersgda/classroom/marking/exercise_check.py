"""Grade one exercise from a student's notebook. This runs the student's code."""

import ast
import hashlib
import json
import linecache
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lettersgda.classroom.marking.processes import Found, in_one_line
from lettersgda.classroom.marking.rubric import exercise_at
from lettersgda.classroom.notebook_forms import Notebook
from lettersgda.lessons.exercises.exercise import Exercise
from lettersgda.lessons.exercises.needed_code import needed_code
from lettersgda.lessons.exercises.running import UNWRITTEN, Function
from lettersgda.lessons.exercises.verdict import Verdict

_FRESH_TRIES = 8
_MOST_SHOWN = 1500  # characters


@dataclass(frozen=True)
class ExerciseResult:
    share: float = 0  # of its points
    findings: dict[str, str] = field(default_factory=dict)  # as in a `Verdict`
    comparison: str = ""
    arguments: str = ""  # of the call that `comparison` is about
    problem: str = ""  # why there is no verdict

    @property
    def mistakes(self) -> dict[str, str]:
        return {"it could not be checked": self.problem} if self.problem else self.findings

    @property
    def is_written(self) -> bool:
        return self != NO_NOTEBOOK and UNWRITTEN[0] not in self.findings


NO_NOTEBOOK = ExerciseResult(findings={"not handed in": "No notebook has this exercise."})


def check_exercise(address: str, path: Path) -> Iterator[Found]:
    exercise = exercise_at(address)
    try:
        notebook = json.loads(path.read_bytes())
        code = needed_code(notebook, exercise.name)
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{path.name} is damaged. Open it in JupyterLab, and save it again.") from error
    sys.path.append(str(path.parent))  # for the student's other files
    names, errors = _run(code)
    if not callable(function := names.get(exercise.name)):
        cause = _syntax_error(notebook, exercise.name) or next(iter(errors), "Keep its name as it was given.")
        yield {"findings": {"not defined": f"{path.name} does not define it above its check. {cause}"}}
        return
    # Answers cannot be learned for a seed that changes with the code, and the same work always gets the same mark.
    helpers = b"".join(
        sorted(file.read_bytes() for file in path.parent.glob("*.py") if file.stem in str(code))
    )
    seed = int.from_bytes(hashlib.sha256(ascii(code).encode() + helpers).digest())
    verdict = confirmed_grade(exercise, function, seed)
    yield {
        "share": verdict.points / exercise.points if exercise.points else 0,
        "findings": {name: words[:_MOST_SHOWN] for name, words in verdict.findings.items()},
        "comparison": verdict.comparison[:_MOST_SHOWN],
        "arguments": exercise.arguments(verdict.case),
    }


def confirmed_grade(exercise: Exercise, function: Function, seed: int) -> Verdict:
    """The verdict that nbgrader gets from the fixed inputs, if fresh ones bear it out. Else their best one.

    Honest code that fails on rare inputs may have a bad draw, so there are several.
    """
    fixed, fresh = exercise.grade(function), list[Verdict]()
    while fixed.points > max((verdict.points for verdict in fresh), default=0):
        if len(fresh) == _FRESH_TRIES:
            return max(fresh, key=lambda verdict: verdict.points)
        fresh.append(exercise.grade(function, seed + len(fresh)))
    return fixed


def _run(code: list[str]) -> tuple[dict[str, Any], list[str]]:
    """As in a notebook, a statement that fails does not stop the next."""
    names, errors = {"__name__": "__main__"}, []
    for number, statement in enumerate(code):
        file = f"statement {number}"
        linecache.cache[file] = 0, None, statement.splitlines(True), file  # a verdict quotes the failing line
        try:
            exec(compile(statement, file, "exec"), names)
        except (Exception, SystemExit) as error:
            errors.append(in_one_line(error))
    return names, errors


def _syntax_error(notebook: Notebook, name: str) -> str:
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and f"def {name}" in (source := "".join(cell["source"])):
            try:
                ast.parse(source)
            except SyntaxError as error:
                return f"Its cell has a SyntaxError in line {error.lineno}: {error.msg}."
    return ""
