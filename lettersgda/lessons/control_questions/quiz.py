"""Self-checks for the control questions, and an examiner who draws one."""

import ipywidgets as widgets
import numpy as np

from lettersgda.lessons.control_questions.questions import CONTROL_QUESTIONS
from lettersgda.lessons.exercises.self_check import SelfCheck
from lettersgda.widgets.controls import button
from lettersgda.widgets.panel import Panel, control_row


def rehearse(number: int, seed: int | None = None) -> SelfCheck:
    if number not in CONTROL_QUESTIONS:
        raise ValueError(
            f"The questions are numbered 1 to {len(CONTROL_QUESTIONS)}, so there is no {number!r}."
        )
    return SelfCheck(CONTROL_QUESTIONS[number].makers, seed)


class Examiner(Panel):
    """Draws the questions like cards: at random, and none again until all ten have come up."""

    def __init__(self, seed: int | None = None) -> None:
        self._rng = np.random.default_rng(seed)
        self._deck: list[int] = []
        self.number: int | None = None
        self.card, self.self_check = widgets.HTML(), rehearse(1, seed)
        self.self_check.layout.display = "none"
        draw = button("Draw a question", self.draw, button_style="primary")
        super().__init__([control_row([draw]), self.card, self.self_check])
        self.add_class("lg-examiner")

    def draw(self) -> None:
        if not self._deck:
            # The question on the table goes to the bottom of the new deck, so the button always changes it.
            shuffled = self._rng.permutation(list(CONTROL_QUESTIONS)).tolist()
            self._deck = sorted(shuffled, key=lambda number: number == self.number)
        self.number = self._deck.pop(0)
        question = CONTROL_QUESTIONS[self.number]
        self.card.value = (
            f'<div class="lg-question">Question {self.number}. {question.text}</div><div class="lg-faint">'
            f"Answer aloud or on paper first, and then try the question below. The lesson is {question.lesson}.</div>"
        )
        self.self_check.ask(question.makers)
        self.self_check.layout.display = "flex"
