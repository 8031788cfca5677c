"""The student's estimates: on few examples and on many, and against a numerical search."""

import numpy as np
from matplotlib.axes import Axes

from lettersgda.lessons.exercises.running import Function
from lettersgda.lessons.maximum_likelihood.exercises import ESTIMATE
from lettersgda.lessons.maximum_likelihood.likelihood import climb
from lettersgda.lessons.shared.charts import class_contours, curve_legend
from lettersgda.lessons.shared.clouds import gaussian_clouds
from lettersgda.lessons.shared.matrices import matrix_latex
from lettersgda.lessons.shared.sample import Sample
from lettersgda.plots.classes import class_legend, frame_points, gaussian_contours, scatter_classes
from lettersgda.plots.style import INK, colour, plain
from lettersgda.widgets.controls import choice
from lettersgda.widgets.explorer import Explorer, slider


def estimate_explorer(sample: Sample) -> Explorer:
    """All the classes, and one of them enlarged."""
    most = max(sample.counts.values())

    def draw(plane: Axes, enlarged: Axes, estimate: Function, count: int, label: str) -> str:
        shown, k = sample.first(count), sample.classes.index(label)
        priors, means, covariances = estimate(
            shown.points, (shown.labels[:, None] == shown.classes).astype(int)
        )
        shown.plot(plane)
        class_contours(plane, means, covariances, (1,))
        sample.only(label).frame(enlarged, margin=0.25)
        shown.scatter(enlarged, 7, where=shown.labels == label)
        gaussian_contours(enlarged, means[k], covariances[k], colour(k))
        enlarged.set_title(f"{plain(label)} alone", fontsize=10)
        return (
            rf"$\theta_k = {priors[k]:.2f}, \quad \mu_k = {matrix_latex(means[k], '.3f')}, \quad "
            rf"\Sigma_k = {matrix_latex(covariances[k].round(12), '.3g')}$ &ensp; From {shown}."
        )

    count, label = slider("Nₖ", 1, most, min(5, most)), choice("class", sample.classes)
    return Explorer(
        draw, {"estimate": ESTIMATE.control(), "count": count, "label": label}, 2, size=(8.0, 3.3)
    )


def search_explorer() -> Explorer:
    """An optimiser's steps in five dimensions, against the estimates that the formulas give at once."""
    points, labels = gaussian_clouds(5, [30, 50, 70])
    path = climb(points, labels)
    looks = {name: {"color": colour(3 + n), "ls": ("-", "--", "-.")[n]} for n, name in enumerate("θμΣ")}

    def draw(plane: Axes, record: Axes, step: int, estimate: Function) -> str:
        pairs = zip(zip(*path, strict=True), estimate(points, np.eye(3, dtype=int)[labels]), strict=True)
        gaps = [np.abs(np.array(steps) - exact).reshape(len(path), -1).max(axis=1) for steps, exact in pairs]
        _, means, covariances = path[step]
        frame_points(plane, points[:, :2], margin=0.15)
        scatter_classes(plane, points, labels, simulated=True)
        class_legend(plane, ["class 1", "class 2", "class 3"])
        class_contours(plane, means[:, :2], covariances[:, :2, :2], distances=[2])
        record.set(xlim=(0, len(path) - 1), ylim=(-9, 1), xlabel="step", ylabel="log₁₀ of the difference")
        for gap, look in zip(gaps, looks.values(), strict=True):
            record.plot(np.log10(gap.clip(1e-9)), c=look["color"], ls=look["ls"])
        curve_legend(record, looks, 0.05, top=0.26)
        record.axvline(step, color=INK, lw=1)
        listed = ", ".join(f"{gap[step]:.1e} in {name}" for name, gap in zip(looks, gaps, strict=True))
        return (
            f"The largest difference from the formulas: {listed}. The plot shows 2 of 5 simulated features."
        )

    controls = {"step": slider("step", 0, len(path) - 1, 0), "estimate": ESTIMATE.control()}
    return Explorer(draw, controls, columns=2, size=(8.4, 3.2))
