"""Which classes overlap, so that a picture of many classes can show only those."""

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.lessons.shared.sample import Sample

_MOST_CLASSES = 3  # each needs a slider, and a row and a column of losses


def few_classes(sample: Sample) -> tuple[Sample, str]:
    """Of many classes, the one with the most doubt and those that it overlaps most. And words that say so."""
    if len(sample.classes) <= _MOST_CLASSES:
        return sample, ""
    shares = overlaps(sample)
    kept = np.argsort(-shares[shares.diagonal().argmin()])[:_MOST_CLASSES]
    few = sample.only(*(sample.classes[k] for k in kept))
    return few, f" of {_MOST_CLASSES} classes that overlap, out of {len(sample.classes)}"


def overlaps(sample: Sample) -> Array:
    """The mean posteriors of each class's points, a row a class."""
    posteriors = sample.fit().predict_proba(sample.points)
    return np.array([posteriors[sample.labels == label].mean(axis=0) for label in sample.classes])
