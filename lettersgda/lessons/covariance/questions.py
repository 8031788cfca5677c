"""The closing questions of the lesson on the covariance matrix."""

import numpy as np
from numpy.random import Generator

from lettersgda.lessons.exercises.question import Calculation, Choice
from lettersgda.lessons.shared.matrices import matrix_latex


def distance_by_hand(rng: Generator) -> Calculation:
    spreads, mean, offset = rng.integers(2, 6, 2), rng.integers(0, 5, 2), rng.integers(2, 9, 2)
    point, square = mean + offset, np.sum((offset / spreads) ** 2)
    return Calculation(
        rf"Let μ = ({mean[0]}, {mean[1]}) and $\Sigma = {matrix_latex(np.diag(spreads**2))}$. What is the "
        f"Mahalanobis distance Δ of x = ({point[0]}, {point[1]})?",
        np.sqrt(square),
        f"Δ² = {offset[0]}²/{spreads[0] ** 2} + {offset[1]}²/{spreads[1] ** 2} = {square:.3f}.",
        "To invert a diagonal matrix, invert each entry of its diagonal.",
        [
            (square, "That is Δ². One step is left."),
            (np.hypot(*offset), "That is the Euclidean distance, which ignores Σ."),
            (np.hypot(*offset / spreads**2), "The diagonal already holds σ². Do not square it again."),
        ],
    )


def variance_along(rng: Generator) -> Calculation:
    (first, second), shared = rng.integers(4, 10, 2), int(rng.choice([-3, -2, -1, 1, 2, 3]))
    diagonal = 0.36 * first + 0.64 * second
    return Calculation(
        rf"Let $\Sigma = {matrix_latex([[first, shared], [shared, second]])}$. What is the variance along the unit "
        "vector u = (0.6, 0.8)?",
        diagonal + 0.96 * shared,
        f"uᵀΣu = 0.36 × {first} + 2 × 0.48 × ({shared}) + 0.64 × {second} = {diagonal + 0.96 * shared:.2f}.",
        "Compute Σu first, and then its scalar product with u.",
        [
            (diagonal, "You left out the covariance Σ₁₂."),
            (diagonal + 0.48 * shared, "The covariance occurs twice: as Σ₁₂ and as Σ₂₁."),
        ],
    )


def covariance_of_samples(rng: Generator) -> Calculation:
    a, b, c = (int(entry) for entry in rng.integers(2, 7, 3))
    return Calculation(
        rf"Samples are made as x = μ + Lz, with $L = {matrix_latex([[a, 0], [b, c]])}$ and a standard normal z. "
        "What is the variance of their second feature?",
        b**2 + c**2,
        f"Σ = LLᵀ, so Σ₂₂ = {b}² + {c}² = {b**2 + c**2}.",
        "Find Σ from L.",
        [
            (c**2, "That is an entry of LᵀL. The second feature depends on z₁ too."),
            ((b + c) ** 2, "For independent terms the variances add, and the standard deviations do not."),
        ],
    )


def valid_covariance(rng: Generator) -> Choice:
    first, second = (int(spread) for spread in rng.integers(2, 5, 2))
    bound, inside = first * second, -int(rng.integers(1, first * second))

    def matrix(upper: int, lower: int) -> str:
        return f"${matrix_latex([[first**2, upper], [lower, second**2]])}$"

    return Choice.shuffled(
        rng,
        "Which of these is the covariance matrix of a Gaussian that has a density?",
        (matrix(inside, inside), "It is symmetric and positive definite. A covariance Σ₁₂ may be negative."),
        (matrix(bound, bound), "Its determinant is 0, so it is singular."),
        (matrix(bound + 1, bound + 1), "Its determinant is negative, so one eigenvalue is negative."),
        (matrix(-inside, inside), "It is not symmetric."),
    )


QUESTIONS = [distance_by_hand, variance_along, covariance_of_samples, valid_covariance]
