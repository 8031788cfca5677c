"""The student derives and writes the maximum-likelihood estimates of GDA."""

import numpy as np
from numpy.random import Generator

from lettersgda.base.arrays import Array
from lettersgda.lessons.exercises.exercise import Exercise
from lettersgda.lessons.exercises.verdict import Case
from lettersgda.lessons.maximum_likelihood.derivations import (
    DERIVE_CLASSES,
    DERIVE_COVARIANCE,
    DERIVE_MEAN,
    DERIVE_PRIORS,
)

__all__ = ["DERIVE_CLASSES", "DERIVE_COVARIANCE", "DERIVE_MEAN", "DERIVE_PRIORS", "ESTIMATE"]


def estimate(X: Array, Y: Array) -> tuple[Array, Array, Array]:
    """X is N × D and Y is N × K. Return the priors (K), the means (K × D) and the covariances (K × D × D)."""
    counts, means, covariances = Y.sum(axis=0), [], []
    for k, count in enumerate(counts):
        members = X[Y[:, k] == 1]
        means.append(members.sum(axis=0) / count)
        centred = members - means[k]
        covariances.append(centred.T @ centred / count)
    return counts / len(X), np.array(means), np.array(covariances)


def _examples(rng: Generator) -> Case:
    """Shuffled rows, from classes with their own sizes, means and correlations."""
    K, D = rng.integers(2, 5, 2)
    classes = rng.permutation(np.repeat(np.arange(K), rng.choice(np.arange(5, 11), K, replace=False)))
    mixing = 2 * np.eye(D) + rng.uniform(-0.8, 0.8, (K, D, D))
    noise = np.einsum("nde,ne->nd", mixing[classes], rng.normal(size=(len(classes), D)))
    return rng.normal(0, 2, (K, D))[classes] + noise, np.eye(K, dtype=int)[classes]


_PRIORS, _MEAN, _SCATTER = "counts / len(X)", "members.sum(axis=0) / count", "centred.T @ centred"
_SQUARE = "np.ones((X.shape[1],) * 2)"

ESTIMATE = Exercise(
    estimate,
    _examples,
    [
        (
            "N − 1 for N",
            "Maximum likelihood divides by Nₖ. np.cov divides by Nₖ − 1, unless it is given bias=True.",
            {"centred / count": "centred / (count - 1)"},
            {_MEAN: "members.sum(axis=0) / (count - 1)"},
        ),
        (
            "N for Nₖ",
            "Divide the sum of a class by its own count Nₖ, and not by the number of all examples.",
            {"centred / count": "centred / len(X)"},
            {_MEAN: "members.sum(axis=0) / len(X)"},
        ),
        (
            "a sum not divided",
            "θ, μ and Σ are all averages. Divide each sum by its number of examples.",
            {_PRIORS: "counts"},
            {_MEAN: "members.sum(axis=0)"},
            {"centred / count": "centred"},
        ),
        (
            "equal priors",
            "θₖ is the class's share of the examples. That is 1/K only when the classes are equally large.",
            {_PRIORS: "np.ones(len(counts)) / len(counts)"},
        ),
        (
            "0 and 1 used as row numbers",
            "Y holds whole numbers, so X[Y[:, k]] takes rows 0 and 1 again and again. A mask is Y[:, k] == 1.",
            {"Y[:, k] == 1": "Y[:, k]"},
            {"Y[:, k] == 1": "Y[:, k]", _MEAN: "members.mean(axis=0)"},
            {"Y[:, k] == 1": "Y[:, k]", _MEAN: "members.mean(axis=0)", "centred / count": "centred / len(X)"},
        ),
        ("the mean not subtracted", "Σₖ is made of xₙ − μₖ, and not of xₙ.", {" - means[k]": ""}),
        (
            "the overall mean subtracted",
            "Subtract the mean μₖ of the example's own class.",
            {" - means[k]": " - X.mean(axis=0)"},
        ),
        (
            "all the classes in Σₖ",
            "Only the examples of class k are in the sum for Σₖ.",
            {"members - means[k]": "X - means[k]"},
            {"members - means[k]": "X - X.mean(axis=0)", "centred / count": "centred / len(X)"},
        ),
        (
            "one mean for all the features",
            "Without axis=0, mean and sum join all the features into one number.",
            {_MEAN: "np.full(X.shape[1], members.mean())"},
            {_MEAN: "members.mean()"},
        ),
        (
            "no outer product",
            "For a NumPy vector v, v.T is v itself. So v * v.T and v @ v.T are no matrices. Use np.outer(v, v).",
            *(
                {_SCATTER: f"{spread} * np.sum(centred**2, axis={axis})"}
                for spread in (1, _SQUARE)
                for axis in (0, None)
            ),
        ),
        (
            "variances only",
            "Σₖ is a full matrix. Its other entries say how two features vary together.",
            {_SCATTER: "np.diag(np.sum(centred**2, axis=0))"},
        ),
        (
            "rows and columns exchanged",
            "Each row of X is one example, and each row of μ is one class. np.cov expects the opposite, unless "
            "it is given rowvar=False.",
            {"np.array(means)": "np.array(means).T"},
            {_SCATTER: "centred @ centred.T"},
            {_SCATTER: "centred @ centred.T", "np.array(covariances)": "covariances"},
        ),
        (
            "the order of the results",
            "Return the priors first, then the means, and then the covariances.",
            {f"{_PRIORS}, np.array(means), np.array(covariances)": f"means, covariances, {_PRIORS}"},
        ),
    ],
    hints=[
        "Y.sum(axis=0) gives every Nₖ. Then take the classes one by one, in a loop.",
        "X[Y[:, k] == 1] holds the rows of class k.",
        "If the rows of C are xₙ − μₖ, then C.T @ C is the sum of their outer products.",
    ],
    parts=("θ", "μ", "Σ"),
    points=1.5,
)
