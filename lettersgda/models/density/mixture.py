"""Mixtures: a few densities in place of one for each example."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import logsumexp, softmax
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture
from sklearn.utils import check_random_state

from lettersgda.base.arrays import Array
from lettersgda.base.checks import check_count
from lettersgda.models.density.base import Density
from lettersgda.models.gaussian import Gaussian, Mahalanobis
from lettersgda.models.gda import log_normal
from lettersgda.models.scale import Scale
from lettersgda.models.validation import check_matrices_fit

_MOST_STEPS = 10_000
_RIDGE = 0.5  # times D / N, in variances: it keeps a component from collapsing, and fades as N grows
_TIE_BLUR = 3  # over √N, in variances
_MANY_TIED = 0.05  # the share of examples on one value that brings the whole blur


class Mixture(Density):
    """p̂(x) = ∑ⱼ πⱼ ψⱼ(x), with the πⱼ in `weights_`.

    Given `components`, which are objects with a `logpdf` such as `scipy.stats.norm(0, 1)`, only the weights
    are fitted. Otherwise EM also finds the `means_` and `covariances_` of `n_components` Gaussians.
    By default BIC chooses their number, up to `max_components`, and `bic_` holds its value for each one tried.
    """

    def __init__(
        self,
        n_components: int | None = None,
        components: Sequence[Any] | None = None,
        max_components: int = 8,
        random_state: int | None = 0,
    ) -> None:
        self.n_components = n_components
        self.components = components
        self.max_components = max_components
        self.random_state = random_state

    def _fit(self, X: Array, scale: Scale) -> None:
        if self.components is None:
            self._fit_gaussians(X, scale)
        elif self.n_components is None:
            self.weights_ = _likeliest_weights(self._given_log_densities(X))
        else:
            raise ValueError("Give either components or n_components, not both.")
        self.n_components_ = len(self.weights_)

    def _log_density(self, X: Array) -> Array:
        logs = log_normal(X, self._distances) if self.components is None else self._given_log_densities(X)
        return logsumexp(logs + np.log(self.weights_), axis=1)  # p̂(x) = ∑ⱼ πⱼ ψⱼ(x)

    def _given_log_densities(self, X: Array) -> Array:
        given = self.components if isinstance(self.components, Sequence) else []
        if not given or not all(hasattr(component, "logpdf") for component in given):
            raise ValueError(
                "components must be a list of densities with a logpdf, like scipy.stats.norm(0, 1)."
            )
        columns = [np.ravel(component.logpdf(X)) for component in given]
        if any(len(column) != len(X) for column in columns):
            raise ValueError(f"Each component must be a density in the data's {X.shape[1]} dimensions.")
        return np.column_stack(columns)

    def _fit_gaussians(self, X: Array, scale: Scale) -> None:
        check_matrices_fit(1, X.shape[1], "KernelEstimate")
        check_random_state(self.random_state)
        usual = scale.holds(X).all(axis=1)
        if (~usual).sum() < min(_n_parameters(X.shape[1]), usual.sum()):  # outliers too few for a component
            X = X[usual]
        numbers, fits = self._numbers_to_try(X), {}
        self.bic_: dict[int, float] = {}
        for n in numbers:
            fits[n] = _one_gaussian(X, scale) if n == 1 else self._run_em(X, n, scale)
            self._set_gaussians(*fits[n])
            free = n * _n_parameters(X.shape[1]) - 1
            self.bic_[n] = -2 * self._log_density(X).sum() + free * np.log(len(X))  # −2ℓ + free × ln N
            best = min(self.bic_, key=self.bic_.__getitem__) if self.n_components is None else n
            if n >= best + 2:  # two more components have not helped
                break
        self._set_gaussians(*fits[best])

    def _set_gaussians(self, weights: Array, means: Array, covariances: Array) -> None:
        self.weights_, self.means_, self.covariances_ = weights, means, covariances
        self._distances = Mahalanobis(
            means, [each.whitener for each in map(Gaussian, weights, means, covariances)]
        )

    def _numbers_to_try(self, X: Array) -> Sequence[int]:
        distinct = len(np.unique(X, axis=0))
        if self.n_components is not None:
            n = min(check_count("n_components", self.n_components), distinct)
            return sorted({1, min(2, n), n})  # each fit gives the next its units
        # A component must have more examples than parameters, or it only memorises them.
        affordable = distinct // (2 * _n_parameters(X.shape[1]))
        return range(1, max(1, min(check_count("max_components", self.max_components), affordable)) + 1)

    def _run_em(self, X: Array, n: int, scale: Scale) -> tuple[Array, Array, Array]:
        """The weights, means and covariances of n Gaussians."""
        centre = X.mean(axis=0)
        # In units of the last fit's components, clusters look round, which is what k-means expects.
        last = np.sqrt(np.einsum("j,jdd->d", self.weights_, self.covariances_))
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # any step is a density
            start = KMeans(n, n_init=4, random_state=self.random_state).fit((X - centre) / last)
            means, counts = start.cluster_centers_ * last, np.bincount(start.labels_, minlength=n) + 1
            variances = (X - centre - means[start.labels_]).var(axis=0)
            units = np.sqrt(_ridge(X, variances, scale))  # scikit-learn has one ridge for all features
            em = GaussianMixture(
                n,
                reg_covar=1,
                weights_init=counts / counts.sum(),
                means_init=means / units,
                precisions_init=np.array([np.diag(1 / (variances / units**2 + 1))] * n),
            ).fit((X - centre) / units)
        return em.weights_, centre + em.means_ * units, em.covariances_ * np.outer(units, units)


def _ridge(X: Array, variances: Array, scale: Scale) -> Array:
    """What EM adds to each feature's variance, for components of about these `variances`."""
    N, D = X.shape
    # EM would put a spike on a value that many examples share, as neat Bs share φ₁ = 1. So ties are blurred.
    tied = np.array([np.unique(column, return_counts=True)[1].max() - 1 for column in X.T]) / N
    blur = _TIE_BLUR / N**0.5 * np.minimum(tied / _MANY_TIED, 1)
    usable = np.where(variances > 1e-18 * scale.spread**2, variances, scale.spread**2)
    return _RIDGE * D / N * usable + blur * scale.spread**2


def _one_gaussian(X: Array, scale: Scale) -> tuple[Array, Array, Array]:
    (N, D), centre = X.shape, X.mean(axis=0)
    scatter = (X - centre).T @ (X - centre) + np.diag(_RIDGE * D * scale.spread**2)
    return np.ones(1), centre[None], scatter[None] / N


def _n_parameters(D: int) -> int:
    """Of one component: its weight, mean and covariance."""
    return 1 + D + D * (D + 1) // 2


def _likeliest_weights(logs: Array) -> Array:
    """From ln ψⱼ(xₙ). The likelihood is concave in π, so these steps find its maximum."""
    if not np.isfinite(logs.max(axis=1)).all():
        raise ValueError("The components give some example a density of zero or infinity. Use wider ones.")
    psi, weights = softmax(logs, axis=1), np.full(logs.shape[1], 1 / logs.shape[1])  # a row's scale cancels
    for _ in range(_MOST_STEPS):
        gains = (1 / (psi @ weights)) @ psi / len(psi)
        weights *= gains  # πⱼ ← ∑ₙ rₙⱼ / N, where rₙⱼ = πⱼ ψⱼ(xₙ) / p̂(xₙ)
        if gains.max() < 1 + 1e-6:  # the mean log-likelihood is within this much of its maximum
            break
    return weights
