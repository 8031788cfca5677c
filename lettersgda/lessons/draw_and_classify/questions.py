"""The closing questions of the first lesson."""

import json

from numpy.random import Generator

from lettersgda.lessons.exercises.question import Calculation, Choice


def chance_of_error(rng: Generator) -> Calculation:
    a, b = rng.integers(5, 25, 2) / 100
    return Calculation(
        f"For one drawing, the posterior of A is {a:g} and that of B is {b:g}. The only other letter is C. If these "
        "posteriors are right, how probable is it that the decision is wrong?",
        a + b,
        f"C has the posterior {1 - a - b:.2f}, so it is the decision. It is wrong if the letter is A or B.",
        "The three posteriors sum to 1, and the decision is the letter with the largest.",
        [
            (1 - a - b, "That is the probability that the decision is right."),
            (1 - max(a, b), "The largest posterior is not given. Find that of C first."),
        ],
    )


def points_in_a_line(rng: Generator) -> Calculation:
    strokes = [rng.integers(0, 10, (size, 2)).tolist() for size in rng.integers(1, 4, rng.integers(2, 4))]
    points = sum(map(len, strokes))
    return Calculation(
        f"How many points does this drawing have? <code>{json.dumps({'label': 'A', 'strokes': strokes})}</code>",
        points,
        f"Its strokes have {' + '.join(str(len(stroke)) for stroke in strokes)} points.",
        "A drawing is a list of strokes, and a stroke is a list of points.",
        [(len(strokes), "That is the number of strokes."), (2 * points, "One point is a pair of numbers.")],
    )


def why_ink_is_saved(rng: Generator) -> Choice:
    return Choice.shuffled(
        rng,
        "Why does the training file hold the strokes, and not φ₁ and φ₂?",
        ("So that other features can be measured later.", "One training set then serves every task."),
        ("Because the strokes take less space.", "Two numbers take far less space than a drawing."),
        ("Because the model is trained on the strokes.", "The model sees only the features."),
        ("Because a text file cannot hold fractions.", "JSON can hold any decimal number."),
    )


def what_teaching_changes(rng: Generator) -> Choice:
    return Choice.shuffled(
        rng,
        "You teach the lab one more A, and then draw exactly the same B as before. What can be different now?",
        (
            "Its posterior, but not its features.",
            "Training changes the model. The features are fixed formulas.",
        ),
        ("Its features, but not its posterior.", "The features depend only on the drawing."),
        ("Both its features and its posterior.", "Do the formulas of φ₁ and φ₂ use the training set?"),
        (
            "Nothing, because the new example is an A.",
            "The posteriors sum to 1, so each depends on all classes.",
        ),
    )


QUESTIONS = [chance_of_error, what_teaching_changes, points_in_a_line, why_ink_is_saved]
