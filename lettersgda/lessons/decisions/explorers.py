"""From priors and likelihoods to a posterior, and from a posterior and losses to a decision."""

from functools import lru_cache

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from scipy.special import ndtr
from scipy.stats import norm

from lettersgda.base.arrays import Array
from lettersgda.lessons.decisions.exercises import LEAST_RISK, POSTERIOR
from lettersgda.lessons.decisions.loss_matrix import LossMatrix
from lettersgda.lessons.exercises.running import Function
from lettersgda.lessons.shared.charts import class_bars, class_contours, mark_point, two_classes_cut
from lettersgda.lessons.shared.sample import Sample
from lettersgda.models.bayes_rule import log_joint
from lettersgda.plots.classes import class_legend, decision_regions
from lettersgda.plots.style import FAINT, INK, colour
from lettersgda.widgets.explorer import Explorer, slider
from lettersgda.widgets.markup import text

_MOST_CLASSES = 3  # each needs a slider, and a row and a column of losses


def bayes_explorer(sample: Sample) -> Explorer:
    """Prior × likelihood → posterior, for a point anywhere and under any priors."""
    sample, source = _few_classes(sample)
    model, classes = sample.fit(), sample.classes
    highest = np.exp(model.class_log_densities(model.means_).max())

    def draw(*axes: Axes, phi1: float, phi2: float, posterior: Function, **shares: int) -> str:
        (plane, before, fit, after), x = axes, np.array([phi1, phi2])
        weights = np.array(list(shares.values()))
        priors = weights / weights.sum() if weights.any() else np.full(len(weights), 1 / len(weights))
        [densities], chances = np.exp(model.class_log_densities([x])), np.zeros(len(priors))
        kept = priors > 0  # the student's function may take ln θ
        chances[kept] = posterior(x, priors[kept], model.means_[kept], model.covariances_[kept])
        _frame(plane, sample, x)
        decision_regions(plane, lambda grid: log_joint(model.class_log_densities(grid), priors), steps=120)
        class_contours(plane, model.means_, model.covariances_)
        class_bars(before, priors, classes, 1, "prior θₖ")
        class_bars(fit, densities, classes, highest, "× likelihood p(x | k)")
        class_bars(after, chances, classes, 1, "∝ posterior p(k | x)")
        terms = " + ".join(f"{term:.3g}" for term in priors * densities)
        return (
            f"{'' if weights.any() else 'With every weight at 0 the priors are taken as equal. '}"
            f"The products add up to p(x) = {terms} = {priors @ densities:.3g}. "
            f"Decision: <b>{text(classes[chances.argmax()])}</b>. {source}"
        )

    weights = {f"weight{k}": slider(f"weight {label}", 0, 50, 10) for k, label in enumerate(classes)}
    controls = weights | _point_sliders(sample) | {"posterior": POSTERIOR.control()}
    return Explorer(draw, controls, columns=4, size=(9.3, 3.0), widths=(2, 1, 1, 1))


def threshold_explorer() -> Explorer:
    """Two invented classes with equal priors and one feature: the risk of each place for the boundary."""
    x, means, spread = np.linspace(0, 1, 201), (0.35, 0.65), 0.12
    joints = {name: norm.pdf(x, mean, spread) / 2 for name, mean in zip("AB", means, strict=True)}

    def mistakes(threshold: Array | float) -> tuple[Array, Array]:
        return ndtr((means[0] - threshold) / spread) / 2, ndtr((threshold - means[1]) / spread) / 2

    def draw(classes: Axes, curve: Axes, threshold: float, cost: int) -> str:
        classes.set(xlim=(0, 1), ylim=(0, 2), xlabel="x", ylabel="θₖ p(x | k)")
        two_classes_cut(classes, x, joints, threshold)
        (lost_a, lost_b), risks = mistakes(threshold), np.dot([1, cost], mistakes(x))
        curve.set(xlim=(0, 1), ylim=(0, 0.8), xlabel="boundary", ylabel="risk")
        curve.plot(x, risks, color=INK)
        curve.axvline(x[risks.argmin()], color=FAINT, ls=":")
        risk = lost_a + cost * lost_b
        curve.plot(threshold, min(risk, 0.78), "o" if risk <= 0.78 else "^", color=colour(1))
        return (
            f"Risk = 1 × {lost_a:.3f} (A taken for B) + {cost} × {lost_b:.3f} (B taken for A) = "
            f"<b>{risk:.3f}</b>. The least possible is {risks.min():.3f}."
        )

    controls = {
        "threshold": slider("boundary", 0.1, 0.9, 0.62, 0.01),
        "cost": slider("loss of a missed B", 1, 10, 1),
    }
    return Explorer(draw, controls, columns=2, size=(8.4, 2.9))


def risk_explorer(sample: Sample) -> Explorer:
    """The decision of least risk, under a loss matrix that the student edits."""
    sample, source = _few_classes(sample)
    model, classes, matrix = sample.fit(), sample.classes, LossMatrix(sample.classes)

    @lru_cache(maxsize=1)  # moving the star changes no region
    def regions(least_risk: Function, grid: bytes, loss: tuple[tuple[float, ...], ...]) -> Array:
        _, decisions = least_risk(model.predict_proba(np.frombuffer(grid).reshape(-1, 2)), np.array(loss))
        return np.eye(len(classes))[decisions.astype(int)]

    def draw(plane: Axes, bars: Axes, phi1: float, phi2: float, loss: Array, least_risk: Function) -> str:
        [chances] = model.predict_proba([[phi1, phi2]])
        [risks], [decision] = least_risk(chances[None], np.array(loss))
        _frame(plane, sample, np.array([phi1, phi2]))
        decision_regions(plane, lambda grid: regions(least_risk, grid.tobytes(), tuple(map(tuple, loss))))
        class_contours(plane, model.means_, model.covariances_, distances=[1])
        class_bars(bars, risks, classes, max(1, np.max(loss)), "risk of each decision")
        listed = ", ".join(
            f"{text(label)} {chance:.2f}" for label, chance in zip(classes, chances, strict=True)
        )
        return (
            f"Posterior: {listed}. Most probable: <b>{text(classes[chances.argmax()])}</b>. "
            f"Least risk: <b>{text(classes[int(decision)])}</b>. {source}"
        )

    controls = _point_sliders(sample) | {"loss": matrix, "least_risk": LEAST_RISK.control()}
    return Explorer(draw, controls, columns=2, size=(5.8, 3.0), widths=(1.6, 1), beside=matrix)


def _few_classes(sample: Sample) -> tuple[Sample, str]:
    """Of many classes, the one with the most doubt and those that it overlaps most. And a sentence on the data."""
    if len(sample.classes) <= _MOST_CLASSES:
        return sample, f"Trained on {sample}."
    posteriors = sample.fit().predict_proba(sample.points)
    shares = np.array([posteriors[sample.labels == label].mean(axis=0) for label in sample.classes])
    kept = np.argsort(-shares[shares.diagonal().argmin()])[:_MOST_CLASSES]
    few = sample.only(*(sample.classes[k] for k in kept))
    return few, f"Trained on {few} of {_MOST_CLASSES} classes that overlap, out of {len(sample.classes)}."


def _frame(plane: Axes, sample: Sample, point: Array) -> None:
    sample.frame(plane)
    class_legend(plane, sample.classes)
    mark_point(plane, point)


def _point_sliders(sample: Sample) -> dict[str, widgets.Widget]:
    """The star starts between the first two classes, where the second is a little more probable."""
    model = sample.fit()
    path = np.linspace(model.means_[0], model.means_[1], 101)
    start = path[np.abs(model.predict_proba(path)[:, 1] - 0.6).argmin()]
    rows = zip(
        ("phi1", "phi2"), ("★ across", "★ up"), np.vstack([sample.limits, start]).T.tolist(), strict=True
    )
    return {name: slider(description, *values) for name, description, values in rows}
