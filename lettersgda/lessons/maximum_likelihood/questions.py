"""The closing questions of the lesson on maximum likelihood."""

from numpy.random import Generator

from lettersgda.lessons.exercises.question import Calculation, Choice


def variance_by_hand(rng: Generator) -> Calculation:
    values = rng.integers(0, 10, 4)
    values[-1] += -values.sum() % 4  # so that the mean is whole
    squares = int(4 * values.var())
    return Calculation(
        f"One feature has the values {', '.join(map(str, values))}. Neither μ nor σ² is known. What is the "
        "maximum-likelihood estimate of σ²?",
        values.var(),
        f"The mean is {values.mean():g}. The squared offsets from it add up to {squares}, and N = 4.",
        "Estimate μ first.",
        [
            (
                squares / 3,
                "You divided by N − 1. That is the unbiased estimate, and not the maximum of the likelihood.",
            ),
            (values.std(), "That is σ, and the question asks for σ²."),
            ((values**2).mean(), "Subtract the mean before you square."),
        ],
    )


def slope_by_hand(rng: Generator) -> Calculation:
    values, mean, variance = rng.integers(0, 10, 3), int(rng.integers(1, 9)), int(rng.choice([2, 4, 5]))
    total = (values - mean).sum()
    return Calculation(
        f"One feature has the values {', '.join(map(str, values))}, and σ² = {variance}. What is ∂ℓ/∂μ at "
        f"μ = {mean}?",
        total / variance,
        f"∑ (xₙ − μ) / σ² = {total}/{variance}. Its sign says on which side of μ the average lies.",
        "Use line 2 of the derivation of the mean. With one feature, Σ⁻¹ is 1/σ².",
        [
            (-total / variance, "Check the sign: ℓ grows when μ moves towards the data."),
            (total / variance / 3, "ℓ is a sum over the examples, and not an average."),
            (total, "The factor Σ⁻¹ is missing."),
        ],
    )


def expected_estimate(rng: Generator) -> Calculation:
    count, variance = int(rng.integers(3, 9)), int(rng.integers(2, 13))
    return Calculation(
        f"The true variance is {variance}. Many samples of {count} values are drawn. In each, μ and σ² are "
        "estimated by maximum likelihood. What is the average estimate of σ²?",
        variance * (count - 1) / count,
        f"{variance} × {count - 1}/{count}: on average the estimate is too small.",
        "By which factor is the estimate biased?",
        [
            (variance, "That would be so if μ were known."),
            (variance * count / (count - 1), "The estimate is too small on average, and not too large."),
        ],
    )


def fewest_examples(rng: Generator) -> Choice:
    features = int(rng.integers(4, 20))
    return Choice.shuffled(
        rng,
        f"There are {features} features, and μ is estimated too. What is the smallest number of examples with "
        "which the estimate of a full Σ can have an inverse?",
        (
            f"{features + 1}",
            "The offsets from the mean add up to zero, so N of them span at most N − 1 dimensions.",
        ),
        (f"{features}", "Try it with two features. Two points always lie on a line."),
        (
            f"{features * (features + 1) // 2}",
            "That is the number of free entries. One example gives D numbers.",
        ),
        ("2", "Two examples give a variance in one direction only."),
    )


QUESTIONS = [slope_by_hand, variance_by_hand, expected_estimate, fewest_examples]
