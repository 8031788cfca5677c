"""How a feature shows itself on a letter. Coordinates are the bitmap's: i across and j down."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from lettersgda.ink import Drawing


@dataclass(frozen=True)
class Area:
    """The part of the picture that a feature looks at."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Ruler:
    """A length that a feature measures, from one (i, j) to another."""

    start: tuple[float, float]
    end: tuple[float, float]


Mark = Area | Ruler
Feature = Callable[[Drawing], float]
_F = TypeVar("_F", bound=Feature)


def shown_by(marks: Callable[[Drawing], list[Mark]]) -> Callable[[_F], _F]:
    """Decorate a feature with the function that says what to draw on the letter."""

    def attach(feature: _F) -> _F:
        vars(feature)["marks"] = marks
        return feature

    return attach


def marks_of(feature: Feature, drawing: Drawing) -> list[Mark]:
    return getattr(feature, "marks", lambda _: [])(drawing)
