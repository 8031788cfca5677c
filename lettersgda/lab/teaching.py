"""The buttons under the pad that say which letter a drawing is."""

from functools import partial

import ipywidgets as widgets

from lettersgda.lab.state import LabState
from lettersgda.tasks import Task
from lettersgda.widgets.controls import FULL_DESCRIPTION
from lettersgda.widgets.pad import Pad
from lettersgda.widgets.panel import Message

_MOST_BUTTONS = 6  # a task with more letters has its label typed


class Teaching(widgets.HBox):
    """Each letter has a button of its own, so a click that waits while another task trains keeps its meaning."""

    def __init__(self, state: LabState, pad: Pad, message: Message) -> None:
        self.state, self.pad, self.message = state, pad, message
        self.buttons: list[widgets.Button] = []  # of the present task
        self._by_letter: dict[str, widgets.Button] = {}
        self.label = widgets.Text(description="This is", placeholder="A, Ł, 7, …", style=FULL_DESCRIPTION)
        self.teach_button = pad.button(
            "Teach", lambda: self.teach(self.label.value), self.label, button_style="primary"
        )
        super().__init__()
        self.add_class("lg-teaching")

    def refresh(self) -> None:
        tasks = [*self.state.tasks, self.state.settings.task]
        for letter in {letter for task in tasks for letter in _with_buttons(task)}:
            if letter not in self._by_letter:
                self._by_letter[letter] = self.pad.button(
                    f"This is {_with_article(letter)}", partial(self.teach, letter), button_style="primary"
                )
        self.buttons = [self._by_letter[letter] for letter in _with_buttons(self.state.settings.task)]
        self.children = self.buttons or [self.label, self.teach_button]

    def teach(self, label: str) -> None:
        """The pad is cleared only once its drawing is on disk."""
        with self.message.catching():
            again, letter = self.state.teach(self.pad.letter(), label), _with_article(label.strip())
            self.pad.clear()
            added = f"Added {letter} to {self.state.workspace.path.name}."
            self.message.say(f"That drawing was there already, and is now {letter}." if again else added)


def _with_buttons(task: Task) -> list[str]:
    letters = list(task.letters or ())
    return letters if len(letters) <= _MOST_BUTTONS else []


def _with_article(letter: str) -> str:
    """As the name of the letter is spoken: an A, a B. A longer label is quoted."""
    if len(letter) > 2:
        return f"“{letter}”"
    return f"{'an' if letter.upper() in set('AEFHILMNORSX8') else 'a'} {letter}"
