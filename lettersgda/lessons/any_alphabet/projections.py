"""The same letters along their principal axes and along their discriminant axes."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes

from lettersgda.base.arrays import Array
from lettersgda.base.wording import counted
from lettersgda.ink import SIMULATED, TrainingSet
from lettersgda.lessons.any_alphabet.exercises import LDA, PCA
from lettersgda.lessons.any_alphabet.improvements import edges
from lettersgda.lessons.exercises.running import Function
from lettersgda.plots.classes import class_legend, frame_points, scatter_classes
from lettersgda.plots.style import INK, colour
from lettersgda.widgets.controls import choice
from lettersgda.widgets.explorer import Explorer, log_slider

_MOST_CLASSES = 6
_MOST_DRAWINGS = 360
_BARS = 7


def projection_explorer(train: TrainingSet, test: TrainingSet) -> Explorer:
    """The axes come from `train` alone, by the student's functions once they have passed."""
    labels = sorted(train.counts())[:_MOST_CLASSES]
    parts = [part.select(labels) for part in (train, test)]
    parts = [part[np.random.default_rng(0).permutation(len(part))[:_MOST_DRAWINGS]] for part in parts]
    rows = [edges(part.drawings).astype(float) for part in parts]
    numbers = [np.searchsorted(labels, np.array(part.labels)) for part in parts]

    @cache
    def principal(pca: Function, K: int) -> Array:
        return np.real(pca(rows[0][numbers[0] < K], 2)[1])

    def draw(
        left: Axes, middle: Axes, right: Axes, K: int, alpha: float, part: int, pca: Function, lda: Function
    ) -> str:
        fitted, shown = numbers[0] < K, numbers[part] < K
        ratios, discriminant = map(np.real, lda(rows[0][fitted], numbers[0][fitted], alpha))
        y, simulated = numbers[part][shown], np.array(parts[part].origins)[shown] == SIMULATED
        for ax, axes, name in (left, principal(pca, K), "PCA"), (middle, discriminant[:, :2], "LDA"):
            axes = axes / np.linalg.norm(axes, axis=0)
            points = (rows[part][shown] - rows[0][fitted].mean(axis=0)) @ axes
            points *= np.where(points[y == 0].mean(axis=0) > 0, -1, 1)  # so that the picture does not flip
            second = f"{name} axis 2"
            if points.shape[1] == 1:
                points, second = np.column_stack([points, np.zeros(len(y))]), "there is no second axis"
            frame_points(ax, points, (f"{name} axis 1", second), margin=0.15)
            ax.set(xticks=[], yticks=[])
            scatter_classes(ax, points, y, range(K), simulated)
        class_legend(left, labels[:K])
        _eigenvalue_bars(right, ratios)
        found = int((ratios > 1e-9 * ratios[0]).sum())
        return (
            f"K = {K} classes and D = {len(ratios)} features. LDA has <b>{counted(found, 'eigenvalue')}</b> above 0. "
            f"The pictures show {parts[part][shown].describe()}."
        )

    sizes = choice("Classes K", range(2, len(labels) + 1))
    sizes.value = min(4, len(labels))
    controls = {
        "K": sizes,
        "alpha": log_slider("Shrinkage α", -3, 0, 0.3),
        "part": choice("Show", {"training letters": 0, "test letters": 1}),
        "pca": PCA.control(),
        "lda": LDA.control(),
    }
    return Explorer(draw, controls, columns=3, size=(9.0, 3.1), widths=(3, 3, 2.6))


def _eigenvalue_bars(ax: Axes, ratios: Array) -> None:
    places, shares = np.arange(1, _BARS + 1), ratios[:_BARS].clip(0) / (ratios[0] or 1)
    ax.vlines(places, 0, shares, color=colour(0), lw=12)
    for place, share in enumerate(shares, start=1):
        ax.text(place, share + 0.02, f"{share:.2f}" if share > 1e-9 else "0", ha="center", size=8, color=INK)
    ax.set(xlim=(0.4, _BARS + 0.6), ylim=(0, 1.12), xticks=places, xlabel="LDA axis", ylabel="λ ÷ λ₁")
