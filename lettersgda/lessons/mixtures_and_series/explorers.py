"""Sums of a few functions: given components, free ones, and orthogonal series."""

from collections.abc import Callable
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from scipy.stats import norm

from lettersgda.base.arrays import Array
from lettersgda.lessons.mixtures_and_series.em import Run, State, bic
from lettersgda.lessons.mixtures_and_series.exercises import E_STEP, M_STEP, SERIES_COEFFICIENTS
from lettersgda.lessons.shared import known_density as known
from lettersgda.lessons.shared.against_truth import ONE_PANEL, TWO_PANELS, against_truth
from lettersgda.lessons.shared.charts import many_curves, shade, stems
from lettersgda.lessons.shared.sample import Sample
from lettersgda.models.density import Mixture
from lettersgda.models.density.bases import BASES
from lettersgda.plots.classes import gaussian_contours
from lettersgda.plots.style import FAINT, INK, colour
from lettersgda.widgets.controls import choice
from lettersgda.widgets.explorer import Explorer, slider

_MOST_COMPONENTS = 6
_MOST_STEPS = 40
_MOST_TERMS = 60
_PAPER = {"fc": "white", "lw": 0, "alpha": 0.7, "pad": 1}


def given_explorer(N: int = 300) -> Explorer:
    """Evenly spaced Gaussians of one width, of which only the weights are fitted."""

    @cache
    def fitted(count: int) -> tuple[Mixture, Array]:
        centres, spacing = np.linspace(-4, 4, count, retstep=True)
        mixture = Mixture(components=[norm(centre, 0.6 * spacing) for centre in centres]).fit(known.sample(N))
        return mixture, norm.pdf(known.POINTS, centres, 0.6 * spacing) * mixture.weights_

    def draw(ax: Axes, count: int) -> str:
        mixture, parts = fitted(count)
        used, error = (mixture.weights_ > 0.005).sum(), _show_sum(ax, parts, known.sample(N))
        return f"{used} of the {count} components have a weight above 0.005. {error}"

    return Explorer(draw, {"count": slider("components", 2, 30, 5)}, size=ONE_PANEL)


def em_explorer(N: int = 300, steps: int = 20) -> Explorer:
    """Two components on the line, step by step."""
    X = known.sample(N)
    runs = cache(lambda e_step, m_step: Run(e_step, m_step, X, 2, seed=1))

    def draw(ax: Axes, climb: Axes, e_step: Callable, m_step: Callable, step: int) -> str:
        run = runs(e_step, m_step)
        state = run.at(step)
        error = _show_sum(ax, state.terms(known.POINTS), X)
        ax.plot(
            X[:, 0], 0.8 * run.responsibilities[step][:, state.means.argmin()], ".", color=colour(2), ms=2
        )
        climb.set(xlim=(-1, steps + 1), ylim=(-2.4 * N, -1.4 * N), xlabel="step", ylabel="ℓ")
        climb.plot(run.log_likelihoods[: step + 1], ".-", color=colour(0))
        found = "; ".join(
            f"π = {weight:.2f}, μ = {mean.item():.2f}, σ = {variance.item() ** 0.5:.2f}"
            for weight, mean, variance in zip(*state, strict=True)
        )
        return f"ℓ = {run.log_likelihoods[step]:.1f}. {error} The components: {found}."

    controls = {"e_step": E_STEP.control(), "m_step": M_STEP.control()}
    return Explorer(draw, controls | {"step": slider("step", 0, steps, 0)}, **TWO_PANELS)


def bic_explorer(N: int = 300) -> Explorer:
    """The package's fit for each number of components, and its BIC."""
    X, counts = known.sample(N), range(1, _MOST_COMPONENTS + 1)
    mixtures = [Mixture(M).fit(X) for M in counts]
    bics = np.array([mixture.bic_[M] for M, mixture in zip(counts, mixtures, strict=True)])
    misfits = np.array([-2 * mixture.score(X) for mixture in mixtures])

    def draw(ax: Axes, scores: Axes, M: int) -> str:
        mixture = mixtures[M - 1]
        error = _show_sum(
            ax, State(mixture.weights_, mixture.means_, mixture.covariances_).terms(known.POINTS), X
        )
        scores.set(
            xlim=(0.7, counts[-1] + 1.4), ylim=(misfits.min() - 20, bics.max() + 20), xlabel="components"
        )
        for values, name, color in ((misfits, "−2ℓ", FAINT), (bics, "BIC", colour(0))):
            scores.plot(counts, values, ".-", color=color)
            scores.text(counts[-1] + 0.15, values[-1], name, color=color, va="center", fontsize=9)
        scores.plot(M, bics[M - 1], "o", color=colour(1))
        return f"{3 * M - 1} free parameters. {error} BIC is least at {counts[bics.argmin()]} components."

    return Explorer(draw, {"M": slider("components", 1, _MOST_COMPONENTS, 1)}, **TWO_PANELS)


def plane_explorer(sample: Sample) -> Explorer:
    """EM on the examples of one class, or of all classes without their labels."""
    parts = {"all, without labels": sample} | {
        f"class {label}": sample.only(label) for label in sample.classes
    }

    @cache
    def runs(e_step: Callable, m_step: Callable, part: Sample, M: int, start: int) -> tuple[Run, Array]:
        units = np.maximum(part.points.std(axis=0), np.ptp(part.limits, axis=0) / 20)
        return Run(e_step, m_step, part.points / units, M, start), units

    def draw(
        ax: Axes, e_step: Callable, m_step: Callable, step: int, M: int, start: int, part: Sample
    ) -> str:
        run, units = runs(e_step, m_step, part, M, start)
        state, score = run.at(step), run.log_likelihoods[step]
        part.plot(ax, size=4)
        for weight, mean, covariance in zip(*state, strict=True):
            gaussian_contours(ax, mean * units, covariance * np.outer(units, units), INK)
            x, y = mean * units - [0, 0.05 * np.ptp(ax.get_ylim())]  # a tight cluster stays in view above it
            ax.text(x, y, f"{weight:.2f}", ha="center", va="center", bbox=_PAPER, zorder=6)
        return f"{part}. ℓ = {score:.1f}, and BIC = {bic(score, M, run.X):.1f}. The numbers are the weights."

    controls = {
        "e_step": E_STEP.control(),
        "m_step": M_STEP.control(),
        "step": slider("step", 0, _MOST_STEPS, 0),
        "M": slider("components", 1, _MOST_COMPONENTS, 3),
        "start": slider("start", 1, 10, 1),
        "part": choice("examples", parts),
    }
    return Explorer(draw, controls, size=(5.8, 4.0))


def basis_explorer() -> Explorer:
    """Two functions of a basis, and their weighted product."""
    angles = (np.arange(600) + 0.5) * np.pi / 600
    u, du = -np.cos(angles), np.sin(angles) * np.pi / 600  # the steps are small at the ends, where w is steep

    def draw(pair: Axes, product: Axes, i: int, j: int, name: str) -> str:
        functions = BASES[name].functions(u, max(i, j))
        pair.set(xlim=(-1, 1), ylim=(-1.1, 1.1), xlabel="x", ylabel="ψᵢ and ψⱼ")
        pair.plot(u, functions[:, i], color=colour(0), lw=2.5)
        pair.plot(u, functions[:, j], "--", color=colour(1))
        values = BASES[name].weight(u) * functions[:, i] * functions[:, j]
        product.set(xlim=(-1, 1), ylim=(-2.5, 2.5), xlabel="x", ylabel="w ψᵢ ψⱼ")
        shade(product, u, values.clip(0, 3), colour(2), alpha=0.6)
        shade(product, u, values.clip(-3, 0), colour(3), alpha=0.6)
        return f"The area above zero minus the area below: ∫ w ψᵢ ψⱼ dx = {abs(values @ du):.3f}."

    controls = {"i": slider("i", 0, 8, 2), "j": slider("j", 0, 8, 3), "name": choice("basis", list(BASES))}
    return Explorer(draw, controls, columns=2, size=(8.5, 2.6))


def series_explorer(N: int = 300) -> Explorer:
    """A truncated cosine series, beside the size of each term."""
    x, (a, b), degrees = known.sample(N)[:, 0], known.ENDS, np.arange(_MOST_TERMS)
    cosines = BASES["cosine"].functions(2 * (known.LINE - a) / (b - a) - 1, _MOST_TERMS - 1)
    norms = BASES["cosine"].norms(degrees) * (b - a) / 2
    found = cache(lambda coefficients: coefficients(x, a, b, _MOST_TERMS))

    def draw(ax: Axes, sizes: Axes, coefficients: Callable, M: int, keep: str) -> str:
        c = found(coefficients)
        squares = norms * c**2
        kept = (degrees if keep == "first" else np.argsort(-squares).argsort()) < M
        values = cosines @ (c * kept)
        error = against_truth(ax, values, x[:, None], bottom=-0.14)
        shade(ax, known.LINE, values.clip(max=0), colour(1), alpha=0.9)
        ax.plot(known.ENDS, [0, 0], color=INK, lw=0.5)
        sizes.set(xlim=(-1, _MOST_TERMS), ylim=(0, 0.36), xlabel="j", ylabel="√λⱼ |cⱼ|")
        stems(sizes, degrees[kept], squares[kept] ** 0.5, colour(0), width=2)
        stems(sizes, degrees[~kept], squares[~kept] ** 0.5, FAINT, width=2)
        return (
            f"{error} Area below zero: {known.area(np.abs(values.clip(max=0))):.3f}. "
            f"∑ λⱼcⱼ² over the grey terms: {squares[~kept].sum():.4f}."
        )

    controls = {
        "coefficients": SERIES_COEFFICIENTS.control(),
        "M": slider("terms", 1, _MOST_TERMS, 12),
        "keep": choice("keep the", ["first", "largest"]),
    }
    return Explorer(draw, controls, **TWO_PANELS)


def _show_sum(ax: Axes, terms: Array, points: Array) -> str:
    """An estimate `against_truth`, with the terms that it is the sum of: a column for each."""
    many_curves(ax, known.LINE, terms.T, colors=colour(1), lw=0.8)
    return against_truth(ax, terms.sum(axis=1), points)
