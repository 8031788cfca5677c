"""How the student's count of parameters grows with D and K."""

import numpy as np
from matplotlib.axes import Axes

from lettersgda.lessons.control_questions.exercises import COUNT_PARAMETERS
from lettersgda.lessons.exercises.running import Function
from lettersgda.lessons.shared.charts import COVARIANCE_LOOKS, curve_legend
from lettersgda.widgets.explorer import Explorer, slider

_WIDTHS = range(1, 31)


def parameters_explorer() -> Explorer:
    def draw(ax: Axes, features: int, classes: int, count_parameters: Function) -> str:
        totals, listed = np.transpose([count_parameters(width, classes) for width in _WIDTHS]), []
        for (kind, look), curve in zip(COVARIANCE_LOOKS.items(), totals, strict=True):
            ax.plot(_WIDTHS, curve, **look)
            ax.plot(features, curve[features - 1], "o", color=look["color"])
            listed.append(f"{kind} <b>{curve[features - 1]:,.0f}</b>")
        ax.set(xlim=(0, 31), ylim=(0, 500 * classes), xlabel="features D", ylabel="free parameters")
        curve_legend(ax, COVARIANCE_LOOKS, 0.05)
        return f"Free parameters: {', '.join(listed)}."

    controls = {"features": slider("features D", 1, 30, 2), "classes": slider("classes K", 2, 33, 3)}
    return Explorer(draw, controls | {"count_parameters": COUNT_PARAMETERS.control()}, size=(6.0, 2.6))
