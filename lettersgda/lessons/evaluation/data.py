"""What differs between letters and a table, in the lesson on evaluation."""

import random
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.ink import TrainingSet
from lettersgda.ink.labelled import Labelled
from lettersgda.io.tables.table import Table
from lettersgda.tasks import ALPHABET, Task, table_task


def task_for(data: TrainingSet | Table) -> Task:
    return table_task(data.names) if isinstance(data, Table) else ALPHABET


def described(data: Labelled) -> str:
    return data.describe() if isinstance(data, TrainingSet) else f"{len(data):,} examples"


def with_wrong_labels(data: TrainingSet | Table, count: int, seed: int = 0) -> TrainingSet | Table:
    """A copy in which `count` examples carry the label of another class."""
    rng, labels = random.Random(seed), list(map(str, data.labels))
    classes = set(labels)
    for place in rng.sample(range(len(labels)), min(count, len(labels))):
        labels[place] = rng.choice(sorted(classes - {labels[place]}))
    if isinstance(data, Table):
        return replace(data, labels=labels)
    return TrainingSet(replace(example, label=label) for example, label in zip(data, labels, strict=True))


def relabelled(examples: Labelled, original: Labelled) -> Array:
    """For each example, whether the `original` lacks it under this label. Their orders may differ."""

    def pairs(data: Labelled) -> Iterator[tuple[object, object]]:
        contents = map(bytes, data.values) if isinstance(data, Table) else data.identities
        return zip(contents, data.labels, strict=True)

    known = set(pairs(original))
    return np.array([pair not in known for pair in pairs(examples)])
