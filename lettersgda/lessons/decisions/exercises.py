"""The student writes Bayes' rule for GDA, and the decision of least risk."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from lettersgda.base.arrays import Array
from lettersgda.lessons.exercises.exercise import Exercise
from lettersgda.lessons.exercises.verdict import Case


def posterior(x: Array, priors: Array, means: Array, covariances: Array) -> Array:
    """x is one vector of D features, and the rest is what `estimate` returns. Return K probabilities."""
    logs = np.log(priors)
    for k, (mean, covariance) in enumerate(zip(means, covariances, strict=True)):
        squared_distance = (x - mean) @ np.linalg.solve(covariance, x - mean)
        logs[k] -= (squared_distance + np.linalg.slogdet(covariance)[1]) / 2  # (2π)^D cancels
    terms = np.exp(logs - logs.max())  # the largest term is now 1
    return terms / terms.sum()


def _model(rng: Generator) -> Case:
    """A point among classes that overlap, so that each term of the formula shows in the result."""
    K, D = rng.integers(2, 5, 2)
    priors = rng.permutation(2.0 ** np.arange(K)) * rng.uniform(0.9, 1.1, K)
    roots = rng.normal(0, 0.3, (K, D, D))
    covariances = roots @ roots.mT + np.eye(D) * rng.uniform(0.2, 0.9, (K, 1, 1))
    return rng.normal(0, 0.4, D), priors / priors.sum(), rng.normal(0, 0.4, (K, D)), covariances


def _near_one(rng: Generator) -> Iterator[Case]:
    """Near one class, and far from the others. No sum rounds to 0, but the terms differ hugely."""
    x, priors, means, covariances = _model(rng)
    for near in np.eye(len(priors)):
        yield x, priors, means + 200 * (1 - near[:, None]), covariances


def _far_from_all(rng: Generator) -> Iterator[Case]:
    """Far out along a last feature on which all classes agree: tiny densities, and still a close contest."""
    for x, priors, means, covariances in (_model(rng) for _ in range(5)):
        means[:, -1] = covariances[:, -1] = covariances[:, :, -1] = 0
        x[-1], covariances[:, -1, -1] = 200, 1
        yield x, priors, means, covariances


_SOLVED, _LOG_DET = "np.linalg.solve(covariance, x - mean)", "np.linalg.slogdet(covariance)[1]"
_RESULT, _JOINT = "terms / terms.sum()", "logs - len(x) / 2 * np.log(2 * np.pi)"

POSTERIOR = Exercise(
    posterior,
    _model,
    [
        (
            "the prior left out",
            "Bayes' rule multiplies the density of each class by its prior θₖ.",
            {"np.log(priors)": "0 * priors"},
        ),
        (
            "the prior not in logs",
            "To a log density add ln θₖ, and not θₖ.",
            {"np.log(priors)": "1 * priors"},
        ),
        (
            "the determinant",
            "Each density has the factor det(Σₖ) to the power −½, which differs from class to class.",
            *({_LOG_DET: f"{factor} * {_LOG_DET}"} for factor in (0, 2, -1)),
        ),
        (
            "the ½ left out",
            "The exponent is −½ (x − μₖ)ᵀ Σₖ⁻¹ (x − μₖ).",
            {"(squared_distance +": "(2 * squared_distance +"},
        ),
        (
            "the sign of the exponent",
            "A class that is farther away must get a smaller density, so its Δ² has a minus sign.",
            {"(squared_distance +": "(-squared_distance +"},
        ),
        (
            "Δ for Δ²",
            "The exponent holds the square of the Mahalanobis distance. Do not take its root.",
            {"(squared_distance +": "(np.sqrt(squared_distance) +"},
        ),
        ("Σ for Σ⁻¹", "The exponent holds the inverse of Σₖ.", {_SOLVED: "covariance @ (x - mean)"}),
        (
            "each entry inverted",
            "In NumPy, S**-1 and 1 / S invert each entry alone. Use np.linalg.inv or np.linalg.solve.",
            {_SOLVED: "covariance**-1 @ (x - mean)"},
            {_SOLVED: "covariance**-1 @ (x - mean)", " - logs.max()": ""},
        ),
        (
            "no normalisation",
            "The posteriors must sum to 1. Divide each class's term by the sum of all the terms.",
            *({_RESULT: result} for result in ("terms", "np.exp(logs)", f"np.exp({_JOINT})")),
        ),
        (
            "logarithms returned",
            "These are logarithms. Take exp of them, and make the results sum to 1.",
            *({_RESULT: result} for result in ("logs", _JOINT, f"np.log({_RESULT})")),
        ),
    ],
    hard_cases=[
        (
            "underflow",
            "It is right near the classes. Far from them every density rounds to 0. Stay in logarithms, and "
            "subtract the largest before you take exp. Adding a small number does not help.",
            _far_from_all,
        ),
        (
            "overflow",
            "Here one class is far more probable than the others, and exp gives infinity. Subtract the largest "
            "logarithm, and no other number, before you take exp.",
            _near_one,
        ),
    ],
    hints=[
        "For each class, compute ln θₖ + ln N(x | μₖ, Σₖ). The factor (2π)^D is the same for all, and cancels.",
        "v @ np.linalg.solve(S, v) is vᵀ S⁻¹ v, and np.linalg.slogdet(S)[1] is ln det S.",
        "Subtract the largest of the K logarithms from all of them, take exp, and divide by the sum.",
    ],
    points=1.5,
)


def least_risk(posteriors: Array, loss: Array) -> tuple[Array, Array]:
    """posteriors is N × K and loss is K × M. Return the risks (N × M), and the N best decisions."""
    risks = posteriors @ loss
    decisions = risks.argmin(axis=1)
    return risks, decisions


def _losses(rng: Generator, extra: int = 0) -> Case:
    """A loss matrix that is not symmetric, with `extra` decisions that are no class."""
    K = int(rng.integers(2, 5))
    return rng.dirichlet(np.ones(K), K + 3), rng.uniform(1, 9, (K, K + extra)) * (1 - np.eye(K, K + extra))


LEAST_RISK = Exercise(
    least_risk,
    _losses,
    [
        (
            "the loss transposed",
            "loss[k, d] has the true class k first, and the decision d second. Sum over k.",
            {"@ loss": "@ loss.T"},
        ),
        (
            "the losses not weighted",
            "A risk is an expected loss. Multiply each loss by the posterior of its true class.",
            {"posteriors @": "np.ones_like(posteriors) @"},
        ),
        (
            "an average for a sum",
            "The posteriors already sum to 1, so do not divide by K.",
            {"@ loss": "@ loss / len(loss)"},
        ),
        (
            "the 0–1 loss assumed",
            "The most probable class is best only under the 0–1 loss. Use the given matrix.",
            {"risks.argmin": "posteriors.argmax"},
            {"posteriors @ loss": "1 - posteriors"},
        ),
        ("the largest risk", "A risk is a cost. Choose the smallest one, with argmin.", {"argmin": "argmax"}),
        (
            "the risk for the decision",
            "min gives the smallest risk. The decision is its position, which argmin gives.",
            {"argmin": "min"},
        ),
        (
            "the wrong axis",
            "Each row is one point, and needs its own decision. Use axis=1.",
            {"axis=1": "axis=0"},
            {"axis=1": "axis=None"},
        ),
        (
            "counting from 1",
            "A decision is the index of a column, counted from 0.",
            {"axis=1)": "axis=1) + 1"},
        ),
    ],
    hard_cases=[
        (
            "more decisions than classes",
            "It is right for a square matrix. But there can be more decisions than classes, such as to refuse. "
            "Take M from the shape of loss.",
            lambda rng: [_losses(rng, extra=1) for _ in range(5)],
        )
    ],
    hints=[
        "risks[n, d] is the sum over k of posteriors[n, k] * loss[k, d].",
        "That sum is a product of two matrices, which NumPy writes with @.",
        "argmin(axis=1) gives the position of the smallest number in each row.",
    ],
    parts=("The risks", "The decisions"),
)
