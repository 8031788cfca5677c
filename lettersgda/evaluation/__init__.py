"""How often a recogniser is wrong, on letters that it has not seen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np
from scipy.special import stdtrit
from sklearn.metrics import confusion_matrix

from lettersgda.base.arrays import Array, first_of_each
from lettersgda.base.progress import Progress, tracked
from lettersgda.base.wording import counted
from lettersgda.evaluation.folds import Folds, testable, writer_numbers
from lettersgda.features.feature_set import FeatureSet, remembered
from lettersgda.ink import SIMULATED, TrainingSet
from lettersgda.ink.labelled import Labelled
from lettersgda.models.scores import class_scores, has_posterior
from lettersgda.recognizer import Recognizer, TooFewLettersError
from lettersgda.tasks import Task


@dataclass(frozen=True, eq=False)
class Evaluation:
    """One entry for each tested example. `confidence` and `support` are NaN for a model with no posterior."""

    examples: Labelled
    predicted: Array
    confidence: Array  # the posterior of the decision
    support: Array  # the posterior of the example's own label
    method: str

    @property
    def letters(self) -> TrainingSet | None:
        """The tested drawings; None for a feature table."""
        return self.examples if isinstance(self.examples, TrainingSet) else None

    @cached_property
    def truth(self) -> Array:
        return np.array(self.examples.labels)

    @property
    def wrong(self) -> Array:
        return self.truth != self.predicted

    @property
    def error(self) -> float:
        return float(self.wrong.mean())

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for the error: see `error_interval`."""
        return error_interval(self.wrong, writer_numbers(self.examples))

    @property
    def classes(self) -> Array:
        return np.union1d(self.truth, self.predicted)

    @property
    def confusion(self) -> Array:
        """Counts with a row for each true letter and a column for each decision, in the order of `classes`."""
        return confusion_matrix(self.truth, self.predicted, labels=self.classes)

    def mistakes(self) -> Counter[tuple[str, str]]:
        """How often each (true letter, wrong decision) occurred."""
        return Counter(zip(self.truth[self.wrong].tolist(), self.predicted[self.wrong].tolist(), strict=True))

    def calibration(self, bins: int = 10) -> tuple[Array, Array, Array]:
        """For each occupied bin of confidence: its count, its mean confidence, and the share that was right."""
        if np.isnan(self.confidence).any():
            raise ValueError("This model gives scores and no posteriors, so it has no calibration.")
        places = np.minimum((self.confidence * bins).astype(int), bins - 1)
        counts, claimed, right = (
            np.bincount(places, weights) for weights in (None, self.confidence, ~self.wrong)
        )
        used = counts > 0
        return counts[used], claimed[used] / counts[used], right[used] / counts[used]

    def calibration_error(self, bins: int = 10) -> float:
        """The mean gap between how sure the model was and how often it was right."""
        counts, claimed, right = self.calibration(bins)
        return float(counts @ np.abs(claimed - right) / counts.sum())

    def suspects(self, confidence: float = 0.9) -> Array:
        """Positions of probably mislabelled examples: decided otherwise with this confidence. Worst first."""
        found = np.flatnonzero(self.wrong & (self.confidence >= confidence))
        return found[np.argsort(self.support[found], kind="stable")]

    def __repr__(self) -> str:
        low, high = self.interval
        simulated = " simulated" if set(self.examples.origins) == {SIMULATED} else ""
        what = "examples" if self.letters is None else "letters"
        return (
            f"{self.error:.1%} error (95% interval {low:.1%} to {high:.1%}): "
            f"{self.wrong.sum():,} of {len(self.truth):,}{simulated} {what}, {self.method}"
        )


def error_interval(wrong: Array, writers: Array | None = None) -> tuple[float, float]:
    """Wilson's 95% interval. One writer's errors come together, so n shrinks by the design effect."""
    n, error, z = float(len(wrong)), wrong.mean(), stdtrit(np.inf, 0.975)
    if writers is not None and (count := len(np.unique(writers))) > 1 and 0 < error < 1:
        variance = (np.bincount(writers, wrong - error) ** 2).sum() / n**2 * count / (count - 1)
        n /= max(1, variance / (error * (1 - error) / n) * (stdtrit(count - 1, 0.975) / z) ** 2)
    centre, reach = error + z**2 / (2 * n), z * np.sqrt(error * (1 - error) / n + z**2 / (4 * n**2))
    low, high = np.clip(np.array([centre - reach, centre + reach]) / (1 + z**2 / n), 0, 1)
    return float(low), float(high)


def evaluate(recognizer: Recognizer, letters: Labelled) -> Evaluation:
    """Test a trained recogniser on those of `letters` that belong to its task, and that it has not seen.

    If it has seen them all, the result is the training error, and says so.
    """
    letters = _of_task(recognizer.task, letters)
    known = set(recognizer.examples_.identities)
    seen = np.array([identity in known for identity in letters.identities])
    tested = testable(letters)
    if seen[tested].all():
        method = "on its own training letters, where the error is too low"
    else:
        left_out, tested = int(seen[tested].sum()), tested[~seen[tested]]
        method = "on a separate test set" + f", without {counted(left_out, 'training letter')}" * bool(
            left_out
        )
    return Evaluation(letters[tested], *_decide(recognizer, letters[tested]), method=method)


def cross_validate(
    task: Task, letters: Labelled, folds: int = 5, progress: Progress = None, seed: int = 0
) -> Evaluation:
    """Decide each example with a model that was trained without it. `Folds` says how they are divided."""
    task, split = _measuring_once(task), Folds.of(_of_task(task, letters), folds, seed)
    decisions = [
        _decide(_fit(task, split.examples[train]), split.examples[test])
        for train, test in tracked(split.parts, progress)
    ]
    tested = np.concatenate([test for _, test in split.parts])
    predicted, confidence, support = (
        np.concatenate(column)[tested.argsort()] for column in zip(*decisions, strict=True)
    )
    return Evaluation(split.examples[np.sort(tested)], predicted, confidence, support, split.method)


def learning_curve(
    task: Task,
    letters: Labelled,
    sizes: Sequence[int],
    folds: int = 5,
    progress: Progress = None,
    seed: int = 0,
) -> Array:
    """The cross-validated error with `size` examples a letter: a row a size, a column a fold.

    It is NaN where most letters do not have so many to train on.
    """
    if not all(size >= 1 for size in sizes):
        raise ValueError("Each size is a number of examples a letter, and must be at least 1.")
    task, split = _measuring_once(task), Folds.of(_of_task(task, letters), folds, seed)
    labels, rng = np.array(split.examples.labels), np.random.default_rng(seed)
    parts = [(rng.permutation(train), split.examples[test]) for train, test in split.parts]
    errors = []
    for size, (train, test) in tracked(list(product(sizes, parts)), progress):
        if size > np.median(np.unique(labels[train], return_counts=True)[1]):
            errors.append(np.nan)
        else:
            recognizer = _fit(task, split.examples[train[first_of_each(labels[train], size)]])
            errors.append(float(np.mean(recognizer.predict(test) != np.array(test.labels))))
    return np.reshape(errors, (len(sizes), len(parts)))


def _fit(task: Task, letters: Labelled) -> Recognizer:
    try:
        return Recognizer(task).fit(letters)
    except TooFewLettersError as error:
        raise TooFewLettersError(
            "Cross-validation left fewer than two letters to train on. Add more examples of each letter, "
            "from each writer."
        ) from error


def _decide(recognizer: Recognizer, letters: Labelled) -> tuple[Array, Array, Array]:
    """The decisions, their posteriors, and the posteriors of the true labels."""
    model, rows = recognizer.model_, recognizer.transform(letters)
    if not has_posterior(model):
        return model.predict(rows), np.full(len(rows), np.nan), np.full(len(rows), np.nan)
    posteriors = class_scores(model, rows)
    is_truth = np.array(letters.labels)[:, None] == model.classes_
    return (
        model.classes_[posteriors.argmax(axis=1)],
        posteriors.max(axis=1),
        (posteriors * is_truth).sum(axis=1),
    )


def _of_task(task: Task, letters: Labelled) -> Labelled:
    if not len(letters := task.select(letters)):
        raise ValueError(f"There are no labelled letters of the task {task.name!r} to test on.")
    return letters


def _measuring_once(task: Task) -> Task:
    """No feature changes between two folds."""
    if type(task.features) is not FeatureSet:
        return task
    task.features.transform([])  # refuses anything but a list of functions
    return replace(task, features=FeatureSet(list(map(remembered, task.features.functions))))
