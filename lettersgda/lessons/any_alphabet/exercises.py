"""The student writes PCA, Fisher's LDA, and the distance from a local Gaussian."""

import numpy as np
import scipy.linalg
from numpy.random import Generator

from lettersgda.base.arrays import Array
from lettersgda.lessons.exercises.exercise import Exercise
from lettersgda.lessons.exercises.running import Function
from lettersgda.lessons.exercises.verdict import Case


def pca(X: Array, M: int) -> tuple[Array, Array]:
    """X is N × D. Return the M largest variances, largest first, and their axes as the columns of a D × M array."""
    offsets = X - X.mean(axis=0)
    covariance = offsets.T @ offsets / len(X)
    values, vectors = np.linalg.eigh(covariance)
    order = np.argsort(-values)[:M]
    return values[order], vectors[:, order]


def lda(X: Array, y: Array, alpha: float) -> tuple[Array, Array]:
    """y holds N labels from 0 to K − 1. Return all D eigenvalues, largest first, and the D × (K − 1) axes."""
    (N, D), K = X.shape, y.max() + 1
    within, between = np.zeros((D, D)), np.zeros((D, D))
    for k in range(K):
        members = X[y == k]
        offsets, shift = members - members.mean(axis=0), members.mean(axis=0) - X.mean(axis=0)
        within += offsets.T @ offsets / N
        between += len(members) / N * np.outer(shift, shift)
    shrunk = (1 - alpha) * within + alpha * np.trace(within) / D * np.eye(D)
    values, vectors = scipy.linalg.eigh(between, shrunk)
    order = np.argsort(-values)
    return values[order], vectors[:, order[: K - 1]]


def local_distance(x: Array, neighbours: Array, tangents: Array, spread: float, bending: float) -> float:
    """x has D features. Each row of `neighbours` is an example, and each row of `tangents` is a t. Return Δ²."""
    m, mean = len(neighbours), neighbours.mean(axis=0)
    scatter = (neighbours - mean).T @ (neighbours - mean) / m
    covariance = np.eye(len(x)) + spread * scatter + bending / m * tangents.T @ tangents
    return (x - mean) @ np.linalg.solve(covariance, x - mean)


def _cloud(rng: Generator, N: int, D: int) -> Array:
    return rng.normal(size=(N, D)) @ (np.eye(D) + rng.uniform(0, 1, (D, D))) + rng.normal(0, 3, D)


def _points(rng: Generator) -> Case:
    D = int(rng.integers(3, 6))
    return _cloud(rng, D + int(rng.integers(3, 7)), D), int(rng.integers(2, D))


def _classes(rng: Generator) -> Case:
    """The classes differ in size, so that their weights matter."""
    K, D = int(rng.integers(3, 5)), 5
    y = rng.permutation(np.repeat(np.arange(K), rng.permutation([3, 4, 6, 8])[:K]))
    return _cloud(rng, len(y), D) + rng.normal(0, 2, (K, D))[y], y, round(rng.uniform(0.1, 0.6), 2)


def _neighbourhood(rng: Generator, fewest: int = 2, most: int = 6) -> Case:
    points = _cloud(rng, int(rng.integers(fewest, most + 1)) + 1, 3)
    return points[0], points[1:], rng.normal(size=(2, 3)), *rng.uniform(2, 9, 2).round(1)


def _directions(function: Function, X: Array, *settings: object) -> tuple[Array, Array]:
    """An axis may have any length and either sign, so each is compared with length 1 and its largest entry positive."""
    result = function(X, *settings)
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise ValueError("return two arrays: the eigenvalues, and then the axes")
    values, axes = (
        np.real_if_close(part, tol=1e-6) for part in result
    )  # np.linalg.eig may give complex ones
    if axes.ndim == 2:
        signs = np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
        axes = axes * signs / np.linalg.norm(axes, axis=0)
    return values.round(9), axes


def _pca_trial(function: Function, X: Array, M: int) -> tuple[Array, Array]:
    return _directions(function, X, M)


def _lda_trial(function: Function, X: Array, y: Array, alpha: float) -> tuple[Array, Array]:
    return _directions(function, X, y, alpha)


_AXES = "The axes (scaled to length 1)"
_ORDER = (
    "eigh returns the eigenvalues in rising order. Reverse them, and the columns of the eigenvectors too."
)
_RISING = {"argsort(-values)": "argsort(values)"}
_ROWS = "The eigenvectors are the columns of the matrix from eigh. Choose them with vectors[:, …]."

PCA = Exercise(
    pca,
    _points,
    [
        (
            "not centred",
            "Subtract the mean of each feature first. Otherwise the first axis points towards the mean.",
            {"X - X.mean(axis=0)": "X"},
            {"X.mean(axis=0)": "X.mean()"},
        ),
        ("the smallest first", _ORDER, _RISING, {"vectors[:, order]": "vectors[:, :M]"}),
        (
            "rows for columns",
            _ROWS,
            {"vectors[:, order]": "vectors[order]"},
            {"vectors[:, order]": "vectors[order].T"},
            {"vectors[:, order]": "vectors[::-1][:, :M]"},
        ),
        (
            "N − 1 for N",
            "Divide by N, as in lesson 4. np.cov divides by N − 1, unless you give it bias=True.",
            {"/ len(X)": "/ (len(X) - 1)"},
        ),
        ("a sum for a mean", "Divide the sum of the products by N.", {" / len(X)": ""}),
        (
            "examples for features",
            "An axis has D entries, and yours have N. Use C.T @ C, which is D × D; np.cov needs X.T. Return the "
            "eigenvectors themselves, and not the projected points.",
            {"offsets.T @ offsets": "offsets @ offsets.T"},
            {"offsets.T @ offsets / len(X)": "np.cov(X, bias=True)"},
            {"offsets.T @ offsets / len(X)": "np.cov(X)"},
            {"vectors[:, order]": "offsets @ vectors[:, order]"},
            {"vectors[:, order]": "X @ vectors[:, order]"},
        ),
    ],
    hints=[
        "Let C = X - X.mean(axis=0). The covariance matrix is C.T @ C / len(X).",
        "values, vectors = np.linalg.eigh(covariance). The column vectors[:, i] belongs to values[i].",
        "order = np.argsort(-values)[:M] gives the places of the M largest eigenvalues.",
    ],
    parts=("The variances", _AXES),
    trial=_pca_trial,
)

_SOLVER, _KEPT = "scipy.linalg.eigh(between, shrunk)", "vectors[:, order[: K - 1]]"

LDA = Exercise(
    lda,
    _classes,
    [
        (
            "too many axes",
            "Only K − 1 eigenvalues can differ from 0. The other eigenvectors do not separate the means.",
            {"[: K - 1]": "[:K]"},
            {"[: K - 1]": ""},
        ),
        ("the smallest first", _ORDER, _RISING, {_KEPT: "vectors[:, : K - 1]"}),
        ("rows for columns", _ROWS, {_KEPT: "vectors[order[: K - 1]]"}, {_KEPT: "vectors[order[: K - 1]].T"}),
        (
            "the spread within classes ignored",
            "This is PCA of the class means. Give eigh the shrunk matrix as its second argument.",
            {_SOLVER: "np.linalg.eigh(between)"},
        ),
        (
            "eigh of a matrix that is not symmetric",
            "The product of the inverse and S_B is not symmetric, and eigh reads only half of it. Give the two "
            "matrices to scipy.linalg.eigh, or give the product to np.linalg.eig.",
            {_SOLVER: "np.linalg.eigh(np.linalg.inv(shrunk) @ between)"},
        ),
        (
            "no shrinkage",
            "Shrink S_W by alpha before you solve. With many features it has no inverse.",
            {"(between, shrunk)": "(between, within)"},
        ),
        (
            "a sphere of the wrong size",
            "The sphere is σ² I, where σ² = np.trace(S_W) / D is the mean variance of a feature.",
            {"np.trace(within) / D * ": ""},
            {"np.trace(within) / D": "np.trace(within)"},
        ),
        (
            "classes not weighted",
            "In both sums a class counts with its share Nₖ / N.",
            {"len(members) / N * ": ""},
            {"len(members) / N * ": "1 / K * "},
            {"offsets / N": "offsets / len(members)"},
            {"offsets / N": "offsets / len(members) / K"},
        ),
        (
            "one matrix not divided by N",
            "S_W and S_B are both means over the N examples.",
            {"offsets / N": "offsets"},
            {"len(members) / N": "len(members)"},
        ),
        (
            "N − 1 for N",
            "Σₖ is divided by Nₖ. np.cov divides by Nₖ − 1, unless you give it bias=True.",
            {"offsets.T @ offsets / N": "np.cov(members.T) * len(members) / N"},
        ),
        (
            "the total covariance",
            "S_W measures each example from the mean of its own class, and not from the mean of all examples.",
            {"members - members.mean(axis=0),": "members - X.mean(axis=0),"},
        ),
        (
            "the means not centred",
            "S_B measures each class mean from the mean μ of all examples.",
            {" - X.mean(axis=0)\n": "\n"},
        ),
        (
            "a scalar product",
            "For a vector v, v @ v.T is one number. The matrix v vᵀ is np.outer(v, v).",
            {"np.outer(shift, shift)": "(shift @ shift)"},
        ),
    ],
    hints=[
        "Start with two D × D arrays of zeros. For each k, take X[y == k], and add its term to each sum.",
        "The shrunk matrix is (1 - alpha) * S_W + alpha * np.trace(S_W) / D * np.eye(D).",
        "scipy.linalg.eigh(S_B, shrunk) gives the eigenvalues in rising order. Sort as you did in pca.",
    ],
    points=1.5,
    parts=("The eigenvalues", _AXES),
    trial=_lda_trial,
)

_SOLVED = "np.linalg.solve(covariance, x - mean)"

LOCAL_DISTANCE = Exercise(
    local_distance,
    _neighbourhood,
    [
        (
            "no sphere",
            "Add I. Without it, Σ has no inverse when there are few neighbours.",
            {"np.eye(len(x)) + ": ""},
        ),
        (
            "1 added to each entry",
            "1 + S adds 1 to every entry. The matrix I is np.eye(len(x)).",
            {"np.eye(len(x))": "1"},
        ),
        (
            "m − 1 for m",
            "Divide S by m. With one neighbour, m − 1 is 0. np.cov needs bias=True.",
            {"mean) / m": "mean) / (m - 1)"},
        ),
        ("a sum for a mean", "S is a mean over the m neighbours.", {"mean) / m": "mean)"}),
        (
            "the neighbours not centred",
            "S measures each neighbour from their mean μ.",
            {"(neighbours - mean)": "neighbours"},
            {"(neighbours - mean)": "(neighbours - x)"},
        ),
        (
            "no tangents",
            "Add the term of the tangents. It is all that widens a class with one example.",
            {" + bending / m * tangents.T @ tangents": ""},
        ),
        (
            "the tangents not divided by m",
            "Their factor is bending / m: many real neighbours show the variation themselves.",
            {"bending / m": "bending"},
        ),
        (
            "Σ for Σ⁻¹",
            "A wide Gaussian must make the distance smaller. Use the inverse.",
            {_SOLVED: "covariance @ (x - mean)"},
        ),
        (
            "each entry inverted",
            "In NumPy, S**-1 and 1 / S invert each entry alone. Use np.linalg.inv or np.linalg.solve.",
            {_SOLVED: "covariance**-1 @ (x - mean)"},
        ),
        (
            "a square root",
            "This is Δ. The model uses Δ².",
            {"return (": "return np.sqrt((", _SOLVED: f"{_SOLVED})"},
        ),
    ],
    hints=[
        "Let C = neighbours - mean. Then S is C.T @ C / m.",
        "The sum of t tᵀ over the rows is tangents.T @ tangents.",
        "With v = x - mean, Δ² is v @ np.linalg.solve(covariance, v).",
    ],
    hard_cases=[
        (
            "one example",
            "With one neighbour, S is a matrix of zeros. Your function must work then too.",
            lambda rng: [_neighbourhood(rng, 1, 1) for _ in range(3)],
        )
    ],
)
