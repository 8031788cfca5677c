"""All that there is to know about a list of features, in one view."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

import ipywidgets as widgets
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes

from lettersgda.base.arrays import Array
from lettersgda.evaluation import Evaluation
from lettersgda.features import FeatureError, FeatureSet
from lettersgda.features.marks import Feature
from lettersgda.ink import SIMULATED, TrainingSet
from lettersgda.lessons.design_your_features.chooser import LetterChooser
from lettersgda.lessons.design_your_features.disturbances import DISTURBANCES
from lettersgda.lessons.design_your_features.exercises import SEPARABILITY
from lettersgda.lessons.design_your_features.study import Problem, Score, Study, measure, study_features
from lettersgda.lessons.exercises.running import Function
from lettersgda.lessons.exercises.views import Driven
from lettersgda.lessons.shared.charts import class_histograms, many_curves
from lettersgda.plots.classes import class_legend, frame_points, scatter_classes
from lettersgda.plots.style import INK, colour, plain
from lettersgda.widgets.controls import choice
from lettersgda.widgets.explorer import Explorer, slider
from lettersgda.widgets.live_figure import LiveFigure
from lettersgda.widgets.markup import letter_svg, letters_html, table_html, text
from lettersgda.widgets.panel import Message, Panel, control_row
from lettersgda.widgets.progress_bar import ProgressBar

_HISTOGRAMS_A_ROW = 4
_MOST_MISTAKES = 18
_AMOUNTS = np.linspace(-1, 1, 21)


def workbench(features: Sequence[Feature], letters: TrainingSet | LetterChooser) -> Panel:
    """The problems, the scores, each histogram, a pair's scatter, and the letters that still fail."""
    if isinstance(letters, LetterChooser):
        try:
            letters = letters.source.enough_letters()
        except ValueError as error:
            (message := Message()).say(str(error))
            return Panel([message])
    display(progress := ProgressBar("Measuring"))
    study = study_features(features, letters, progress)
    parts = [widgets.HTML("".join(map(_problem_html, study.problems)))]
    if study.evaluation is not None:
        pair = [_pair_explorer(study)] if len(study.scores) > 1 else []
        outcome = widgets.HTML(_error_html(study.evaluation, study.letters)).add_class("lg-outcome")
        scores = Driven(lambda separability: widgets.HTML(_scores_html(study, separability)), SEPARABILITY)
        parts += [scores, _histograms(study), control_row([*pair, outcome])]
    return Panel(parts).add_class("lg-workbench")


def disturbance_explorer(features: Sequence[Feature], letters: TrainingSet) -> Explorer:
    """Disturb a few letters by degrees, and follow a feature's value on each."""
    shown, classes = letters.first_of_each(5), sorted(letters.counts())
    colours = [colour(classes.index(str(label))) for label in shown.labels]
    firsts = letters.first_of_each(1).drawings

    @cache
    def curves(feature: Feature, kind: str) -> Array:
        values = np.full((len(shown), len(_AMOUNTS)), np.nan)
        for row, drawing in zip(values, shown.drawings, strict=True):
            with suppress(FeatureError):  # the workbench names such a failure
                row[:] = measure(feature, [DISTURBANCES[kind].apply(drawing, amount) for amount in _AMOUNTS])
        return values

    def draw(picture: Axes, plot: Axes, amount: float, kind: str, feature: Feature) -> str:
        tiles = [DISTURBANCES[kind].apply(drawing, amount).rasterize() for drawing in firsts]
        picture.imshow(np.hstack([np.pad(tile, 3) for tile in tiles]), cmap="gray_r", interpolation="nearest")
        picture.set_axis_off()
        many_curves(plot, _AMOUNTS, curves(feature, kind), colors=colours, lw=1.3, alpha=0.75)
        plot.autoscale_view()
        plot.set(xlim=(-1.04, 1.04), ylim=plot.get_ylim(), xlabel="amount", ylabel=plain(names[feature]))
        plot.axvline(amount, color=INK, lw=1)
        _legend_aside(plot, classes)
        plot.set_xticks([-1, -0.5, 0, 0.5, 1])
        reach = DISTURBANCES[kind].reach
        return f"Each line is one of {shown.describe()}. The slider changes the {kind} by up to {reach}."

    names = dict(zip(features, FeatureSet(features).get_feature_names_out(), strict=True))
    controls = {
        "amount": slider("Amount", -1.0, 1.0, 0.0, 0.1),
        "kind": choice("Change the", DISTURBANCES.keys()),
        "feature": choice("Feature", {name: feature for feature, name in names.items()}),
    }
    return Explorer(draw, controls, 2, size=(8.4, 2.9), widths=(1, 1.3))


def _problem_html(problem: Problem) -> str:
    words = f"<p><b>{text(problem.feature)}</b> {text(problem.text)}</p>"
    return f'<div class="lg-finding" role="status">{letter_svg(problem.drawing)}{words}</div>'


def _scores_html(study: Study, separability: Function) -> str:
    labels = np.array(study.letters.labels)
    rows = (
        [
            score.name,
            f"{separability(score.values, labels):.2f}",
            f"{score.error:.1%}",
            *("fails" if np.isnan(moved) else f"{moved:.2f}" for moved in score.movement.values()),
        ]
        for score in study.scores
    )
    note = "The last five columns: how far the feature moves, in its standard deviations. Less is better."
    header = ["feature", "separability", "error alone", *DISTURBANCES]
    return f'{table_html(header, rows)}<div class="lg-faint">{note}</div>'


def _error_html(result: Evaluation, letters: TrainingSet) -> str:
    low, high = result.interval
    wrong = np.flatnonzero(result.wrong)[:_MOST_MISTAKES]
    captions = (f"{result.truth[place]}→{result.predicted[place]}" for place in wrong)
    return (
        f"<p><b>{result.error:.1%} error</b> with GDA on the features above (95% interval {low:.1%} to "
        f"{high:.1%}), from {result.method} on {letters.describe()}."
        f"{' Among the mistakes:' if len(wrong) else ''}</p>"
        + letters_html((result.letters or letters)[wrong].drawings, captions)
    )


def _histograms(study: Study) -> LiveFigure:
    columns = min(len(study.scores), _HISTOGRAMS_A_ROW)
    rows, labels = -(-len(study.scores) // columns), np.array(study.letters.labels)
    figure = LiveFigure(columns, rows, size=(min(3.0 * columns, 9.0), 1.8 * rows))
    with figure.redrawing() as axes:
        for ax, score in zip(axes, study.scores, strict=False):
            class_histograms(ax, score.values, labels)
            ax.set_xlabel(plain(score.name))
        for ax in axes[len(study.scores) :]:
            ax.set_visible(False)
        axes[0].set_ylabel("share of the class")
        _legend_aside(axes[0], np.unique(labels).tolist())
    return figure


def _pair_explorer(study: Study) -> Explorer:
    labels, simulated = np.array(study.letters.labels), np.array(study.letters.origins) == SIMULATED

    def draw(ax: Axes, across: Score, up: Score) -> None:
        points = np.column_stack([across.values, up.values])
        frame_points(ax, points, (across.name, up.name))
        scatter_classes(ax, points, labels, simulated=simulated)
        _legend_aside(ax, np.unique(labels).tolist())

    across, up = (choice(axis, {score.name: score for score in study.scores}) for axis in ("Across", "Up"))
    up.index = 1
    return Explorer(draw, {"across": across, "up": up}, size=(4.6, 3.1))


def _legend_aside(ax: Axes, classes: Sequence[str]) -> None:
    """Make room on the right for the legend, since a student's features may put data anywhere."""
    left, right = ax.get_xlim()
    ax.set_xlim(left, right + 0.24 * (right - left))
    class_legend(ax, classes, "upper right")
