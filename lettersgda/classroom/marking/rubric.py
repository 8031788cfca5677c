"""What is marked, and for how many points."""

import importlib.util
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from lettersgda.base.wording import explain
from lettersgda.classroom.marking import DEFAULT_RUBRIC
from lettersgda.io.opening import checked_file, text_lines
from lettersgda.lessons.exercises import catalogue
from lettersgda.lessons.exercises.exercise import Exercise

OWN_FEATURES = "own_features"
Rule = Literal["not_three_letters", "uses_abc", "not_real_valued", "not_gda"]
_Points = Annotated[float, Meta(ge=0, le=1e6)]


class Threshold(Struct, forbid_unknown_fields=True):
    error: Annotated[float, Meta(ge=0, le=1)]
    points: _Points


class FeatureScale(Struct, forbid_unknown_fields=True):
    thresholds: Annotated[list[Threshold], Meta(min_length=1)]
    costs: dict[Rule, _Points] = {}

    @property
    def most(self) -> float:
        return self.points(0, ())

    def points(self, error: float | None, broken: Iterable[Rule]) -> float:
        reached = (each.points for each in self.thresholds if error is not None and error <= each.error)
        return max(0.0, max(reached, default=0) - sum(self.costs.get(rule, 0) for rule in broken))


class _Part(Struct, forbid_unknown_fields=True):
    exercises: Annotated[list[str], Meta(min_length=1)]
    points: _Points | None = None  # by default, the sum of its exercises' own


class _File(Struct, forbid_unknown_fields=True):
    parts: dict[str, _Part] = {}
    own_features: FeatureScale | None = None


@dataclass(frozen=True)
class Item:
    """An exercise, as one part counts it."""

    part: str
    name: str
    address: str  # for `exercise_at`
    points: float


@dataclass(frozen=True)
class Rubric:
    items: list[Item]
    features: FeatureScale | None

    @property
    def most(self) -> dict[str, float]:
        """The full points of each part."""
        most = {each.part: sum(i.points for i in self.items if i.part == each.part) for each in self.items}
        return most | ({OWN_FEATURES: self.features.most} if self.features else {})


def load_rubric(path: Path = DEFAULT_RUBRIC) -> Rubric:
    """This runs the files of the lecturer's own exercises."""
    content = "".join(text_lines(path := checked_file(path)))
    try:
        read = msgspec.toml.decode(content, type=_File)
        items = [item for name, part in read.parts.items() for item in _items(name, part, path.parent)]
        if not items and not read.own_features:
            raise ValueError(f"It marks nothing. Give it [parts] or [{OWN_FEATURES}].")
    except (msgspec.DecodeError, ValueError) as error:
        raise ValueError(f"{path.name}: {error}") from error
    return Rubric(items, read.own_features)


def exercise_at(address: str) -> Exercise:
    """A shipped exercise by its name, or the lecturer's own by FILE.py:VARIABLE."""
    file, _, name = address.rpartition(":")
    if not file:
        return catalogue.find(name)[0]
    if not isinstance(found := getattr(_module(Path(file)), name, None), Exercise):
        raise ValueError(f"{Path(file).name} has no line {name} = lg.Exercise(…).")
    return found


def _items(name: str, part: _Part, folder: Path) -> list[Item]:
    lessons, addresses = {lesson.notebook.stem: lesson for lesson in catalogue.lessons()}, []
    for entry in part.exercises:
        if entry in lessons:
            addresses += [exercise.name for exercise in lessons[entry].exercises]
        else:
            addresses.append(str(folder.absolute() / entry) if ":" in entry else entry)
    exercises = {address: exercise_at(address) for address in addresses}
    if not (total := sum(exercise.points for exercise in exercises.values())):
        raise ValueError(f"The part {name} has no exercise with points. Name one.")
    scale = 1 if part.points is None else part.points / total
    return [Item(name, each.name, address, scale * each.points) for address, each in exercises.items()]


@cache
def _module(path: Path) -> ModuleType:
    """It is known by its name from then on, so a notebook that imports it gets no student's copy."""
    if not (spec := importlib.util.spec_from_file_location(path.stem, path)) or not spec.loader:
        raise ValueError(f"{path.name} is no .py file. Name your exercise as in my_course.py:VARIANCE.")
    module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.parent))
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise ValueError(f"{path.name} cannot be run. {explain(error)}") from error
    return module
