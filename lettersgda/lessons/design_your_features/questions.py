"""The closing questions of the lesson on designing features."""

import numpy as np
from numpy.random import Generator

from lettersgda.lessons.exercises.question import Calculation, Choice


def separability_by_hand(rng: Generator) -> Calculation:
    first, reach = int(rng.integers(4, 9)), int(rng.integers(1, 4))
    gap = int(rng.integers(1, 6))  # from each class's mean to the overall one
    second, between, within = first + 2 * gap, 4 * gap**2, 4 * reach**2
    return Calculation(
        f"A feature is {first - reach} and {first + reach} on two Es, and {second - reach} and {second + reach} on "
        "two Ps. What is its separability?",
        between / (between + within),
        f"The means are {first} and {second}, and μ = {first + gap}. The ratio is {between}/{between + within}.",
        "Find the two class means and the overall mean first.",
        [
            (between / within, "The denominator measures each value from the overall mean."),
            (between / 2 / (between + within), "Multiply the term of each class by Nₖ = 2."),
        ],
    )


def cost_of_a_feature(rng: Generator) -> Calculation:
    features, classes = int(rng.integers(2, 9)), int(rng.integers(3, 6))
    return Calculation(
        f"GDA has {classes} classes, each with a full Σ, and {features} features. You add one more feature. How many "
        "free parameters does that add?",
        classes * (features + 2),
        f"Each of the {classes} classes gets one mean, one variance and {features} covariances.",
        "What is new in μₖ, and what is new in Σₖ?",
        [
            (features + 2, "That is for one class."),
            (classes * (features + 1), "Count the new mean, the new variance, and the new covariances."),
            (
                classes * (2 * features + 2),
                "Σₖ is symmetric, so its new row and its new column are the same.",
            ),
        ],
    )


def next_feature(rng: Generator) -> Choice:
    apart, one, other = np.array(list("KLS"))[rng.permutation(3)]
    return Choice.shuffled(
        rng,
        f"Your first feature has the separability 0.8. It finds {apart} well, but confuses {one} with {other}. Which "
        "second feature lowers the error most?",
        (
            f"One with the separability 0.4, which separates {one} from {other}.",
            "It corrects those mistakes.",
        ),
        (
            f"One with the separability 0.9, which separates only {apart} from the rest.",
            "That problem is solved.",
        ),
        ("The first feature multiplied by 10.", "It holds no new information, and it makes Σ singular."),
        ("One that is the same for all drawings.", "It separates nothing."),
    )


QUESTIONS = [separability_by_hand, cost_of_a_feature, next_feature]
