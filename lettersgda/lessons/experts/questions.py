"""The closing questions of the lesson on experts."""

from numpy.random import Generator

from lettersgda.lessons.exercises.question import Calculation, Choice


def probability_of_a_value(rng: Generator) -> Calculation:
    a, b, c, d = rng.integers(1, 10, 4).tolist()
    means = [(a + b) / 2, b, c]
    return Calculation(
        f"Four experts have the weights {a}, {b}, {c} and {d}. The first says 0.2. The second says 0.2 and 0.4. "
        "The third says 0.8, and the fourth abstains. What is P(0.2)?",
        means[0] / sum(means),
        f"The groups have the mean weights {means[0]:g}, {b} and {c}. Divide the first by their sum.",
        "Write down the group of each value, and its mean weight.",
        [
            ((a + b) / (a + 2 * b + c), "Take the mean weight of a group, and not the sum."),
            (
                means[0] / (a + b + c + d),
                "Divide by the sum of the groups' means, and not of all the weights.",
            ),
        ],
    )


def joining_a_group(rng: Generator) -> Choice:
    weak, strong = int(rng.integers(1, 4)), int(rng.integers(5, 10))
    return Choice.shuffled(
        rng,
        f"One expert, of weight {strong}, names 0.3, and other experts name other values. A new expert, of weight "
        f"{weak}, also names 0.3. What happens to P(0.3)?",
        ("It falls.", f"The mean weight of its group falls from {strong} to {(weak + strong) / 2:g}."),
        ("It rises.", "It would rise if the weights were added. Compute the mean weight of the group."),
        ("It stays the same.", "Compute the mean weight of the group, before and after."),
    )


def independent_features(rng: Generator) -> Calculation:
    (a1, a2, b1, b2), prior = rng.integers(1, 7, 4).tolist(), rng.choice([0.2, 0.3, 0.4, 0.6, 0.7])

    def posterior(a: float, b: float, prior: float) -> float:
        return prior * a / (prior * a + (1 - prior) * b)

    return Calculation(
        f"At a new letter, the experts' densities of φ₁ and φ₂ are {a1} and {a2} for A, and {b1} and {b2} for B. "
        f"The priors of A and B are {prior:g} and {1 - prior:g}. What is the posterior of A?",
        posterior(a1 * a2, b1 * b2, prior),
        f"The class densities are {a1 * a2} and {b1 * b2}. Multiply each by its prior, and normalise.",
        "The features are taken as independent. Then use Bayes' rule.",
        [
            (posterior(a1 + a2, b1 + b2, prior), "The densities of independent features are multiplied."),
            (posterior(a1 * a2, b1 * b2, 0.5), "Use the priors."),
        ],
    )


QUESTIONS = [probability_of_a_value, joining_a_group, independent_features]
