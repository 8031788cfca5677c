"""The explorers of the lesson on evaluation."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes

from lettersgda.evaluation import Evaluation, error_interval
from lettersgda.ink.labelled import Labelled
from lettersgda.io.tables.table import Table
from lettersgda.lessons.evaluation.data import described, relabelled
from lettersgda.lessons.shared.letter_pictures import show_sheet
from lettersgda.lessons.shared.sample import Sample
from lettersgda.plots.style import FAINT, INK, colour
from lettersgda.widgets.controls import switch
from lettersgda.widgets.explorer import Explorer, slider

_TRUE_ERROR = 0.1
_EXPERIMENTS = 60
_LETTERS_A_WRITER = 25
_SUSPECTS_SHOWN = 24


def interval_explorer() -> Explorer:
    """The same test, repeated with new simulated writers: how often does the interval contain the truth?"""

    @cache
    def experiments(n_writers: int, spread: float, by_writer: bool) -> np.ndarray:
        rng, writers = np.random.default_rng(1), np.repeat(np.arange(n_writers), _LETTERS_A_WRITER)
        alike = _TRUE_ERROR * (1 - _TRUE_ERROR) / max(spread, 1e-3) ** 2 - 1  # the Beta with this deviation
        rates = rng.beta(_TRUE_ERROR * alike, (1 - _TRUE_ERROR) * alike, (_EXPERIMENTS, n_writers))
        tests = rng.random((_EXPERIMENTS, len(writers))) < rates[:, writers]
        return np.array(
            [(wrong.mean(), *error_interval(wrong, writers if by_writer else None)) for wrong in tests]
        )

    def draw(ax: Axes, n_writers: int, spread: float, by_writer: bool) -> str:
        errors, low, high = experiments(n_writers, spread, by_writer).T
        holds, places = (low <= _TRUE_ERROR) & (high >= _TRUE_ERROR), np.arange(1, _EXPERIMENTS + 1)
        ax.axhline(_TRUE_ERROR, color=INK, lw=1)
        for chosen, tint, shape in ((holds, colour(0), "o"), (~holds, colour(1), "X")):
            ax.vlines(places[chosen], low[chosen], high[chosen], color=tint)
            ax.plot(places[chosen], errors[chosen], shape, color=tint, ms=5)
        ax.set(
            xlim=(0, _EXPERIMENTS + 1), ylim=(0, 0.4), xlabel="repeat of the test", ylabel="measured error"
        )
        return (
            f"Simulated tests on {n_writers * _LETTERS_A_WRITER} letters. <b>{holds.sum()} of {_EXPERIMENTS}</b> "
            f"intervals contain the true error of {_TRUE_ERROR:.0%}. Of correct 95% intervals, about 57 would."
        )

    controls = {
        "n_writers": slider("Writers", 4, 60, 20),
        "spread": slider("Spread of their errors", 0.0, 0.2, 0.12, 0.01),
        "by_writer": switch("Interval by writer"),
    }
    return Explorer(draw, controls, size=(8.5, 2.8))


def confidence_explorer(result: Evaluation) -> Explorer:
    """Calibration, and what is gained by refusing to decide when unsure."""
    order = np.argsort(-result.confidence)
    answered = np.arange(1, len(order) + 1)
    errors = result.wrong[order].cumsum() / answered
    most = 5 + 100 * np.mean(result.confidence < 0.99)  # per cent that the slider can refuse, and some room

    def draw(calibration: Axes, trade: Axes, threshold: float) -> str:
        _reliability(calibration, result)
        calibration.axvspan(0, threshold, color=FAINT, alpha=0.15, lw=0)
        kept = max(1, int((result.confidence >= threshold).sum()))
        trade.plot(100 - 100 * answered / len(order), 100 * errors, color=colour(0))
        trade.plot([100 - 100 * kept / len(order)], [100 * errors[kept - 1]], "o", color=colour(1), ms=9)
        trade.set(
            xlim=(-0.03 * most, most),
            ylim=(0, 110 * result.error + 0.1),
            xlabel="refused, %",
            ylabel="error on the rest, %",
        )
        return (
            f"Expected calibration error: <b>{result.calibration_error():.1%}</b>. Refusing {len(order) - kept} of "
            f"{described(result.examples)} changes the error from {result.error:.1%} to "
            f"<b>{errors[kept - 1]:.1%}</b>."
        )

    return Explorer(draw, {"threshold": slider("Refuse below", 0.0, 0.99, 0.6, 0.01)}, columns=2)


def suspects_explorer(result: Evaluation, original: Labelled) -> Explorer:
    """The examples whose labels the recogniser disputes most, and how many of them differ from the `original`."""
    changed = relabelled(result.examples, original)
    examples, plane = result.examples, None
    if isinstance(examples, Table):
        names = Sample.of(examples).names
        points = examples.values[:, list(map(examples.names.index, names))]
        plane = Sample(Table(points, examples.labels, names), points)

    def draw(ax: Axes, confidence: float) -> str:
        found = result.suspects(confidence)
        shown = found[:_SUSPECTS_SHOWN]
        captions = [f"{result.truth[place]} → {result.predicted[place]}" for place in shown]
        if plane:
            plane.plot(ax)
            ax.plot(*plane.points[found].T, "o", ms=13, mfc="none", mec=INK, zorder=4)
        elif result.letters:
            show_sheet(ax, result.letters[shown].drawings, captions, columns=12, rows=2)
        how = "Each has a ring." if plane else "The least probable label comes first: label → decision."
        return (
            f"Suspects among {described(examples)}: <b>{len(found)}</b>. They include "
            f"<b>{changed[found].sum()} of the {changed.sum()}</b> changed labels. {how}"
        )

    return Explorer(
        draw,
        {"confidence": slider("Lowest posterior", 0.3, 1.0, 0.9, 0.01)},
        size=(6, 3.3) if plane else (9, 1.9),
    )


def _reliability(ax: Axes, evaluation: Evaluation) -> None:
    """How often the model was right, against how sure it was. A dot's area follows its number of letters."""
    counts, claimed, right = evaluation.calibration()
    ax.plot([0, 1], [0, 1], color=FAINT, ls="--", lw=1)
    ax.scatter(claimed, right, s=12 + 400 * counts / counts.sum(), color=colour(0), alpha=0.8)
    ax.set(
        xlim=(0, 1.06), ylim=(-0.04, 1.06), xlabel="posterior of the decision", ylabel="share that was right"
    )
