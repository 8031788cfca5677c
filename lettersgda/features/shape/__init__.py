"""Features for any alphabet: many small measurements of a letter's outline and of the pen's movement."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from sklearn.utils.validation import has_fit_parameter

from lettersgda.base.arrays import Array
from lettersgda.base.progress import Progress
from lettersgda.features.feature_set import DrawingTransformer, checked_drawings
from lettersgda.features.sample import Sample, weighting
from lettersgda.features.shape.axes import SIZES, shipped, views
from lettersgda.features.shape.memory import recall
from lettersgda.ink import Drawing, TrainingSet
from lettersgda.ink.labelled import Labelled


@dataclass(frozen=True, eq=False)
class ShapeSample(Sample):
    """A model that can keep the views apart is told of them, and of scribbles."""

    has_features: bool = True  # whether the rows end with the features themselves

    @classmethod
    def of(cls, features: Any, examples: Labelled, weights: Array, progress: Progress = None) -> Self:
        if not isinstance(examples, TrainingSet):
            return super().of(features, examples, weights, progress)
        return cls(recall(examples.drawings, progress), np.array(examples.labels), weights)

    def project(self, projection: Any, model: Any) -> Self:
        if kept := has_fit_parameter(model, "views") and hasattr(projection, "keep_features"):
            projection.set_params(keep_features=True)
        return replace(super().project(projection, model), has_features=kept)

    def train(self, model: Any) -> Any:
        if not (self.has_features and has_fit_parameter(model, "views")):
            return super().train(model)
        options = weighting(model, self.weights, self.weights.max())
        return model.fit(self.rows, self.labels, views=views(), scribbles=shipped()["scribbles"], **options)


class ShapeFeatures(DrawingTransformer):
    """The measurements of `columns.py` along the axes of `axes.py`. A picture's movement is zero."""

    sample_type = ShapeSample

    def transform(self, X: Iterable[Drawing] | TrainingSet) -> Array:
        return recall(checked_drawings(X), keep=False)

    def get_feature_names_out(self, input_features: object = None) -> Array:
        return np.array(
            [f"{view} {n + 1}" for view, size in SIZES.items() for n in range(size)], dtype=object
        )
