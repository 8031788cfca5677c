"""A density on a line that is known exactly, so that any estimate can be held against it."""

from functools import lru_cache

import numpy as np
from scipy.stats import norm
from sklearn.base import clone

from lettersgda.base.arrays import Array
from lettersgda.models.density.base import Density

# A narrow peak beside a broad hill: no one width suits both.
WEIGHTS, MEANS, DEVIATIONS = np.array([0.35, 0.65]), np.array([-2.0, 1.0]), np.array([0.25, 1.0])
ENDS = (-5.0, 5.0)
LINE = np.linspace(*ENDS, 801)
POINTS = LINE[:, None]  # as the rows that an estimate takes
TRUTH = norm.pdf(POINTS, MEANS, DEVIATIONS) @ WEIGHTS


@lru_cache(maxsize=64)
def sample(n: int, seed: int = 1) -> Array:
    """n examples, as a column. A larger sample with the same seed starts with the smaller one."""
    choices, offsets = np.random.default_rng(seed).spawn(2)
    parts = (choices.random(n) > WEIGHTS[0]).astype(int)
    values = MEANS[parts] + DEVIATIONS[parts] * offsets.standard_normal(n)
    points = values.clip(ENDS[0] + 0.1, ENDS[1] - 0.1)[:, None]
    points.flags.writeable = False
    return points


def heights(fitted: Density) -> Array:
    """p̂ along `LINE`."""
    return np.exp(fitted.score_samples(POINTS))


def area(values: Array) -> float:
    return float(np.trapezoid(values, LINE))


def error(estimate: Array) -> float:
    """∫ |p̂ − p|, the area between the two curves."""
    return area(np.abs(estimate - TRUTH))


def estimates(density: Density, n: int, repeats: int) -> list[Array]:
    """p̂ along `LINE`, from each of several samples."""
    return [heights(clone(density).fit(sample(n, seed + 1))) for seed in range(repeats)]


def mean_error(density: Density, n: int, repeats: int = 3) -> float:
    return float(np.mean([error(estimate) for estimate in estimates(density, n, repeats)]))
