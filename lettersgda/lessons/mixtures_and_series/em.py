"""The EM algorithm, from a student's two steps."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.stats import multivariate_normal

from lettersgda.base.arrays import Array

LEAST_VARIANCE = 0.003  # of a component in any direction, for data whose own variance is about 1


class State(NamedTuple):
    weights: Array
    means: Array
    covariances: Array

    def terms(self, X: Array) -> Array:
        """πⱼ N(x | μⱼ, Σⱼ), with a column for each component."""
        parts = zip(*self, strict=True)
        return np.column_stack(
            [weight * multivariate_normal.pdf(X, *gaussian) for weight, *gaussian in parts]
        )


class Run:
    """EM from M random examples as means. Each step is computed when it is first asked for."""

    def __init__(self, e_step: Callable, m_step: Callable, X: Array, M: int, seed: int) -> None:
        self.X, self._e_step, self._m_step = X, e_step, m_step
        means = X[np.random.default_rng(seed).permutation(len(X))[np.arange(M) % len(X)]]
        self.states: list[State] = []
        self.responsibilities: list[Array] = []
        self.log_likelihoods: list[float] = []
        self._add(np.full(M, 1 / M), means, np.array([np.diag(X.var(axis=0))] * M))

    def at(self, step: int) -> State:
        while len(self.states) <= step:
            self._add(*self._m_step(self.X, self.responsibilities[-1]))
        return self.states[step]

    def _add(self, weights: Array, means: Array, covariances: Array) -> None:
        # Lifting the small eigenvalues is the exact M-step under this limit, so ℓ still never falls.
        variances, axes = np.linalg.eigh(covariances)
        state = State(weights, means, axes * variances.clip(LEAST_VARIANCE)[:, None] @ axes.mT)
        self.responsibilities.append(self._e_step(self.X, *state))
        self.log_likelihoods.append(np.log(state.terms(self.X).sum(axis=1)).sum())
        self.states.append(state)


def bic(log_likelihood: float, M: int, X: Array) -> float:
    N, D = X.shape
    return -2 * log_likelihood + (M * (1 + D + D * (D + 1) // 2) - 1) * np.log(N)
