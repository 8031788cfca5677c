"""The course's lessons with their exercises and questions, found by the names of their files."""

import importlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lettersgda import lessons as package
from lettersgda.io.folders import bundled
from lettersgda.lessons.exercises.exercise import Exercise
from lettersgda.lessons.exercises.question import Maker


@dataclass(frozen=True)
class Lesson:
    """The notebook `02_features.ipynb` has `features/exercises.py` and `features/questions.py`, or lacks them."""

    notebook: Path

    @property
    def exercises(self) -> list[Exercise]:
        """In the order of the notebook."""
        found = [value for value in self._names("exercises").values() if isinstance(value, Exercise)]
        return sorted(found, key=lambda exercise: self.place_of(exercise.name))

    @property
    def questions(self) -> list[Maker]:
        return self._names("questions").get("QUESTIONS", [])

    def place_of(self, name: str) -> int:
        """Where in the notebook's text an exercise is, or −1."""
        return self.notebook.read_text("utf-8").find(f'"grade_id": "{name}"')

    def _names(self, module: str) -> dict[str, Any]:
        name = self.notebook.stem.partition("_")[2]
        if not Path(package.__file__).with_name(name).joinpath(f"{module}.py").exists():
            return {}
        return vars(importlib.import_module(f"{package.__name__}.{name}.{module}"))


def lessons() -> list[Lesson]:
    return [Lesson(path) for path in sorted(bundled("notebooks").glob("[0-9][0-9]_*.ipynb"))]


def find(name: str) -> tuple[Exercise, Lesson]:
    """The shipped exercise of this name. Only its own lesson is imported."""
    for lesson in lessons():
        if lesson.place_of(name) >= 0:
            for exercise in lesson.exercises:
                if exercise.name == name:
                    return exercise, lesson
    names = [exercise.name for lesson in lessons() for exercise in lesson.exercises]
    raise ValueError(f"There is no exercise {name!r}. The exercises are {', '.join(names)}.")
