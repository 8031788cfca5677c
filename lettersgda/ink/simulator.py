"""Simulated handwriting: writers with habits of their own write the letter forms, never twice alike."""

from collections.abc import Iterable

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.base.checks import check_count
from lettersgda.ink.cursive_forms import CURSIVE_FORMS
from lettersgda.ink.distortions import rotated, slanted, stretched, warped
from lettersgda.ink.drawing import Drawing
from lettersgda.ink.example import SIMULATED, Example
from lettersgda.ink.pen_path import Path, choose_paths, curve
from lettersgda.ink.print_forms import PRINT_FORMS
from lettersgda.ink.raster import fit_to_box
from lettersgda.ink.training_set import TrainingSet, split_labels

SIMULATED_LETTERS = "".join(PRINT_FORMS)
_BOX = 99  # coordinates are whole numbers up to this


def simulate(letters: Iterable[str], per_letter: int, seed: int = 0, per_writer: int = 2) -> TrainingSet:
    """`per_letter` drawings of each letter. Each simulated writer gives `per_writer` of each."""
    wanted = list(dict.fromkeys(map(str, split_labels(letters))))
    if missing := [letter for letter in wanted if letter not in PRINT_FORMS]:
        raise ValueError(
            f"The simulator writes only the capitals A–Z, not {', '.join(missing)}. Draw those by hand."
        )
    check_count("per_letter", per_letter, least=0)
    check_count("per_writer", per_writer)
    check_count("seed", seed, least=0)
    examples = []
    for number, done in enumerate(range(0, per_letter, per_writer), start=1):
        writer = Writer(seed, number)
        examples += [
            Example(writer.write(letter, attempt), letter, f"simulated-{number:02}", SIMULATED)
            for attempt in range(min(per_writer, per_letter - done))
            for letter in wanted
        ]
    return TrainingSet(examples)


class Writer:
    """A simulated hand. It keeps to one form of each letter, and to its slant, width and care."""

    def __init__(self, seed: int, number: int) -> None:
        self.key = (seed, number)
        rng = np.random.default_rng(self.key)
        self.cursive_share = rng.choice([0.03, 0.3, 0.85], p=[0.45, 0.25, 0.3])
        self.slant = rng.normal(0.08 + 0.15 * self.cursive_share, 0.16)
        self.width = rng.lognormal(0.05, 0.16)
        self.sloppiness = rng.uniform(0.5, 1.4)
        self.haste = rng.beta(0.8, 2)  # rounds corners, and starts a stroke before the pen is down
        self.hook_chance = rng.beta(0.7, 3)  # of a flick where the pen lands or leaves
        self.drag_chance = rng.beta(0.3, 5)  # of not lifting the pen between two strokes

    def write(self, letter: str, attempt: int) -> Drawing:
        habit = np.random.default_rng((*self.key, ord(letter)))
        chance = np.random.default_rng((*self.key, ord(letter), attempt + 1))
        forms = (CURSIVE_FORMS if habit.random() < self.cursive_share else PRINT_FORMS)[letter]
        return self.follow(choose_paths(forms[habit.integers(len(forms))], habit), habit, chance)

    def follow(self, paths: list[Path], habit: np.random.Generator, chance: np.random.Generator) -> Drawing:
        """Write any form. `habit` makes the errors that this hand always makes in it, and `chance` the rest."""
        aims = [curve(self._missed(self._missed(path, habit), chance)) for path in paths]
        strokes = [self._hooked(self._hurried(aim, chance), chance) for aim in aims]
        drawing = Drawing.from_strokes(self._dragged(strokes, chance))
        for rng in habit, chance:
            drawing = warped(drawing, 0.04 * self.sloppiness, rng)
        drawing = stretched(drawing, self.width * habit.lognormal(0, 0.1) * chance.lognormal(0, 0.08))
        drawing = rotated(slanted(drawing, self.slant + chance.normal(0, 0.06)), chance.normal(-1.5, 3.5))
        return Drawing(fit_to_box(drawing.ink, _BOX, 0).round() + 0.0, drawing.ends)

    def _missed(self, path: Path, rng: np.random.Generator) -> Path:
        """The hand misses the whole stroke's place, each point of it, and its two ends most of all."""
        errors = rng.normal(0, 0.14, path.points.shape) + rng.normal(0, 0.2, 2)
        errors[[0, -1]] += rng.normal(0, 0.2, (2, 2))
        outward = path.points[[0, -1]] - path.points[[1, -2]]
        errors[[0, -1]] += outward / np.hypot(*outward.T).clip(3)[:, None] * rng.normal(0, 0.55, (2, 1))
        return Path(path.points + self.sloppiness * errors, path.corners)

    def _hurried(self, stroke: Array, rng: np.random.Generator) -> Array:
        stroke = stroke[int(self.haste * rng.random() * min(len(stroke) / 4, 4)) :]
        stroke[1:-1] += 0.6 * self.haste * ((stroke[:-2] + stroke[2:]) / 2 - stroke[1:-1])
        return stroke

    def _hooked(self, stroke: Array, rng: np.random.Generator) -> Array:
        start, end = (
            [point + rng.normal(0, 0.55, 2)] if rng.random() < self.hook_chance else []
            for point in stroke[[0, -1]]
        )
        return np.vstack([*start, stroke, *end])

    def _dragged(self, strokes: list[Array], rng: np.random.Generator) -> list[Array]:
        joined = strokes[:1]
        for stroke in strokes[1:]:
            if rng.random() < self.drag_chance:
                joined[-1] = np.vstack([joined[-1], stroke])
            else:
                joined.append(stroke)
        return joined
