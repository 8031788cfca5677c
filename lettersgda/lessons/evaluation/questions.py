"""The closing questions of the lesson on evaluation."""

import numpy as np
from numpy.random import Generator

from lettersgda.lessons.exercises.question import Calculation, Choice
from lettersgda.lessons.shared.matrices import matrix_latex


def size_of_training_set(rng: Generator) -> Calculation:
    folds, in_fold, each = int(rng.integers(3, 7)), int(rng.integers(2, 6)), int(rng.choice([10, 20, 30]))
    return Calculation(
        f"{folds * in_fold} writers drew {each} letters each. You cross-validate by writer, with {folds} equal folds. "
        "On how many letters is each model trained?",
        (folds - 1) * in_fold * each,
        f"One fold has {in_fold} writers. The other {(folds - 1) * in_fold} writers train, with {each} letters each.",
        "How many writers are in one fold?",
        [
            (in_fold * each, "That is the fold that is tested."),
            (folds * in_fold * each, "The tested fold must not train."),
            ((folds * in_fold - 1) * each, "A whole fold is left out, and it has more than one writer."),
        ],
    )


def reach_of_interval(rng: Generator) -> Calculation:
    count, percent = 100 * int(rng.integers(1, 10)), int(rng.choice([10, 20, 25, 30]))
    deviation = np.sqrt(percent * (100 - percent) / count)
    return Calculation(
        f"On {count} independent letters the error is {percent}%. The 95% interval is about {percent}% ± m%. "
        "What is the margin m?",
        1.96 * deviation,
        f"1.96 × √({percent / 100} × {1 - percent / 100:.2f} / {count}) = {0.0196 * deviation:.4f}.",
        "Use e as a fraction in the formula, and multiply the result by 100.",
        [
            (deviation, "That is one standard deviation. A 95% interval needs 1.96 of them."),
            (0.0196 * deviation, "That is right as a fraction. Multiply it by 100, and type no % sign."),
            (3.92 * deviation, "That is the whole width, and m is half of it."),
        ],
    )


def missed_share(rng: Generator) -> Calculation:
    counts = rng.integers(1, 9, (3, 3)) + np.diag(rng.integers(10, 30, 3))
    row = counts[1]
    return Calculation(
        f"A confusion matrix is ${matrix_latex(counts)}$. Its rows are the true A, B and C, and its columns are the "
        "decisions. What share of the true Bs is decided wrongly?",
        1 - row[1] / row.sum(),
        f"The second row has {row.sum()} letters, and {row.sum() - row[1]} of them are off the diagonal.",
        "Find all the true Bs first.",
        [
            (
                1 - row[1] / counts[:, 1].sum(),
                "You used the column. It holds the letters that were decided as B.",
            ),
            (row[1] / row.sum(), "That share is decided rightly."),
        ],
    )


def narrower_interval(rng: Generator) -> Choice:
    writers, each = int(rng.integers(5, 12)), int(rng.choice([20, 30, 50]))
    return Choice.shuffled(
        rng,
        f"You tested on {each} letters from each of {writers} writers, whose errors differ much. What narrows the "
        "interval for the error on new writers most?",
        (
            f"{each} letters from each of {writers} new writers.",
            "Most of the uncertainty comes from the writers.",
        ),
        (f"{each} more letters from each of the same writers.", "That says little about other writers."),
        ("Testing each letter twice.", "A repeated test gives the same answer, and no new information."),
        (
            "Removing the writer with the most mistakes.",
            "The measured error falls, and the true one does not.",
        ),
    )


QUESTIONS = [size_of_training_set, reach_of_interval, missed_share, narrower_interval]
