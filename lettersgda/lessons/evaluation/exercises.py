"""The student writes cross-validation by writer."""

import numpy as np
from numpy.random import Generator

from lettersgda.base.arrays import Array
from lettersgda.lessons.exercises.exercise import Exercise
from lettersgda.lessons.exercises.running import Function
from lettersgda.lessons.exercises.verdict import Case


def decide_by_folds(X: Array, labels: Array, writers: Array, folds: int, classify: Function) -> Array:
    """Return the N decisions, in the order of the rows of X. There are at least as many writers as folds."""
    decisions = np.empty_like(labels)
    for group in np.array_split(np.unique(writers), folds):
        test = np.isin(writers, group)
        decisions[test] = classify(X[~test], labels[~test], X[test])
    return decisions


def _examples(rng: Generator) -> Case:
    """Shuffled rows. Writers give unequal numbers of them, and cannot be divided evenly among the folds."""
    folds = int(rng.integers(3, 6))
    names = rng.choice([n for n in range(90) if n % folds], 2 * folds + 1, replace=False)  # % misses fold 0
    writers = rng.permutation(np.repeat(names, rng.integers(2, 5, len(names))))
    return rng.normal(size=(len(writers), 2)), rng.integers(0, 3, len(writers)), writers, folds


def _broken_rule(function: Function, X: Array, labels: Array, writers: Array, folds: int) -> str:
    """Any division of the writers is right, so this watches the calls of `classify`."""
    calls, given = [], np.full(len(X), -1)
    place = {tuple(row): n for n, row in enumerate(X)}

    def classify(train_X: Array, train_labels: Array, test_X: Array) -> Array:
        train, test = ([place[tuple(row)] for row in rows] for rows in (train_X, test_X))
        calls.append((train, test, np.array_equal(train_labels, labels[train])))
        given[test] = np.random.default_rng(len(calls)).integers(0, 3, len(test))
        return given[test]

    result = function(X.copy(), labels.copy(), writers.copy(), folds, classify)
    tested = [n for _, test, _ in calls for n in test]
    rules = {
        "classify is never called": not calls,
        "an example is both trained on and tested": any(set(train) & set(test) for train, test, _ in calls),
        "a writer is both trained on and tested": any(
            np.isin(writers[a], writers[b]).any() for a, b, _ in calls
        ),
        "a training example has another one's label": not all(right for *_, right in calls),
        "some examples are tested twice": len(set(tested)) < len(tested),
        "some examples are never tested": len(tested) < len(X),
        "some examples outside the fold do not train": any(len({*a, *b}) < len(X) for a, b, _ in calls),
        "the number of folds is wrong": len(calls) != folds,
        "a fold is empty": not all(test for _, test, _ in calls),
        "the result is not an array of N decisions": np.shape(np.array(result, dtype=object)) != given.shape,
    }
    if broken := [rule for rule, fails in rules.items() if fails]:
        return broken[0]
    return (
        "every rule is kept" if np.array_equal(result, given) else "the decisions are not those of their rows"
    )


_SPLIT = "np.array_split(np.unique(writers), folds)"

DECIDE_BY_FOLDS = Exercise(
    decide_by_folds,
    _examples,
    [
        (
            "trained on the test examples",
            "The examples of a fold must not be in its training set. Train on the other rows only.",
            {"X[~test], labels[~test]": "X, labels"},
        ),
        (
            "a writer in two folds",
            "You divided the examples. Divide the different writers, np.unique(writers), and then find their rows.",
            {"np.unique(writers)": "np.arange(len(X))", "isin(writers,": "isin(np.arange(len(X)),"},
        ),
        (
            "labels of other rows",
            "Select the same rows from X and from labels.",
            {"labels[~test]": "labels"},
        ),
        (
            "training and test exchanged",
            "One fold is tested, and all the others train. Each example must be tested exactly once.",
            {"np.isin(writers, group)": "~np.isin(writers, group)"},
        ),
        (
            "some writers never tested",
            "Every writer needs a fold, also when the number of folds does not divide the number of writers. "
            "And return only after the loop has ended.",
            {_SPLIT: "np.unique(writers)[:-1].reshape(folds, -1)"},
        ),
        (
            "the number of folds",
            "Call classify once for each of the folds. One fold holds several writers.",
            {_SPLIT: "np.unique(writers)"},
        ),
        (
            "an empty fold",
            "The writers' numbers have gaps, so they need not fill every fold. Divide np.unique(writers).",
            {_SPLIT: "[writers[writers % folds == fold] for fold in range(folds)]"},
        ),
        (
            "not the decisions",
            "Return one array with the decision for each row. The error is computed from it later.",
            {"return decisions": "return np.mean(decisions != labels)"},
        ),
        (
            "the order of the decisions",
            "Joining the folds changes the order. Make an array of N decisions first, and put each fold's "
            "decisions at the positions of its rows.",
            {"return decisions": "return decisions[np.argsort(writers)]"},
        ),
    ],
    hints=[
        "np.unique(writers) lists each writer once, and np.array_split divides such a list into parts.",
        "np.isin(writers, part) is a mask, which is true at the rows of these writers. ~mask is its opposite.",
        "Start with decisions = np.empty_like(labels). In the loop, assign to decisions[mask].",
    ],
    trial=_broken_rule,
    ready_made=("lettersgda.evaluation.", "sklearn."),
    points=1.5,
)
