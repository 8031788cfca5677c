"""Simulated students: their notebooks, letters and tasks. The tests of marking use them too."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import lettersgda as lg
from lettersgda.classroom.notebook_forms import encoded
from lettersgda.ink.simulator import simulate
from lettersgda.lessons.exercises.catalogue import find

ASSIGNMENT = ("wire", "write_letters", "read_letters", "band_features", "estimate", "posterior")
# Usual mistakes, as changes to the text of a solution.
MISTAKES = {
    "wire": {"lab.read_file()": "lab.read()"},
    "write_letters": {'"w"': '"a"'},
    "read_letters": {" if line.strip()": ""},
    "band_features": {"ratio(j, i, 4, 6)": "ratio(j, i, 3, 7)"},
    "estimate": {"centred / count": "centred / (count - 1)"},
    "posterior": {"logs - logs.max()": "logs"},
}
Edits = Mapping[str, Mapping[str, str]]  # by exercise: pieces of its solution, each with what replaces it


def write_notebooks(
    folder: Path, edits: Edits, exercises: Iterable[str] = ASSIGNMENT, source: Path | None = None
) -> None:
    """The notebooks of these exercises, solved but for the edits. They start as those in `source`, if given."""
    folder.mkdir(parents=True, exist_ok=True)
    for path in dict.fromkeys(find(name)[1].notebook for name in exercises):
        solved = {cell["id"]: cell for cell in json.loads(path.read_bytes())["cells"]}
        notebook = json.loads((source / path.name if source else path).read_bytes())
        for cell in notebook["cells"]:
            if (marks := cell["metadata"].get("nbgrader", {})).get("solution"):
                lines = solved[cell["id"]]["source"]
                cell["source"] = "".join(line for line in lines if " SOLUTION" not in line)
                for old, new in edits.get(marks["grade_id"], {}).items():
                    if old not in cell["source"]:
                        raise ValueError(f"{old!r} is not in the solution of {marks['grade_id']}.")
                    cell["source"] = cell["source"].replace(old, new)
        (folder / path.name).write_bytes(encoded(notebook))


def task_source(letters: str, features: Mapping[str, str], model: str = "lg.GDA()") -> str:
    """Each feature is a name and an expression of `drawing`."""
    functions = "".join(f"def {name}(drawing):\n    return {body}\n\n\n" for name, body in features.items())
    return (
        f"import numpy as np\n\nimport lettersgda as lg\nfrom lettersgda.features import toolbox\n\n\n{functions}"
        f'TASK = lg.Task("My letters", {letters!r}, lg.FeatureSet([{", ".join(features)}]), {model})\n'
    )


def drawn(labels: str, writer: str | None, seed: int, each: int = 10) -> lg.TrainingSet:
    """One simulated hand, as if a person had drawn it."""
    letters = simulate(labels, each, 1000 + seed, per_writer=each)
    return lg.TrainingSet(replace(example, writer=writer, origin="user") for example in letters)
