"""Mixtures: a few densities in place of one for each example."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture

from lettersgda.arrays import Array
from lettersgda.models.density.base import Density, log_sum_exp, whole_number
from lettersgda.models.density.scale import Scale
from lettersgda.models.gaussian import Gaussians, whitener

_MOST_STEPS = 10_000
_RIDGE = 0.5  # times D / N, in variances: it keeps a component from collapsing, and fades as N grows


class Mixture(Density):
    """p̂(x) = ∑ⱼ cⱼ fⱼ(x), with the cⱼ in `weights_`.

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
        if self.components is not None:
            return log_sum_exp(self._given_log_densities(X) + np.log(self.weights_))
        return log_sum_exp(self._gaussians.log_densities(X) + np.log(self.weights_))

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
        self.bic_: dict[int, float] = {}
        fits = {}
        for n in self._numbers_to_try(X):
            fits[n] = self._run_em(X, n, scale)
            self._set_gaussians(*fits[n])
            free = n * _n_parameters(X.shape[1]) - 1
            self.bic_[n] = -2 * self._log_density(X).sum() + free * np.log(
                len(X)
            )  # BIC = −2 ln L + free ln N
            best = min(self.bic_, key=self.bic_.__getitem__)
            if n >= best + 2:  # two more components have not helped
                break
        self._set_gaussians(*fits[best])

    def _set_gaussians(self, weights: Array, means: Array, covariances: Array) -> None:
        self.weights_, self.means_, self.covariances_ = weights, means, covariances
        self._gaussians = Gaussians(means, np.array([whitener(covariance) for covariance in covariances]))

    def _numbers_to_try(self, X: Array) -> Sequence[int]:
        distinct = len(np.unique(X, axis=0))
        if self.n_components is not None:
            return [min(whole_number("n_components", self.n_components), distinct)]
        # A component must have more examples than parameters, or it only memorises them.
        affordable = distinct // (2 * _n_parameters(X.shape[1]))
        return range(1, max(1, min(whole_number("max_components", self.max_components), affordable)) + 1)

    def _run_em(self, X: Array, n: int, scale: Scale) -> tuple[Array, Array, Array]:
        """The weights, means and covariances of n Gaussians."""
        centre, units, ridge = X.mean(axis=0), scale.spread, _RIDGE * X.shape[1] / len(X)
        centred = X - centre
        if n == 1:
            return np.ones(1), centre[None], (centred.T @ centred / len(X) + np.diag(ridge * units**2))[None]
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # any step is a density
            # k-means gives EM its start, and tells how much narrower than the class its components are.
            start = KMeans(n, random_state=self.random_state).fit(centred / units)
            means, counts = start.cluster_centers_ * units, np.bincount(start.labels_, minlength=n) + 1
            widths = scale.spread_of(centred - means[start.labels_])
            units = units * widths / scale.spread_of(X)
            em = GaussianMixture(
                n,
                reg_covar=ridge,
                weights_init=counts / counts.sum(),
                means_init=means / units,
                precisions_init=np.array([np.diag((units / widths) ** 2)] * n),
            ).fit(centred / units)
        return em.weights_, centre + em.means_ * units, em.covariances_ * np.outer(units, units)


def _n_parameters(D: int) -> int:
    """Of one component: its weight, mean and covariance."""
    return 1 + D + D * (D + 1) // 2


def _likeliest_weights(logs: Array) -> Array:
    """Repeat cⱼ ← the mean over n of cⱼ fⱼ(xₙ) / p̂(xₙ). The likelihood is concave in c, so this finds its top."""
    largest = logs.max(axis=1, keepdims=True)
    if not np.isfinite(largest).all():
        raise ValueError("The components give some example a density of zero or infinity. Use wider ones.")
    heights, weights = np.exp(logs - largest), np.full(logs.shape[1], 1 / logs.shape[1])
    for _ in range(_MOST_STEPS):
        gains = (1 / (heights @ weights)) @ heights / len(heights)
        weights *= gains
        if gains.max() < 1 + 1e-6:  # the mean log-likelihood is within this much of its top
            break
    return weights
