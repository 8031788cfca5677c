"""A few checked questions, with fresh numbers each time."""

from collections.abc import Sequence
from functools import partial
from string import ascii_lowercase

import ipywidgets as widgets
import numpy as np

from lettersgda.lessons.exercises import progress
from lettersgda.lessons.exercises.question import Choice, Feedback, Maker, fresh
from lettersgda.widgets.controls import button
from lettersgda.widgets.panel import Message, Panel, control_row

_TWO_DECIMALS = ' <span class="lg-faint">(to two decimals)</span>'


class SelfCheck(Panel):
    """Asks the questions of the `makers` in turn. A wrong answer gets a hint, and never the solution."""

    def __init__(self, makers: Sequence[Maker], seed: int | None = None) -> None:
        self._rng = np.random.default_rng(seed)
        self.score, self.prompt, self.message = widgets.HTML(), widgets.HTMLMath(), Message()
        self.entry = widgets.Text(
            placeholder="your answer", continuous_update=False, layout={"width": "130px"}
        )
        self.entry.observe(self._entered, "value")  # Enter checks too
        self._typing = [self.entry, button("Check", self.check, button_style="primary")]
        self._next, self._row = button("Next question", self.next), control_row([])
        super().__init__([self.score, self.prompt, self._row, self.message])
        self.add_class("lg-self-check")
        self.ask(makers)

    def ask(self, makers: Sequence[Maker]) -> None:
        """Start with the first of these that is not passed yet."""
        self._makers = makers
        self._show(int(np.argmin(self._passed())))

    def still(self, ink: bool) -> str:
        """Every question, where no button can bring the next."""
        items = []
        for question in (fresh(make, np.random.default_rng(0)) for make in self._makers):
            options = question.options if isinstance(question, Choice) else ()
            listed = "".join(f"<li>{option}</li>" for option, _ in options)
            items.append(f'<li>{question.prompt}<ol style="list-style:lower-alpha">{listed}</ol></li>')
        return f'<ol class="mathjax_process">{"".join(items)}</ol>'

    def next(self) -> None:
        with self.message.catching():
            self._show((self._place + 1) % len(self._makers))

    def check(self) -> None:
        with self.message.catching():
            if not isinstance(self.question, Choice):
                self._tell(self.question.judge(self.entry.value))

    def pick(self, place: int) -> None:
        with self.message.catching():
            if isinstance(self.question, Choice):
                feedback = self.question.options[place][1]
                self._guessed |= not feedback.right
                self._tell(feedback)

    def _show(self, place: int) -> None:
        self._place, self._guessed = place, False
        self.question = question = fresh(self._makers[place], self._rng)
        if isinstance(question, Choice):
            options = dict(zip(ascii_lowercase, question.options, strict=False))
            more = "".join(
                f'<div class="lg-option">({key}) {option[0]}</div>' for key, option in options.items()
            )
            answering = [button(f"({key})", partial(self.pick, n)) for n, key in enumerate(options)]
        else:
            more, answering = "" if isinstance(question.answer, int) else _TWO_DECIMALS, self._typing
        self._row.children = [*answering, self._next]
        self.prompt.value, self.entry.value = question.prompt + more, ""
        self.message.say("")
        self._show_score()

    def _entered(self, change: object) -> None:
        if self.entry.value:  # it is also emptied for each new question
            self.check()

    def _tell(self, feedback: Feedback) -> None:
        note = ""
        if feedback.right and self._guessed:
            note = "To pass this question, choose rightly at the first try when it comes again."
        elif feedback.right:
            note = progress.save(
                progress.question_path(self._makers[self._place]), self.question.prompt + "\n"
            )
        self.message.say(f"{'✓ Right.' if feedback.right else '✗ Not yet.'} {feedback.words} {note}".strip())
        self._show_score()

    def _passed(self) -> list[bool]:
        return [progress.question_path(make).exists() for make in self._makers]

    def _show_score(self) -> None:
        marks = " ".join("✓" if passed else "○" for passed in self._passed())
        self.score.value = (
            f'<span class="lg-faint">{self._place + 1} of {len(self._makers)}. Passed: {marks}</span>'
        )
