"""From opinions to a series, to densities, and to a recogniser that has seen no example."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lettersgda.base.arrays import Array
from lettersgda.features import BANDS
from lettersgda.ink import Drawing
from lettersgda.lessons.experts.editor import ExpertEditor, feature_names
from lettersgda.lessons.experts.exercises import EXPERT_SERIES
from lettersgda.lessons.shared.charts import class_bars, mark_point, shade, stems
from lettersgda.lessons.shared.sample import Sample
from lettersgda.models.experts import PRIOR, ExpertClassifier, ExpertTable, Series
from lettersgda.plots.classes import class_legend, decision_regions
from lettersgda.plots.style import colour, plain
from lettersgda.widgets.explorer import Explorer, slider
from lettersgda.widgets.markup import text
from lettersgda.widgets.pad import Pad

_LONGEST_LEGEND = 6


def with_series(table: ExpertTable, expert_series: Callable) -> ExpertTable:
    """The same table, whose series come from this function."""

    class Table(ExpertTable):
        def series(self, label: str, feature: str) -> Series:
            given = self.opinions.get((label, feature), {})
            answers = [list(dict.fromkeys(given.get(expert, ()))) for expert in self.weights]
            parts = expert_series(list(self.weights.values()), answers) if any(answers) else np.empty((2, 0))
            return Series(*parts)

    return Table(table.weights, table.opinions, table.bandwidth)


def series_explorer(table: ExpertTable, label: str, feature: str) -> Explorer:
    """One question of a table, with each expert's weight on a slider."""
    answers, values = table.opinions[label, feature], table.series(label, feature).values
    x = np.linspace(values.min() - 0.4, values.max() + 0.4, 400)

    def draw(series_ax: Axes, smooth: Axes, expert_series: Callable, h: float, **sliders: float) -> str:
        weights = dict(zip(table.weights, sliders.values(), strict=True))
        series = with_series(ExpertTable(weights, table.opinions), expert_series).series(label, feature)
        series_ax.set(xlim=x[[0, -1]], ylim=(0, 1), xlabel="value named", ylabel="probability")
        stems(series_ax, series.values, series.probabilities, colour(0), width=12)
        groups = []
        for value, probability in zip(series.values, series.probabilities, strict=True):
            series_ax.text(value, probability + 0.02, f"{probability:.2f}", ha="center", fontsize=9)
            group = ", ".join(f"{weights[expert]:g}" for expert, named in answers.items() if value in named)
            groups.append(f"{value:g} is named with weights {group}")
        smooth.set(xlim=x[[0, -1]], ylim=(0, 6), xlabel="value of the feature", ylabel="density")
        shade(smooth, x, np.exp(series.log_density(x, h)), colour(0), alpha=0.6)
        return "; ".join(groups) + "."

    controls = {"expert_series": EXPERT_SERIES.control()} | {
        f"weight{e}": slider(f"weight of {expert}", 0.5, max(10.0, weight), float(weight), 0.5)
        for e, (expert, weight) in enumerate(table.weights.items())
    }
    return Explorer(draw, controls | {"h": slider("h", 0.01, 0.3, 0.06, 0.01)}, columns=2, size=(8.5, 2.7))


@dataclass(frozen=True)
class Opinions:
    """What a table says about a sample's plane. With nothing on either of its features, there is no `model`."""

    model: ExpertClassifier | None
    classes: list[str]  # the sample's, in their colours, and then the table's others
    corners: Array  # of a box that holds the sample and the values named
    gaps: str  # what the table leaves out, in words

    @classmethod
    def of(cls, table: ExpertTable, sample: Sample, expert_series: Callable) -> "Opinions":
        features, low, high = feature_names(sample), *sample.limits.copy()
        answered = {
            question: answers for question, answers in table.opinions.items() if any(answers.values())
        }
        known = {label for label, feature in answered if feature in features}
        used = {
            (label, feature): answers
            for (label, feature), answers in answered.items()
            if label in known and feature in (*features, PRIOR)
        }
        for (_, feature), answers in used.items():
            if feature != PRIOR:
                d, named = features.index(feature), np.concatenate(list(answers.values()))
                low[d], high[d] = min(low[d], *named), max(high[d], *named)
        gaps = ""
        if others := [feature for feature in table.features if feature not in features]:
            gaps += f" The table's rows on {_listed(others)} are not used: this data has {_listed(features)}."
        if silent := [label for label in sample.classes if label not in known]:
            gaps += f" Never decided, because the table does not describe them: {_listed(silent)}."
        own = with_series(ExpertTable(table.weights, used, table.bandwidth), expert_series)
        model = ExpertClassifier(own, features).fit() if known else None
        return cls(model, sample.classes + sorted(known - set(sample.classes)), np.array([low, high]), gaps)

    def spread(self, columns: Array, otherwise: float) -> Array:
        """From a last axis for the model's classes to one for all `classes`."""
        spread = np.full((*columns.shape[:-1], len(self.classes)), otherwise, dtype=float)
        if self.model:
            spread[..., [self.classes.index(label) for label in self.model.classes_]] = columns
        return spread


def densities_explorer(editor: ExpertEditor) -> Explorer:
    """The smoothed series of both features, and the priors."""

    def draw(opinions: Opinions, first: Axes, second: Axes, priors: Axes) -> str:
        model, classes = opinions.model, opinions.classes
        top = 2 ** np.ceil(np.log2(0.45 / editor.h.value))  # above any peak, and the same for most steps of h
        for d, (ax, name) in enumerate(zip((first, second), feature_names(editor.sample), strict=True)):
            low, high = opinions.corners[:, d]
            x = low + (high - low) * np.linspace(-0.2, 1.2, 400)
            ax.set(xlim=x[[0, -1]], ylim=(0, top), xlabel=plain(name), ylabel="density")
            if model and any(series.values.size for series in model.series_[d]):
                for label, logs in zip(model.classes_, model.feature_log_densities(d, x).T, strict=True):
                    ax.plot(x, np.exp(logs), color=(color := colour(classes.index(label))))
                    if len(classes) > _LONGEST_LEGEND:
                        ax.text(
                            x[logs.argmax()],
                            np.exp(logs.max()),
                            plain(label),
                            color=color,
                            ha="center",
                            va="bottom",
                        )
        if len(classes) <= _LONGEST_LEGEND:
            class_legend(first, classes, "upper left")
        class_bars(
            priors,
            opinions.spread(model.priors_ if model else np.empty(0), 0),
            classes,
            1,
            "prior θₖ",
            values=model is not None and len(classes) <= _LONGEST_LEGEND,
        )
        return opinions.gaps

    return _following(editor, draw, {}, columns=3, size=(9.3, 2.6), widths=(1.3, 1.3, 1))


def recognizer_explorer(editor: ExpertEditor) -> Explorer:
    """Draw a letter for the experts. The examples of the editor's sample only test them."""
    sample = editor.sample

    def draw(
        opinions: Opinions, plane: Axes, bars: Axes | None = None, drawing: Drawing | None = None
    ) -> str:
        model, classes, words = opinions.model, opinions.classes, []
        few = len(classes) <= _LONGEST_LEGEND
        sample.plot(plane, size=4, legend=not few, including=opinions.corners)
        if few:  # the table's own classes have regions too
            class_legend(plane, classes, "upper left")
        chances = np.zeros(len(classes))
        if model:
            decision_regions(
                plane, lambda X: opinions.spread(model.predict_joint_log_proba(X), -np.inf), steps=100
            )
            if drawing is not None:
                [point] = BANDS.transform([drawing])
                chances = opinions.spread(model.predict_proba([point])[0], 0)
                mark_point(plane, point.clip(*np.transpose([plane.get_xlim(), plane.get_ylim()])))
                words.append(f"The experts say <b>{text(classes[chances.argmax()])}</b>.")
            words.append(
                f"They are wrong on {np.mean(model.predict(sample.points) != sample.labels):.1%} of {sample}."
            )
        if bars:
            class_bars(bars, chances, classes, 1, "posterior", values=bool(chances.any()))
        return " ".join(words) + opinions.gaps

    if not sample.has_ink:
        return _following(editor, draw, {}, size=(5.5, 3.6))
    pad = Pad(220)
    return _following(editor, draw, {"drawing": pad}, columns=2, size=(6.0, 3.1), widths=(2, 1), beside=pad)


def _following(
    editor: ExpertEditor, draw: Callable[..., str | None], controls: dict[str, Any], **look: Any
) -> Explorer:
    """An explorer with the editor's slider for h, whose `draw` first gets the `Opinions` of the editor's table."""

    def draw_opinions(*axes: Axes, expert_series: Callable, **values: Any) -> str | None:
        return draw(Opinions.of(editor.value, editor.sample, expert_series), *axes, **values)

    controls = {"expert_series": EXPERT_SERIES.control(), **controls}
    explorer = Explorer(draw_opinions, controls, extras=[editor.h], **look)
    editor.observe(explorer.refresh, "value")
    return explorer


def _listed(names: Iterable[str]) -> str:
    return text(", ".join(names))
