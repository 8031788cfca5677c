"""The alphabet's classifier: a few broad Gaussians for each class, and a narrow one on each example."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import unique_labels

from lettersgda.arrays import Array
from lettersgda.models.bayes_rule import BayesRuleMixin, Priors, class_priors
from lettersgda.models.styles import Styles
from lettersgda.models.tuning import tune
from lettersgda.models.validation import checked_examples, checked_rows, checked_weights

_ROWS_AT_ONCE = 512
K = dict(off=0.0, wp=1.0, a=1.0, b=0.1, th=0.0)


class StyleMixture(BayesRuleMixin, ClassifierMixin, BaseEstimator):
    """Gaussian class models for many features and many ways of writing.

    k-means splits each class into styles of about `rows_per_style` rows. Each style is a Gaussian whose
    covariance is shrunk toward a sphere by `shrinkage`, and is then tuned against the other classes for
    `tuning_steps`. Each example also carries a spherical Gaussian of its own, with `example_variance` times
    a style's variance, which is what makes one correction hold. A class is judged by its best Gaussian.

    `priors=None` makes the classes equally likely, so that a letter taught once can win.
    """

    def __init__(
        self,
        rows_per_style: int = 200,
        shrinkage: float = 0.4,
        tuning_steps: int = 8,
        example_variance: float = 0.7,
        priors: Priors = None,
    ) -> None:
        self.rows_per_style = rows_per_style
        self.shrinkage = shrinkage
        self.tuning_steps = tuning_steps
        self.example_variance = example_variance
        self.priors = priors

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        is_copy: ArrayLike | None = None,
        scribbles: ArrayLike | None = None,
    ) -> Self:
        """A weight above 1 strengthens only the example's own Gaussian, and leaves the styles as they are.

        Rows marked `is_copy` are distorted copies, which shape the styles and carry no Gaussian of their own.
        `scribbles` are rows of no class, for `unfamiliar`.
        """
        if not (0 < self.shrinkage <= 1 and self.rows_per_style >= 1 and self.example_variance >= 0):
            raise ValueError(
                "StyleMixture needs 0 < shrinkage ≤ 1, rows_per_style ≥ 1, example_variance ≥ 0."
            )
        rows, labels, weights, kept = self._checked(X, y, sample_weight, reset=True)
        self.centre_, self.scale_ = rows.mean(axis=0), _within_class_scale(rows, labels)
        rows = self._standard(rows)
        self.styles_ = Styles(rows, labels, weights.clip(max=1), self.rows_per_style, self.shrinkage)
        if self.tuning_steps:
            tune(self.styles_, rows, labels, weights.clip(max=1), self.tuning_steps)
        self.scribbles_ = None
        if scribbles is not None:
            clutter = self._standard(checked_rows(self, scribbles))
            alike = np.ones(len(clutter))
            self.scribbles_ = Styles(clutter, alike, alike, self.rows_per_style // 2 + 1, self.shrinkage)
        own = slice(None) if is_copy is None else ~np.asarray(is_copy, dtype=bool)[kept]
        return self._keep(rows[own], labels[own], weights[own], np.unique(labels))

    def partial_fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        classes: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        """Add rows, of known or new classes. Styles are neither split nor tuned again until the next `fit`."""
        if not hasattr(self, "styles_"):
            self.fit(X, y, sample_weight)
        else:
            rows, labels, weights, _ = self._checked(X, y, sample_weight, reset=False)
            rows, known = self._standard(rows), unique_labels(self.classes_, labels)
            class_priors(self.priors, known, np.ones(len(known)))  # refuses before anything has changed
            self.styles_.add(rows, labels, weights.clip(max=1))
            self._keep(
                np.vstack([self.examples_, rows]),
                np.append(self.example_labels_, labels),
                np.append(self.example_weights_, weights),
                known,
            )
        if classes is None:
            return self
        known = unique_labels(self.classes_, classes)
        return self._keep(self.examples_, self.example_labels_, self.example_weights_, known)

    def class_log_densities(self, X: ArrayLike) -> Array:
        """Softened: Gaussians in many dimensions are far surer than they are right.

        The log densities are divided by a temperature, which grows as a row lies further from every Gaussian.
        """
        scores = self._best_gaussians(self._standard(checked_rows(self, X)))
        surprise = (self._log_peak() - scores.max(axis=1, keepdims=True)).clip(0) / self.n_features_in_
        return scores / (1 + (self.n_features_in_ - 1) * (K["a"] + K["b"] * surprise) / 64)

    def unfamiliar(self, X: ArrayLike) -> Array:
        """Whether each row is likelier as a scribble than as any class. All False without `scribbles`."""
        rows = self._standard(checked_rows(self, X))
        if self.scribbles_ is None:
            return np.zeros(len(rows), dtype=bool)
        as_scribble = self.scribbles_.log_densities(rows).max(axis=1)
        return as_scribble - self._best_gaussians(rows).max(axis=1) > K["th"]

    def _best_gaussians(self, rows: Array) -> Array:
        """ln (share × density) of each class's best Gaussian."""
        best = np.full((len(self.classes_), len(rows)), -np.inf)
        np.maximum.at(best, self._style_classes, self.styles_.log_densities(rows).T)
        if variance := self.example_variance * self.styles_.variance:
            for start in range(0, len(rows), _ROWS_AT_ONCE):
                batch, columns = rows[start : start + _ROWS_AT_ONCE], slice(start, start + _ROWS_AT_ONCE)
                # −‖x − e‖² / 2σ² = (x·e − ‖e‖² / 2 − ‖x‖² / 2) / σ², and the last term is the same for every e.
                closeness = batch / variance @ self.examples_.T
                closeness += self._example_terms
                nearest = np.maximum.reduceat(closeness, self._firsts, axis=1).T
                nearest -= (batch * batch).sum(axis=1) / (2 * variance)
                best[self._exemplified, columns] = np.maximum(best[self._exemplified, columns], nearest)
        return best.T

    def _keep(self, rows: Array, labels: Array, weights: Array, classes: Array) -> Self:
        """Hold these examples, sorted by class, with all of their log density that does not depend on x."""
        self.classes_, self.priors_ = classes, class_priors(self.priors, classes, np.ones(len(classes)))
        order = np.argsort(members := classes.searchsorted(labels), kind="stable")
        self.examples_, self.example_labels_, self.example_weights_ = (
            rows[order],
            labels[order],
            weights[order],
        )
        self._exemplified, self._firsts = np.unique(members[order], return_index=True)
        self._style_classes = classes.searchsorted(self.styles_.owners)
        if variance := self.example_variance * self.styles_.variance:
            shares = weights ** K["wp"] / np.bincount(members, weights.clip(max=1))[members]
            terms = np.log(shares) - np.einsum("nd,nd->n", rows, rows) / (2 * variance) + K["off"]
            self._example_terms = (terms[order] + self._log_peak(self.example_variance)).astype(np.float32)
        return self

    def _log_peak(self, relative_variance: float = 1.0) -> float:
        """The log density at the centre of a sphere."""
        return -self.n_features_in_ / 2 * np.log(2 * np.pi * relative_variance * self.styles_.variance)

    def _standard(self, rows: Array) -> Array:
        return ((rows - self.centre_) / self.scale_).astype(np.float32)

    def _checked(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None, reset: bool
    ) -> tuple[Array, Array, Array, Array]:
        """The rows, labels and weights that weigh anything, and which those are."""
        rows, labels = checked_examples(self, X, y, reset)
        weights = np.ones(len(rows)) if sample_weight is None else checked_weights(sample_weight, len(rows))
        kept = weights > 0
        return rows[kept], labels[kept], weights[kept], kept


def _within_class_scale(rows: Array, labels: Array) -> Array:
    """Each feature's spread within a class: the unit in which a sphere is round."""
    within = sum(
        np.var(rows[labels == label], axis=0) * np.mean(labels == label) for label in np.unique(labels)
    )
    scale = np.sqrt(within + 1e-3 * rows.var(axis=0))
    return np.where(scale > 1e-9 * np.abs(rows).max(axis=0), scale, 1)
