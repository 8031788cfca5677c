"""Estimates of the known density, drawn over it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lettersgda.base.arrays import Array
from lettersgda.lessons.shared import known_density as known
from lettersgda.lessons.shared.charts import shade
from lettersgda.plots.style import FAINT, INK, colour

ONE_PANEL = (8.0, 2.9)
TWO_PANELS: dict[str, Any] = {"columns": 2, "size": (9.0, 3.0), "widths": (1.7, 1)}
_MOST_TICKS = 300


def against_truth(ax: Axes, estimate: Array, X: Array, bottom: float = -0.04) -> str:
    """The estimate over the truth in grey, with a tick for each of the first examples. Gives its error in words."""
    top, ticks = 1.5 * known.TRUTH.max(), X[:_MOST_TICKS, 0]
    ax.set(xlim=known.ENDS, ylim=(bottom, top), xlabel="x", ylabel="density")
    shade(ax, known.LINE, known.TRUTH, FAINT)
    ax.plot(known.LINE, np.minimum(estimate, 2 * top), color=colour(0), lw=1.4)
    ax.plot(ticks, np.full(len(ticks), bottom + 0.02), "|", color=INK, ms=6, mew=0.6, alpha=0.6)
    return f"Error {known.error(estimate):.2f}."
