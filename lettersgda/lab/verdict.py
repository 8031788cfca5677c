"""What the lab shows at each pen-up, as one piece of HTML: the decision, the bars and the features."""

from html import escape

import numpy as np

from lettersgda.base.wording import feature_symbol
from lettersgda.features import FeatureSet
from lettersgda.features.marks import marks_of
from lettersgda.features.shape.differences import differences
from lettersgda.ink import Drawing
from lettersgda.lab.state import LabState
from lettersgda.plots.style import colour
from lettersgda.recognizer import Reading, Recognizer
from lettersgda.widgets.markup import letter_svg, text

_MOST_BARS = 5
_FEATURE_COLOURS = (colour(3), colour(4))  # unlike those of the first three classes


def verdict_html(state: LabState, drawing: Drawing | None, reading: Reading | None) -> str:
    if state.recognizer is None or drawing is None or reading is None:
        top = f'<p class="lg-hint">{text(state.problem or "Draw a letter on the pad.")}</p>'
    else:
        top = _decision(drawing, reading) + _bars(reading)
    if drawing is None:
        return top
    if isinstance(features := state.settings.task.features, FeatureSet):
        return top + _features(features, drawing)
    return top + (_why(state.recognizer, drawing, reading) if state.recognizer and reading else "")


def _decision(drawing: Drawing, reading: Reading) -> str:
    if drawing.is_dot:
        remark = "Only a dot so far: draw on."
    else:
        remark = "This looks like none of my letters." if reading.unfamiliar else ""
    return (
        f'<div class="lg-verdict{" lg-unsure" if remark else ""}" role="status">'
        f'<span class="lg-decision">{text(reading.decision)}</span><span>{remark or "is the decision"}</span></div>'
    )


def _bars(reading: Reading) -> str:
    shown = range(len(reading.classes)) if len(reading.classes) <= _MOST_BARS else reading.best(_MOST_BARS)
    scores = reading.scores[list(shown)]
    if reading.is_posterior:
        title, lengths, style = "Posterior p(k | x)", scores, ".1%"
    else:
        title, lengths, style = (
            "Scores, not probabilities",
            (scores - scores.min()) / (np.ptp(scores) or 1),
            "+.3g",
        )
    rows = (
        f'{text(reading.classes[k])}<span class="lg-track lg-paper">'
        f'<i style="width:{length:.1%};background:{colour(k)}"></i></span><span>{score:{style}}</span>'
        for k, length, score in zip(shown, lengths, scores, strict=True)
    )
    return f'<div class="lg-faint">{title}</div><div class="lg-bars">{"".join(rows)}</div>'


def _features(features: FeatureSet, drawing: Drawing) -> str:
    values, cards = features.transform([drawing])[0], []
    for index, (name, function) in enumerate(
        zip(features.get_feature_names_out(), features.functions, strict=True)
    ):
        picture = letter_svg(
            drawing, [(mark, _FEATURE_COLOURS[index % 2]) for mark in marks_of(function, drawing)]
        )
        cards.append(
            f'<figure title="{escape(function.__doc__ or "")}">{picture}<figcaption>'
            f"<b>{feature_symbol(index)} = {values[index]:.3g}</b><br>"
            f"{text(name.replace('_', ' '))}</figcaption></figure>"
        )
    return f'<div class="lg-features{" lg-many" * (len(cards) > 2)}">{"".join(cards)}</div>'


def _why(recognizer: Recognizer, drawing: Drawing, reading: Reading) -> str:
    """For the decision and its rival: the drawing beside that letter's nearest example, and where they differ."""
    if recognizer.letters_ is None or drawing.is_dot:
        return ""
    cards = []
    for label in (reading.classes[k] for k in reading.best(2)):
        places = np.flatnonzero(recognizer.labels_ == label)
        if hasattr(model := recognizer.model_, "nearest_example"):
            nearest = places[model.nearest_example(reading.row, label)]
        else:
            nearest = places[np.linalg.norm(recognizer.rows_[places] - reading.row, axis=1).argmin()]
        example = recognizer.letters_[int(nearest)].drawing
        for one, other, caption in (drawing, example, "yours"), (example, drawing, f"nearest {text(label)}"):
            picture = letter_svg(one, [(mark, _FEATURE_COLOURS[0]) for mark in differences(one, other)])
            cards.append(f"<figure>{picture}<figcaption>{caption}</figcaption></figure>")
    title = '<div class="lg-faint">Shaded: ink that the other lacks</div>'
    return f'{title}<div class="lg-features lg-why">{"".join(cards)}</div>'
