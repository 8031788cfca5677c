"""Experts in place of data: from weighted opinions to densities, priors and a classifier."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp
from scipy.stats import norm
from sklearn.base import BaseEstimator, ClassifierMixin

from lettersgda.base.arrays import Array
from lettersgda.base.checks import positive
from lettersgda.models.bayes_rule import BayesRuleMixin
from lettersgda.models.validation import checked_rows

PRIOR = "prior"  # in place of a feature's name: the question is how common the class is
_SMOOTHING = 0.4  # the default h ÷ the standard deviation of all values named for a feature


@dataclass(frozen=True)
class Series:
    """The values Cᵢ that were named, in rising order, and their probabilities. Empty if all abstained."""

    values: Array
    probabilities: Array

    def log_density(self, x: Array, h: float) -> Array:
        """The series smoothed: ln ∑ᵢ P(Cᵢ) N(x | Cᵢ, h²)."""
        return logsumexp(norm.logpdf(x[:, None], self.values, h), b=self.probabilities, axis=1)


@dataclass(frozen=True)
class ExpertTable:
    """`weights[expert]` is Bₑ, and `opinions[label, feature][expert]` lists the values that the expert names.

    An expert who is left out of a question, or names nothing, abstains. `bandwidth` is the h that smooths the series.
    """

    weights: Mapping[str, float]
    opinions: Mapping[tuple[str, str], Mapping[str, Sequence[float]]]
    bandwidth: float | None = None

    def __post_init__(self) -> None:
        for expert, weight in self.weights.items():
            positive(f"The weight of {expert}", weight)
        for (label, feature), answers in self.opinions.items():
            for expert, answer in answers.items():
                values = np.asarray(answer)
                if expert not in self.weights:
                    raise ValueError(f"{expert} has an opinion and no weight. Give them one.")
                if values.ndim != 1 or values.dtype.kind not in "fiu" or not np.isfinite(values).all():
                    raise ValueError(f"{expert} on {label}, {feature}: give a list of finite numbers.")
                if feature == PRIOR and ((values < 0) | (values > 1)).any():
                    raise ValueError(f"{expert} on {label}: a prior must lie between 0 and 1.")

    @property
    def classes(self) -> list[str]:
        return sorted({label for label, _ in self.opinions})

    @property
    def features(self) -> list[str]:
        return list(dict.fromkeys(feature for _, feature in self.opinions if feature != PRIOR))

    def series(self, label: str, feature: str) -> Series:
        """P(Cᵢ) = B̄ᵢ / ∑ B̄, where B̄ᵢ is the mean weight, not the sum, of the experts who name Cᵢ."""
        groups: dict[float, list[float]] = {}
        for expert, answer in self.opinions.get((label, feature), {}).items():
            for value in set(answer):
                groups.setdefault(value, []).append(self.weights[expert])
        values = sorted(groups)
        means = np.array([np.mean(groups[value]) for value in values])  # B̄ᵢ
        return Series(np.array(values, dtype=float), means / means.sum())  # P(Cᵢ) = B̄ᵢ / ∑ⱼ B̄ⱼ

    def priors(self) -> Array:
        """θ for `classes`: the mean of each series, scaled to sum to 1. Classes with none share what is left."""
        named = [self.series(label, PRIOR) for label in self.classes]
        priors = np.array([series.values @ series.probabilities for series in named])
        if silent := [k for k, series in enumerate(named) if not series.values.size]:
            priors[silent] = max(1 - priors.sum(), 0) / len(silent)
        if not priors.any():
            raise ValueError("The experts give every class a prior of 0. Raise at least one.")
        return priors / priors.sum()


class ExpertClassifier(BayesRuleMixin, ClassifierMixin, BaseEstimator):
    """A classifier that has seen no example. It treats the features as independent, as the experts do.

    `features` names the columns of X, and defaults to the table's order. `bandwidth` is the h that smooths
    each series, one for all features or one each; by default it is the table's, or else follows the spread of
    the values named.
    """

    def __init__(
        self, table: ExpertTable, features: Iterable[str] | None = None, bandwidth: ArrayLike | None = None
    ) -> None:
        self.table = table
        self.features = features
        self.bandwidth = bandwidth

    def fit(self, X: object = None, y: object = None) -> Self:
        """Work out the series, their widths and the priors. Any examples are ignored."""
        table = self.table
        features = table.features if self.features is None else list(self.features)
        if not table.features:
            raise ValueError("The experts' table asks about no feature. Add a row for a class and a feature.")
        if unknown := [feature for feature in table.features if feature not in features]:
            raise ValueError(
                f"The experts speak of {', '.join(unknown)}, and the features here are {', '.join(features)}. "
                "Use these names in the table, or choose the task that it was made for."
            )
        series = [[table.series(label, feature) for label in table.classes] for feature in features]
        by_table = table.bandwidth or list(map(_default_bandwidth, series))
        h = by_table if self.bandwidth is None else self.bandwidth
        self.bandwidth_, self.priors_ = positive("bandwidth", h, len(features)), table.priors()
        self.series_, self.classes_, self.n_features_in_ = series, np.array(table.classes), len(features)
        return self

    def on_columns(self, columns: Sequence[int]) -> Self:
        """The fitted classifier, for rows that hold only these features."""
        part = copy(self)
        part.series_, part.bandwidth_ = [self.series_[d] for d in columns], self.bandwidth_[list(columns)]
        part.n_features_in_ = len(columns)
        return part

    def feature_log_densities(self, d: int, x: Array) -> Array:
        """ln p(φ_d | k) at the values x, a column a class. A class with no opinion gets the others' mean."""
        logs = np.zeros((len(x), len(self.classes_)))
        known = np.array([series.values.size > 0 for series in self.series_[d]])
        for k in known.nonzero()[0]:
            logs[:, k] = self.series_[d][k].log_density(x, self.bandwidth_[d])
        if known.any() and not known.all():
            logs[:, ~known] = logsumexp(logs[:, known], b=1 / known.sum(), axis=1, keepdims=True)
        return logs

    def class_log_densities(self, X: ArrayLike) -> Array:
        """ln p(x | k) = ∑_d ln p(φ_d | k)."""
        return np.sum(
            [self.feature_log_densities(d, x) for d, x in enumerate(checked_rows(self, X).T)], axis=0
        )


def _default_bandwidth(by_class: list[Series]) -> float:
    named = np.concatenate([series.values for series in by_class])
    return _SMOOTHING * named.std() if len(set(named)) > 1 else 1.0
