"""The alphabet's classifier. `docs/alphabet.md` states it in the same symbols, and gives each constant's reason."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin

from lettersgda.base.arrays import Array
from lettersgda.base.checks import check_count, positive
from lettersgda.base.views import View
from lettersgda.models.alphabet.examples import Examples
from lettersgda.models.alphabet.space import Space
from lettersgda.models.bayes_rule import BayesRuleMixin, Priors, class_priors
from lettersgda.models.distances import batches
from lettersgda.models.validation import (
    check_matrices_fit,
    checked_examples,
    checked_rows,
    checked_weights,
    remember_columns,
    with_labels,
)

CANDIDATES = 5  # classes that get a local Gaussian; the others are judged by their nearest example
FLOOR = 0.001  # added to d², so that an exact copy of an example has a finite density
UNTIDY = 1.2  # the tidy reading must be this much nearer, since most people write as the examples do
MARGINS = {1: 5.5, 500: 0.0}  # examples of a class: ln of the odds that a scribble needs against it
_LARGEST = 1e12  # whose square single precision still holds, with room for sums


class LocalGaussians(BayesRuleMixin, ClassifierMixin, BaseEstimator):
    """For each drawing and class, a Gaussian round the class's `neighbours` nearest examples.

    Its covariance is shared by all classes (`pooling`), and then widened along the differences between those
    examples (`spread`) and along the ways in which ink bends (`bending`). It is wider still for a class far
    from the others (`remoteness`), and with few examples (`doubt`). A setting of 0 takes that part out.
    `freedom` sets the temperature. `priors=None` makes the classes equally likely, so that one taught once can win.
    """

    expected_failed_checks: ClassVar[dict[str, str]] = {
        "check_sample_weight_equivalence_on_dense_data": "a heavy example is still only one of the neighbours"
    }

    def __init__(
        self,
        neighbours: int = 20,
        pooling: float = 2.0,
        spread: float = 35.0,
        bending: float = 50.0,
        remoteness: float = 0.4,
        doubt: float = 0.35,
        freedom: float = 7.0,
        priors: Priors = None,
    ) -> None:
        self.neighbours = neighbours
        self.pooling = pooling
        self.spread = spread
        self.bending = bending
        self.remoteness = remoteness
        self.doubt = doubt
        self.freedom = freedom
        self.priors = priors

    def local_squares(self, x: Array, examples: Array, weights: Array, space: Space) -> Array:
        """d² = (x − μ)ᵀ Σ⁻¹ (x − μ) with Σ = s (I + UᵀU), for many points x, each with examples of its own."""
        a = weights / weights.sum(axis=1, keepdims=True)
        q = (a**2).sum(axis=1)  # 1/n for n equal weights
        mu = (a[:, None] @ examples)[:, 0]
        styles = np.sqrt(self.spread * a)[..., None] * (examples - mu[:, None])
        halfway = np.column_stack([(x + mu) / 2, np.ones_like(q)])
        bends = np.tensordot(np.sqrt(self.bending * q)[:, None] * halfway, space.bends, axes=1)
        U = np.concatenate([styles, bends], axis=1)
        remote = ((mu - space.centre) ** 2).sum(axis=1) / space.variance
        s = (1 + self.doubt * q) * (1 + self.remoteness * remote) / (1 + self.remoteness)
        # Woodbury's identity, (I + UᵀU)⁻¹ = I − Uᵀ (I + UUᵀ)⁻¹ U, leaves only a small system to solve.
        along, gram = U @ (x - mu)[..., None], U @ U.swapaxes(1, 2) + np.eye(U.shape[1])
        explained = (along * np.linalg.solve(gram, along)).sum(axis=(1, 2))
        return (((x - mu) ** 2).sum(axis=1) - explained).clip(0) / s

    def class_log_densities(self, X: ArrayLike) -> Array:
        """Scores in their place: they are tempered, and leave out ln det Σ."""
        return self._log_densities(self._rows(X), self.examples_)

    def unfamiliar(self, X: ArrayLike) -> Array:
        """Whether each row is likelier as a scribble than as any class. All False without `scribbles`."""
        rows = self._rows(X)
        if not self.scribbles_:
            return np.zeros(len(rows), dtype=bool)
        scores = self._log_densities(rows, self.examples_)
        # The fewer examples a class has, the more of its forms are unknown, and the more benefit of the doubt.
        counts = self.examples_[0].counts[scores.argmax(axis=1)]
        margins = np.interp(np.sqrt(counts), np.sqrt([*MARGINS]), [*MARGINS.values()])
        return self._log_densities(rows, self.scribbles_)[:, 0] > scores.max(axis=1) + margins

    def nearest_example(self, row: Array, label: Any) -> int:
        """Which of the class's examples, counted in the order given, is nearest to the row in the first view."""
        examples = self.examples_[0]
        x = _single(row)[self.views_[0].columns] @ self.spaces_[0].whitening
        return int(np.linalg.norm(examples.points[examples.labels == label] - x, axis=1).argmin())

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        views: Sequence[View] = (View(slice(None)),),
        scribbles: Array | None = None,
    ) -> Self:
        """The `views` are judged as independent. Every row has the first. `scribbles` are rows of no class."""
        self._check_settings()
        rows, labels, weights = self._checked(X, y, sample_weight, afresh=True)
        check_matrices_fit(1, rows.shape[1], "project them with DiscriminantAxes")
        classes = np.unique(labels)
        priors = self._priors(classes)
        remember_columns(self, X)
        self.classes_, self.priors_, self.views_ = classes, priors, views
        self.spaces_ = [
            Space.of(rows[has, view.columns], labels[has], view.bends, self.pooling)
            for view in views
            for has in [view.is_in(rows)]
        ]
        self.examples_ = [Examples(*part, classes) for part in self._by_view(rows, labels, weights)]
        self.scribbles_ = []
        if scribbles is not None:
            ones = np.ones(len(scribbles))
            self.scribbles_ = [Examples(*part, ones[:1]) for part in self._by_view(scribbles, ones, ones)]
        return self

    def partial_fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        classes: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        """Add examples, of known or new classes. The `spaces_` stay as they are until the next `fit`."""
        started = hasattr(self, "examples_")
        rows, labels, weights = self._checked(X, y, sample_weight, afresh=not started)
        known = with_labels(with_labels(self.classes_ if started else labels[:0], labels), classes)
        priors = self._priors(known)
        if not started:
            self.fit(X, y, sample_weight)
            rows, labels, weights = rows[:0], labels[:0], weights[:0]
        parts = zip(self.examples_, self._by_view(rows, labels, weights), strict=True)
        self.examples_ = [examples.joined(*part, known) for examples, part in parts]
        self.classes_, self.priors_ = known, priors
        return self

    def _log_densities(self, rows: Array, examples: list[Examples]) -> Array:
        """−(ν/2) ∑ᵥ wᵥ ln d²ᵥ: each view's ln N at its likeliest size, without ln det Σ, over its temperature."""
        parts = batches(len(rows), len(examples[0].points) // 8, least=64)
        squares = np.concatenate([self._squares(rows[part], examples) for part in parts], axis=1)
        return -self.freedom / 2 * self._summed_logs(squares)

    def _summed_logs(self, squares: Array) -> Array:
        """∑ᵥ wᵥ ln d²ᵥ. The first view stands in for one that is missing."""
        first, *others = np.log(np.where(np.isinf(squares), squares[0], squares) + FLOOR)
        # One example shows one way of writing a letter, and many show all: w rises from 0.5 to 1.5.
        n = len(self.examples_[0].points) / len(self.classes_)
        return first + 1.5 * n / (n + 2) * sum(others)

    def _squares(self, rows: Array, examples: list[Examples]) -> Array:
        """d² [view, row, class]. Infinite where the row, or the whole class, lacks the view."""
        result, readings = np.full((len(examples), len(rows), len(examples[0].counts)), np.inf), {}
        for v, (view, space, known) in enumerate(zip(self.views_, self.spaces_, examples, strict=True)):
            if len(known.points) and (has := view.is_in(rows)).any():
                _, squares = readings[v] = _reading(rows, view, space, known)
                result[v, has] = known.least(squares)[has]
        # One example lies farther off than the nearest of many, so a class with few gets a start.
        ranks = np.argsort(self._summed_logs(result) - 1 / examples[0].counts.clip(1), axis=1, kind="stable")
        for v, (x, squares) in readings.items():
            row, k = np.indices(ranks[:, :CANDIDATES].shape)[0], ranks[:, :CANDIDATES]
            if (present := np.isfinite(result[v, row, k])).any():
                row, k = row[present], k[present]
                nearest = examples[v].nearest(squares, row, k, self.neighbours)
                result[v, row, k] = self.local_squares(x[row], *nearest, self.spaces_[v])
        return result

    def _by_view(self, rows: Array, labels: Array, weights: Array) -> list[tuple[Array, Array, Array]]:
        return [
            (rows[has, view.columns] @ space.whitening, labels[has], weights[has])
            for view, space in zip(self.views_, self.spaces_, strict=True)
            for has in [view.is_in(rows)]
        ]

    def _rows(self, X: ArrayLike) -> Array:
        return _single(checked_rows(self, X, floats=(np.float64, np.float32)))

    def _checked(
        self, X: ArrayLike, y: ArrayLike, sample_weight: Any, afresh: bool
    ) -> tuple[Array, Array, Array]:
        """The rows, labels and weights that weigh anything."""
        rows, labels = checked_examples(self, X, y, afresh)
        weights = checked_weights(sample_weight, len(rows))
        return _single(rows)[weights > 0], labels[weights > 0], weights[weights > 0]

    def _priors(self, classes: Array) -> Array:
        return class_priors(self.priors, classes, np.full(len(classes), 1 / len(classes)))

    def _check_settings(self) -> None:
        check_count("neighbours", self.neighbours)
        positive("freedom", self.freedom)
        for name in "pooling", "spread", "bending", "remoteness", "doubt":
            if (value := getattr(self, name)) != 0:
                positive(f"{name}, unless it is 0,", value)


def _reading(rows: Array, view: View, space: Space, examples: Examples) -> tuple[Array, Array]:
    """Each row's point, as written or tidied, and its squared distance to every example."""
    x = rows[:, view.columns] @ space.whitening
    squares = examples.squares(x)
    if view.tidy:
        tidy = rows[:, view.tidy] @ space.whitening
        others = examples.squares(tidy)
        better = UNTIDY * others.min(axis=1) < squares.min(axis=1)
        x[better], squares[better] = tidy[better], others[better]
    return x, squares


def _single(rows: Array) -> Array:
    """Single precision halves the time of a search."""
    return rows.clip(-_LARGEST, _LARGEST).astype(np.float32, copy=False)
