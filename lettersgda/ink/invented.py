"""Symbols of no alphabet, for learning how hands vary before any real letter has been seen."""

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.ink.example import SIMULATED, Example
from lettersgda.ink.pen_path import Path, curve
from lettersgda.ink.simulator import Writer
from lettersgda.ink.training_set import TrainingSet

_FIRST_HEADINGS = [0.3, 0.08, 0.3, 0.1, 0.05, 0.03, 0.07, 0.07]  # → ↘ ↓ …: most strokes start right or down
_HEIGHT = 10  # as in the forms of the letters


def invented_symbols(count: int, hands: int, seed: int = 0) -> TrainingSet:
    """`count` random symbols, labelled by number. Each is written by `hands` simulated writers of its own."""
    rng, examples = np.random.default_rng(seed), []
    for symbol in range(count):
        paths = _symbol(rng)
        for number in range(symbol * hands, (symbol + 1) * hands):
            drawing = Writer(seed, number).follow(paths, rng, rng)
            examples.append(Example(drawing, str(symbol + 1), f"simulated-{number + 1:02}", SIMULATED))
    return TrainingSet(examples)


def _symbol(rng: np.random.Generator) -> list[Path]:
    """One to five strokes. Each later one starts on the ink so far, crosses it, or stands beside it."""
    count, curliness = rng.choice([1, 2, 3, 4, 5], p=[0.2, 0.3, 0.25, 0.15, 0.1]), rng.choice([0.1, 0.5, 0.9])
    paths: list[Path] = []
    for _ in range(count):
        points, corners = _stroke(1 + rng.poisson(3 / count**1.3), curliness, rng)
        if paths:
            points *= 0.3 if rng.random() < 0.12 else 1  # an accent
            ink = np.vstack([curve(path) for path in paths]) @ [1, 1j]
            on_ink, beside = rng.choice(ink), ink.mean() + complex(*rng.normal(0, 3.5, 2))
            points += rng.choice(
                [on_ink, on_ink - points.mean(), beside - points.mean()], p=[0.45, 0.2, 0.35]
            )
        paths.append(Path(np.column_stack([points.real, points.imag]), corners))
    spans = np.ptp(np.vstack([path.points for path in paths]), axis=0)
    scale = _HEIGHT / np.sqrt(spans.clip(0.3 * spans.max()) * spans.max())
    return [Path(path.points * scale, path.corners) for path in paths]


def _stroke(pieces: int, curliness: float, rng: np.random.Generator) -> tuple[Array, Array]:
    """Points x + iy along lines and arcs, and which of them are corners."""
    heading, points, corners = np.pi / 4 * rng.choice(8, p=_FIRST_HEADINGS), [0j], []
    for _ in range(pieces):
        length = rng.uniform(2, 9)
        if rng.random() < curliness:
            turn = rng.choice([-1, 1]) * np.pi / 3
            for _ in range(rng.integers(1, 6)):
                chord = 0.45 * length * rng.lognormal(0, 0.25)
                points.append(points[-1] + chord * np.exp(1j * (heading + turn / 2)))
                heading += turn
        else:
            points.append(points[-1] + length * np.exp(1j * heading))
        if rng.random() > 0.7 * curliness:
            corners.append(len(points) - 1)
            eighths = rng.choice([-1, 1]) * rng.choice([1, 2, 3], p=[0.1, 0.6, 0.3])
            heading = np.pi / 2 * round(heading / (np.pi / 2)) + np.pi / 4 * eighths
    return np.array(points), np.isin(np.arange(len(points)), corners)
