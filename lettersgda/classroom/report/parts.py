"""The parts of a report, each as HTML."""

import base64
import inspect
import io
from contextlib import suppress
from html import escape
from itertools import combinations

import numpy as np

from lettersgda.base.progress import Progress
from lettersgda.evaluation import cross_validate
from lettersgda.ink import TrainingSet
from lettersgda.plots.any_script import AnyScriptCanvas
from lettersgda.plots.feature_pair import axis_names, feature_pair, pair_caption
from lettersgda.plots.style import new_figure
from lettersgda.recognizer import Recognizer
from lettersgda.task_files.source import task_source
from lettersgda.tasks import Task
from lettersgda.widgets.markup import letters_html, table_html, text

_MOST_DRAWINGS = 600
_MOST_MISTAKES = 30
_MOST_PLOTTED = 4  # features; each pair of them gets a plot


def letters(shown: TrainingSet) -> str:
    counts, blocks = shown.counts(), []
    each = max(1, _MOST_DRAWINGS // len(counts))
    for label in sorted(counts):
        drawings = shown.select([label]).drawings[:each]
        blocks.append(letters_html(drawings, [label] * len(drawings)))
    return f"<p>The first {each} of each letter.</p>" * (max(counts.values()) > each) + "".join(blocks)


def source(task: Task) -> str:
    """The task as a file that stands alone, after the text of each feature that this file only imports."""
    try:
        whole = task_source(task)
    except ValueError:
        whole = ""
    blocks = []
    for feature in getattr(task.features, "functions", [type(task.features)]):
        if not whole or getattr(feature, "__module__", "").startswith("lettersgda."):
            block = f"# The text of {feature!r} cannot be found.\n"
            with suppress(OSError, TypeError):
                block = f"# From {feature.__module__}\n{inspect.getsource(feature)}"
            blocks.append(block)
    code = "\n".join([*blocks, whole.removeprefix("from __future__ import annotations\n\n")])
    return "<pre>" + escape(code.replace("\n\n\n", "\n\n")) + "</pre>"


def planes(recognizer: Recognizer) -> str:
    names, pictures = axis_names(recognizer), []
    plotted = min(len(names), _MOST_PLOTTED if recognizer.projection_ is None else 2)
    for across, up in list(combinations(range(plotted), 2)) or [(0, 0)]:
        figure, (ax,) = new_figure(size=(4.2, 3.2))
        figure.set_dpi(170)
        canvas = AnyScriptCanvas(figure)
        feature_pair(ax, recognizer, [across, up])
        canvas.print_png(png := io.BytesIO())
        kind, picture = canvas.lettered("png", png.getvalue())
        about, data = escape(f"{names[up]} against {names[across]}"), base64.b64encode(picture).decode()
        pictures.append(f'<img alt="{about}" src="data:image/{kind};base64,{data}">')
    return f'<div class="plots">{"".join(pictures)}</div><p>{pair_caption(recognizer)}</p>'


def errors(task: Task, tested: TrainingSet, progress: Progress) -> str:
    try:
        result = cross_validate(task, tested, progress=progress)
    except ValueError as error:
        return f"<p>{text(error)}</p>"
    classes, wrong = result.classes.tolist(), np.flatnonzero(result.wrong)[:_MOST_MISTAKES]
    matrix = table_html(["", *classes], ([k, *row] for k, row in zip(classes, result.confusion, strict=True)))
    html = (
        f'<p><b>{text(result)}.</b></p><div class="whole{" many" * (len(classes) > 12)}"><h3>Confusion matrix</h3>'
        f"<p>A row for each true letter, and a column for each decision.</p>{matrix}</div>"
    )
    if len(wrong) and result.letters:
        captions = (f"{result.truth[n]} → {result.predicted[n]}" for n in wrong)
        html += f"<h3>{'Some of the' if len(wrong) < result.wrong.sum() else 'The'} mistakes</h3>"
        html += letters_html(result.letters[wrong].drawings, captions)
    return html
