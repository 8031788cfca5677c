"""The explorers of the features, of shrinkage, and of what each step gains."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from lettersgda.base.arrays import Array
from lettersgda.base.wording import counted
from lettersgda.features.shape.columns import BLOCK_OF_COLUMN, measure
from lettersgda.features.shape.pooling import DIRECTIONS, centres
from lettersgda.ink import Drawing, TrainingSet
from lettersgda.ink.distortions import slanted
from lettersgda.lessons.any_alphabet.improvements import STEPS, TRIALS, Improvements
from lettersgda.lessons.any_alphabet.shrinkage import ShrinkageStudy
from lettersgda.lessons.shared.letter_pictures import show_letter, show_sheet
from lettersgda.plots.style import FAINT, colour
from lettersgda.widgets.controls import choice
from lettersgda.widgets.explorer import Explorer, slider
from lettersgda.widgets.pad import Pad
from lettersgda.widgets.progress_bar import ProgressBar

_BLOCKS = {
    "which way edges face": "edge",
    "where edges bulge": "convex",
    "where edges cave in": "concave",
    "where the pen heads": "heading",
    "where the pen turns": "turn",
}


def improvements_explorer(train: TrainingSet, test: TrainingSet, progress: ProgressBar) -> Explorer:
    """The error after each step, beside some of the letters that the chosen step gets wrong."""
    improvements, places = Improvements(train, test, progress), np.arange(len(STEPS))

    def draw(chart: Axes, sheet: Axes, step: int, trial: str) -> str:
        if not chart.get_xlabel():  # ticks are slow to make, and a live figure keeps them
            chart.set_xscale("function", functions=(lambda x: np.sqrt(np.abs(x)), np.square))
            chart.set_xticks([0, 1, 5, 10, 25, 50, 100])
            chart.set_yticks(places, [f"{n}. {task.name}" for n, task in enumerate(STEPS, start=1)])
        errors, decisions = 100 * improvements.errors(trial), improvements.decisions[trial][step - 1]
        chart.hlines(places, 0, errors, [colour(0) if n == step - 1 else FAINT for n in places], lw=14)
        for place, error in enumerate(errors):
            chart.text(error, place, f" {error:.1f}", va="center", fontsize=9)
        chart.set(xlim=(0, 120), ylim=(len(STEPS) - 0.5, -0.5), xlabel="error, %")
        wrong = np.flatnonzero(decisions != improvements.truth)
        shown = wrong[:: len(wrong) // 17 + 1][:16]
        captions = [f"{improvements.truth[place]} → {decisions[place]}" for place in shown]
        show_sheet(
            sheet, [improvements.drawings[trial][place] for place in shown], captions, columns=4, rows=4
        )
        key = "Under each is its label → the decision." if len(wrong) else ""
        return f"Number {step}: <b>{counted(len(wrong), 'error')}</b> on {test.describe()}. {key}"

    controls = {"step": slider("Recogniser", 1, len(STEPS), 1), "trial": choice("Test letters", list(TRIALS))}
    return Explorer(draw, controls, columns=2, size=(8.6, 3.4), widths=(3, 2))


def feature_explorer(example: Drawing) -> Explorer:
    """One block of features, of whatever is on the pad."""
    pad = Pad(220)

    def draw(letter: Axes, grid: Axes, slant: float, block: str, drawing: Drawing | None) -> str:
        upright = drawing or example
        before, after = measure([upright, leaning := slanted(upright, slant)])
        values = after[np.equal(BLOCK_OF_COLUMN, block)]
        show_letter(letter, leaning)
        _direction_stars(grid, values)
        moved = np.linalg.norm(after - before) / np.linalg.norm(before)
        return f"{len(values)} of the {len(after):,} measurements. The slant moves the whole vector by {moved:.0%}."

    controls = {
        "slant": slider("Slant", -0.5, 0.5, 0.0, 0.02),
        "block": choice("Show", _BLOCKS),
        "drawing": pad,
    }
    return Explorer(draw, controls, columns=2, size=(5.8, 2.8), beside=pad)


def shrinkage_explorer(train: TrainingSet, test: TrainingSet) -> Explorer:
    """The error against the number of features, beside the eigenvalues of one letter's covariance."""
    study = ShrinkageStudy(train, test)
    sizes, unshrunk, unit = study.dimensions, study.errors(0), study.eigenvalues(1).max() or 1

    def draw(curve: Axes, spectrum: Axes, alpha: float) -> str:
        errors, ranks = study.errors(alpha), np.arange(sizes[-1], 0, -1)
        curve.plot(sizes, 100 * unshrunk, "--", color=FAINT)
        curve.plot(sizes, 100 * errors, "o-", color=colour(0), ms=4)
        curve.set(xlim=(0, sizes[-1] + 1), ylim=(-3, 100), xlabel="features D", ylabel="test error, %")
        spectrum.plot(ranks, np.sqrt(study.eigenvalues(0)[0] / unit), "--", color=FAINT)
        spectrum.plot(ranks, np.sqrt(study.eigenvalues(alpha)[0] / unit), "o", color=colour(0), ms=3)
        spectrum.set(
            ylim=(-0.1, 5), xlabel=f"axis of one letter's Gaussian, D = {sizes[-1]}", ylabel="√λ ÷ σ"
        )
        last = "no density at all" if np.isnan(errors[-1]) else f"{errors[-1]:.1%} error"
        return (
            f"Trained on {study.per_letter} of each letter, tested on {study.test.describe()}. "
            f"With D = {sizes[-1]}: <b>{last}</b>. The dashed lines are α = 0."
        )

    return Explorer(draw, {"alpha": slider("Shrinkage α", 0.0, 1.0, 0.0, 0.02)}, columns=2, size=(8.6, 3.0))


def _direction_stars(ax: Axes, values: Array) -> None:
    """One block of features: in each cell a ray for each direction, as long as the feature is large."""
    cells = round((len(values) / len(DIRECTIONS)) ** 0.5)
    middles = centres(cells) + 1j * centres(cells)[:, None]
    ways = np.exp(2j * np.pi * np.arange(len(DIRECTIONS)) / len(DIRECTIONS))[:, None, None]
    tips = middles + ways * values.reshape(-1, cells, cells) / (values.max() or 1) * 1.15 / cells
    rays = np.stack(np.broadcast_arrays(middles, tips), axis=-1).reshape(-1, 2)
    ax.add_collection(
        LineCollection(list(np.stack([rays.real, rays.imag], axis=-1)), color=colour(0), lw=1.8)
    )
    ax.plot(middles.real.ravel(), middles.imag.ravel(), "k.", ms=2)
    ax.set(xlim=(-1.15, 1.15), ylim=(1.15, -1.15), xticks=[], yticks=[], aspect="equal")
    ax.spines[:].set_visible(True)
