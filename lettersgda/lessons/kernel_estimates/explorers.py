"""Where kernels come from, how wide to make them, when they converge, and their shapes in a plane."""

from collections.abc import Callable, Mapping
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from scipy.integrate import cumulative_trapezoid

from lettersgda.base.arrays import Array
from lettersgda.lessons.kernel_estimates.exercises import KERNEL_ESTIMATE, LEAVE_ONE_OUT
from lettersgda.lessons.shared import known_density as known
from lettersgda.lessons.shared.against_truth import ONE_PANEL, TWO_PANELS, against_truth
from lettersgda.lessons.shared.charts import many_curves, powers_of_ten, shade
from lettersgda.lessons.shared.density_plane import DensityPlane, Estimate
from lettersgda.lessons.shared.sample import Sample
from lettersgda.models.density import KernelEstimate
from lettersgda.models.density.kernel_estimate import RULES
from lettersgda.models.density.kernels import KERNELS, METRICS
from lettersgda.plots.classes import fill_plane, over_plane
from lettersgda.plots.style import FAINT, INK, colour
from lettersgda.widgets.controls import choice
from lettersgda.widgets.explorer import Explorer, log_slider, slider
from lettersgda.widgets.markup import table_html

Search = Callable[[Array, Array], tuple[Array, float]]

_SHAPES = {f"circular, {metric}": ("circular", metric) for metric in METRICS} | {
    "product": ("product", "euclidean")
}
_TILTED_CLOUD = np.random.default_rng(3).multivariate_normal([0, 0], [[1, 0.9], [0.9, 1]], 25)
_SIZES, _SAMPLES = [10, 100, 1000, 10_000], 100


def staircase_explorer() -> Explorer:
    """The empirical distribution function with its steps smoothed, beside its slope."""

    def draw(steps: Axes, slope: Axes, h: float, N: int, kernel: str) -> str:
        X, kernel_at_zero = known.sample(N), known.heights(KernelEstimate(h, kernel).fit([[0.0]]))
        kernels = np.interp(known.POINTS - X.T, known.LINE, kernel_at_zero) / N
        estimate = known.heights(KernelEstimate(h, kernel).fit(X))
        error = against_truth(slope, estimate, X)
        many_curves(slope, known.LINE, kernels.T, colors=colour(1), lw=0.8)
        steps.set(xlim=known.ENDS, ylim=(-0.03, 1.05), xlabel="x", ylabel="share of examples ≤ x")
        shade(steps, known.LINE, cumulative_trapezoid(known.TRUTH, known.LINE, initial=0), FAINT)
        steps.plot(known.LINE, (known.POINTS >= X.T).mean(axis=1), color=INK, lw=0.9)
        steps.plot(known.LINE, cumulative_trapezoid(estimate, known.LINE, initial=0), color=colour(0))
        return f"The blue curve on the right is the derivative of the blue curve on the left. {error}"

    controls = {
        "h": log_slider("h", -1.7, 0, 0.02),
        "N": slider("N", 1, 40, 12),
        "kernel": choice("kernel", list(KERNELS)),
    }
    return Explorer(draw, controls, columns=2, size=(9.0, 3.0))


def bandwidth_explorer(N: int = 200) -> Explorer:
    """h by hand, beside the leave-one-out likelihood."""
    X, bandwidths = known.sample(N), np.geomspace(0.03, 3, 25)
    offered = {"Scott's rule": X.std() * RULES["scott"](N, 1)}
    searched = cache(lambda search: search(X, bandwidths))
    curve = cache(lambda estimate, h: estimate(known.POINTS, X, float(h)))

    def draw(ax: Axes, likelihood: Axes, estimate: Estimate, search: Search, h: float) -> str:
        error, (scores, best) = against_truth(ax, curve(estimate, h), X), searched(search)
        powers_of_ten(likelihood, -2, 1, "h")
        likelihood.set(ylim=(-2.6 * N, -1.4 * N), ylabel="leave-one-out ℓ(h)")
        likelihood.plot(np.log10(bandwidths), scores, color=colour(0))
        likelihood.plot(np.log10(best), scores.max(), "o", color=colour(0))
        likelihood.plot([np.log10(h)] * 2, [-3 * N, 0], ":", color=INK, lw=1)
        offers = (
            f"{name} gives h = {width:.2f}, with error {known.error(curve(estimate, width)):.2f}."
            for name, width in ({"Leave-one-out": best} | offered).items()
        )
        return f"{error} {' '.join(offers)}"

    controls = {"estimate": KERNEL_ESTIMATE.control(), "search": LEAVE_ONE_OUT.control()}
    return Explorer(draw, controls | {"h": log_slider("h", -2, 0.6, 1)}, **TWO_PANELS)


def bias_and_variance_explorer(rules: Mapping[str, Callable[[int], float]]) -> Explorer:
    """p̂ at the top of the peak, from many samples of each size. Each rule gives h for a size N."""
    x, scatter = known.MEANS[0], np.random.default_rng(0).uniform(-0.13, 0.13, _SAMPLES)
    truth, samples = np.interp(x, known.LINE, known.TRUTH), known.sample(_SAMPLES * _SIZES[-1])

    @cache
    def estimates(estimate: Estimate, rule: str) -> Array:
        point, parts = np.array([[x]]), np.split(samples, _SAMPLES)
        return np.array([[estimate(point, X[:N], rules[rule](N))[0] for X in parts] for N in _SIZES])

    def draw(ax: Axes, estimate: Estimate, rule: str) -> str:
        values, places = estimates(estimate, rule), np.log10(_SIZES)
        powers_of_ten(ax, 1, 4, "N")
        ax.set(xlim=(0.7, 4.8), ylim=(0, 1.4), ylabel=f"p̂({x:g})".replace("-", "−"))
        ax.plot((places[:, None] + scatter).ravel(), values.ravel(), ".", color=colour(0), ms=3, alpha=0.6)
        ax.plot(places, values.mean(axis=1), "o-", color=colour(1))
        ax.plot([0.7, 4.3], [truth, truth], "--", color=INK, lw=1)
        ax.text(4.33, truth, "the truth", va="center", fontsize=9)
        bias, variance = values.mean(axis=1) - truth, values.var(axis=1)
        rows = {"bias²": bias**2, "variance": variance, "mean squared error": bias**2 + variance}
        return table_html(
            ["N", *(f"{N:,}" for N in _SIZES)],
            ([name, *(f"{value:.4f}" for value in row)] for name, row in rows.items()),
        )

    controls = {"estimate": KERNEL_ESTIMATE.control(), "rule": choice("rule", list(rules))}
    return Explorer(draw, controls, size=ONE_PANEL)


def shapes_explorer() -> Explorer:
    """One kernel in a plane, and the estimate that it gives of a tilted cloud."""

    def draw(one: Axes, whole: Axes, h: float, kernel: str, shape: tuple[str, str]) -> None:
        estimate = KernelEstimate(h, kernel, *shape).fit(_TILTED_CLOUD)
        for ax, title, density in (
            (one, "one kernel", estimate.log_kernel),
            (whole, "the estimate", estimate.score_samples),
        ):
            ax.set(xlim=(-3.5, 3.5), ylim=(-3.5, 3.5), xlabel="φ₁", ylabel="φ₂", aspect="equal")
            _, _, logs = over_plane(ax, density, steps=120)
            fill_plane(ax, np.exp(logs) ** 0.6, cmap="Blues")
            ax.set_title(title, fontsize=10)
        whole.plot(*_TILTED_CLOUD.T, ".", color=colour(1), ms=4)

    controls = {
        "h": slider("h", 0.2, 2.5, 1.2, 0.05),
        "kernel": choice("kernel", list(KERNELS)),
        "shape": choice("form", _SHAPES),
    }
    controls["kernel"].value = "triangular"
    return Explorer(draw, controls, columns=2, size=(6.8, 3.3))


def plane_explorer(sample: Sample) -> Explorer:
    """The kernel estimate as a classifier: with h by hand, and with each class's own best h."""
    plane, bandwidths = DensityPlane(sample), np.geomspace(0.05, 1.5, 9)

    @cache
    def by_search(estimate: Estimate, search: Search) -> Estimate:
        def searching(points: Array, X: Array, _: float) -> Array:
            with np.errstate(divide="ignore"):  # a narrow kernel may give a far example the density 0
                return estimate(points, X, search(X, bandwidths)[1] if len(X) > 1 else bandwidths[-1])

        return searching

    def draw(left: Axes, right: Axes, estimate: Estimate, search: Search, h: float) -> str:
        plane.show(left, "your h", estimate, h)
        plane.show(right, "h by leave-one-out", by_search(estimate, search), 0)
        return plane.tested

    controls = {"estimate": KERNEL_ESTIMATE.control(), "search": LEAVE_ONE_OUT.control()}
    return Explorer(draw, controls | {"h": log_slider("h", -1.5, 0.5, 1)}, columns=2, size=(8.6, 3.6))
