"""How good a student's features are: what fails, what separates the letters, and what a hand can disturb."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from lettersgda.base.arrays import Array, first_of_each
from lettersgda.base.progress import Progress, tracked
from lettersgda.evaluation import Evaluation, cross_validate
from lettersgda.features import FeatureError, FeatureSet
from lettersgda.features.marks import Feature
from lettersgda.ink import SIMULATED, Drawing, TrainingSet
from lettersgda.lessons.design_your_features.disturbances import DISTURBANCES
from lettersgda.models.gda import GDA
from lettersgda.tasks import Task

_DISTURBED = 12  # drawings of each letter on which movement is measured
# The lab measures the pad after every stroke, so a feature meets these on the way to any letter.
_UNFINISHED = {
    "a single dot": Drawing.from_strokes([[(0, 0)]]),
    "a vertical line": Drawing.from_strokes([[(0, 0), (0, 1)]]),
    "a horizontal line": Drawing.from_strokes([[(0, 0), (1, 0)]]),
}


@dataclass(frozen=True)
class Problem:
    """What is wrong with a feature, and a drawing that shows it."""

    feature: str
    text: str
    drawing: Drawing


@dataclass(frozen=True, eq=False)
class Score:
    """One usable feature. `movement` has an entry for each disturbance, NaN where the feature failed."""

    name: str
    function: Feature
    values: Array
    error: float  # cross-validated, with this feature alone
    movement: dict[str, float]


@dataclass
class Study:
    """`evaluation` is GDA's on all the usable features together, and None when there is none."""

    letters: TrainingSet
    scores: list[Score] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    evaluation: Evaluation | None = None


def study_features(functions: Sequence[Feature], letters: TrainingSet, progress: Progress = None) -> Study:
    """Measure each feature. One that fails on a letter, or is constant, is named and left out."""
    features = FeatureSet(functions)
    features.transform([])  # refuses anything but a list of functions
    study, labels = Study(letters), np.array(letters.labels)
    sample = first_of_each(labels, _DISTURBED)
    disturbed = {
        kind: [
            disturbance.apply(drawing, amount) for amount in (-1, 1) for drawing in letters[sample].drawings
        ]
        for kind, disturbance in DISTURBANCES.items()
    }
    for name, function in zip(features.get_feature_names_out(), tracked(functions, progress), strict=True):
        values = _column(name, function, letters)
        if isinstance(values, Problem):
            study.problems.append(values)
            continue
        movement, problems = _movement(name, function, values[sample], values.std(), disturbed)
        study.problems += problems[:1]
        error = _cross_validate([values], letters).error
        study.scores.append(Score(name, function, values, error, movement))
    if study.scores:
        study.evaluation = _cross_validate([score.values for score in study.scores], letters)
    return study


def measure(function: Feature, drawings: Sequence[Drawing]) -> Array:
    return FeatureSet([function]).transform(drawings)[:, 0]


def _column(name: str, function: Feature, letters: TrainingSet) -> Array | Problem:
    try:
        values = measure(function, letters.drawings)
    except FeatureError as error:
        where = f"drawing {error.position + 1}, this {letters[error.position].label}"
        return Problem(
            name, f"{error.problem} on {where}. It is left out until you correct it.", error.drawing
        )
    if np.ptp(values) <= 1e-12 * np.abs(values).max():  # what is left is rounding
        text = (
            f"is constant: it gives {values[0]:.4g} on this {letters[0].label} and on every other drawing, "
            "so it separates nothing. It is left out."
        )
        return Problem(name, text, letters[0].drawing)
    return values


def _movement(
    name: str, function: Feature, before: Array, spread: float, disturbed: dict[str, list[Drawing]]
) -> tuple[dict[str, float], list[Problem]]:
    """The mean change under each disturbance ÷ `spread`; and the unusual drawings on which the feature fails."""
    movement, problems = dict.fromkeys(disturbed, np.nan), []
    for kind, drawings in disturbed.items():
        try:
            movement[kind] = float(
                np.abs(measure(function, drawings).reshape(2, -1) - before).mean() / spread
            )
        except FeatureError as error:
            problems.append(
                Problem(name, f"{error.problem} on this letter with changed {kind}.", error.drawing)
            )
    for what, drawing in _UNFINISHED.items():
        try:
            measure(function, [drawing])
        except FeatureError as error:
            text = f"{error.problem} on {what}. In the lab, a letter may begin with such a stroke."
            problems.append(Problem(name, text, drawing))
    return movement, problems


def _cross_validate(columns: list[Array], letters: TrainingSet) -> Evaluation:
    """GDA on values that are measured already."""
    if 0 < letters.origins.count(SIMULATED) < len(letters):
        # Simulated letters among real ones are never tested, which here would leave whole classes out.
        letters = TrainingSet.from_drawings(letters.drawings, letters.labels)
    lookups = [dict(zip(letters.drawings, column, strict=True)).__getitem__ for column in columns]
    return cross_validate(Task("Study", None, FeatureSet(lookups), GDA()), letters)
