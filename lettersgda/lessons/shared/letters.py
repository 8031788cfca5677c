"""The letters, or the table, that a lesson works on."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from sklearn import datasets

from lettersgda.evaluation import cross_validate
from lettersgda.ink import SELF_LABELLED, SIMULATED, Drawing, TrainingSet
from lettersgda.ink.simulator import simulate
from lettersgda.ink.training_set import split_labels
from lettersgda.io.load import open_file
from lettersgda.io.starter import starter
from lettersgda.io.tables.table import Table
from lettersgda.io.workspace import Workspace
from lettersgda.tasks import ABC

Source = str | Path | TrainingSet | Table | None  # what a notebook's MY_FILE may be

_TABLES = {"iris": datasets.load_iris, "wine": datasets.load_wine}
_FEWEST_MISTAKES = 5
_OTHER_WRITERS = 5  # a seed that is not the starter's


def lesson_data(
    labels: Iterable[str], source: Source = None, enough: int = 10, most_simulated: int | None = None
) -> TrainingSet | Table:
    """What `source` holds; with none, the student's letters if there are `enough` of each; else simulated ones.

    A source that has all the `labels` gives just those, and any other gives all its classes. Self-labelled
    letters are left out, since a lesson takes every label for the truth.
    """
    labels = [label for label in split_labels(labels) if label is not None]
    if source is not None:
        data = source if isinstance(source, TrainingSet | Table) else _opened(source)
        data = data[np.flatnonzero([origin != SELF_LABELLED for origin in data.origins])]
        if len(held := set(data.labels) - {None}) < 2:
            raise ValueError(
                f"A lesson needs examples of at least two classes, and this data has {len(held)}. Unlabelled and "
                "self-labelled letters do not count."
            )
        wanted = set(labels) if held >= set(labels) else held
        return data[np.flatnonzero([label in wanted for label in data.labels])]
    own = Workspace().own_letters().select(labels)
    counts = own.counts()
    if all(counts[label] >= enough for label in labels):
        return own
    simulated = starter().select(labels)
    writers = set(list(dict.fromkeys(simulated.writers))[:most_simulated])  # each wrote every letter once
    return simulated.where(lambda example: example.writer in writers)


def lesson_letters(
    labels: Iterable[str], path: Source = None, enough: int = 10, most_simulated: int | None = None
) -> TrainingSet:
    """`lesson_data`, for a lesson that needs ink."""
    if isinstance(data := lesson_data(labels, path, enough, most_simulated), Table):
        raise ValueError(
            'This needs drawings, and a table of features has none. Give a file of letters, or "digits".'
        )
    return data


def overlapping_letters(path: Source = None) -> TrainingSet:
    """A, B and C for a lesson about doubt. Simulated ones stand in for a hand too neat to leave any."""
    letters = lesson_letters("ABC", path)
    if path is None and cross_validate(ABC, letters).wrong.sum() < _FEWEST_MISTAKES:
        return starter().select("ABC")
    return letters


def unseen_letters(labels: Iterable[str], path: Source = None, most: int = 1500) -> TrainingSet:
    """At most `most` letters in random order: as `lesson_letters` gives them, but never the starter's own.

    A table has no ink, so it counts as no source.
    """
    if isinstance(letters := lesson_data(labels, path, enough=5), Table):
        return unseen_letters(labels, None, most)
    if path is None and SIMULATED in letters.origins:
        letters = simulate(letters.counts(), per_letter=24, seed=_OTHER_WRITERS, per_writer=1)
    return letters[np.random.default_rng(0).permutation(len(letters))[:most]]


def _opened(source: str | Path) -> TrainingSet | Table:
    """A file or folder, or by its name one of the data sets that come with scikit-learn."""
    if Path(source).expanduser().exists():
        return open_file(source).content
    if (name := str(source).strip().lower()) == "digits":
        digits = datasets.load_digits()
        return TrainingSet.from_drawings(map(Drawing.from_grey, digits.images), map(str, digits.target))
    if name in _TABLES:
        found = _TABLES[name]()
        return Table(found.data, found.target_names[found.target].tolist(), list(found.feature_names))
    raise ValueError(
        f'There is no file {source}. Give the path of one, or a name: "iris", "wine" or "digits".'
    )
