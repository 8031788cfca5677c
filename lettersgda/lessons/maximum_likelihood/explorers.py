"""Move a Gaussian over a letter's points, and watch the likelihood."""

from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from scipy.stats import norm

from lettersgda.base.arrays import Array
from lettersgda.io.starter import starter
from lettersgda.lessons.maximum_likelihood.likelihood import log_likelihood, to_spreads
from lettersgda.lessons.shared.matrices import from_spreads
from lettersgda.lessons.shared.sample import Sample
from lettersgda.plots.classes import gaussian_contours
from lettersgda.plots.style import FAINT, INK, colour, plain
from lettersgda.widgets.controls import button
from lettersgda.widgets.explorer import Explorer, slider
from lettersgda.widgets.markup import text

MEAN, SPREADS = ("μ₁", "μ₂"), ("σ₁", "σ₂", "ρ")


def varied_class(sample: Sample) -> Sample:
    """A class whose likelihood has a maximum. If all are too neat for that, a simulated one."""
    try:
        return sample.one_class()
    except ValueError:
        return Sample.of(starter().select("A"), most=40)


def stems_explorer(letter: Sample, count: int = 10) -> Explorer:
    """One feature: the likelihood is the product of the heights of the stems."""
    # Taking every few letters along φ₁, from one end to the other, keeps the few values apart.
    ranks = np.linspace(0, len(letter.points) - 1, min(count, len(letter.points))).astype(int)
    values = np.sort(letter.points[:, 0])[ranks]
    centre, spread = values.mean(), values.std()
    grids = {"μ": _around(centre, spread / 25, 40, 40), "σ": _around(spread, spread / 40, 22, 50)}
    x = np.linspace(centre - 3.2 * spread, centre + 3.2 * spread, 200)
    best = norm.pdf(values, centre, spread).prod()

    def draw(left: Axes, right: Axes, mean: float, sigma: float) -> str:
        heights = norm.pdf(values, mean, sigma)
        left.set(xlim=x[[0, -1]], ylim=(0, 0.75 / spread), xlabel=plain(letter.names[0]), ylabel="density")
        left.plot(x, norm.pdf(x, mean, sigma), color=colour(0))
        left.vlines(values, 0, heights, color=colour(1))
        left.plot(values, heights, "o", color=colour(1), ms=4)
        right.set(
            xlim=grids["μ"][[0, -1]], ylim=(0, 1.1), xlabel="μ", ylabel="likelihood ÷ its highest value"
        )
        right.plot(grids["μ"], norm.pdf(values, grids["μ"][:, None], sigma).prod(axis=1) / best, color=INK)
        right.plot(mean, heights.prod() / best, "o", color=colour(1))
        factors = " × ".join(f"{height:.3g}" for height in heights)
        source = f"{letter} of class {text(letter.labels[0])}"
        return f"Likelihood = {factors} = <b>{heights.prod():.3g}</b>. The values are from {source}."

    controls = {"mean": _slider_on("μ", grids["μ"], 20), "sigma": _slider_on("σ", grids["σ"], 34)}
    return Explorer(draw, controls, columns=2, size=(8.4, 2.9))


def peak_explorer(letter: Sample) -> Explorer:
    """A slider for each of the five parameters, and ℓ along each."""
    points = letter.points
    estimates = [*points.mean(axis=0), *to_spreads(np.cov(points.T, bias=True))]
    best = dict(zip(MEAN + SPREADS, estimates, strict=True))
    correlations = _around(best["ρ"], 0.02, 100, 100)
    grids = {
        "μ₁": _around(best["μ₁"], best["σ₁"] / 30, 40, 40),
        "μ₂": _around(best["μ₂"], best["σ₂"] / 30, 40, 40),
        "σ₁": _around(best["σ₁"], best["σ₁"] / 40, 22, 50),
        "σ₂": _around(best["σ₂"], best["σ₂"] / 40, 22, 50),
        "ρ": correlations[np.abs(correlations) <= max(0.95, abs(best["ρ"]))],
    }
    starts = {"μ₁": 24, "μ₂": 48, "σ₁": 44, "σ₂": 34, "ρ": int(np.abs(grids["ρ"] - best["ρ"] / 3).argmin())}
    top = log_likelihood(points, *_gaussian(best))

    def draw(plane: Axes, *profiles: Axes, **now: float) -> str:
        letter.frame(plane, margin=0.3)
        letter.scatter(plane)
        gaussian_contours(plane, *_gaussian(now), colour(1))
        plane.plot(now["μ₁"], now["μ₂"], "+", color=colour(1), ms=10, zorder=4)
        height = log_likelihood(points, *_gaussian(now))
        for ax, name in zip(profiles, best, strict=True):
            limits = top - 1.5 * len(points), top + 0.1 * len(points)
            ax.set(xlim=grids[name][[0, -1]], ylim=limits, xlabel=name, ylabel="log-likelihood ℓ")
            ax.plot([grids[name][0], best[name], best[name]], [top, top, limits[0]], color=FAINT, ls=":")
            ax.plot(grids[name], log_likelihood(points, *_gaussian(now | {name: grids[name]})), color=INK)
            ax.plot(now[name], height.clip(limits[0]), "o" if height > limits[0] else "v", color=colour(1))
        place = "<b>the maximum</b>" if top - height < 1e-6 else f"{top - height:.3g} below the maximum"
        return f"ℓ = {height:.2f}, which is {place}. The data: {letter} of class {text(letter.labels[0])}."

    def go_to_maximum() -> None:
        with explorer.holding():
            for name in best:
                explorer.controls[name].value = best[name]

    explorer = Explorer(
        draw,
        {name: _slider_on(name, grids[name], starts[name]) for name in best},
        columns=3,
        rows=2,
        size=(9.2, 4.6),
        extras=[button("Go to the estimate", go_to_maximum)],
    )
    return explorer


def _gaussian(values: dict[str, Any]) -> tuple[Array, Array]:
    mean = np.stack(np.broadcast_arrays(*(values[name] for name in MEAN)), axis=-1)
    return mean, from_spreads(*(values[name] for name in SPREADS))


def _around(estimate: float, step: float, below: int, above: int) -> Array:
    """Stops for a slider. The estimate is one of them, so the maximum itself can be reached by hand."""
    return estimate + step * np.arange(-below, above + 1)


def _slider_on(name: str, stops: Array, start: int) -> widgets.Widget:
    made = slider(name, stops[0], stops[-1], stops[start], stops[1] - stops[0])
    made.readout_format = ".3f"
    return made
