"""From the assignment's two features to the alphabet's recogniser, one change at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from sklearn.preprocessing import FunctionTransformer

from lettersgda.base.arrays import Array
from lettersgda.base.progress import tracked
from lettersgda.features import BANDS
from lettersgda.features.shape.columns import BLOCK_OF_COLUMN, measure
from lettersgda.ink import Drawing, TrainingSet
from lettersgda.ink.distortions import rotated, shuffled, warped
from lettersgda.models.gda import GDA
from lettersgda.recognizer import Recognizer
from lettersgda.tasks import ALPHABET, Task


def edges(drawings: Sequence[Drawing]) -> Array:
    return measure(drawings)[:, BLOCK_OF_COLUMN == "edge"]


def _pixels(drawings: list[Drawing]) -> Array:
    return np.array([drawing.rasterize(10, 1.2).ravel() for drawing in drawings])


STEPS = (
    Task("two band features", None, BANDS, GDA()),
    Task("10 × 10 pixels", None, FunctionTransformer(_pixels), GDA("diagonal")),
    Task("directions of edges", None, FunctionTransformer(edges), GDA("diagonal")),
    replace(ALPHABET, name="all features, shared Σ", model=GDA("shared")),
    replace(ALPHABET, name="local Gaussians"),
)


def _roughened(drawing: Drawing, seed: int) -> Drawing:
    return rotated(drawing if drawing.ends is None else warped(drawing, 0.07, seed), 10 if seed % 2 else -10)


TRIALS: dict[str, Callable[[Drawing, int], Drawing]] = {
    "as written": lambda drawing, seed: drawing,
    "in a rougher hand": _roughened,
    "with strokes shuffled": lambda drawing, seed: (
        drawing if drawing.ends is None else shuffled(drawing, seed)
    ),
}


class Improvements:
    """`decisions[trial][step]` is what that step made of each of `drawings[trial]`."""

    def __init__(self, train: TrainingSet, test: TrainingSet, progress: Callable[[float], object]) -> None:
        self.truth = np.array(test.labels)
        self.drawings = {
            trial: [change(drawing, seed) for seed, drawing in enumerate(test.drawings)]
            for trial, change in TRIALS.items()
        }
        self.decisions: dict[str, list[Array]] = {trial: [] for trial in TRIALS}
        for step in tracked(STEPS, progress):
            recognizer = Recognizer(step).fit(train)
            for trial, drawings in self.drawings.items():
                self.decisions[trial].append(recognizer.predict(drawings))

    def errors(self, trial: str) -> Array:
        return (np.array(self.decisions[trial]) != self.truth).mean(axis=1)
