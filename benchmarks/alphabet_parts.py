"""What each part of the alphabet's model buys: the errors with that one part taken out."""

import copy
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np

import lettersgda as lg
from benchmarks.alphabet_cases import as_pictures, six_way, twenty_way
from benchmarks.common import data_folder, print_table
from data.make_axes import HANDS, SYMBOLS, fit_arrays
from lettersgda.base.arrays import Array
from lettersgda.base.views import View
from lettersgda.features.shape import axes, columns
from lettersgda.ink.distortions import shuffled
from lettersgda.ink.invented import invented_symbols
from lettersgda.models.alphabet.local_gaussians import LocalGaussians
from lettersgda.recognizer import TAUGHT_WEIGHT

HEADER = (
    "Without",
    "One example: strokes",
    "pictures",
    "beside the starter",
    "A–Z",
    "shuffled",
    "Starter alone",
    "Cyrillic",
)
SETTINGS = {
    "more than one neighbour": {"neighbours": 1},
    "spread": {"spread": 0},
    "bending": {"bending": 0},
    "pooling": {"pooling": 0},
    "remoteness": {"remoteness": 0},
    "doubt": {"doubt": 0},
}
MEASUREMENTS = {
    "curves": ["convex", "concave"],
    "turns": ["turn"],
    "ends": ["end"],
    "headings": ["heading"],
    "route": ["route"],
}


class Trials:
    def __init__(self, folder: Path) -> None:
        symbols, test = lg.load(folder / "symbols.jsonl"), lg.load(folder / "validation.jsonl")
        mixed = [shuffled(drawing, seed) for seed, drawing in enumerate(test.drawings)]
        self.sets = {
            "strokes": symbols,
            "pictures": as_pictures(symbols),
            "starter": lg.starter(),
            "all": lg.load(folder / "train.jsonl") + lg.starter(),
            "test": test,
            "shuffled": lg.TrainingSet.from_drawings(mixed, test.labels),
            **{name: lg.load(folder / f"{name}.zip") for name in ("cyrillic-train", "cyrillic-validation")},
        }
        self.labels = {name: np.array(letters.labels) for name, letters in self.sets.items()}

    def rows(self) -> dict[str, Array]:
        return {name: axes.features_of(letters.drawings) for name, letters in self.sets.items()}

    def errors(self, rows: dict[str, Array], views: list[View], **settings: float) -> list[str]:
        def fit(name: str, part: Any = slice(None), weights: Array | None = None) -> LocalGaussians:
            return LocalGaussians(**settings).fit(rows[name][part], self.labels[name][part], weights, views)

        def error(model: LocalGaussians, name: str, part: Any = slice(None)) -> float:
            return 1 - model.score(rows[name][part], self.labels[name][part])

        def taught(once: Array) -> LocalGaussians:
            lessons, weights = (
                (rows["strokes"][once], self.labels["strokes"][once]),
                [TAUGHT_WEIGHT] * once.sum(),
            )
            return copy.copy(starter).partial_fit(*lessons, sample_weight=weights)

        symbols, starter = self.sets["strokes"], fit("starter")
        full = fit("all", weights=np.where(np.array(self.sets["all"].origins) == "user", TAUGHT_WEIGHT, 1))
        once = [
            *(
                np.mean([error(fit(name, once), name, test) for _, once, test in twenty_way(symbols)])
                for name in ("strokes", "pictures")
            ),
            np.mean([error(taught(once), "strokes", test) for _, once, test in six_way(symbols)]),
        ]
        many = [error(full, "test"), error(full, "shuffled"), error(starter, "test")]
        many.append(error(fit("cyrillic-train"), "cyrillic-validation"))
        return [*(f"{value:.1%}" for value in once), *(f"{value:.2%}" for value in many)]


def parts(trials: Trials) -> Iterator[list[str]]:
    rows, (outline, movement) = trials.rows(), axes.views()
    yield ["nothing", *trials.errors(rows, [outline, movement])]
    for name, settings in SETTINGS.items():
        yield [name, *trials.errors(rows, [outline, movement], **settings)]
    yield ["the movement", *trials.errors(rows, [outline])]
    yield ["the tidy reading", *trials.errors(rows, [outline, replace(movement, tidy=None)])]
    invented = invented_symbols(SYMBOLS, HANDS).drawings

    def refitted(name: str, **options: float) -> list[str]:
        arrays = fit_arrays(invented, **options)
        with mock.patch.object(axes, "shipped", lambda: arrays):
            return [name, *trials.errors(trials.rows(), axes.views())]

    yield refitted("the simulated hands' Σ", shrinkage=1)
    for name, blocks in MEASUREMENTS.items():
        view = columns.OUTLINE_BLOCKS if blocks[0] in columns.OUTLINE_BLOCKS else columns.MOVEMENT_BLOCKS
        with mock.patch.dict(view, {block: (view[block][0], 0) for block in blocks}):
            yield refitted(name)


if __name__ == "__main__":
    print_table(HEADER, parts(Trials(data_folder(__doc__) / "handwriting")))
