"""What many features do to a covariance that is estimated from few examples, and what shrinkage repairs."""

import numpy as np
from sklearn.decomposition import PCA

from lettersgda.base.arrays import Array, first_of_each
from lettersgda.features.shape.columns import measure
from lettersgda.ink import TrainingSet

_MOST_TESTS = 520


class ShrinkageStudy:
    """One Gaussian a letter, from `per_letter` examples, on the first D principal components of the features."""

    def __init__(self, train: TrainingSet, test: TrainingSet, per_letter: int = 30) -> None:
        labels = np.array(train.labels)
        self.classes, counts = np.unique(labels, return_counts=True)
        self.per_letter = per_letter = min(per_letter, counts.min())
        self.test = test[:: len(test) // _MOST_TESTS + 1]
        rows, unseen = (measure(part.drawings) for part in (train, self.test))
        principal = PCA(min(2 * per_letter, len(rows) - 1), random_state=0).fit(rows)
        rows, unseen = (principal.transform(part).astype(float) for part in (rows, unseen))
        groups = np.split(rows[first_of_each(labels, per_letter)], len(self.classes))
        self.dimensions = np.unique(np.linspace(2, rows.shape[1], 20).astype(int))
        # In the eigenvectors of Σₖ shrinkage changes only the eigenvalues, so the rest is computed once.
        self._spectra, self._squares = [], []
        for size in self.dimensions:
            values, vectors = np.linalg.eigh([np.cov(group[:, :size].T, bias=True) for group in groups])
            offsets = unseen[:, :size] - np.array([group[:, :size].mean(axis=0) for group in groups])[:, None]
            self._spectra.append(values.clip(0))
            self._squares.append(((offsets @ vectors) ** 2).astype(np.float32))

    def eigenvalues(self, alpha: float, place: int = -1) -> Array:
        """Of each (1 − α) Σₖ + α σ² I in `dimensions[place]` dimensions, in rising order."""
        return (1 - alpha) * self._spectra[place] + alpha * self._spectra[place].mean()

    def errors(self, alpha: float) -> Array:
        """The test error for each of `dimensions`. NaN where a Σₖ is singular, and there is no density."""
        errors = np.full(len(self.dimensions), np.nan)
        for place, squares in enumerate(self._squares):
            if (values := self.eigenvalues(alpha, place)).min() > 1e-12:
                # −2 ln N(x | μₖ, Σₖ) = ∑ᵢ (offset along eigenvector i)² / λᵢ + ∑ᵢ ln λᵢ + a constant
                distances = (squares @ (1 / values).astype(np.float32)[..., None])[..., 0]
                winners = (distances + np.log(values).sum(axis=1, keepdims=True)).argmin(axis=0)
                errors[place] = np.mean(self.classes[winners] != np.array(self.test.labels))
        return errors
