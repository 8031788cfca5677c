"""The student writes a kernel estimate, and chooses its bandwidth by leave-one-out likelihood."""

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from lettersgda.base.arrays import Array
from lettersgda.lessons.exercises.exercise import Exercise
from lettersgda.lessons.exercises.verdict import Case


def kernel_estimate(points: Array, X: Array, h: float) -> Array:
    """X has a row for each of N examples. Return the estimate at each row of `points`."""
    N, D = X.shape
    squares = cdist(points, X, "sqeuclidean") / h**2  # ‖u‖², where u = (x − xₙ) / h
    kernels = np.exp(-squares / 2) / (2 * np.pi) ** (D / 2)
    return kernels.sum(axis=1) / (N * h**D)


def leave_one_out(X: Array, bandwidths: Array) -> tuple[Array, float]:
    """Return the leave-one-out log-likelihood of each of the `bandwidths`, and the best of them."""
    N, D = X.shape
    squares = cdist(X, X, "sqeuclidean")
    np.fill_diagonal(squares, np.inf)  # an example's own kernel then adds 0
    scores = []
    for h in bandwidths:
        kernels = np.exp(-squares / (2 * h**2)) / (2 * np.pi) ** (D / 2)
        densities = kernels.sum(axis=1) / ((N - 1) * h**D)
        scores.append(np.log(densities).sum())
    return np.array(scores), bandwidths[np.argmax(scores)]


def _estimate_inputs(rng: Generator) -> Case:
    D, h = rng.choice([1, 2, 2, 3]), rng.choice([0.4, 0.55, 0.7, 1.4])
    return rng.normal(0, 0.5, (4, D)).round(2), rng.normal(0, 0.7, (rng.integers(5, 9), D)).round(2), h


def _search_inputs(rng: Generator) -> Case:
    X = rng.normal(0, 0.6, (rng.integers(6, 10), rng.choice([1, 2, 2, 3]))).round(3)
    return X, rng.permutation(np.array([0.25, 0.45, 0.75, 1.6]) + rng.integers(0, 9) / 100)


_READY_MADE = ("lettersgda.", "sklearn.", "scipy.stats._kde.")
_OF_THE_KERNEL = [
    (
        "the factor hᴰ",
        "Stretching by h multiplies the volume under a kernel by h in each of the D dimensions. Divide by h ** D.",
        {" * h**D": ""},
        {"h**D": "h"},
        {"h**D": "h**2"},
    ),
    (
        "the kernel's constant",
        "The kernel must be a density in D dimensions. Its constant is 1 / (2π) ** (D / 2).",
        *({"(2 * np.pi) ** (D / 2)": other} for other in ("1", "(2 * np.pi) ** 0.5", "(2 * np.pi) ** D")),
    ),
]

KERNEL_ESTIMATE = Exercise(
    kernel_estimate,
    _estimate_inputs,
    [
        *_OF_THE_KERNEL,
        (
            "distances not squared",
            "The exponent has the squared length of u.",
            {'"sqeuclidean") / h**2': '"euclidean") / h'},
            {'"sqeuclidean") / h**2': '"euclidean") / h**2'},
        ),
        (
            "h not squared",
            "u = (x − xₙ) / h, so ‖u‖² is the squared distance divided by h².",
            {") / h**2": ") / h"},
            {") / h**2": ")"},
        ),
        (
            "h² multiplies",
            "In Python, d / 2 * h**2 multiplies by h². Write d / (2 * h**2).",
            {") / h**2": ") * h**2"},
        ),
        (
            "h as the variance",
            "h is the kernel's standard deviation. Its variance is h².",
            {") / h**2": ") / h", "h**D": "h ** (D / 2)"},
        ),
        ("the ½ left out", "The exponent is −‖u‖² / 2.", {"-squares / 2": "-squares"}),
        (
            "divided by hᴰ twice",
            "A normal density with the deviation h already has the factor 1 / hᴰ.",
            {"h**D": "h ** (2 * D)"},
        ),
        ("not divided by N", "The estimate is the mean of the kernels, and not their sum.", {"N * h": "h"}),
        (
            "brackets",
            "In Python, s / N * h**D multiplies by hᴰ. Write s / (N * h**D).",
            {"(N * h**D)": "N * h**D"},
        ),
        ("the wrong N", "N is the number of examples, len(X).", {"X.shape": "points.shape"}),
        ("summed over the points", "For each point, sum over the rows of X.", {"axis=1": "axis=0"}),
    ],
    hints=[
        'cdist(points, X, "sqeuclidean") gives the squared distances, with a row for each point.',
        "Divide them by h**2 to get ‖u‖². Then K(u) is np.exp(-‖u‖² / 2) / (2 * np.pi) ** (D / 2).",
        "Sum each row, and divide by N * h**D.",
    ],
    ready_made=_READY_MADE,
)

_LEFT_OUT = "np.fill_diagonal(squares, np.inf)"

LEAVE_ONE_OUT = Exercise(
    leave_one_out,
    _search_inputs,
    [
        (
            "the example not left out",
            "Each example is scored with its own kernel, so the smallest h always wins. Use only the other examples.",
            {_LEFT_OUT: "pass", "(N - 1)": "N"},
            {_LEFT_OUT: "pass"},
        ),
        ("N for N − 1", "Only N − 1 examples remain, so divide by N − 1.", {"(N - 1)": "N"}),
        (
            "no logarithm",
            "Add the logarithms of the densities, and not the densities.",
            {"np.log(densities).sum()": "densities.sum()"},
            {"np.log(densities).sum()": "densities.mean()"},
            {"np.log(densities).sum()": "densities.prod()"},
        ),
        (
            "the logarithm of the sum",
            "Take the logarithm of each example's density first, and then add.",
            {"np.log(densities).sum()": "np.log(densities.sum())"},
        ),
        (
            "a mean for a sum",
            "The mean gives the same best h, but the log-likelihood is the sum.",
            {"(densities).sum()": "(densities).mean()"},
        ),
        ("the smallest score", "A larger likelihood is better. Use argmax.", {"argmax": "argmin"}),
        (
            "not the bandwidth itself",
            "The second result is the best h, and not its index or its score.",
            {"bandwidths[np.argmax(scores)]": "np.argmax(scores)"},
            {"bandwidths[np.argmax(scores)]": "max(scores)"},
        ),
        *_OF_THE_KERNEL,
    ],
    parts=("the scores", "the best h"),
    hints=[
        "np.delete(X, n, axis=0) is X without example n. X[n : n + 1] is that example as an array of one row.",
        "You may call your own kernel_estimate on those two. It then divides by N − 1 by itself.",
        "For each h, add np.log of the N densities. The best h is bandwidths[np.argmax(scores)].",
    ],
    ready_made=_READY_MADE,
)
