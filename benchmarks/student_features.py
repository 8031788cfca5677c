"""Features as students write them, each an expression of `drawing`. A model wrote them all."""

from collections.abc import Callable
from functools import cache
from itertools import product

import numpy as np

import lettersgda as lg
from lettersgda.features import toolbox


def depth(side: str, start: float, end: float) -> str:
    return f"toolbox.depth(drawing, {side!r}, {start}, {end})"


def lines(direction: str, start: float, end: float) -> str:
    return f"toolbox.crossings(drawing, {direction!r}, {start}, {end})"


def zone(left: float, right: float, top: float, bottom: float) -> str:
    return f"toolbox.zone(drawing, ({left}, {right}), ({top}, {bottom}))"


ASPECT, LOOPS = "toolbox.aspect(drawing)", "toolbox.hole_area(drawing)"
_UPPER, _LOWER = lines("across", 0.1, 0.4), lines("across", 0.6, 0.9)

# First attempts, written by saying how the letters differ, and before any error was seen.
EASY = {
    "LOT": [zone(0, 1, 0, 0.3), depth("right", 0.3, 0.7), depth("top", 0.5, 0.9)],
    "KLS": [lines("down", 0.4, 0.7), depth("top", 0.6, 0.9), depth("left", 0.6, 0.8), zone(0, 1, 0.8, 1)],
    "OXZ": [zone(0.3, 0.7, 0.3, 0.7), depth("top", 0.4, 0.6), lines("across", 0.2, 0.4)],
    "EHW": [lines("down", 0.4, 0.6), lines("across", 0.4, 0.8), depth("bottom", 0.4, 0.6)],
    "PSV": [depth("top", 0.3, 0.7), depth("right", 0.7, 0.9), lines("down", 0.3, 0.7)],
}
HARD = {
    "DOQ": [zone(0, 0.2, 0, 0.2), zone(0.5, 1, 0.6, 1), _LOWER, depth("left", 0.8, 1)],
    "UVY": [depth("left", 0.6, 0.9), depth("right", 0.6, 0.9), depth("top", 0.4, 0.6), _LOWER],
    "HMN": [_UPPER, _LOWER, depth("top", 0.25, 0.45), depth("bottom", 0.55, 0.75)],
    "FPR": [depth("right", 0.15, 0.35), zone(0.5, 1, 0.7, 1), lines("across", 0.15, 0.35), LOOPS],
    "KRX": [depth("top", 0.3, 0.6), depth("left", 0.4, 0.6), lines("down", 0.4, 0.7), LOOPS],
    "IJT": [zone(0, 1, 0, 0.2), zone(0, 0.4, 0.6, 1), ASPECT, depth("right", 0.8, 1)],
    "GOQ": [depth("right", 0.2, 0.4), zone(0.4, 0.8, 0.4, 0.7), zone(0.6, 1, 0.8, 1), LOOPS],
    "MNW": [_UPPER, _LOWER, depth("top", 0.65, 0.8), depth("bottom", 0.2, 0.35)],
}

_HALVES = [(0, 0.5), (0.5, 1)]
_THIRDS = [(0, 0.3), (0.3, 0.7), (0.7, 1)]
_SPANS = [*_HALVES, *_THIRDS, (0.4, 0.6), (0, 0.2), (0.8, 1), (0.2, 0.4), (0.6, 0.8)]
SHORT = [
    *(
        ASPECT,
        LOOPS,
        "toolbox.centre(drawing)[0]",
        "toolbox.centre(drawing)[1]",
        "toolbox.ink_box(drawing).mean()",
    ),
    *(depth(side, *span) for side in toolbox.SIDES for span in [(0, 1), (0.3, 0.7)]),
    *(lines(direction, *span) for direction in toolbox.DIRECTIONS for span in [(0, 1), (0.4, 0.6)]),
    *(zone(0, 1, 0, 0.5), zone(0, 0.5, 0, 1), zone(0.3, 0.7, 0.3, 0.7)),
]
OTHERS = [
    feature
    for feature in (
        *(depth(side, *span) for side in toolbox.SIDES for span in _SPANS),
        *(lines(direction, *span) for direction in toolbox.DIRECTIONS for span in _SPANS),
        *(
            zone(*a, *b)
            for spans in (_HALVES, [*_THIRDS, (0, 1)])
            for a, b in product(spans, spans)
            if (a, b) != ((0, 1),) * 2
        ),
        *(f"toolbox.moment(drawing, {p}, {q})" for p, q in [(2, 0), (0, 2), (1, 1), (2, 1), (1, 2)]),
        *(f"toolbox.profile(drawing, {side!r}).{how}()" for side in toolbox.SIDES for how in ("std", "max")),
        *(
            f"(drawing.bitmap & np.flip(drawing.bitmap, {axis})).sum() / drawing.bitmap.sum()"
            for axis in (0, 1)
        ),
    )
    if feature not in SHORT
]


@cache
def function(expression: str) -> Callable:
    return eval(f"lambda drawing: {expression}", {"np": np, "toolbox": toolbox})


@cache
def _on_simulated(expression: str, letter: str) -> np.ndarray:
    return np.array(list(map(function(expression), lg.starter().select(letter).drawings)))


def best_addition(letters: str, features: list[str], ideas: list[str]) -> str:
    """The idea that the lesson's workbench would show to help most, on simulated letters."""

    def accuracy(idea: str) -> float:
        columns = [np.concatenate([_on_simulated(each, k) for k in letters]) for each in [*features, idea]]
        rows, labels = np.column_stack(columns), np.repeat(list(letters), len(columns[0]) // len(letters))
        return lg.GDA().fit(rows, labels).score(rows, labels)

    return max((idea for idea in ideas if idea not in features), key=accuracy)
