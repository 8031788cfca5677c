"""A trained recogniser on a pair of its features, as the lab and the report show it."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke
from sklearn.base import clone

from lettersgda.base.arrays import Array
from lettersgda.base.wording import feature_symbol
from lettersgda.features.sample import Sample
from lettersgda.ink import SIMULATED
from lettersgda.models.gda import GDA
from lettersgda.models.registry import has_gaussians, is_alphabets_own
from lettersgda.models.scores import class_scores, has_densities
from lettersgda.plots.any_script import in_font
from lettersgda.plots.classes import (
    class_legend,
    decision_regions,
    density_contours,
    frame_points,
    gaussian_contours,
    scatter_classes,
)
from lettersgda.plots.style import colour, label_text
from lettersgda.recognizer import Recognizer

_MOST_IN_LEGEND = 7
_MOST_POINTS = 700  # simulated, and as many real: more would only hide one another
_NEWEST = 50
_MOST_AXES = 8  # of a projection


def axis_names(recognizer: Recognizer) -> list[str]:
    if recognizer.projection_ is not None:
        numbers = range(
            1, 1 + min(recognizer.rows_.shape[1], _MOST_AXES)
        )  # K classes have K − 1 discriminants
        return [f"{'discriminant' if n < len(recognizer.classes_) else 'axis'} {n}" for n in numbers]
    names = recognizer.task.features.get_feature_names_out()
    return [f"{feature_symbol(index)} {name}" for index, name in enumerate(names)]


def pair_caption(recognizer: Recognizer) -> str:
    (count, size), hollow = recognizer.rows_.shape, recognizer.examples_.origins.count(SIMULATED)
    used = "every feature" if is_alphabets_own(recognizer.model_) else f"all {size}"
    return (
        "Hollow: simulated. " * (hollow > 0)
        + "A sample of the points is shown. " * (count - hollow > _MOST_POINTS)
        + f"Regions use 2 axes; decisions use {used}." * (size > 2)
    )


def feature_pair(ax: Axes, recognizer: Recognizer, pair: list[int], exact: bool = False) -> None:
    """The examples, contours and decision regions. With `exact`, Σ as it is without the guard, and no regions."""
    model, points, labels = pair_model(recognizer, pair), recognizer.rows_[:, pair], recognizer.labels_
    classes, simulated = model.classes_.tolist(), np.array(recognizer.examples_.origins) == SIMULATED
    many = len(classes) > _MOST_IN_LEGEND
    frame_points(ax, _roomy(points), [axis_names(recognizer)[index] for index in pair])
    shown = _thinned(simulated)
    scatter_classes(ax, points[shown], labels[shown], classes, simulated[shown], size=4 if many else 5.5)
    steps = 110
    if has_gaussians(model):
        steps = steps if many else 200
        for k, mean in enumerate(model.means_):
            covariance = model.exact_covariance(k) if exact else model.covariances_[k]
            gaussian_contours(ax, mean, covariance, colour(k), (1,) if many else (1, 2))
    elif has_densities(model):
        density_contours(ax, model.class_log_densities)
    if not exact:
        decision_regions(ax, partial(_region_scores, model), steps)
    if many:
        _name_classes(ax, points, labels)
    else:
        class_legend(ax, classes, _emptiest_corner(ax, points))


def pair_model(recognizer: Recognizer, pair: list[int]) -> Any:
    """The model as it would be on these two axes alone. For GDA that is its marginal."""
    model = recognizer.model_
    if pair == [0, 1] and recognizer.rows_.shape[1] == 2:
        return model
    if hasattr(model, "on_columns"):
        return model.on_columns(pair)
    sample = Sample(recognizer.rows_[:, pair], recognizer.labels_, recognizer.weights_)
    return sample.train(GDA() if is_alphabets_own(model) else clone(model))


def _thinned(simulated: Array) -> Array:
    """A random share of each kind of point, and the newest ones: a letter that was just taught must appear."""
    counts = np.where(simulated, simulated.sum(), (~simulated).sum())
    shown = np.random.default_rng(0).random(len(simulated)) * counts < _MOST_POINTS
    shown[-_NEWEST:] = True
    return shown


def _roomy(points: Array) -> Array:
    """Corners around the points that seldom move, so that the eye sees the contours move instead."""
    low, high = points.min(axis=0), points.max(axis=0)
    shares = (low >= 0) & (high <= 1) & (high > 0.1)
    return np.array([np.where(shares, 0, low), np.where(shares, 1, high)])


def _name_classes(ax: Axes, points: Array, labels: Array) -> None:
    halo: dict[str, Any] = {"path_effects": [withStroke(linewidth=2.5, foreground="white")]}
    card = {"bbox": {"boxstyle": "round,pad=0.1", "color": "white", "alpha": 0.85, "lw": 0}}
    for label in np.unique(labels):
        x, y = points[labels == label].mean(axis=0)
        ground = halo if in_font(str(label), "bold") else card  # a halo needs the glyphs' outlines
        ax.text(x, y, label_text(label), ha="center", va="center", weight="bold", zorder=4, **ground)


def _region_scores(model: Any, grid: Array) -> Array:
    """Unlike a posterior, ln p(φ, k) shows where every class has density zero."""
    if not has_densities(model):
        return class_scores(model, grid)
    with np.errstate(divide="ignore"):
        return model.class_log_densities(grid) + np.log(model.priors_)


def _emptiest_corner(ax: Axes, points: Array) -> str:
    x, y = ax.transLimits.transform(points).T
    sides, levels = {"left": x < 0.2, "right": x > 0.8}, {"lower": y < 0.3, "upper": y > 0.7}
    crowds = {f"{level} {side}": (levels[level] & sides[side]).sum() for level in levels for side in sides}
    return min(crowds, key=crowds.__getitem__)
