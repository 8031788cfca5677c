"""The student writes the score of one feature."""

import numpy as np
from numpy.random import Generator

from lettersgda.base.arrays import Array
from lettersgda.lessons.exercises.exercise import Exercise
from lettersgda.lessons.exercises.verdict import Case


def separability(values: Array, labels: Array) -> float:
    """Both are arrays with one entry for each example. The labels are texts. Return one number."""
    between = 0.0
    for label in np.unique(labels):
        members = values[labels == label]
        between += len(members) * (members.mean() - values.mean()) ** 2
    return between / np.sum((values - values.mean()) ** 2)


def _feature(rng: Generator) -> Case:
    """Classes of unequal sizes, so that their weights show."""
    K = rng.integers(2, 5)
    classes = rng.permutation(np.repeat(np.arange(K), rng.choice(np.arange(2, 9), K, replace=False)))
    return rng.normal(3, 1, K)[classes] + rng.normal(size=len(classes)), rng.permutation(list("EKLPSU"))[
        classes
    ]


_TOTAL = "np.sum((values - values.mean()) ** 2)"
_OF_MEANS = "np.mean([values[labels == k].mean() for k in set(labels)])"

SEPARABILITY = Exercise(
    separability,
    _feature,
    [
        (
            "the classes not weighted",
            "Multiply the term of each class by its number of examples Nₖ.",
            {"len(members) * ": ""},
            {"len(members) *": "len(values) *"},
            {
                "len(members) *": "len(values) / len(set(labels)) *",
                "mean() - values.mean()": f"mean() - {_OF_MEANS}",
            },
        ),
        (
            "the mean of the means",
            "μ is the mean of all the examples. With unequal classes, the mean of the μₖ is another number.",
            {"values.mean()": _OF_MEANS},
            {"mean() - values.mean()": f"mean() - {_OF_MEANS}"},
        ),
        (
            "a sum and an average mixed",
            "np.var divides by N. Divide both sums by N, or neither.",
            {_TOTAL: "values.var()"},
            {"return between": "return between / len(values)"},
        ),
        (
            "the spread within the classes",
            "The denominator measures every xₙ from the overall μ, and not from its own μₖ.",
            {_TOTAL: f"({_TOTAL} - between)"},
        ),
        (
            "a class counted many times",
            "Take each class once: loop over np.unique(labels).",
            {"np.unique(labels)": "labels"},
        ),
    ],
    hints=[
        "np.unique(labels) lists the classes, and values[labels == label] holds the values of one class.",
        "Add len(members) * (members.mean() - values.mean()) ** 2 over the classes. That is the numerator.",
    ],
)
