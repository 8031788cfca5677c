"""What the rubric's thresholds give to honest work, and how often the copy flags err. Nothing here is timed."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.random import Generator

import lettersgda as lg
from benchmarks.common import data_folder, print_table
from benchmarks.student_features import ASPECT, EASY, HARD, OTHERS, SHORT, best_addition, function, zone
from lettersgda.classroom.marking.copies import from_the_course, same_features
from lettersgda.classroom.marking.fingerprints import fingerprints_of
from lettersgda.classroom.marking.task_check import TaskResult

DISGUISES = (
    "whole",
    "renamed and rescaled",
    "and reordered",
    "and one added",
    "and one dropped",
    "and other letters",
    "and nudged",
)
Design = tuple[str, dict[str, str]]  # letters, and the expression of each feature by its name


def error(letters: str, features: list[str], tested: lg.TrainingSet) -> float:
    task = lg.Task("Mine", letters, lg.FeatureSet(list(map(function, features))), lg.GDA())
    return lg.evaluation.cross_validate(task, tested).error


def small_sets(letters: lg.TrainingSet, rng: Generator, writers: int = 10) -> Iterator[lg.TrainingSet]:
    """As a lecturer might collect: up to five of each letter from ten people."""
    hands = [
        letters.where(lambda e, w=w: e.writer == w).first_of_each(5) for w in sorted(set(letters.writers))
    ]
    hands = [hand for hand in hands if len(hand) >= 9 and len(hand.counts()) == 3]
    for _ in range(9):
        yield sum((hands[n] for n in rng.choice(len(hands), writers, replace=False)), lg.TrainingSet())


def threshold_rows(train: lg.TrainingSet, validation: lg.TrainingSet) -> Iterator[list[str]]:
    rng = np.random.default_rng(0)
    for letters, first in (EASY | HARD).items():
        second = list(first)
        for _ in range(2):
            second.append(best_addition(letters, second, list(rng.choice(SHORT + OTHERS, 8, replace=False))))
        errors = [
            error(letters, each, s) for each in (first, second) for s in (lg.starter(), train, validation)
        ]
        errors.append(np.median([error(letters, second, s) for s in small_sets(train.select(letters), rng)]))
        errors.append(error(letters, [ASPECT, zone(0, 1, 0, 0.5)], train))
        yield [letters, *(f"{each:.0%}" for each in errors)]


def honest(rng: Generator, narrow: bool) -> Design:
    """Two to five features, each the best of four ideas. A narrow group has five triples and twenty ideas."""
    popular = narrow or rng.random() < 0.5
    letters = (
        rng.choice(list(EASY)) if popular else "".join(rng.choice(list("DEFGHIJKLMNOPQRSTUVWXYZ"), 3, False))
    )
    features: list[str] = []
    for _ in range(rng.choice([2, 3, 4, 5], p=[0.15, 0.4, 0.35, 0.1])):
        pools = (SHORT if narrow or rng.random() < 0.5 else OTHERS for _ in range(4))
        ideas = [rng.choice([each for each in pool if each not in features]) for pool in pools]
        features.append(best_addition(letters, features, ideas))
    # There are five natural names for each feature.
    return letters, {f"{feature} {rng.integers(5)}": feature for feature in features}


def disguised(design: Design, disguise: str, rng: Generator) -> Design:
    """The last four disguises each come on top of renaming, rescaling and reordering."""
    letters, features = design[0], list(design[1].values())
    if disguise == "whole":
        return design
    if disguise != "renamed and rescaled":
        rng.shuffle(features)
    if disguise == "and one added":
        features.append(rng.choice(OTHERS))
    elif disguise == "and one dropped" and len(features) > 2:
        features.pop()
    elif disguise == "and other letters":
        letters = "".join(rng.choice(list("DEFGHIJKLMNOPQRSTUVWXYZ"), 3, False))
    elif disguise == "and nudged":
        features = [re.sub(r"0\.\d", r"\g<0>1", feature) for feature in features]
    forms = ("100 * {}", "3 - {}", "np.exp({})")
    return letters, {f"f{n}": rng.choice(forms).format(feature) for n, feature in enumerate(features)}


@cache
def _fingerprint(expression: str) -> list[float]:
    return fingerprints_of([function(expression)])[0].tolist()


def as_result(design: Design) -> TaskResult:
    letters, features = design
    return TaskResult(
        letters=list(letters), names=list(features), prints=list(map(_fingerprint, features.values()))
    )


def flag_rows(students: int = 600) -> Iterator[list[str]]:
    """False flags are counted in groups with no copy. Then one student's task is replaced by each kind of copy."""
    for narrow in False, True:
        rng = np.random.default_rng(1)
        for size in 5, 20, 60:
            tally: Counter[str] = Counter()
            for _ in range(repeats := students // size):
                designs = [honest(rng, narrow) for _ in range(size)]
                tasks = list(map(as_result, designs))
                flagged = {n for pair in same_features(tasks) for n in pair}
                tally["false"] += len(flagged | {n for n, task in enumerate(tasks) if from_the_course(task)})
                for disguise in DISGUISES:
                    for source in range(1, 5):
                        copy = as_result(disguised(designs[source], disguise, rng))
                        tally[disguise] += (0, source) not in same_features([copy, *tasks[1:]])
            missed = (f"{tally[disguise] / (4 * repeats):.0%}" for disguise in DISGUISES)
            yield [
                f"{size}, {'narrow' if narrow else 'varied'}",
                f"{tally['false']} of {repeats * size}",
                *missed,
            ]


if __name__ == "__main__":
    folder = data_folder(__doc__) / "handwriting"
    sets = ("simulated", "train", "validation")
    print_table(
        [
            "Letters",
            *(f"{a}: {s}" for a in ("First", "Second") for s in sets),
            "Second: ten writers",
            "Template: train",
        ],
        threshold_rows(lg.load(folder / "train.jsonl"), lg.load(folder / "validation.jsonl")),
    )
    print_table(["Group", "Honest students flagged", *(f"Missed: {each}" for each in DISGUISES)], flag_rows())
