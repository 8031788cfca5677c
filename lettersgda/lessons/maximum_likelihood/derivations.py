"""The derivations of the estimates: two to read, and four for the student to write."""

from lettersgda.lessons.symbolic import notation as s
from lettersgda.lessons.symbolic.calculus import d, normal
from lettersgda.lessons.symbolic.derivation import Derivation, DerivationExercise
from lettersgda.lessons.symbolic.formula import Formula
from lettersgda.lessons.symbolic.notation import det, ln, sum_k, sum_n

Lines = tuple[Formula, ...]

_LOG_DENSITY = ln(normal(s.x_n, s.mu, s.Sigma))
_ELL = sum_n(_LOG_DENSITY).called(r"\ell")
_DISTANCE = (s.x_n - s.mu).T * s.Sigma**-1 * (s.x_n - s.mu)
_OF_GDA = sum_n(sum_k(s.y_nk * ln(s.theta_k * normal(s.x_n, s.mu_k, s.Sigma_k)))).called(r"\ell")
_LAGRANGIAN = (sum_k(s.N_k * ln(s.theta_k)) + s.lam * (1 - sum_k(s.theta_k))).called("G")
_MULTIPLIED = 2 * s.Sigma * d(_ELL, s.Sigma).called(r"\frac{\partial \ell}{\partial \Sigma}") * s.Sigma

IDENTITIES = Derivation(
    d((s.x - s.y).T * s.A * (s.x - s.y), s.y), d(s.x.T * s.A**-1 * s.x, s.A), d(ln(det(s.A)), s.A)
)
LOG_LIKELIHOOD = Derivation(_LOG_DENSITY, _ELL)


def derive_mean(x_n: Formula, mu: Formula, Sigma: Formula, N: Formula) -> Lines:
    """Return the right sides of lines 1, 2 and 3."""
    line1 = -2 * Sigma**-1 * (x_n - mu)
    line2 = Sigma**-1 * sum_n(x_n - mu)
    line3 = 1 / N * sum_n(x_n)
    return line1, line2, line3


def derive_covariance(x_n: Formula, mu: Formula, Sigma: Formula, N: Formula) -> Lines:
    """Return the right sides of lines 1 to 4."""
    outer = (x_n - mu) * (x_n - mu).T
    line1 = -(Sigma**-1) * outer * Sigma**-1
    line2 = -N / 2 * Sigma**-1 + 1 / 2 * sum_n(Sigma**-1 * outer * Sigma**-1)
    line3 = -N * Sigma + sum_n(outer)
    line4 = 1 / N * sum_n(outer)
    return line1, line2, line3, line4


def derive_classes(
    x_n: Formula, y_nk: Formula, mu_k: Formula, Sigma_k: Formula, N_k: Formula, N: Formula
) -> Lines:
    """Return the right sides of lines 1 to 4."""
    outer = (x_n - mu_k) * (x_n - mu_k).T
    line1 = Sigma_k**-1 * sum_n(y_nk * (x_n - mu_k))
    line2 = 1 / N_k * sum_n(y_nk * x_n)
    line3 = -N_k / 2 * Sigma_k**-1 + 1 / 2 * sum_n(y_nk * Sigma_k**-1 * outer * Sigma_k**-1)
    line4 = 1 / N_k * sum_n(y_nk * outer)
    return line1, line2, line3, line4


def derive_priors(theta_k: Formula, lam: Formula, N_k: Formula, N: Formula) -> Lines:
    """Return the right sides of lines 1 to 4. `lam` is λ."""
    line1 = N_k / theta_k - lam
    line2 = N_k / lam
    line3 = N
    line4 = N_k / N
    return line1, line2, line3, line4


_NOT_DIVIDED = (
    "a sum not divided",
    "The parameter occurs once for each example in the sum. Divide by their number.",
)
_N_MINUS_ONE = "N − 1 for N", "Solve the equation as it is. Maximum likelihood gives no N − 1."
_HALF = "the ½ left out", "Both terms of ℓ that depend on the parameters have the factor ½."

DERIVE_MEAN = DerivationExercise(
    derive_mean,
    [d(_DISTANCE, s.mu), d(_ELL, s.mu), r"\hat\mu"],
    [
        (
            "a sign",
            "Identity 1 has a minus sign, and so has the last term of ℓ. In line 2 they cancel.",
            {"-2 *": "2 *"},
            {"line2 = ": "line2 = -1 * "},
        ),
        (
            "the factor 2",
            "Identity 1 has the factor 2, and the last term of ℓ has ½. In line 2 they cancel.",
            {"-2 *": "-1 *"},
            {"sum_n(x_n - mu)": "sum_n(x_n - mu) * 2"},
            {"sum_n(x_n - mu)": "sum_n(x_n - mu) / 2"},
        ),
        ("Σ for Σ⁻¹", "The matrix A of identity 1 is Σ⁻¹ here.", {"Sigma**-1": "Sigma"}),
        ("μ counted once", "The sum has μ in each of its N terms.", {"sum_n(x_n - mu)": "(sum_n(x_n) - mu)"}),
        (*_NOT_DIVIDED, {"1 / N * ": ""}),
        (*_N_MINUS_ONE, {"1 / N": "1 / (N - 1)"}),
    ],
    [
        "In identity 1, put xₙ for x, μ for y, and Σ⁻¹ for A. In code, Σ⁻¹ is Sigma**-1.",
        "Only the last term of ℓ depends on μ. So line 2 is -1 / 2 * sum_n(line1), which you can simplify.",
        "Set line 2 to zero, and multiply by Σ from the left. What remains is ∑ xₙ − N μ = 0.",
    ],
)

DERIVE_COVARIANCE = DerivationExercise(
    derive_covariance,
    [d(_DISTANCE, s.Sigma), d(_ELL, s.Sigma), _MULTIPLIED, r"\hat\Sigma"],
    [
        (
            "a sign",
            "Identity 2 has a minus sign, and identity 3 has none. Both terms of ℓ have one.",
            {"-(Sigma**-1)": "Sigma**-1"},
            {"+ 1 / 2": "- 1 / 2", "+ sum_n": "- sum_n"},
            {"-N": "N"},
        ),
        (
            "an inner product",
            "A row times a column is a number. Identity 2 has a column times a row, which is a matrix.",
            {"(x_n - mu) * (x_n - mu).T": "((x_n - mu).T * (x_n - mu))"},
        ),
        (
            "the order of the matrices",
            "Matrices do not commute. One Σ⁻¹ stands on each side of the outer product.",
            {"* outer * Sigma**-1": "* Sigma**-1 * outer"},
            {"(Sigma**-1) * outer": "outer * Sigma**-1", "(Sigma**-1 * outer": "(outer * Sigma**-1"},
        ),
        ("ln det Σ counted once", "Each of the N examples adds one ln det Σ to ℓ.", {"-N": "-1"}),
        (*_HALF, {"1 / 2 * sum_n": "sum_n"}, {"N / 2": "N"}, {" / 2": ""}),
        (*_NOT_DIVIDED, {"1 / N * ": ""}),
        (*_N_MINUS_ONE, {"1 / N": "1 / (N - 1)"}),
    ],
    [
        "In identity 2, put xₙ − μ for x, and Σ for A. Give (x_n - mu) * (x_n - mu).T a name: you need it often.",
        "Line 2 is −N/2 times identity 3, minus ½ times the sum of line 1.",
        "In line 3, each Σ cancels the Σ⁻¹ beside it. The first term has only one Σ⁻¹, so one Σ remains.",
    ],
)

DERIVE_CLASSES = DerivationExercise(
    derive_classes,
    [d(_OF_GDA, s.mu_k), r"\hat\mu_k", d(_OF_GDA, s.Sigma_k), r"\hat\Sigma_k"],
    [
        (
            "the label left out",
            "Without the factor y_nk, the sum takes the examples of all the classes.",
            {"y_nk * ": ""},
        ),
        (
            "N for Nₖ",
            "Only the examples of class k are in these sums, and their number is ∑ₙ yₙᵏ = Nₖ.",
            {"1 / N_k": "1 / N"},
            {"-N_k": "-N"},
        ),
        (
            "the label on xₙ alone",
            "yₙᵏ multiplies the whole term of example n, and so μₖ too.",
            {"y_nk * (x_n - mu_k)": "y_nk * x_n - mu_k"},
        ),
        (
            "a sign",
            "The signs are the same as for one class.",
            {"line1 = ": "line1 = -1 * "},
            {"+ 1 / 2": "- 1 / 2"},
        ),
        (*_HALF, {" / 2": ""}),
        (*_N_MINUS_ONE, {"1 / N_k": "1 / (N_k - 1)"}),
    ],
    [
        "Copy lines 2 and 3 of derive_mean, and lines 2 and 4 of derive_covariance.",
        "Put the factor y_nk inside every sum, and replace N by N_k.",
    ],
)

DERIVE_PRIORS = DerivationExercise(
    derive_priors,
    [d(_LAGRANGIAN, s.theta_k), r"\theta_k", r"\lambda", r"\hat\theta_k"],
    [
        (
            "the sign of λ",
            "In G, λ multiplies 1 − ∑ θⱼ. Its derivative with respect to θₖ is −1.",
            {"- lam": "+ lam", "N_k / lam": "-N_k / lam", "line3 = N": "line3 = -N"},
        ),
        ("the constraint left out", "The second term of G depends on θₖ too.", {" - lam": ""}),
        ("the derivative of ln", "The derivative of ln θₖ is 1/θₖ.", {"N_k / theta_k": "N_k * theta_k"}),
        (
            "a fraction inverted",
            "A class with more examples must get a larger prior.",
            {"N_k / lam": "lam / N_k", "N_k / N": "N / N_k"},
        ),
        (
            "Nₖ for N",
            "There is one λ for all the classes. Add the K equations.",
            {"line3 = N": "line3 = N_k"},
        ),
    ],
    [
        "Of the terms of each sum, only the one with j = k depends on θₖ.",
        "Add line 2 over all the classes. The left sides add up to 1, and the Nₖ add up to N.",
    ],
)
