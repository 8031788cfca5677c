"""The student's step on two made-up classes: its path, its learning rates, and continuous time."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lettersgda.base.arrays import Array
from lettersgda.lessons.exercises.views import Driven
from lettersgda.lessons.learning.exercises import LEARNING_STEP
from lettersgda.lessons.learning.player import player
from lettersgda.lessons.learning.recurrence import SCHEDULES, Step, learning_path, matrix_rates, scalar_rates
from lettersgda.lessons.shared.charts import mark_point
from lettersgda.lessons.shared.two_classes import TwoClasses
from lettersgda.models.learning import StochasticApproximation
from lettersgda.plots.classes import class_legend, over_plane, scatter_classes
from lettersgda.plots.style import FAINT, INK, colour
from lettersgda.widgets.controls import choice
from lettersgda.widgets.explorer import Explorer, log_slider, slider
from lettersgda.widgets.live_figure import LiveFigure

_STEPS = 250
_CLASSES = TwoClasses()
_POINTS, _LABELS = _CLASSES.sample(_STEPS, seed=2)
_FIRST_A = 10**-0.2


def scheduled_path(step: Step, points: Array, labels: Array, schedule: str, a: float) -> Array:
    """c[0], c[1], … for a straight boundary, with Γ[n] = γₙ I."""
    terms = np.insert(points, 0, 1, axis=1)
    return learning_path(step, terms, labels, scalar_rates(schedule, a, terms))


def steps_player() -> Explorer:
    """The boundary, c[n] and J, moving together, under a learning rate that the student chooses."""
    best, least = _CLASSES.optimum, _CLASSES.least_risk

    def draw(plane: Axes, coefficients: Axes, risk: Axes, n: int, schedule: str, a: float, step: Step) -> str:
        path = scheduled_path(step, _POINTS[:n], _LABELS[:n], schedule, a)
        done = len(path) - 1
        plane.set(xlim=(-4, 4), ylim=(-4, 4), xlabel="φ₁", ylabel="φ₂")
        scatter_classes(plane, _POINTS[:done], _LABELS[:done], [-1, 1], simulated=True)
        class_legend(plane, ["y = −1", "y = +1"], "upper left")
        _straight_boundary(plane, best, color=FAINT, ls="--")
        _straight_boundary(plane, path[-1], color=INK, lw=2)
        plane.plot(*_POINTS[:done][-1:].T, "o", ms=12, mfc="none", mec=INK)
        coefficients.set(xlim=(0, _STEPS), ylim=(-1, 1.5), xlabel="step n", ylabel="c[n]")
        for j, name in enumerate(("c₀", "c₁", "c₂")):
            coefficients.axhline(best[j], color=colour(j + 2), ls="--", lw=0.8)
            coefficients.plot(path[:, j], color=colour(j + 2))
            coefficients.text((0.58 + 0.14 * j) * _STEPS, 1.3, name, color=colour(j + 2))
        risk.set(xlim=(0, _STEPS), ylim=(0, 1.5), xlabel="step n", ylabel="J(c[n])")
        risk.axhline(least, color=FAINT, ls="--")
        risk.plot(_CLASSES.risk(path), color=INK)
        state = f"J = {_CLASSES.risk(path[-1]):.3g}, and its minimum is {least:.3g}."
        if done < n:
            return f"<b>Learning diverged: after step {done + 1}, the length of c is above a million.</b>"
        if n == 0:
            return f"c = 0, so there is no boundary yet. {state}"
        before, after = path[-2:] @ [1, *_POINTS[n - 1]]
        return (
            f"The point in the ring has y = {_LABELS[n - 1]:+d}. "
            f"This step changed f there from {before:+.2f} to {after:+.2f}. {state}"
        )

    place = slider("step n", 0, _STEPS, 12)
    controls = {
        "n": place,
        "schedule": choice("rate γₙ", list(SCHEDULES)),
        "a": log_slider("a", -1, 1, _FIRST_A),
        "step": LEARNING_STEP.control(),
    }
    return Explorer(draw, controls, columns=3, size=(9.3, 3.0), extras=[player(place)])


def rates_figure(a: float, steps: int = 2000, runs: int = 8) -> Driven:
    """The mean squared distance from c* under each learning rate, over several streams of points."""
    streams = [_CLASSES.sample(steps, run) for run in range(runs)]

    def build(step: Step) -> LiveFigure:
        figure = LiveFigure(size=(6.6, 3.4))
        with figure.redrawing() as (ax,):
            for k, name in enumerate(SCHEDULES):
                paths = [scheduled_path(step, *stream, name, a) for stream in streams]
                sound = min(map(len, paths))
                squares = [((path[1:sound] - _CLASSES.optimum) ** 2).sum(axis=1) for path in paths]
                label = f"{name} (diverged)" if sound <= steps else name
                ax.loglog(np.arange(1, sound), np.mean(squares, axis=0), color=colour(k), lw=1.2, label=label)
            ax.set(xlim=(1, steps), ylim=(1e-4, 10), xlabel="step n", ylabel="mean of ‖c[n] − c*‖²")
            ax.legend(loc="lower left", fontsize=9)
        return figure

    return Driven(build, LEARNING_STEP)


def matrix_explorer() -> Explorer:
    """The three forms of Γ, where one feature is measured in smaller units than the other."""

    def draw(plane: Axes, risk: Axes, stretch: int, step: Step) -> str:
        terms = np.insert(_POINTS, 0, 1, axis=1) * [1, stretch, 1]
        _risk_contours(plane)
        plane.set_xlabel("c₁ × the factor")
        risk.set(xlim=(0, _STEPS), ylim=(0.15, 0.5), xlabel="step n", ylabel="J(c[n])")
        risk.axhline(_CLASSES.least_risk, color=FAINT, ls="--")
        forms, reached = matrix_rates(terms), []
        for k, (form, matrices) in enumerate(forms.items()):
            path = learning_path(step, terms, _LABELS, matrices) * [1, stretch, 1]  # in the first units
            plane.plot(*path[:, 1:].T, color=colour(k), lw=0.8, marker="o", markevery=[-1])
            risk.plot(_CLASSES.risk(path), color=colour(k), lw=1)
            reached.append(f"{form} {_CLASSES.risk(path[-1]):.3f}")
        class_legend(risk, list(forms), "upper right")
        return f"J after {_STEPS} steps: {', '.join(reached)}. Its minimum is {_CLASSES.least_risk:.3f}."

    controls = {"stretch": slider("φ₁ is multiplied by", 1, 30, 20), "step": LEARNING_STEP.control()}
    return Explorer(draw, controls, columns=2, size=(8.4, 3.2))


def continuous_explorer(steps: int = 60) -> Explorer:
    """The discrete and the continuous algorithm, on the same points and with the same learning rate."""
    points, labels = _POINTS[:steps], _LABELS[:steps]

    @lru_cache(maxsize=8)
    def flow(a: float) -> Array:
        model = StochasticApproximation("squared", "linear", "scalar", lambda n: a / n, "continuous")
        return model.set_params(standardize=False).partial_fit(points, labels).history_.coefficients[:, 1]

    def draw(plane: Axes, course: Axes, a: float, step: Step) -> str:
        jumps = scheduled_path(step, points, labels, "a / n", a)
        _risk_contours(plane)
        course.set(xlim=(0, steps), ylim=(-0.2, 0.9), xlabel="time t, or step n", ylabel="c₁")
        course.axhline(_CLASSES.optimum[1], color=FAINT, ls="--")
        plane.plot(*jumps[:, 1:].T, "o:", color=colour(0), ms=3, lw=0.8)
        plane.plot(*flow(a)[:, 1:].T, color=colour(1))
        course.plot(jumps[:, 1], "o-", color=colour(0), ms=3, lw=0.8, drawstyle="steps-post")
        course.plot(flow(a)[:, 1], color=colour(1))
        class_legend(course, ["discrete", "continuous"], "upper right")
        if len(jumps) <= steps:
            return f"<b>The discrete algorithm diverged at step {len(jumps)}.</b> The continuous one did not."
        return f"At the end, the distance between the two is {np.linalg.norm(jumps[-1] - flow(a)[-1]):.3f}."

    controls = {"a": log_slider("a, in γ = a / n", -1, 2, _FIRST_A), "step": LEARNING_STEP.control()}
    return Explorer(draw, controls, columns=2, size=(8.4, 3.2))


def _risk_contours(ax: Axes) -> None:
    """J over (c₁, c₂), with c₀ at its best, and a star at the minimum."""
    best = _CLASSES.optimum
    ax.set(xlim=(-0.2, 0.9), ylim=(-0.3, 0.8), xlabel="c₁", ylabel="c₂")
    x, y, risks = over_plane(ax, lambda grid: _CLASSES.risk(np.insert(grid, 0, best[0], axis=1)), steps=60)
    ax.contour(x, y, risks - _CLASSES.least_risk, 0.004 * 3.0 ** np.arange(7), colors=FAINT, linewidths=0.6)
    mark_point(ax, best[1:])


def _straight_boundary(ax: Axes, c: Array, **look: Any) -> None:
    """The line c₀ + c₁φ₁ + c₂φ₂ = 0, if there is one. Set the limits first."""
    if (length := np.hypot(*c[1:])) > 0:
        normal = c[1:] / length
        nearest = -c[0] / length * normal
        ax.axline(nearest, nearest + normal[::-1] * [-1, 1], **look)
