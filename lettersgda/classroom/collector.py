"""Guided collection: the pad asks for one letter after another."""

from collections.abc import Iterable
from pathlib import Path

import ipywidgets as widgets

from lettersgda.classroom.asking import letters_to_ask, next_letter
from lettersgda.io.pool import Pool, checked_name
from lettersgda.io.workspace import Workspace
from lettersgda.widgets.controls import FULL_DESCRIPTION
from lettersgda.widgets.markup import letters_html, text
from lettersgda.widgets.pad import Pad
from lettersgda.widgets.panel import Panel, control_row

_MOST_SHOWN = 30


class Collector(Panel):
    """Asks for `each` drawings of every letter, in shuffled order. What the writer has drawn before counts."""

    def __init__(
        self, letters: Iterable[str] = "ABC", each: int = 10, workspace: Workspace | str | Path | None = None
    ) -> None:
        self.letters, self.each = letters_to_ask(letters, each), each
        self.pool = Pool(workspace if isinstance(workspace, Workspace) else Workspace(workspace))
        self.asked: str | None = None
        self.pad, self.prompt, self.drawn = Pad(), widgets.HTML(), widgets.HTML()
        self.name = widgets.Text(description="Your name", style=FULL_DESCRIPTION, layout={"width": "240px"})
        self.bar = widgets.IntProgress(max=each * len(self.letters), layout={"width": "auto"})
        pad, by_name, by_next = self.pad, self.pad.message.elsewhere(), self.pad.message.elsewhere()
        self.next_button = pad.button("Next", self.keep, message=by_next, button_style="primary")
        self.back_button = pad.button("Take back the last", self.take_back, message=by_next)
        self.start_button = pad.button("Start", self.start, self.name, by_name)
        self.other_button = pad.button("I am another person", self.start_another, self.name, by_name)
        naming = control_row([self.name, self.start_button, self.other_button])
        beside = widgets.VBox([self.prompt, self.next_button.add_class("lg-next"), self.back_button, by_next])
        record = widgets.VBox([self.bar, self.drawn], layout={"flex": "1 1 280px"})
        body = widgets.HBox([pad, beside.add_class("lg-asking"), record]).add_class("lg-body")
        super().__init__([naming, by_name, body])
        self.add_class("lg-collector").add_class("lg-once")
        with self.pad.message.catching():
            self.name.value = self.pool.workspace.writer or ""
            self._ask()

    def start(self) -> None:
        """Give the writer's name, or correct it."""
        self.pool.rename(self.name.value)
        self._begin()

    def start_another(self) -> None:
        """Somebody else draws in the same folder. What is there stays with the earlier name."""
        self.pool.workspace.writer = checked_name(self.name.value)
        self._begin()

    def keep(self) -> None:
        """The pad is cleared only once its drawing is on disk."""
        if self.asked is None:
            return
        self.pool.add(self.pad.letter(), self.asked)
        self.pad.clear()
        self._ask()

    def take_back(self) -> None:
        self.pool.undo()
        self._ask()

    def _begin(self) -> None:
        self.pool = Pool(self.pool.workspace)  # only drawings are taken back here
        self._ask()

    def _ask(self) -> None:
        writer, own = self.pool.workspace.writer, self.pool.workspace.own_letters().select(self.letters)
        self.start_button.description = "Correct my name" if writer else "Start"
        self.other_button.layout.display = None if writer else "none"
        counts = own.counts()
        self.asked = None if writer is None else next_letter(self.letters, counts, self.each, writer)
        self.bar.value = sum(min(counts[letter], self.each) for letter in self.letters)
        if self.asked is not None:
            self.prompt.value = f'Draw<div class="lg-asked">{text(self.asked)}</div>'
        else:
            self.prompt.value = (
                "Done. Your letters are saved." if writer else "Type your name, and press Start."
            )
        latest = own[-_MOST_SHOWN:]
        self.drawn.value = (
            f"<p>{self.bar.value} of {self.bar.max}</p>{letters_html(latest.drawings, latest.labels)}"
        )
        self.next_button.disabled, self.back_button.disabled = self.asked is None, not self.pool.undoable
