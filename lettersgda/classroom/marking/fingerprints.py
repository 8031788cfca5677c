"""Know a feature by what it computes: by its values on some fixed letters, and by what it calls."""

import ast
import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any

import numpy as np
from scipy.stats import rankdata

from lettersgda.base.arrays import Array
from lettersgda.features import BANDS, MVZ, FeatureError, FeatureSet, toolbox
from lettersgda.features.marks import Feature
from lettersgda.ink import Drawing
from lettersgda.io.folders import bundled
from lettersgda.io.starter import starter
from lettersgda.lessons.exercises.needed_code import needed_code
from lettersgda.lessons.exercises.running import Watched

LESSON = "07_design_your_features.ipynb"
_SAME = 0.995  # the rank correlation from which two features are one
_READY_MADE = tuple(
    f"lettersgda.features.{name}" for name in ("bands.left_height", "bands.middle_width", "mvz.", "shape.")
)


@cache
def probes() -> list[Drawing]:
    """About four of each capital, by many simulated writers."""
    return starter()[::41].drawings


def measured(features: Sequence[Feature], drawings: Sequence[Drawing]) -> Array:
    """A row for each feature, with NaN where it fails."""
    values = np.full((len(features), len(drawings)), np.nan)
    for row, feature in zip(values, features, strict=True):
        for place, drawing in enumerate(drawings):
            with suppress(FeatureError):
                row[place] = FeatureSet([feature]).transform([drawing]).item()
    return values


def fingerprints(values: Array) -> Array:
    """From values on the probes: their ranks, centred and of length 1. No rescaling changes more than the sign."""
    ranks = rankdata(values, axis=1, nan_policy="omit")
    centred = np.nan_to_num(ranks - (np.isfinite(values).sum(axis=1, keepdims=True) + 1) / 2)
    return centred / np.linalg.norm(centred, axis=1, keepdims=True).clip(1e-9)


def fingerprints_of(features: Sequence[Feature]) -> Array:
    return fingerprints(measured(features, probes()))


def alike(ones: Array | list, others: Array | list) -> Array:
    """Whether each of some fingerprints is that of each of the others."""
    first, second = (np.reshape(prints, (-1, len(probes()))) for prints in (ones, others))
    return np.abs(first @ second.T) >= _SAME


def calls_ready_made(feature: Feature) -> bool:
    """Whether it runs one of the package's finished features. The toolbox is there to be used."""
    watched, shift = Watched(feature, _READY_MADE, calls_ready_made), np.random.default_rng().random()
    # Those features remember their values, so they only run on new ink.
    measured([watched], [Drawing(probe.ink + shift, probe.ends) for probe in probes()[:26]])
    return bool(watched.borrowed)


@cache
def obvious() -> Array:
    """What many students think of, each alone: a tool with no choice made, and the halves of the letter."""
    return fingerprints_of(
        [
            *(toolbox.aspect, toolbox.holes, toolbox.hole_area),
            *(partial(toolbox.depth, side=side) for side in toolbox.SIDES),
            *(partial(toolbox.crossings, direction=direction) for direction in toolbox.DIRECTIONS),
            *(partial(toolbox.zone, across=(0, 0.5)), partial(toolbox.zone, down=(0, 0.5))),
            *(lambda drawing: toolbox.centre(drawing)[0], lambda drawing: toolbox.centre(drawing)[1]),
            *(lambda drawing: toolbox.ink_box(drawing).mean(), lambda drawing: drawing.bitmap.mean()),
        ]
    )


@cache
def course_features() -> list[tuple[str, list[str], Array]]:
    """Each set of features that the course gives away: what it is, their names, and their fingerprints."""
    notebook = json.loads((bundled("notebooks") / LESSON).read_bytes())
    template = list(_defined(notebook, "my_task")().features.functions)
    sets = [("the template", template), *(("the package", list(each.functions)) for each in (BANDS, MVZ))]
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and "nbgrader" not in cell["metadata"]:
            shown = [
                _defined(notebook, node.name)
                for node in ast.parse("".join(cell["source"])).body
                if isinstance(node, ast.FunctionDef) and ast.unparse(node.args) == "drawing"
            ]
            if shown and np.isfinite(measured(shown, probes())).all():  # some are broken on purpose
                sets.append(("the worked example", shown))
    return [
        (what, [each.__name__ for each in features], fingerprints_of(features)) for what, features in sets
    ]


def package_name(name: str, fingerprint: list[float]) -> str:
    """As in "left_height" or "mine=left_height", if the package has this feature; else empty."""
    names, prints = _shipped()
    same = names[alike(fingerprint, prints)[0]]
    return "" if not len(same) else name if name in same else f"{name}={same[0]}"


@cache
def _shipped() -> tuple[Array, Array]:
    features = [*BANDS.functions, *MVZ.functions, toolbox.aspect, toolbox.holes, toolbox.hole_area]
    return FeatureSet(features).get_feature_names_out(), fingerprints_of(features)


def _defined(notebook: dict, name: str) -> Any:
    exec("\n".join(needed_code(notebook, name)), names := {"__name__": "__main__"})
    return names[name]
