"""The student writes the Parzen window and the nearest-neighbour estimate."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from lettersgda.base.arrays import Array
from lettersgda.lessons.exercises.exercise import Exercise
from lettersgda.lessons.exercises.verdict import Case


def parzen(points: Array, X: Array, V: float) -> Array:
    """X has a row for each of N examples. Return the estimate at each row of `points`."""
    N, D = X.shape
    side = V ** (1 / D)
    gaps = cdist(points, X, "chebyshev")  # the largest difference along any one feature
    counts = (gaps <= side / 2).sum(axis=1)
    return counts / (N * V)


def neighbours(points: Array, X: Array, k: int) -> Array:
    """X has a row for each of N examples. Return the estimate from k neighbours at each row of `points`."""
    N, D = X.shape
    distances = cdist(points, X)
    radii = np.sort(distances, axis=1)[:, k - 1]
    volumes = np.pi ** (D / 2) / math.gamma(D / 2 + 1) * radii**D
    return k / (N * volumes)


def _points_and_examples(rng: Generator) -> Case:
    D = rng.choice([1, 2, 2, 3])
    return rng.normal(0, 0.5, (4, D)).round(3), rng.normal(size=(rng.integers(9, 15), D)).round(5)


def _on_the_edge(rng: Generator) -> Iterator[Case]:
    yield np.array([[1.0], [2.0]]), rng.permutation(5)[:, None] * 1.0, 2.0


_FOR_N = "N is the number of examples, len(X), and not the number of points."
_TO_EACH_POINT = "Give one value for each row of points, from all the rows of X."

PARZEN = Exercise(
    parzen,
    lambda rng: (*_points_and_examples(rng), round(rng.uniform(2.1, 3.9), 3)),
    [
        (
            "the whole side each way",
            "The cube is centred on the point, so it reaches half of its side in each direction.",
            {"side / 2": "side"},
        ),
        (
            "V taken as the side",
            "V is the volume. A cube in D dimensions has the side V ** (1 / D).",
            {"V ** (1 / D)": "V"},
            {"V ** (1 / D)": "V", "(N * V)": "(N * V**D)"},
        ),
        (
            "written for a fixed D",
            "The side is V ** (1 / D), where D is the number of columns of X.",
            {"V ** (1 / D)": "V**0.5"},
            {"V ** (1 / D)": "V / D"},
        ),
        (
            "a ball for a cube",
            "An example is in the cube if it is near enough along every feature. The Euclidean distance gives a ball.",
            {'"chebyshev"': '"euclidean"'},
        ),
        (
            "any feature for every feature",
            "An example must be near enough along all the features at once. Use all, and not any.",
            {'cdist(points, X, "chebyshev")': "abs(points[:, None] - X).min(axis=2)"},
        ),
        (
            "features counted for examples",
            "Count each example once, and only if all its features are near enough.",
            {"(gaps <= side / 2).sum(axis=1)": "(abs(points[:, None] - X) <= side / 2).sum(axis=(1, 2))"},
        ),
        (
            "no absolute value",
            "A large negative difference is also far away. Take its absolute value.",
            {'cdist(points, X, "chebyshev")': "(points[:, None] - X).max(axis=2)"},
            {'cdist(points, X, "chebyshev")': "(X - points[:, None]).max(axis=2)"},
        ),
        (
            "not divided by V",
            "The share of the examples is a probability. Divide it by the volume V to get a density.",
            {"(N * V)": "N"},
            {"(N * V)": "(N * side)"},
        ),
        ("not divided by N", "Divide the count by the number of examples.", {"(N * V)": "V"}),
        (
            "brackets",
            "In Python, count / N * V multiplies by V. Write count / (N * V).",
            {"(N * V)": "N * V"},
        ),
        ("the wrong N", _FOR_N, {"X.shape": "points.shape"}),
        ("summed over the points", _TO_EACH_POINT, {"sum(axis=1)": "sum(axis=0)"}),
    ],
    hard_cases=[("an example on the edge", "It belongs to the window. Use <= and not <.", _on_the_edge)],
    hints=[
        "First find the side of a cube that has the volume V in D dimensions.",
        "For one point x, np.abs(X - x) holds the differences along each feature. A row is inside if all of "
        "them are at most half the side.",
        "Count the rows with (np.abs(X - x) <= side / 2).all(axis=1).sum(), and divide by N * V.",
    ],
)

_UNIT_BALL = "np.pi ** (D / 2) / math.gamma(D / 2 + 1)"

NEIGHBOURS = Exercise(
    neighbours,
    lambda rng: (*_points_and_examples(rng), int(rng.integers(2, 7))),
    [
        (
            "one neighbour too far",
            "Python counts from 0, so the k-th smallest distance has the index k - 1.",
            {"k - 1]": "k]"},
        ),
        (
            "distances not sorted",
            "Sort the distances of each point, and then take the k-th.",
            {"np.sort(distances, axis=1)": "distances"},
            {"axis=1": "axis=0"},
        ),
        (
            "the mean distance",
            "The ball must hold all k neighbours, so its radius is the distance to the farthest of them.",
            {"[:, k - 1]": "[:, :k].mean(axis=1)"},
        ),
        (
            "squared distances",
            "The radius is the Euclidean distance. Take the root of the sum of squares.",
            {"cdist(points, X)": "cdist(points, X) ** 2"},
        ),
        (
            "not the Euclidean distance",
            "This region is a ball, and not the cube of the Parzen window.",
            *({"cdist(points, X)": f"cdist(points, X, '{name}')"} for name in ("chebyshev", "cityblock")),
        ),
        (
            "the volume of the ball",
            "Use the formula for any D. It must give 2r for D = 1, πr² for D = 2, and 4πr³/3 for D = 3.",
            *({_UNIT_BALL: other} for other in ("1", "2**D", "np.pi", "np.pi ** (D / 2)")),
            *({f"{_UNIT_BALL} * radii**D": other} for other in ("radii", "2 * radii", "np.pi * radii**2")),
            {"radii**D": "radii"},
            {"D / 2 + 1": "D / 2"},
        ),
        (
            "the count left out",
            "The ball holds k examples, so the estimate is k / (N V).",
            {"k / (": "1 / ("},
        ),
        ("not divided by N", "Divide k by the number of examples.", {"(N * volumes)": "volumes"}),
        (
            "brackets",
            "In Python, k / N * V multiplies by V. Write k / (N * V).",
            {"(N * volumes)": "N * volumes"},
        ),
        ("the wrong N", _FOR_N, {"X.shape": "points.shape"}),
    ],
    hints=[
        "cdist(points, X) gives the Euclidean distances, with a row for each point.",
        "Sort each row. The radius is its k-th entry.",
        "The volume is np.pi ** (D / 2) / math.gamma(D / 2 + 1) * radius**D.",
    ],
)
