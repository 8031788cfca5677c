"""The closing questions of the lesson on any alphabet."""

from numpy.random import Generator

from lettersgda.lessons.exercises.question import Calculation, Choice


def number_of_axes(rng: Generator) -> Calculation:
    K, D = int(rng.integers(4, 34)), int(rng.integers(40, 300))
    return Calculation(
        f"There are {K} classes and {D} features. At most how many of LDA's eigenvalues are not 0?",
        K - 1,
        f"The {K} class means, measured from the mean of all examples, span at most {K - 1} directions.",
        "Two points lie on a line, and three in a plane.",
        [
            (K, "The weighted sum of the vectors μₖ − μ is 0, so one of them follows from the others."),
            (D, "That is the number of all the eigenvalues. Most of them are 0."),
        ],
    )


def shrunk_eigenvalue(rng: Generator) -> Calculation:
    first, second, alpha = int(rng.integers(6, 13)), int(rng.integers(1, 6)), int(rng.integers(1, 5)) / 10
    total = first + second
    return Calculation(
        f"A 4 × 4 covariance matrix has the eigenvalues {first}, {second}, 0 and 0. What is its smallest eigenvalue "
        f"after shrinkage with α = {alpha}?",
        alpha * total / 4,
        f"σ² = {total}/4, and (1 − α) × 0 + α σ² = {alpha * total / 4:.3f}.",
        "Each eigenvalue λ becomes (1 − α) λ + α σ².",
        [
            (alpha, "The sphere is σ² I, and not I."),
            (alpha * total / 2, "σ² is the mean of all four eigenvalues, and the zeros count too."),
            ((1 - alpha) * total / 4, "The sphere has the weight α, and not 1 − α."),
        ],
    )


def distance_along_a_tangent(rng: Generator) -> Calculation:
    length, along, across = int(rng.integers(2, 5)), int(rng.integers(3, 10)), int(rng.integers(1, 4))
    square = along**2 / (1 + length**2) + across**2
    return Calculation(
        f"A class has one example, at (0, 0), and one tangent, t = ({length}, 0). Let Σ = I + t tᵀ. What is Δ² for "
        f"x = ({along}, {across})?",
        square,
        f"Σ is diagonal, so Δ² = {along}²/{1 + length**2} + {across}²/1 = {square:.3f}.",
        "Write Σ as a 2 × 2 matrix first.",
        [
            (along**2 + across**2, "That is the squared Euclidean distance, which ignores the tangent."),
            (across**2, "That is the squared tangent distance. Here a move along t has a small cost."),
            (along**2 / (1 + length) + across**2, "t tᵀ holds the square of the tangent's length."),
        ],
    )


def tempered_posterior(rng: Generator) -> Calculation:
    T, root = int(rng.integers(2, 5)), int(rng.integers(2, 7))
    odds = root**T
    return Calculation(
        f"Two classes have equal priors. At x, the density of A is {odds} times that of B. What is the posterior of "
        f"A at the temperature T = {T}?",
        root / (root + 1),
        f"The ratio becomes {odds}^(1/{T}) = {root}, so the posterior is {root}/{root + 1}.",
        "Divide the logarithm of the ratio by T.",
        [
            (odds / (odds + 1), "That is the posterior at T = 1."),
            (1 / (root + 1), "That is the posterior of B."),
        ],
    )


def first_principal_axis(rng: Generator) -> Choice:
    return Choice.shuffled(
        rng,
        "Two classes are long, thin clouds. Both are long along φ₁, and their means differ a little, only along φ₂. "
        "Which first axes do PCA and LDA choose?",
        ("PCA chooses φ₁, and LDA φ₂", "PCA finds the most variance, and LDA the best separation."),
        ("PCA chooses φ₂, and LDA φ₁", "The means do not differ along φ₁, so Fisher's criterion is 0 there."),
        ("Both choose φ₂", "PCA does not use the labels, and most of the variance is along φ₁."),
        ("Both choose φ₁", "The means do not differ along φ₁, so Fisher's criterion is 0 there."),
    )


QUESTIONS = [
    first_principal_axis,
    number_of_axes,
    shrunk_eigenvalue,
    distance_along_a_tangent,
    tempered_posterior,
]
