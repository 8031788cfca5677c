"""Questions with fresh numbers each time. Prompts are HTML, with LaTeX between dollar signs."""

from collections.abc import Iterable

import numpy as np
from numpy.random import Generator

from lettersgda.lessons.exercises.question import Calculation
from lettersgda.lessons.shared.matrices import matrix_latex, parameter_counts


def _listed(values: Iterable[object]) -> str:
    return ", ".join(map(str, values))


def _shares(rng: Generator) -> list[float]:
    """Three positive tenths that sum to 1."""
    return ((1 + rng.multinomial(7, rng.dirichlet([2, 2, 2]))) / 10).tolist()


def class_mean(rng: Generator) -> Calculation:
    values, labels = rng.integers(1, 10, 6), rng.permutation(list("AAAB") + list(rng.choice(list("AB"), 2)))
    own = values[labels == "A"]
    return Calculation(
        f"Six examples have x = {_listed(values)} and the labels {_listed(labels)}. Estimate μ for class A.",
        own.mean(),
        f"The {len(own)} examples of A sum to {own.sum()}, and {own.sum()}/{len(own)} = {own.mean():.2f}.",
        "Only the examples of class A are used.",
        [
            (own.sum() / 6, "You divided by all six examples. How many of them are in the sum?"),
            (values.mean(), "That is the mean of both classes together."),
            (own.sum(), "That is the sum. One step is left."),
        ],
    )


def covariance_entry(rng: Generator) -> Calculation:
    mean, points = rng.integers(2, 5, 2), rng.integers(0, 7, (3, 2))
    products = (points - mean).prod(axis=1)
    return Calculation(
        f"It is known that μ = ({_listed(mean)}). The examples are "
        f"{_listed(f'({_listed(point)})' for point in points)}. Find the maximum-likelihood estimate of Σ₁₂.",
        products.mean(),
        f"The products of the offsets from μ are {_listed(products)}, and their mean is {products.mean():.2f}.",
        "Start from each example's offset from μ, in both features.",
        [
            (products.sum() / 2, "You divided by N − 1. Maximum likelihood does not."),
            (
                np.cov(points.T, bias=True)[0, 1],
                "You measured from the mean of the examples, but μ is known.",
            ),
            (products.sum(), "That is the sum of the products. One step is left."),
        ],
    )


def label_likelihood(rng: Generator) -> Calculation:
    theta, labels = int(rng.choice([3, 4, 6, 7, 8])) / 10, rng.choice(list("AB"), 3)
    factors = np.where(labels == "A", theta, 1 - theta).round(1)
    return Calculation(
        f"A letter is A with probability θ = {theta} and B otherwise. You see {_listed(labels)}, in this order "
        "and independently. What is the likelihood of this θ?",
        factors.prod(),
        f"It is the probability of the data under this θ: {' × '.join(map(str, factors))} = {factors.prod():.3f}.",
        "How probable is each of the three letters under this θ?",
        [
            (factors.sum(), "You added. How do the probabilities of independent events combine?"),
            (np.log(factors).sum(), "That is the log-likelihood."),
            (
                (labels == "A").mean(),
                "That is the θ of the highest likelihood, not the likelihood of this θ.",
            ),
        ],
    )


def parameter_count(rng: Generator, covariance_type: str = "full") -> Calculation:
    features, classes = int(rng.integers(3, 10)), int(rng.integers(2, 9))
    counts = parameter_counts(features, classes, covariance_type)
    total = sum(counts.values())
    kind, matrices = {
        "full": ("a full Σ for each class", classes),
        "shared": ("one full Σ shared by all classes", 1),
        "diagonal": ("a diagonal Σ for each class", classes),
    }[covariance_type]
    squares = total - counts["covariances"] + matrices * features**2
    return Calculation(
        f"How many free parameters does GDA have with D = {features} features, K = {classes} classes and {kind}?",
        total,
        " + ".join(f"{count} in the {part}" for part, count in counts.items()) + f" = {total}.",
        "Count the means, the covariances and the priors one after the other.",
        [
            (total + 1, "One too many. Are all K priors free?"),
            (total - counts["priors"], "You left out the priors."),
            (total - counts["means"], "You left out the means."),
            (squares, "You counted D² entries in a Σ. Not all of them are free."),
            (squares + 1, "You counted D² entries in a Σ, and K priors. Not all of them are free."),
        ],
    )


def shared_count(rng: Generator) -> Calculation:
    return parameter_count(rng, "shared")


def diagonal_count(rng: Generator) -> Calculation:
    return parameter_count(rng, "diagonal")


def correlation(rng: Generator) -> Calculation:
    first, second = rng.integers(2, 6, 2)
    shared = rng.choice([-1, 1]) * rng.integers(1, first * second)
    rho = shared / (first * second)
    return Calculation(
        rf"What is the correlation ρ when $\Sigma = {matrix_latex([[first**2, shared], [shared, second**2]])}$?",
        rho,
        f"σ₁ = {first} and σ₂ = {second}, so ρ = {shared}/{first * second} = {rho:.2f}.",
        "Write the entries of Σ in terms of σ₁, σ₂ and ρ.",
        [
            (shared / (first * second) ** 2, "The diagonal holds variances. Take their square roots."),
            (-rho, "Check the sign."),
            (shared, "That is the covariance, which still has the units of both features."),
        ],
    )


def coded_prior(rng: Generator) -> Calculation:
    priors, code = _shares(rng), rng.permutation([1, 0, 0])
    picked = priors[code.argmax()]
    powers = " × ".join(f"{prior}{'⁰¹'[power]}" for prior, power in zip(priors, code, strict=True))
    return Calculation(
        rf"Let θ = ({_listed(priors)}) and y = ({_listed(code)}). What is $\prod_k \theta_k^{{y^k}}$?",
        picked,
        f"{powers} = {picked}: the other factors are equal to 1.",
        "Write out the three factors, each with its power.",
        [(0, "A number to the power 0 is not 0."), (picked + 2, "It is a product, not a sum.")],
    )


def band_feature(rng: Generator) -> Calculation:
    top, height = int(rng.integers(1, 5)), int(rng.integers(6, 11))
    start = top + int(rng.integers(2, height - 1))
    bottom = top + height
    return Calculation(
        f"A letter's ink runs from j = {top} down to j = {bottom}. In the left 30% of its width it runs from "
        f"j = {start} to j = {bottom}. What is φ₁?",
        (bottom - start) / height,
        f"({bottom} − {start}) / ({bottom} − {top}) = {(bottom - start) / height:.2f}, at any size of the letter.",
        "φ₁ compares two heights.",
        [
            ((bottom - start + 1) / (height + 1), "An extent is max − min, with no +1."),
            (height / (bottom - start), "The numerator and the denominator are exchanged."),
        ],
    )


def bayes_posterior(rng: Generator) -> Calculation:
    priors, densities = np.array(_shares(rng)), rng.integers(1, 9, 3)
    joint = priors * densities
    return Calculation(
        f"The priors of A, B, C are {_listed(priors)}. At some x their densities are {_listed(densities)}. "
        "What is the posterior of A?",
        joint[0] / joint.sum(),
        f"The products are {_listed(joint.round(1))}, and {joint[0]:.1f}/{joint.sum():.1f} = "
        f"{joint[0] / joint.sum():.2f}.",
        "Use Bayes' rule, and check that the three posteriors sum to 1.",
        [
            (joint[0], "That is prior × likelihood. It still has to be normalised."),
            (densities[0] / densities.sum(), "You left out the priors."),
            (priors[0], "That is the prior. Seeing x has changed it."),
        ],
    )


def expected_loss(rng: Generator) -> Calculation:
    chances, (for_b, for_c) = _shares(rng), rng.choice(np.arange(2, 10), 2, replace=False)
    risk = for_b * chances[1] + for_c * chances[2]
    return Calculation(
        f"The posteriors of A, B, C are {_listed(chances)}. Deciding A costs 0 if the truth is A, {for_b} if it is "
        f"B and {for_c} if it is C. What is the risk of deciding A?",
        risk,
        f"0 × {chances[0]} + {for_b} × {chances[1]} + {for_c} × {chances[2]} = {risk:.1f}.",
        "A risk is an expected loss.",
        [
            (
                1 - chances[0],
                "That is the probability of a mistake. Here the mistakes have different losses.",
            ),
            ((for_b + for_c) / 3, "Multiply each loss by the posterior of its class."),
        ],
    )


def prior_estimate(rng: Generator) -> Calculation:
    counts = rng.integers(3, 30, 3)
    total = counts.sum()
    return Calculation(
        f"A training set has {counts[0]} As, {counts[1]} Bs and {counts[2]} Cs. Estimate θ for class B.",
        counts[1] / total,
        f"{counts[1]} of the {total} examples are Bs, which is {counts[1] / total:.2f}.",
        "The three estimates must sum to 1.",
        [
            (1 / 3, "Equal priors are an assumption. The estimate comes from the counts."),
            (counts[1] / (total - counts[1]), "The Bs belong in the denominator too."),
        ],
    )
