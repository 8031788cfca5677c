"""The student counts the parameters of GDA."""

from lettersgda.lessons.exercises.exercise import Exercise


def count_parameters(D: int, K: int) -> tuple[int, int, int]:
    """Return the numbers of free parameters of GDA with a full, a shared and a diagonal covariance."""
    means, priors, matrix = K * D, K - 1, D * (D + 1) // 2
    common = means + priors
    return common + K * matrix, common + matrix, common + K * D


COUNT_PARAMETERS = Exercise(
    count_parameters,
    lambda rng: (int(rng.integers(2, 30)), int(rng.integers(2, 30))),
    [
        ("K priors", "The priors sum to 1, so the last one is not free.", {"K - 1": "K"}),
        ("the priors left out", "The θₖ are parameters too.", {"K - 1": "0"}),
        ("the means left out", "Each class has a mean with D entries.", {"= K * D,": "= 0,"}),
        ("D² entries", "Σ is symmetric, so Σ₁₂ and Σ₂₁ are one parameter.", {"D * (D + 1) // 2": "D * D"}),
        ("the variances left out", "D(D − 1)/2 counts one triangle. Add the diagonal.", {"D + 1": "D - 1"}),
        (
            "the number of matrices",
            "The full and the diagonal model have K matrices. The shared model has one.",
            {"K * matrix": "matrix"},
            {"common + matrix": "common + K * matrix"},
            {"common + K * D": "common + D"},
        ),
    ],
    hints=[
        "Count the means, the covariances and the priors separately. Only the covariances differ between the models.",
        "In a symmetric matrix, the rows have D, D − 1, …, 1 free entries.",
    ],
    parts=("The count for full", "The count for shared", "The count for diagonal"),
)
