"""The assignment's ten control questions."""

from collections.abc import Sequence
from typing import NamedTuple

from lettersgda.lessons.control_questions import calculations, choices
from lettersgda.lessons.exercises.question import Maker


class ControlQuestion(NamedTuple):
    text: str
    lesson: str
    makers: Sequence[Maker]


CONTROL_QUESTIONS = {
    1: ControlQuestion(
        "Derive the maximum-likelihood estimator of μ.",
        "04_maximum_likelihood",
        [calculations.class_mean, choices.slope_by_mean],
    ),
    2: ControlQuestion(
        "Derive the maximum-likelihood estimator of Σ, with μ known.",
        "04_maximum_likelihood",
        [calculations.covariance_entry, choices.slope_by_covariance],
    ),
    3: ControlQuestion(
        "What is a likelihood function, and what does maximum-likelihood estimation do?",
        "04_maximum_likelihood",
        [choices.meaning_of_likelihood, calculations.label_likelihood],
    ),
    4: ControlQuestion(
        "How many parameters does GDA have with D features and K classes?",
        "05_decisions",
        [calculations.parameter_count, calculations.shared_count, calculations.diagonal_count],
    ),
    5: ControlQuestion(
        "Show on a two-dimensional normal how the density changes with the entries of the covariance matrix.",
        "03_covariance",
        [choices.shape_of_contours, calculations.correlation],
    ),
    6: ControlQuestion(
        "What is 1-of-K coding, and what is it good for in practice?",
        "04_maximum_likelihood",
        [calculations.coded_prior, choices.use_of_coding],
    ),
    7: ControlQuestion(
        "What is feature extraction, and why do it?",
        "02_features",
        [choices.use_of_features, calculations.band_feature],
    ),
    8: ControlQuestion(
        "What are the prior and the posterior, and how do they differ?",
        "05_decisions",
        [calculations.bayes_posterior, choices.prior_or_posterior],
    ),
    9: ControlQuestion(
        "Which loss function goes into the risk functional for classification?",
        "05_decisions",
        [calculations.expected_loss, choices.loss_of_arg_max],
    ),
    10: ControlQuestion(
        "What do the θₖ mean, and which conditions must they meet?",
        "04_maximum_likelihood",
        [calculations.prior_estimate, choices.valid_priors],
    ),
}
QUESTIONS = [make for question in CONTROL_QUESTIONS.values() for make in question.makers]
