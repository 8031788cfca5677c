"""Full, shared and diagonal covariance: their boundaries, and how many examples they need."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import compress

import numpy as np
from matplotlib.axes import Axes

from lettersgda.base.arrays import Array
from lettersgda.base.progress import tracked
from lettersgda.evaluation import learning_curve
from lettersgda.lessons.decisions.overlap import few_classes
from lettersgda.lessons.shared.charts import COVARIANCE_LOOKS, class_contours, curve_legend, name_ticks
from lettersgda.lessons.shared.clouds import gaussian_clouds
from lettersgda.lessons.shared.matrices import parameter_counts
from lettersgda.lessons.shared.sample import Sample
from lettersgda.models.gda import COVARIANCE_TYPES, GDA
from lettersgda.plots.classes import decision_regions
from lettersgda.plots.style import INK
from lettersgda.widgets.controls import choice
from lettersgda.widgets.explorer import Explorer, slider
from lettersgda.widgets.progress_bar import ProgressBar

_NAMES = {"full": "QDA", "shared": "LDA", "diagonal": "naive Bayes"}


def boundaries_explorer(sample: Sample) -> Explorer:
    """The three kinds of model, trained on the same examples."""
    sample, which = few_classes(sample)
    classes, most = sample.classes, max(3, min(100, max(sample.counts.values())))

    def draw(*planes: Axes, count: int, seed: int) -> str:
        used, guarded = sample.first(count, seed), []
        for plane, kind in zip(planes, COVARIANCE_TYPES, strict=True):
            model = used.fit(kind)
            guarded += [kind] * bool(model.guarded_.any())
            used.plot(plane, size=4.5, legend=plane is planes[0])
            decision_regions(plane, model.predict_joint_log_proba)
            class_contours(plane, model.means_, model.covariances_, distances=[1])
            size = sum(parameter_counts(2, len(classes), kind).values())
            plane.set_title(f"{kind} ({_NAMES[kind]}): {size} parameters", fontsize=9)
        return f"Trained on {used}{which}." + (
            f" The guard widened a Σ in: {', '.join(guarded)}." if guarded else ""
        )

    controls = {
        "count": slider("examples", 2, most, most),
        "seed": slider("training set", 1, 20, 1),
    }
    return Explorer(draw, controls, columns=3, size=(9.3, 3.1))


def curves_explorer(sample: Sample) -> Explorer:
    """Learning curves on the sample, and on simulated Gaussian classes with more features."""
    progress, all_sizes = ProgressBar("Training"), [2, 3, 5, 8, 12, 20, 30, 50, 80, 120]

    def letter_errors(kind: str) -> Array:
        task = replace(sample.task, model=GDA(kind))
        return np.hstack([learning_curve(task, sample.examples, all_sizes, seed=seed) for seed in range(6)])

    @cache
    def curves(features: int) -> tuple[list[int], dict[str, Array]]:
        errors = {
            kind: (cloud_errors(features, kind, all_sizes) if features else letter_errors(kind)).mean(axis=1)
            for kind in tracked(COVARIANCE_TYPES, progress)
        }
        reached = np.isfinite(errors["full"])
        return list(compress(all_sizes, reached)), {kind: curve[reached] for kind, curve in errors.items()}

    def draw(ax: Axes, count: int, features: int) -> str:
        sizes, errors = curves(features)
        for kind in COVARIANCE_TYPES:
            ax.plot(np.log(sizes), 100 * errors[kind], marker=".", **COVARIANCE_LOOKS[kind])
        nearest = int(np.abs(np.log(np.divide(sizes, count))).argmin())
        ax.axvline(np.log(count), color=INK, lw=1)
        name_ticks(ax.xaxis, np.log(all_sizes), all_sizes)
        ax.set(xlim=np.log([1.8, 135]), xlabel="training examples per class (log scale)", ylabel="error, %")
        ax.set_ylim(0, 5 + 115 * np.max(list(errors.values())))
        curve_legend(ax, COVARIANCE_LOOKS, 0.8)
        listed = ", ".join(f"{kind} {errors[kind][nearest]:.1%}" for kind in COVARIANCE_TYPES)
        source = "new simulated points" if features else f"{sample}, cross-validated"
        return f"With {sizes[nearest]} examples per class: {listed}. Measured on {source}."

    sources = {"the lesson's two features": 0} | {
        f"Gaussian classes, D = {count}": count for count in (5, 10, 20)
    }
    controls = {"count": slider("examples", 2, all_sizes[-1], 5), "features": choice("data", sources)}
    return Explorer(draw, controls, size=(7.5, 3.2), extras=[progress])


def cloud_errors(features: int, covariance_type: str, sizes: Sequence[int], repeats: int = 12) -> Array:
    """The error on new points after training on `size` points of each of three classes: a row a size."""
    tested, rng = 400, np.random.default_rng(0)
    each = tested + 4 * max(sizes)
    points, labels = gaussian_clouds(features, [each] * 3)
    places = np.arange(len(points)).reshape(3, each)
    test, rest = places[:, :tested].ravel(), places[:, tested:]
    errors = np.empty((len(sizes), repeats))
    for column in range(repeats):
        shuffled = rng.permuted(rest, axis=1)
        for row, size in enumerate(sizes):
            train = shuffled[:, :size].ravel()
            model = GDA(covariance_type).fit(points[train], labels[train])
            errors[row, column] = (model.predict(points[test]) != labels[test]).mean()
    return errors
