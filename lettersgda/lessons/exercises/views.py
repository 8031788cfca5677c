"""A verdict with its hints, and the line that says whose code is running."""

from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING

import ipywidgets as widgets
import numpy as np
import traitlets

from lettersgda.ink import Drawing
from lettersgda.lessons.exercises.running import UNWRITTEN, Function
from lettersgda.lessons.exercises.verdict import Case, Verdict
from lettersgda.widgets.markup import letter_svg, text
from lettersgda.widgets.panel import Message, Panel

if TYPE_CHECKING:
    from lettersgda.lessons.exercises.exercise import Exercise

_MOST_PRINTED = 2000  # characters


class VerdictView(Panel):
    def __init__(self, exercise: "Exercise", verdict: Verdict, problem: str = "") -> None:
        self.verdict, name = verdict, f"<code>{exercise.name}</code>"
        points = f'<span class="lg-faint">Points: {verdict.points:.3g} of {exercise.points:g}.</span>'
        if verdict.passed:
            kind, words = "lg-passed", f"<p>✓ {name} passes. {points} {text(problem)}</p>"
        else:
            kind = "lg-waiting" if UNWRITTEN[0] in verdict.findings else ""
            words = "".join(
                f"<p>{name}: <b>{text(n)}.</b> {text(why)}</p>" for n, why in verdict.findings.items()
            )
            words += (
                _evidence(exercise, verdict) + _hints(exercise) + f"<p>{points}</p>" * (verdict.points > 0)
            )
        html = (
            f'<div class="lg-finding {kind}" role="status">{_picture(verdict.case)}<div>{words}</div></div>'
        )
        super().__init__([widgets.HTML(html)])


class WhoseCode(widgets.Box):
    """`value` calls `source`, which is the student's function or the reference."""

    value = traitlets.Any()

    def __init__(self, name: str) -> None:
        self.name, self.line = name, widgets.HTML()
        self.source: Function | None = None
        super().__init__([self.line])
        self.add_class("lg-whose-code")

    def hold(self, source: Function, value: Function, own: bool) -> None:
        name = f"<code>{self.name}</code>"
        self.source, self.value = source, value
        self.line.value = (
            f"✓ This runs <b>your</b> {name}."
            if own
            else f'<span class="lg-faint">This runs a ready-made {name}, until yours passes.</span>'
        )


class Driven(Panel):
    """The widget that `build` makes from the exercises' functions. It is made again when one of them passes."""

    def __init__(self, build: Callable[..., widgets.Widget], *exercises: "Exercise") -> None:
        controls, self.message, self._holder = (
            [each.control() for each in exercises],
            Message(),
            widgets.VBox(),
        )

        def rebuild(change: object = None) -> None:
            self._holder.children = [build(*(control.value for control in controls))]
            self.message.say("")

        super().__init__([*controls, self._holder, self.message])
        for control in controls:
            control.observe(self.message.guarded(rebuild), "value")
        rebuild()

    @property
    def widget(self) -> widgets.Widget:
        return self._holder.children[0]


def _evidence(exercise: "Exercise", verdict: Verdict) -> str:
    html = f"<pre>{escape(verdict.comparison)}</pre>" if verdict.comparison else ""
    if verdict.case:
        html += _folded("The input of that call", f"<pre>{escape(exercise.arguments(verdict.case))}</pre>")
    if verdict.printed:
        html += _folded("What it printed", f"<pre>{escape(verdict.printed[:_MOST_PRINTED])}</pre>")
    return html


def _hints(exercise: "Exercise") -> str:
    """Each hint holds the next, so they open one at a time."""
    html = ""
    for number, hint in reversed(list(enumerate(exercise.hints, 1))):
        html = _folded(f"Hint {number} of {len(exercise.hints)}", f"<p>{text(hint)}</p>{html}")
    return html


def _folded(summary: str, content: str) -> str:
    return f"<details><summary>{summary}</summary>{content}</details>"


def _picture(case: Case) -> str:
    bitmaps = (
        each for each in case if isinstance(each, np.ndarray) and each.dtype == bool and each.ndim == 2
    )
    return "".join(letter_svg(Drawing.from_bitmap(bitmap)) for bitmap in bitmaps if bitmap.any())
