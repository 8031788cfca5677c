"""Questions with options. The right one is written first, and each wrong one is a common belief."""

from numpy.random import Generator

from lettersgda.lessons.exercises.question import Choice
from lettersgda.lessons.shared.matrices import matrix_latex


def slope_by_mean(rng: Generator) -> Choice:
    return Choice.shuffled(
        rng,
        r"What is $\partial \ell / \partial \mu$ for a Gaussian sample?",
        (
            r"$\Sigma^{-1} \sum_n (x_n - \mu)$",
            "The −½ of the density cancels the −2 of the first identity.",
        ),
        (
            r"$-\Sigma^{-1} \sum_n (x_n - \mu)$",
            "Count the minus signs: the gradient must point towards the data.",
        ),
        (
            r"$2\,\Sigma^{-1} \sum_n (x_n - \mu)$",
            "The exponent of the density has a factor of its own.",
        ),
        (r"$\Sigma \sum_n (x_n - \mu)$", "Which matrix stands in the exponent of the density?"),
    )


def slope_by_covariance(rng: Generator) -> Choice:
    scatter = r"\Sigma^{-1} S\, \Sigma^{-1}"
    return Choice.shuffled(
        rng,
        r"With $S = \sum_n (x_n - \mu)(x_n - \mu)^\top$, what is $\partial \ell / \partial \Sigma$?",
        (
            rf"$-\frac N2 \Sigma^{{-1}} + \frac12 {scatter}$",
            "The first term favours a smaller Σ, and the second a larger one.",
        ),
        (
            rf"$-\frac N2 \Sigma^{{-1}} - \frac12 {scatter}$",
            "That is never zero. Check the second identity's sign.",
        ),
        (rf"$-\frac12 \Sigma^{{-1}} + \frac12 {scatter}$", "Every example adds one ln det Σ."),
        (
            r"$-\frac N2 \Sigma^{-1} - \frac12 S$",
            "The exponent holds Σ⁻¹, not Σ, so it needs the second identity.",
        ),
    )


def meaning_of_likelihood(rng: Generator) -> Choice:
    return Choice.shuffled(
        rng,
        "Which is true of the likelihood function?",
        ("The data are fixed, and the parameters vary.", "It compares parameters on the same data."),
        (
            "It integrates to 1 over the parameters.",
            "It integrates to 1 over the data, for fixed parameters.",
        ),
        (
            "It is the probability of the parameters, given the data.",
            "That is a posterior, and needs a prior.",
        ),
        ("It is never greater than 1.", "It is made of densities, and a narrow density is tall."),
    )


def shape_of_contours(rng: Generator) -> Choice:
    first, second = rng.choice([2, 3, 4, 5], 2, replace=False)
    upright = "An ellipse along the φ₁ axis." if first > second else "An ellipse along the φ₂ axis."
    bound = first * second
    inside = rng.integers(bound // 2, bound)  # a tilt that one could not miss
    cases = [
        (0, upright, "Σ₁₂ = 0 means no tilt, and the larger variance makes the long axis."),
        (inside, "An ellipse that rises to the right.", "Σ₁₂ > 0, so the features grow together."),
        (-inside, "An ellipse that falls to the right.", "Σ₁₂ < 0, so one feature falls as the other grows."),
        (bound + 1, "None: this is no covariance matrix.", "det Σ < 0, so some variance would be negative."),
    ]
    shared, shape, reason = cases.pop(rng.integers(len(cases)))
    covariance = [[first**2, shared], [shared, second**2]]
    return Choice.shuffled(
        rng,
        rf"What is a contour of the density when $\Sigma = {matrix_latex(covariance)}$?",
        (shape, reason),
        *((other, "Compute det Σ first, then look at the sign of Σ₁₂.") for _, other, _ in cases),
    )


def use_of_coding(rng: Generator) -> Choice:
    return Choice.shuffled(
        rng,
        "Why code the classes as 1-of-K, and not as the numbers 1, 2, 3?",
        (
            "One formula then serves all classes, and they get no false order.",
            "And a sum of codes counts each class.",
        ),
        (
            "A vector of zeros and ones takes less memory than a class number.",
            "It takes K numbers in place of one.",
        ),
        ("It makes the classes equally probable.", "The priors come from the counts, in any coding."),
        ("It makes the features Gaussian.", "It codes the label, and does not change the features."),
    )


def use_of_features(rng: Generator) -> Choice:
    return Choice.shuffled(
        rng,
        "Why give GDA a few features, and not the pixels?",
        (
            "Fewer parameters need fewer examples, and size and place no longer matter.",
            "The cost is that some detail is lost.",
        ),
        (
            "Well-chosen features hold more information than the picture itself does.",
            "They are computed from it, so they can only hold less.",
        ),
        ("Features are always Gaussian.", "The band features are not: many of them are exactly 1."),
        ("With features, no training set is needed.", "The model's parameters still have to be learned."),
    )


def prior_or_posterior(rng: Generator) -> Choice:
    return Choice.shuffled(
        rng,
        "When is the posterior equal to the prior?",
        ("When all classes have the same density at this x.", "Then x says nothing about the class."),
        ("When the priors are equal.", "Then the posterior is proportional to the likelihood."),
        (
            "When the training set is so large that the estimates are exact.",
            "More data improve the estimates, but x still changes the probabilities.",
        ),
        ("When the loss is 0–1.", "The loss is used only after the posterior is known."),
    )


def loss_of_arg_max(rng: Generator) -> Choice:
    return Choice.shuffled(
        rng,
        "Under which loss is the most probable class always the decision of least risk?",
        ("0 for a right decision, and 1 for any mistake.", "The risk of d is then 1 − p(d | x)."),
        (
            "The squared difference of the class numbers.",
            "That favours the middle class, and classes have no order.",
        ),
        (
            "1 for a right decision, and 0 for any mistake.",
            "That is a reward. As a loss it picks the least probable.",
        ),
        ("Any loss that is 0 for a right decision.", "A large loss can matter more than a high posterior."),
    )


def valid_priors(rng: Generator) -> Choice:
    first, second = rng.integers(1, 5, 2)

    def triple(*tenths: int) -> str:
        return f"({', '.join(f'{tenth / 10:g}' for tenth in rng.permutation(tenths))})".replace("-", "−")

    return Choice.shuffled(
        rng,
        "Which of these can be θ for three classes?",
        (triple(first, second, 10 - first - second), "None is negative, and they sum to 1."),
        (triple(first, second, 11 - first - second), "Compute their sum."),
        (triple(first, second, 9 - first - second), "Compute their sum."),
        (triple(-first, first + second, 10 - second), "They sum to 1, but that is not the only condition."),
    )
