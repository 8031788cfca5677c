"""The closing questions of the lesson on mixtures and series."""

import numpy as np
from numpy.random import Generator

from lettersgda.lessons.exercises.question import Calculation


def responsibility(rng: Generator) -> Calculation:
    weight, (first, second) = rng.choice([0.2, 0.3, 0.4, 0.6, 0.7, 0.8]), rng.integers(1, 10, 2) / 10
    total = weight * first + (1 - weight) * second
    return Calculation(
        f"Two components have the weights {weight:g} and {1 - weight:g}. Their densities at an example are "
        f"{first:g} and {second:g}. What is the responsibility of the first component for that example?",
        weight * first / total,
        f"It is {weight:g} × {first:g}, divided by the density of the mixture, {total:.2f}.",
        "This is Bayes' rule, with the weights as priors.",
        [
            (first / (first + second), "Multiply each density by its weight."),
            (weight * first, "Divide by the sum over both components."),
        ],
    )


def new_mean(rng: Generator) -> Calculation:
    x, r = np.sort(rng.choice(10, 3, replace=False)), rng.integers(1, 10, 3) / 10
    return Calculation(
        f"The examples are {', '.join(map(str, x))}. A component's responsibilities for them are "
        f"{', '.join(f'{each:g}' for each in r)}. What is its mean after the M-step?",
        float(r @ x / r.sum()),
        f"The weighted sum is {r @ x:.1f}, and Nⱼ = {r.sum():.1f}.",
        "It is a weighted mean of the examples.",
        [
            (float(r @ x) / 3, "Divide by the sum of the responsibilities, and not by N."),
            (x.mean(), "Use the responsibilities."),
        ],
    )


def free_parameters(rng: Generator) -> Calculation:
    M, D = int(rng.integers(2, 7)), int(rng.integers(2, 6))
    count = M * (D + D * (D + 1) // 2) + M - 1
    return Calculation(
        f"A mixture has {M} Gaussians in {D} dimensions, each with a full covariance. By what number does BIC "
        "multiply ln N?",
        count,
        f"Each component has {D} numbers in μ and {D * (D + 1) // 2} in Σ, and {M - 1} of the weights are free.",
        "Count the free parameters, as for GDA.",
        [
            (count + 1, "The weights sum to 1, so the last one is not free."),
            (count - M + 1, "Count the weights too."),
            (M * (D + D * D) + M - 1, "A covariance matrix is symmetric."),
        ],
    )


def weighted_coefficient(rng: Generator) -> Calculation:
    x = np.sort(rng.choice([-0.96, -0.8, -0.6, 0, 0.6, 0.8, 0.96], 3, replace=False))
    terms = x / np.sqrt(1 - x**2)
    return Calculation(
        "The Chebyshev basis on [−1, 1] has w(x) = 1 / √(1 − x²), ψ₁(x) = x and λ₁ = π/2. The examples are "
        f"{', '.join(f'{each:g}' for each in x).replace('-', '−')}. What is the estimate of c₁?",
        terms.mean() / (np.pi / 2),
        f"The mean of w(xₙ) ψ₁(xₙ) is {terms.mean():.3f}. Divide it by π/2.",
        "Compute w(xₙ) ψ₁(xₙ) for each example first.",
        [(x.mean() / (np.pi / 2), "Multiply by the weight function."), (terms.mean(), "Divide by λ₁.")],
    )


QUESTIONS = [responsibility, new_mean, free_parameters, weighted_coefficient]
