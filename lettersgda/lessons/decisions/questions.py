"""The closing questions of the lesson on decisions."""

import numpy as np
from numpy.random import Generator
from scipy.special import softmax

from lettersgda.lessons.exercises.question import Calculation, Choice


def softmax_by_hand(rng: Generator) -> Calculation:
    gaps = rng.permutation([0, *rng.integers(1, 4, 2)])
    logs, terms = -int(rng.integers(800, 990)) - gaps, np.exp(-gaps)
    return Calculation(
        f"For A, B and C, the logarithms of prior × likelihood are {', '.join(map(str, logs))}. What is the "
        "posterior of A?".replace("-", "−"),
        softmax(logs)[0],
        f"Subtract the largest and take exp: {', '.join(f'{term:.3f}' for term in terms)}. Divide by their sum.",
        "Your calculator cannot take exp of these numbers. Subtract the same number from all three.",
        [
            (logs[0] / logs.sum(), "You divided the logarithms. Bayes' rule divides the terms themselves."),
            (terms[0], "The three posteriors must sum to 1."),
        ],
    )


def threshold_of_posterior(rng: Generator) -> Calculation:
    missed, false = (int(loss) for loss in rng.choice(np.arange(1, 10), 2, replace=False))
    return Calculation(
        f"There are two classes. Deciding A for a true B costs {missed}, deciding B for a true A costs {false}, and "
        "a right decision costs 0. Above which posterior p of B should you decide B?",
        false / (missed + false),
        f"Decide B when its risk {false}(1 − p) is less than {missed}p, so when p > {false}/{missed + false}.",
        "Write the risk of each decision in terms of p, and find where they are equal.",
        [
            (
                missed / (missed + false),
                "The losses are exchanged. The risk of deciding B comes from the true As.",
            ),
            (0.5, "That is right only when the two losses are equal."),
        ],
    )


def bayes_error_by_hand(rng: Generator) -> Calculation:
    share, first, second = rng.integers(2, 9) / 10, rng.integers(6, 10) / 10, rng.integers(1, 5) / 10
    error = share * (1 - first) + (1 - share) * second
    return Calculation(
        f"A feature is 0 with probability {share}, and 1 otherwise. Of two classes, A has the posterior {first} "
        f"when the feature is 0, and {second} when it is 1. What is the Bayes error?",
        error,
        f"Decide A at 0 and B at 1. The error is {share} × {1 - first:.1f} + {1 - share:.1f} × {second} = {error:.2f}.",
        "For each value, how often is the most probable class wrong?",
        [
            (1 - error, "That is the probability of a right decision."),
            ((1 - first + second) / 2, "The two values of the feature are not equally frequent."),
            (
                share * (1 - first) + (1 - share) * (1 - second),
                "When the feature is 1, the best decision is B.",
            ),
        ],
    )


def straight_boundary(rng: Generator) -> Choice:
    return Choice.shuffled(
        rng,
        "Two Gaussian classes have different means. Which condition makes their boundary a straight line?",
        ("They have the same covariance matrix.", "The quadratic terms cancel. This model is LDA."),
        ("They have the same prior.", "A prior only adds a constant, and cannot remove a quadratic term."),
        ("Both covariance matrices are diagonal.", "Two different diagonal matrices still leave squares."),
        (
            "Their covariance matrices have the same determinant.",
            "That removes a constant, and no quadratic term.",
        ),
    )


QUESTIONS = [softmax_by_hand, threshold_of_posterior, bayes_error_by_hand, straight_boundary]
