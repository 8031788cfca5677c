"""From priors and likelihoods to a posterior, and from a posterior and losses to a decision."""

from functools import lru_cache
from itertools import combinations

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from scipy.special import ndtr
from scipy.stats import norm

from lettersgda.base.arrays import Array
from lettersgda.lessons.decisions.exercises import LEAST_RISK, POSTERIOR
from lettersgda.lessons.decisions.loss_matrix import LossMatrix
from lettersgda.lessons.decisions.overlap import few_classes, overlaps
from lettersgda.lessons.exercises.running import Function
from lettersgda.lessons.shared.charts import class_bars, class_contours, mark_point, two_classes_cut
from lettersgda.lessons.shared.sample import Sample
from lettersgda.models.bayes_rule import log_joint
from lettersgda.plots.classes import decision_regions
from lettersgda.plots.style import FAINT, INK, colour
from lettersgda.widgets.explorer import Explorer, slider
from lettersgda.widgets.markup import text


def bayes_explorer(sample: Sample) -> Explorer:
    """Prior × likelihood → posterior, for a point anywhere and under any priors."""
    sample, which = few_classes(sample)
    model, classes = sample.fit(), sample.classes
    highest, names = np.exp(model.class_log_densities(model.means_).max()), _short(classes)
    # Units do not change a posterior, and SciPy's density refuses a Σ whose features differ hugely in size.
    units = np.ptp(sample.limits, axis=0)
    means, covariances = model.means_ / units, model.covariances_ / np.outer(units, units)

    def draw(*axes: Axes, phi1: float, phi2: float, posterior: Function, **shares: int) -> str:
        (plane, before, fit, after), x = axes, np.array([phi1, phi2])
        weights = np.array(list(shares.values()))
        priors = weights / weights.sum() if weights.any() else np.full(len(weights), 1 / len(weights))
        [densities], chances = np.exp(model.class_log_densities([x])), np.zeros(len(priors))
        kept = priors > 0  # the student's function may take ln θ
        chances[kept] = posterior(x / units, priors[kept], means[kept], covariances[kept])
        _frame(plane, sample, x)
        decision_regions(plane, lambda grid: log_joint(model.class_log_densities(grid), priors), steps=120)
        class_contours(plane, model.means_, model.covariances_)
        class_bars(before, priors, names, 1, "prior θₖ")
        class_bars(fit, densities, names, highest, "× likelihood p(x | k)")
        class_bars(after, chances, names, 1, "∝ posterior p(k | x)")
        terms = " + ".join(f"{term:.3g}" for term in priors * densities)
        return (
            f"{'' if weights.any() else 'With every weight at 0 the priors are taken as equal. '}"
            f"The products add up to p(x) = {terms} = {priors @ densities:.3g}. "
            f"Decision: <b>{text(classes[chances.argmax()])}</b>. Trained on {sample}{which}."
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
    sample, which = few_classes(sample)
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
        class_bars(bars, risks, _short(classes), max(1, np.max(loss)), "risk of each decision")
        listed = ", ".join(
            f"{text(label)} {chance:.2f}" for label, chance in zip(classes, chances, strict=True)
        )
        return (
            f"Posterior: {listed}. Most probable: <b>{text(classes[chances.argmax()])}</b>. "
            f"Least risk: <b>{text(classes[int(decision)])}</b>. Trained on {sample}{which}."
        )

    controls = _point_sliders(sample) | {"loss": matrix, "least_risk": LEAST_RISK.control()}
    return Explorer(draw, controls, columns=2, size=(5.8, 3.0), widths=(1.6, 1), beside=matrix)


def _short(classes: list[str]) -> list[str]:
    """Names that fit under narrow bars. The legend has them whole."""
    return [label if len(label) <= 5 else f"{label[:3]}…{label[-1]}" for label in classes]


def _frame(plane: Axes, sample: Sample, point: Array) -> None:
    sample.frame(plane)
    sample.legend(plane)
    mark_point(plane, point)


def _point_sliders(sample: Sample) -> dict[str, widgets.Widget]:
    """The star starts between the two classes that overlap most, where the later one is a little more probable."""
    model, shares = sample.fit(), overlaps(sample)
    first, second = max(combinations(range(len(shares)), 2), key=lambda pair: shares[pair])
    path = np.linspace(model.means_[first], model.means_[second], 101)
    start = path[np.abs(model.predict_proba(path)[:, second] - 0.6).argmin()]
    rows = zip(
        ("phi1", "phi2"), ("★ across", "★ up"), np.vstack([sample.limits, start]).T.tolist(), strict=True
    )
    return {name: slider(description, *values) for name, description, values in rows}
