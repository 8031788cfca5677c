"""The closing questions of the lesson on kernel estimates."""

import numpy as np
from numpy.random import Generator

from lettersgda.lessons.exercises.question import Calculation, Choice


def triangular_kernel(rng: Generator) -> Calculation:
    X, h = np.sort(rng.choice(np.arange(1, 14), 4, replace=False)) / 10, rng.choice([0.4, 0.5])
    x = rng.integers(4, 11) / 10
    kernels = np.maximum(1 - abs(x - X) / h, 0)
    return Calculation(
        f"The examples are {', '.join(f'{each:g}' for each in X)}. The kernel is K(u) = 1 − |u| for |u| ≤ 1, "
        f"and 0 elsewhere. With h = {h:g}, what is the estimate at x = {x:g}?",
        kernels.sum() / (4 * h),
        f"The kernels give {' + '.join(f'{value:.2f}' for value in kernels)}. Divide by N h = 4 × {h:g}.",
        "Find u = (x − xₙ) / h for each example.",
        [(kernels.mean(), "Divide by h too."), (kernels.sum() / h, "Divide by N too.")],
    )


def mean_squared_error(rng: Generator) -> Calculation:
    truth, bias, deviation = rng.integers(10, 20) / 10, rng.integers(2, 8) / 10, rng.integers(2, 7) / 10
    return Calculation(
        f"The true density at x is {truth:g}. Over many samples, the estimate there has the mean {truth - bias:g} "
        f"and the standard deviation {deviation:g}. What is its mean squared error?",
        bias**2 + deviation**2,
        f"It is the squared bias plus the variance: {bias:g}² + {deviation:g}².",
        "The bias is the mean of the estimate minus the truth.",
        [
            (bias**2, "Add the variance."),
            (deviation**2, "Add the squared bias."),
            (bias**2 + deviation, "The variance is the square of the standard deviation."),
        ],
    )


def unbiased_but_not_consistent(rng: Generator) -> Choice:
    D = int(rng.integers(2, 5))
    return Choice.shuffled(
        rng,
        f"There are D = {D} features, and h = N<sup>−1/{D}</sup>. What is true of the kernel estimate, at a point "
        "where the density is continuous and positive?",
        ("It is asymptotically unbiased, but not consistent.", "h tends to 0, but N hᴰ stays 1."),
        ("It is asymptotically unbiased and consistent.", "Compute N hᴰ. Does it grow?"),
        ("Its variance tends to 0, but its bias does not.", "That happens when h does not tend to 0."),
    )


def why_leave_out(rng: Generator) -> Choice:
    return Choice.shuffled(
        rng,
        "You choose h by the likelihood of the training examples, and leave none of them out. Which h wins?",
        ("The smallest, once it is small enough.", "Each example's own kernel grows without limit as h → 0."),
        ("The largest.", "A very wide kernel gives every example a density near 0."),
        ("About the same as with leave-one-out.", "Think of each example's own kernel, as h → 0."),
    )


QUESTIONS = [triangular_kernel, why_leave_out, mean_squared_error, unbiased_but_not_consistent]
