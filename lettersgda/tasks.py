"""A task says which letters to tell apart, by which features, and with which model."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from lettersgda.features import BANDS, MVZ, FeatureSet
from lettersgda.features.shape import ShapeFeatures
from lettersgda.features.shape.axes import FIRST_PEN_COLUMN
from lettersgda.ink.example import clean_label
from lettersgda.ink.labelled import Labelled
from lettersgda.ink.training_set import split_labels
from lettersgda.models.alphabet.discriminant_axes import DiscriminantAxes
from lettersgda.models.alphabet.local_gaussians import LocalGaussians
from lettersgda.models.gda import GDA

Data = TypeVar("Data", bound=Labelled)


@dataclass(frozen=True)
class Task:
    """`letters=None` means all that the data has.

    `model` and `projection` are unfitted estimators. A `Recognizer` clones them, so
    `dataclasses.replace(task, model=other)` swaps the model and keeps the rest.
    """

    name: str
    letters: Iterable[str] | None
    features: Any
    model: Any
    projection: Any = None

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip():
            raise ValueError("A task needs a name, as text.")
        if self.letters is not None:
            letters = tuple(dict.fromkeys(map(clean_label, split_labels(self.letters))))
            if len(letters) < 2:
                raise ValueError(f"A task needs at least two different letters, not {self.letters!r}.")
            object.__setattr__(self, "letters", letters)
        if not hasattr(self.features, "transform"):
            raise ValueError("A task's features must be a transformer. Wrap functions as FeatureSet([f, g]).")
        if isinstance(self.model, type) or not hasattr(self.model, "fit"):
            raise ValueError("A task's model must be an estimator, such as GDA() with its brackets.")
        if not hasattr(self.model, "predict"):
            raise ValueError(
                "A task's model must be a classifier. Wrap a density as BayesClassifier(density)."
            )

    def takes(self, label: str | None) -> bool:
        """Whether examples with this label belong to the task."""
        return label is not None and (self.letters is None or label in self.letters)

    def select(self, examples: Data) -> Data:
        """Those of the drawings, or of a table's rows, that belong to the task."""
        labels = examples.labels
        others = {label for label in set(labels) if not self.takes(label)}
        return examples[np.flatnonzero([label not in others for label in labels])] if others else examples


def table_task(names: Iterable[str]) -> Task:
    """Plain GDA on the columns of a table, whatever classes it has."""
    return Task("The table's letters", None, FeatureSet(list(map(_column, names))), GDA())


def _column(name: str) -> Callable[[object], float]:
    def feature(drawing: object) -> float:
        raise ValueError("a table does not say how its features are measured; name them with --task")

    feature.__name__ = name
    return feature


ABC = Task("A, B, C", "ABC", BANDS, GDA())
OWN = Task("M, V, Z", "MVZ", MVZ, GDA())
ALPHABET = Task(
    "Any alphabet", None, ShapeFeatures(), LocalGaussians(), DiscriminantAxes(first_optional=FIRST_PEN_COLUMN)
)
