"""Test a student's task against the assignment's rules, and measure its error. This runs the student's code."""

import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Self

import numpy as np
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

from lettersgda.base.arrays import Array
from lettersgda.base.wording import listed
from lettersgda.classroom.marking.finding import HandIn, content_of
from lettersgda.classroom.marking.fingerprints import calls_ready_made, fingerprints, measured, probes
from lettersgda.classroom.marking.processes import Found, in_one_line
from lettersgda.classroom.marking.rubric import Rule
from lettersgda.classroom.report.parts import planes
from lettersgda.evaluation import cross_validate
from lettersgda.features import FeatureSet
from lettersgda.features.marks import Feature
from lettersgda.ink import Drawing, TrainingSet
from lettersgda.io.starter import starter
from lettersgda.models.gda import GDA
from lettersgda.recognizer import Recognizer
from lettersgda.task_files import load_task
from lettersgda.tasks import Task

FEWEST_EXAMPLES = 3  # of each letter, for an error that means anything
_FEW_VALUES = 6  # a feature that nearly always has one of so many values is a count or a yes or no
_MOST_COMPARED = 50  # features
_MOST_CODE = 30_000  # characters
_MOST_PLOTTED = 80  # examples of each letter


@dataclass(frozen=True)
class TaskResult:
    """Whatever became known before a `problem`, if there was one."""

    file: str = ""
    code: str = ""
    task: str = ""
    letters: list[str] = field(default_factory=list)
    missing_letters: list[str] = field(default_factory=list)  # in the lecturer's set
    broken: dict[Rule, str] = field(default_factory=dict)  # each with the fault in words
    features: int | None = None
    names: list[str] = field(default_factory=list)  # of the features
    prints: list[list[float]] = field(default_factory=list)  # their fingerprints
    ready_made: list[str] = field(default_factory=list)  # those that call the package's features
    marked_error: float | None = None  # of GDA, on the features that count
    marked_on: str = ""  # which letters that was measured on
    stand_in: bool = False  # they were not the lecturer's
    scatter: str = ""  # HTML
    tested: int | None = None  # the rest is about the task as it stands, on the lecturer's letters
    error: float | None = None
    error_low: float | None = None
    error_high: float | None = None
    problem: str = ""

    @classmethod
    def of(cls, path: Path, found: Found) -> Self:
        code = content_of(path).decode("utf-8-sig", "replace")
        shown = code if len(code) <= _MOST_CODE else f"{code[:_MOST_CODE]}\n# The rest is left out here."
        return cls(unicodedata.normalize("NFC", path.name), shown, **found)


def check_task(path: Path, hand_in: HandIn, letters: TrainingSet | None) -> Iterator[Found]:
    """Without the lecturer's `letters`, the error is estimated on others."""
    sys.path.append(str(path.parent))  # for the student's other files
    task, held = load_task(path), (starter() if letters is None else letters).counts()
    wanted = list(task.letters or sorted(held))
    broken = _broken_rules(task, wanted)
    missing = [letter for letter in wanted if not held[letter]]
    yield {"task": task.name, "letters": wanted, "missing_letters": missing, "broken": broken}

    stand_in = letters is None or min(held[letter] for letter in wanted) < FEWEST_EXAMPLES
    used = _stand_in(wanted, hand_in) if letters is None or stand_in else letters.select(wanted)
    yield {"stand_in": stand_in and letters is not None, "marked_on": used.describe()}
    if stand_in and len(set(used.origins)) > 1:  # or else only the real ones would be tested
        used = TrainingSet.from_drawings(used.drawings, used.labels)
    columns = _columns(task, used)
    names, on_probes = list(columns), measured(list(columns.values()), probes())
    ready_made = [name for name in names if calls_ready_made(columns[name])]
    yield {
        "features": len(names) or int(np.shape(task.features.transform(probes()[:1]))[1]),
        "names": names[:_MOST_COMPARED],
        "prints": fingerprints(on_probes[:_MOST_COMPARED]).tolist(),
        "ready_made": ready_made if names else [type(task.features).__name__],
    }

    values = measured(list(columns.values()), used.drawings)
    counts = [name for name, *rows in zip(names, on_probes, values, strict=True) if _has_few_values(*rows)]
    if counts:
        broken["not_real_valued"] = f"not real-valued: {listed(counts)}"
    yield {"broken": broken}
    known = {
        name: _recalling(name, columns[name], used, row) for name, row in zip(names, values, strict=True)
    }
    counted, problem = [name for name in names if name not in counts + ready_made], ""
    try:
        yield from _marked(task, [known[name] for name in counted], list(known.values()), used)
    except ValueError as error:
        yield {"problem": (problem := in_one_line(error))}

    if letters is None:
        task.features.transform(used.drawings)  # to say where a feature fails
    elif len(wanted) - len(missing) < 2:
        yield {"problem": f"{problem} The lecturer's set has fewer than two of this task's letters.".strip()}
    else:
        quick = replace(task, features=FeatureSet(list(known.values()))) if known else task
        result = cross_validate(quick, letters)
        errors = zip(("error", "error_low", "error_high"), (result.error, *result.interval), strict=True)
        yield {"tested": len(result.truth)} | {name: round(value, 4) for name, value in errors}


def _broken_rules(task: Task, letters: list[str]) -> dict[Rule, str]:
    broken: dict[Rule, str] = {}
    if len(letters) != 3:
        broken["not_three_letters"] = f"not three letters, but {len(letters)}"
    if taken := [letter for letter in letters if letter in ("A", "B", "C")]:
        broken["uses_abc"] = f"uses A, B or C: {listed(taken)}"
    if not _is_gda(task.model):
        broken["not_gda"] = f"a model other than GDA: {type(task.model).__name__}"
    return broken


def _is_gda(model: object) -> bool:
    return isinstance(model, GDA | QuadraticDiscriminantAnalysis)


def _stand_in(labels: list[str], hand_in: HandIn) -> TrainingSet:
    """The simulated letters. If they lack one, the student's own, with simulated ones for any not drawn."""
    if set(labels) <= set((simulated := starter().select(labels)).labels):
        return simulated
    own = hand_in.own_letters().select(labels)
    undrawn = [label for label in labels if own.counts()[label] < FEWEST_EXAMPLES]
    return own + simulated.select(undrawn).first_of_each(20)


def _columns(task: Task, used: TrainingSet) -> dict[str, Feature]:
    """Each feature as a function, by its name. The package's transformer for any alphabet gives none."""
    features = task.features
    if isinstance(features, FeatureSet):
        features.transform([])  # refuses anything but a list of functions
        return dict(zip(features.get_feature_names_out(), features.functions, strict=True))
    if type(features).__module__.startswith("lettersgda."):
        return {}
    row = cache(lambda drawing: np.asarray(features.transform([drawing]))[0])
    width = len(row((used.drawings or probes())[0]))
    return {f"feature_{n + 1}": lambda drawing, n=n: row(drawing)[n] for n in range(width)}  # type: ignore[misc]


def _has_few_values(*samples: Array) -> bool:
    """In every sample, since a real-valued feature may well be 0 on nearly all of some letters."""
    tallies = [np.sort(np.unique(each[np.isfinite(each)], return_counts=True)[1]) for each in samples]
    few = (tally[-_FEW_VALUES:].sum() >= 0.95 * tally.sum() for tally in tallies)
    return any(map(len, tallies)) and all(few)


def _recalling(name: str, feature: Feature, letters: TrainingSet, values: Array) -> Feature:
    """The feature, which now measures these letters again only where it fails."""
    known = {drawing: v for drawing, v in zip(letters.drawings, values.tolist(), strict=True) if v == v}

    def recall(drawing: Drawing) -> float:
        return known[drawing] if drawing in known else feature(drawing)

    recall.__name__ = name
    return recall


def _marked(task: Task, counted: list[Feature], every: list[Feature], used: TrainingSet) -> Iterator[Found]:
    """The error of GDA on the features that count. A letter on which one of them fails is an error."""
    if few := [label for label in task.letters or () if used.counts()[label] < FEWEST_EXAMPLES]:
        raise ValueError(f"There are too few drawings of {listed(few)} to test on. Draw ten of each.")
    if counted:
        works = _measurable(counted, used)
        model = task.model if _is_gda(task.model) else GDA()
        result = cross_validate(replace(task, features=FeatureSet(counted), model=model), used[works])
        yield {"marked_error": round(1 - float(works.mean()) * (1 - result.error), 4)}
    if every:
        shown = used[_measurable(every, used)]
        yield {
            "scatter": _scatter(counted if len(counted) > 1 else every, shown.first_of_each(_MOST_PLOTTED))
        }


def _measurable(features: list[Feature], letters: TrainingSet) -> Array:
    return np.asarray(np.isfinite(measured(features, letters.drawings)).all(axis=0))


def _scatter(features: list[Feature], letters: TrainingSet) -> str:
    """On the pair of features that does best."""
    pairs = combinations(features[:8], min(2, len(features)))
    fits = [Recognizer(Task("A pair", None, FeatureSet(pair), GDA())).fit(letters) for pair in pairs]
    return planes(max(fits, key=lambda fit: fit.model_.score(fit.rows_, fit.labels_)))
