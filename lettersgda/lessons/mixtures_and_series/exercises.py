"""The student writes the two steps of EM, and the coefficients of a cosine series."""

import numpy as np
from numpy.random import Generator
from scipy.stats import multivariate_normal

from lettersgda.base.arrays import Array
from lettersgda.lessons.exercises.exercise import Exercise
from lettersgda.lessons.exercises.verdict import Case


def e_step(X: Array, weights: Array, means: Array, covariances: Array) -> Array:
    """The shapes are (N, D), (M,), (M, D) and (M, D, D). Return the responsibilities, in the shape (N, M)."""
    terms = np.zeros((len(X), len(weights)))
    for j in range(len(weights)):
        terms[:, j] = weights[j] * multivariate_normal.pdf(X, means[j], covariances[j])
    return terms / terms.sum(axis=1, keepdims=True)


def m_step(X: Array, R: Array) -> tuple[Array, Array, Array]:
    """R holds the responsibilities. Return the weights, means and covariances, as `e_step` takes them."""
    counts = R.sum(axis=0)
    means = R.T @ X / counts[:, None]
    covariances = []
    for j in range(len(counts)):
        centred = X - means[j]
        covariances.append((R[:, j] * centred.T) @ centred / counts[j])
    return counts / len(X), means, np.array(covariances)


def series_coefficients(x: Array, a: float, b: float, M: int) -> Array:
    """x holds N numbers between a and b. Return the coefficients of the M cosines j = 0, 1, …, M − 1."""
    j = np.arange(M)
    psi = np.cos(np.pi * j * (x[:, None] - a) / (b - a))  # a row for each example
    norms = np.where(j == 0, b - a, (b - a) / 2)
    return psi.mean(axis=0) / norms


def _examples(rng: Generator) -> tuple[Array, int]:
    return rng.normal(size=(rng.integers(5, 9), rng.choice([1, 2, 2, 3]))).round(2), int(rng.integers(2, 5))


def _mixture(rng: Generator) -> Case:
    X, M = _examples(rng)
    D, weights = X.shape[1], rng.permutation(2.0 ** np.arange(M))
    roots = rng.normal(0, 0.4, (M, D, D))
    covariances = roots @ roots.mT + np.eye(D) * rng.uniform(0.4, 1.5, (M, 1, 1))
    return X, weights / weights.sum(), rng.normal(0, 0.6, (M, D)), covariances


def _responsibilities(rng: Generator) -> Case:
    X, M = _examples(rng)
    return X + 1, rng.dirichlet(np.ones(M), len(X))


def _interval(rng: Generator) -> Case:
    a, length = rng.choice([-2.3, -0.7, 0.4, 1.1]), rng.choice([0.5, 1.5, 3.0])
    return rng.uniform(a, a + length, rng.integers(7, 12)), a, a + length, int(rng.integers(3, 7))


_NORMAL, _SHARES = "multivariate_normal.pdf(X, means[j], covariances[j])", "terms.sum(axis=1, keepdims=True)"

E_STEP = Exercise(
    e_step,
    _mixture,
    [
        (
            "the weights left out",
            "Multiply the density of each component by its weight πⱼ.",
            {"weights[j] * ": ""},
        ),
        ("not normalised", "Divide each row by its sum, which is p̂(xₙ).", {f" / {_SHARES}": ""}),
        (
            "normalised over the examples",
            "Each example is shared among the components, so each row must sum to 1.",
            {"axis=1": "axis=0"},
            {_SHARES: "terms.sum()"},
        ),
        (
            "the sums lie along the wrong axis",
            "The N sums must form a column. Use sum(axis=1, keepdims=True).",
            {", keepdims=True": ""},
        ),
        (
            "transposed",
            "Give a row to each example, and a column to each component.",
            {f"terms / {_SHARES}": f"(terms / {_SHARES}).T"},
        ),
        (
            "the determinant left out",
            "The factor det(Σⱼ) to the power −½ differs between the components, so it does not cancel.",
            {_NORMAL: f"{_NORMAL} * np.linalg.det(covariances[j]) ** 0.5"},
        ),
        (
            "logarithms for densities",
            "The formula has the densities. If you work with logarithms, add ln πⱼ, and take exp before you divide.",
            {".pdf": ".logpdf"},
            {f"weights[j] * {_NORMAL}": f"np.log(weights[j] * {_NORMAL})"},
        ),
        (
            "a hard assignment",
            "Do not give an example wholly to its best component. Each component gets a share between 0 and 1.",
            {f"terms / {_SHARES}": "1.0 * (terms == terms.max(axis=1, keepdims=True))"},
        ),
    ],
    hints=[
        "multivariate_normal.pdf(X, means[j], covariances[j]) gives the density of component j at all N examples.",
        "Multiply it by weights[j], and make that column j of an array of the shape (N, M).",
        "Divide that array by its sum(axis=1, keepdims=True).",
    ],
)

_WEIGHTED = "(R[:, j] * centred.T) @ centred"

M_STEP = Exercise(
    m_step,
    _responsibilities,
    [
        ("counts for weights", "The weights must sum to 1. Divide Nⱼ by N.", {"counts / len(X)": "counts"}),
        (
            "the weights divided by M",
            "Divide Nⱼ by the number of examples.",
            {"counts / len(X)": "counts / len(counts)"},
        ),
        (
            "the mean divided by N",
            "A weighted mean is divided by the sum of its weights, which is Nⱼ.",
            {"counts[:, None]": "len(X)"},
        ),
        ("the mean not divided", "Divide the weighted sum by Nⱼ.", {" / counts[:, None]": ""}),
        (
            "the counts lie along the wrong axis",
            "Row j of the means is divided by Nⱼ. Use counts[:, None].",
            {"counts[:, None]": "counts"},
        ),
        ("Σ divided by N", "Divide by Nⱼ, the sum of the responsibilities.", {"/ counts[j]": "/ len(X)"}),
        ("Σ not divided", "Divide the weighted sum by Nⱼ.", {" / counts[j]": ""}),
        (
            "an unbiased Σ",
            "Maximum likelihood divides by Nⱼ itself. With np.cov, give bias=True.",
            {"/ counts[j]": "/ (counts[j] - 1)"},
            {"/ counts[j]": "/ (counts[j] - R[:, j] @ R[:, j] / counts[j])"},
        ),
        (
            "Σ not weighted",
            "Multiply the term of each example by its responsibility rₙⱼ.",
            {_WEIGHTED: "centred.T @ centred"},
            {_WEIGHTED: "np.cov(X.T, bias=True).reshape(X.shape[1], -1) * counts[j]"},
        ),
        (
            "the responsibility squared",
            "Only one of the two factors (xₙ − μⱼ) is multiplied by rₙⱼ.",
            {"R[:, j] * centred.T": "R[:, j] ** 2 * centred.T"},
        ),
        (
            "not centred on μⱼ",
            "Subtract the new mean of the same component from each example.",
            {"X - means[j]": "X"},
            {"X - means[j]": "X - X.mean(axis=0)"},
        ),
        (
            "no outer product",
            "On a vector, .T does nothing. For (xₙ − μⱼ)(xₙ − μⱼ)ᵀ use np.outer.",
            *(
                {_WEIGHTED: f"{ones}(R[:, j] @ centred**2){summed}"}
                for ones in ("", "np.ones((X.shape[1],) * 2) * ")
                for summed in ("", ".sum()")
            ),
        ),
    ],
    parts=("the weights", "the means", "the covariances"),
    hints=[
        "Start with the sums of the columns of R. They are the Nⱼ.",
        "Row j of R.T @ X is the sum of rₙⱼ xₙ over the examples.",
        "With C = X - means[j], the sum for Σⱼ is (R[:, j] * C.T) @ C. Its shape is (D, D), also when D = 1.",
    ],
    points=2,
)

_NORMS = "np.where(j == 0, b - a, (b - a) / 2)"

SERIES_COEFFICIENTS = Exercise(
    series_coefficients,
    _interval,
    [
        (
            "the same λ for every term",
            "ψ₀ is the constant 1, so λ₀ = b − a. Every other cosine has λⱼ = (b − a) / 2.",
            {_NORMS: "((b - a) / 2)"},
            {_NORMS: "(b - a)"},
        ),
        (
            "not divided by λ",
            "These cosines are orthogonal, but their squared norm λⱼ is not 1. Divide by it.",
            {" / norms": ""},
            {" / norms": " * norms"},
            {" / norms": " / norms**0.5"},
        ),
        (
            "a sum for a mean",
            "The expectation is estimated by the mean over the examples.",
            {".mean(": ".sum("},
        ),
        (
            "a not subtracted",
            "The cosine's argument is 0 at the left end. Use x − a.",
            {"None] - a)": "None])"},
        ),
        (
            "the wrong frequency",
            "The argument of the cosine is j π (x − a) / (b − a).",
            {"np.pi * j": "2 * np.pi * j"},
            {"np.pi * j": "j"},
            {"a) / (b - a))": "a))"},
        ),
        (
            "the range of j",
            "There are M terms, from j = 0 to j = M − 1.",
            {"np.arange(M)": "np.arange(1, M + 1)"},
            {"np.arange(M)": "np.arange(M + 1)"},
            {"np.arange(M)": "np.arange(1, M)"},
        ),
        (
            "the ends taken from the data",
            "Use the given a and b, and not the smallest and the largest example.",
            {"j = np.arange(M)": "j, a, b = np.arange(M), x.min(), x.max()"},
        ),
    ],
    hints=[
        "For one j, np.cos(np.pi * j * (x - a) / (b - a)) is ψⱼ at all the examples.",
        "Take the mean of those N numbers, and divide it by λⱼ.",
        "λ₀ differs from the others. As a check, c₀ must be 1 / (b − a).",
    ],
)
