"""Bayes' rule as it is written, and in logarithms."""

import numpy as np
from matplotlib.axes import Axes

from lettersgda.lessons.decisions.exercises import POSTERIOR
from lettersgda.lessons.exercises.running import Function
from lettersgda.lessons.shared.charts import class_bars, many_curves, mark_point
from lettersgda.models.gda import GDA
from lettersgda.plots.classes import class_legend
from lettersgda.plots.style import COLOURS, INK
from lettersgda.widgets.explorer import Explorer, slider


def underflow_explorer() -> Explorer:
    """Move away from three narrow classes, until their densities are too small for a float."""
    rng = np.random.default_rng(0)
    rows = rng.normal(0, 0.02, (300, 2)) + np.repeat([(0, 0), (0, 0.04), (-0.01, -0.04)], 100, axis=0)
    model, path = GDA().fit(rows, np.repeat(list("ABC"), 100)), np.linspace(0, 1, 51)
    curves = model.class_log_densities(np.column_stack([path, 0 * path])).T
    floor = np.log(np.finfo(float).smallest_subnormal)

    def draw(plot: Axes, direct: Axes, careful: Axes, distance: float, posterior: Function) -> str:
        x = np.array([distance, 0.0])
        [logs] = model.class_log_densities([x])
        many_curves(plot, path, curves, colors=COLOURS[:3], lw=1.3, alpha=0.75)
        plot.set(xlim=(-0.03, 1.03), ylim=(1.05 * curves.min(), 80), xlabel="distance", ylabel="ln p(x | k)")
        class_legend(plot, "ABC")
        plot.axhline(floor, color=INK, ls="--", lw=1)
        plot.text(0, floor + 35, "below this line, exp gives 0", fontsize=9)
        mark_point(plot, (distance, logs.max()))
        terms, stable = (
            model.priors_ * np.exp(logs),
            posterior(x, model.priors_, model.means_, model.covariances_),
        )
        for ax, title, values in (
            (direct, "as written", terms / (terms.sum() or 1)),
            (careful, "in logs", stable),
        ):
            class_bars(ax, values, "ABC", 1, "p(k | x)", values=False)
            ax.set_title(title, fontsize=11)
        densities = ", ".join(f"{value:.3g}" for value in np.exp(logs))
        return f"The densities, as floats: {densities}." + (
            "" if terms.any() else " The formula gives <b>0/0</b>."
        )

    controls = {"posterior": POSTERIOR.control(), "distance": slider("Distance", 0.0, 1.0, 0.02, 0.02)}
    return Explorer(draw, controls, 3, size=(8.2, 2.8), widths=(3, 1, 1))
