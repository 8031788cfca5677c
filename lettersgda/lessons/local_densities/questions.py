"""The closing questions of the lesson on local densities."""

import numpy as np
from numpy.random import Generator

from lettersgda.lessons.exercises.question import Calculation, Choice


def _examples(rng: Generator) -> tuple[np.ndarray, str]:
    X = np.sort(rng.choice(np.arange(1, 30), 8, replace=False)) / 10
    return X, f"The examples are {', '.join(f'{x:g}' for x in X)}."


def window_on_a_line(rng: Generator) -> Calculation:
    (X, given), x, V = _examples(rng), rng.integers(8, 22) / 10, rng.choice([0.5, 0.7, 0.9])
    inside, too_many = (int((abs(X - x) <= reach + 1e-9).sum()) for reach in (V / 2, V))
    return Calculation(
        f"{given} What is the Parzen estimate at x = {x:g}, with V = {V:g}?",
        inside / (8 * V),
        f"The window from {x - V / 2:.2f} to {x + V / 2:.2f} holds {inside} of them. Divide by 8 × {V:g}.",
        "Find the two ends of the window, and count the examples between them.",
        [
            (inside / 8, "That is the share of the examples. Divide it by V."),
            (too_many / (8 * V), "V is the whole length of the window, so it reaches V/2 each way."),
        ],
    )


def ball_on_a_line(rng: Generator) -> Calculation:
    (X, given), x, k = _examples(rng), rng.integers(8, 22) / 10, int(rng.integers(2, 5))
    radius = np.sort(abs(X - x))[k - 1]
    return Calculation(
        f"{given} What is the estimate from {k} nearest neighbours at x = {x:g}?",
        k / (16 * radius),
        f"The ball has the radius {radius:.1f}, so V = {2 * radius:.1f}. Divide {k} by 8 V.",
        f"Sort the distances from x. The ball reaches as far as number {k} of them.",
        [
            (k / (8 * radius), "On a line, a ball of radius r has the volume 2r."),
            (1 / (16 * radius), f"The ball holds {k} examples, and not one."),
        ],
    )


def consistent_rule(rng: Generator) -> Choice:
    first, root = rng.integers(2, 10), rng.choice(["√N", "∛N", "ln N"])
    return Choice.shuffled(
        rng,
        "Which rule makes the estimate consistent, at a point where the density is continuous and positive?",
        (f"A window with V = {first} / {root}.", "V tends to 0, and N V still grows without limit."),
        (f"A window with V = {first} / N.", "N V stays the same, so the count does not grow."),
        (
            f"A window with V = 1 / {first}.",
            "V does not tend to 0, so the estimate tends to an average of p.",
        ),
        (
            f"A ball with N / {first} neighbours.",
            "It holds a fixed share of the sample, so it cannot shrink.",
        ),
    )


def side_of_the_cube(rng: Generator) -> Calculation:
    D, percent = int(rng.integers(5, 21)), int(rng.choice([1, 5, 10]))
    return Calculation(
        f"Examples are spread uniformly in a cube of side 1 in {D} dimensions. What is the side of a smaller cube "
        f"inside it that holds {percent}% of them?",
        (percent / 100) ** (1 / D),
        f"It is {percent / 100:g} to the power 1/{D}. Such a window is not local: that is the curse of dimensionality.",
        "The share of the examples equals the volume of the smaller cube.",
        [(percent / 100, f"That is its volume. The volume is the side to the power {D}.")],
    )


QUESTIONS = [window_on_a_line, ball_on_a_line, consistent_rule, side_of_the_cube]
