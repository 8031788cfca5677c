"""The student turns experts' answers into a series."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from lettersgda.base.arrays import Array
from lettersgda.lessons.exercises.exercise import Exercise
from lettersgda.lessons.exercises.verdict import Case


def expert_series(weights: list[float], answers: list[list[float]]) -> tuple[list[float], Array]:
    """Expert e has `weights[e]`, and names the values in `answers[e]`. Return the values and their probabilities."""
    groups: dict[float, list[float]] = {}
    for weight, answer in zip(weights, answers, strict=True):
        for value in answer:
            groups.setdefault(value, []).append(weight)
    values = sorted(groups)
    means = np.array([np.mean(groups[value]) for value in values])
    return values, means / means.sum()


def _answers(rng: Generator, abstaining: int = 0) -> Case:
    values = rng.choice(np.arange(1, 10), 4, replace=False) / 10
    sizes = [0] * abstaining + rng.permutation([1, 1, 2, int(rng.integers(1, 4))]).tolist()
    answers = [rng.choice(values, size, replace=False).tolist() for size in sizes]
    return (rng.permutation(9)[: len(sizes)] + 1).tolist(), answers


def _with_abstentions(rng: Generator) -> Iterator[Case]:
    yield from (_answers(rng, abstaining) for abstaining in (1, 2))


EXPERT_SERIES = Exercise(
    expert_series,
    _answers,
    [
        (
            "the sum for the mean",
            "A group counts by the mean weight of its experts, and not by the sum.",
            {"np.mean(groups[value])": "np.sum(groups[value])"},
        ),
        (
            "the weights left out",
            "Use the weights of the experts in a group, and not their number.",
            {"np.mean(groups[value])": "len(groups[value])"},
        ),
        (
            "one expert for a group",
            "Several experts may name the same value. Keep the weights of all of them, and take the mean.",
            *({"np.mean(groups[value])": one} for one in ("groups[value][-1]", "max(groups[value])")),
        ),
        (
            "a weight divided among the values",
            "An expert who names several values joins each of those groups with the whole weight.",
            {"append(weight)": "append(weight / len(answer))"},
        ),
        ("only the first value", "An expert may name several values.", {"in answer:": "in answer[:1]:"}),
        (
            "not a distribution",
            "Divide the means by their own sum, so that the probabilities sum to 1.",
            {" / means.sum()": ""},
            {"means.sum()": "sum(weights)"},
        ),
        (
            "not in order",
            "Return the values from the smallest to the largest.",
            {"sorted(": "list("},
            {"sorted(groups)": "list(set(groups))"},
        ),
    ],
    hard_cases=[
        (
            "an expert who abstains",
            "An empty answer joins no group. The other experts must keep their own weights.",
            _with_abstentions,
        )
    ],
    parts=("the values", "the probabilities"),
    hints=[
        "First collect all the values that anyone names, each once, and sort them.",
        "The group of a value is [w for w, answer in zip(weights, answers) if value in answer].",
        "Take the mean of each group. Then divide these means by their sum.",
    ],
)
