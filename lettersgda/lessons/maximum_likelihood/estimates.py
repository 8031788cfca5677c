"""What maximum-likelihood estimates are like: constrained, biased, and sometimes absent."""

import numpy as np
from matplotlib.axes import Axes

from lettersgda.base.arrays import Array
from lettersgda.lessons.maximum_likelihood.likelihood import log_likelihood
from lettersgda.plots.classes import gaussian_contours, scatter_classes
from lettersgda.plots.style import FAINT, INK, colour
from lettersgda.widgets.controls import choice, switch
from lettersgda.widgets.explorer import Explorer, slider


def lagrange_explorer() -> Explorer:
    """Two classes: at the best θ the contour of ℓ touches the line θ₁ + θ₂ = 1."""
    shares, widths = np.linspace(0.005, 0.995, 199), np.geomspace(0.01, 1.2, 200)

    def draw(plane: Axes, along: Axes, theta: float, first: int, second: int) -> str:
        def height(share: Array) -> Array:
            return first * np.log(share) + second * np.log(1 - share)

        point, total = np.array([theta, 1 - theta]), first + second
        slope = np.array([first, second]) / point  # ∂ℓ/∂θₖ = Nₖ / θₖ
        plane.set(xlim=(0, 1.2), ylim=(0, 1.2), xlabel="θ₁", ylabel="θ₂", aspect="equal")
        plane.plot([0, 1], [1, 0], color=INK)
        level = point[1] * (theta / widths) ** (first / second)
        plane.plot(widths[level < 10], level[level < 10], color=colour(0))
        plane.arrow(*point, *(0.2 * slope / np.hypot(*slope)), color=colour(1), width=0.008, zorder=3)
        plane.plot(*point, "o", color=colour(1))
        along.set(xlim=(0, 1), ylim=(-2.5, 0), xlabel="θ₁, with θ₂ = 1 − θ₁", ylabel="ℓ ÷ N")
        along.axvline(first / total, color=FAINT, ls=":")
        along.plot(shares, height(shares) / total, color=INK)
        along.plot(theta, height(point[0]) / total, "o", color=colour(1))
        agree = f" They are equal: <b>λ = N = {total}</b>." if np.isclose(*slope) else ""
        return f"The derivatives of ℓ are N₁/θ₁ = {slope[0]:.1f} and N₂/θ₂ = {slope[1]:.1f}.{agree}"

    controls = {
        "theta": slider("θ₁", 0.05, 0.95, 0.3, 0.01),
        "first": slider("N₁", 2, 30, 14),
        "second": slider("N₂", 2, 30, 6),
    }
    return Explorer(draw, controls, columns=2, size=(7.6, 3.2))


def bias_explorer(repeats: int = 4000, most: int = 30) -> Explorer:
    """Many samples of N numbers with variance 1, and the variance that each estimator finds in them."""
    draws, sizes = np.random.default_rng(0).standard_normal((repeats, most)), np.arange(2, most + 1)
    about_truth = (draws**2).cumsum(axis=1)[:, 1:]
    about_mean = about_truth - draws.cumsum(axis=1)[:, 1:] ** 2 / sizes
    estimators = {
        "μ estimated, ÷ N": (about_mean / sizes, (sizes - 1) / sizes),
        "μ estimated, ÷ (N − 1)": (about_mean / (sizes - 1), np.ones(len(sizes))),
        "μ known, ÷ N": (about_truth / sizes, np.ones(len(sizes))),
    }
    edges = np.linspace(0, 3, 46)

    def draw(spread: Axes, trend: Axes, size: int, estimator: str) -> str:
        estimates, theory = estimators[estimator]
        found, averages = estimates[:, size - 2], estimates.mean(axis=0)
        spread.set(
            xlim=(0, 3), ylim=(0, 0.15), xlabel="estimate of the variance", ylabel="share of the samples"
        )
        spread.stairs(np.histogram(found, edges)[0] / repeats, edges, fill=True, color=colour(0), alpha=0.4)
        spread.axvline(1, color=INK, ls=":")
        spread.axvline(found.mean(), color=colour(1))
        trend.set(xlim=(1, most + 1), ylim=(0.4, 1.1), xlabel="N", ylabel="average estimate")
        trend.axhline(1, color=INK, ls=":")
        trend.plot(sizes, theory, color=FAINT)
        trend.plot(sizes, averages, ".", color=colour(0))
        trend.plot(size, found.mean(), "o", color=colour(1))
        return (
            f"The true variance is 1. The average of {repeats:,} simulated estimates is <b>{found.mean():.2f}</b>; "
            f"theory says {theory[size - 2]:.2f}."
        )

    controls = {"size": slider("N", 2, most, 3), "estimator": choice("estimator", list(estimators))}
    return Explorer(draw, controls, columns=2, size=(8.4, 2.9))


def singular_explorer() -> Explorer:
    """Ten neat Bs all have φ₁ = 1, and ℓ grows without bound as σ₁ shrinks."""
    neat = np.column_stack([np.ones(10), [0.62, 0.68, 0.71, 0.75, 0.77, 0.8, 0.83, 0.86, 0.9, 0.97]])
    powers = np.linspace(-4, -0.5, 120)

    def draw(plane: Axes, curve: Axes, power: float, different: bool) -> str:
        points, sigma = neat.copy(), 10**power
        points[4, 0] -= 0.06 * different
        mean, other = points.mean(axis=0), points[:, 1].var()

        def covariance(spread: Array | float) -> Array:
            return np.multiply.outer(np.square(spread), np.diag([1, 0])) + np.diag([0, other])

        plane.set(xlim=(0.75, 1.25), ylim=(0.5, 1.1), xlabel="φ₁", ylabel="φ₂")
        scatter_classes(plane, points, ["B"] * len(points), "AB", simulated=True, size=8)
        gaussian_contours(plane, mean, covariance(sigma), INK)
        height = log_likelihood(points, mean, covariance(sigma))
        curve.set(xlim=powers[[0, -1]], ylim=(0, 100), xlabel="log₁₀ σ₁", ylabel="log-likelihood ℓ")
        curve.plot(powers, log_likelihood(points, mean, covariance(10**powers)).clip(-50), color=INK)
        curve.plot(power, height.clip(0), "o" if height > 0 else "v", color=colour(1))
        return f"det Σ = {sigma**2 * other:.1e} and ℓ = <b>{height:,.1f}</b>, for ten invented Bs."

    controls = {
        "power": slider("log₁₀ σ₁", -4.0, -0.5, -1.0, 0.05),
        "different": switch("one B is different"),
    }
    return Explorer(draw, controls, columns=2, size=(8.0, 2.9))
