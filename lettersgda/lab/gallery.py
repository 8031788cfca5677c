"""The examples, a page at a time, with delete, relabel and undo."""

from html import escape

import ipywidgets as widgets

from lettersgda.ink import SELF_LABELLED, Example, TrainingSet
from lettersgda.ink.example import clean_label
from lettersgda.io.starter import starter
from lettersgda.lab.state import LabState
from lettersgda.widgets.clickable import Clickable
from lettersgda.widgets.controls import button, choice, quietly
from lettersgda.widgets.markup import letter_svg, text
from lettersgda.widgets.panel import Message

PAGE = 28
TAUGHT, GUESSED, EVERYTHING, STARTER = (
    "Taught, in this task",
    "Self-labelled",
    "All in my folder",
    "Simulated starter",
)


class Gallery(widgets.VBox):
    def __init__(self, state: LabState, message: Message) -> None:
        self.state, self.message = state, message
        self.page, self.selected = 0, ""
        self.kind, self.letter = choice("", [TAUGHT, GUESSED, EVERYTHING, STARTER]), choice("", {"all": ""})
        self.tiles, self.position = Clickable(message.guarded(self.select)), widgets.Label()
        self.new_label = widgets.Text(placeholder="new label", layout={"width": "90px"})
        self.back = button("‹", message.guarded(lambda: self._turn(-1)), tooltip="Newer")
        self.forward = button("›", message.guarded(lambda: self._turn(1)), tooltip="Older")
        self.delete_button = button("Delete", message.guarded(self.delete))
        self.relabel_button = button("Relabel", message.guarded(self.relabel))
        self.undo_button = button("Undo", message.guarded(self.undo))
        filters = widgets.HBox([self.kind, self.letter, self.back, self.position, self.forward])
        actions = widgets.HBox([self.delete_button, self.new_label, self.relabel_button, self.undo_button])
        super().__init__([filters, actions, message, self.tiles])
        self._filter = message.guarded(lambda _: self._turn(-self.page))
        for control in (self.kind, self.letter):
            control.observe(self._filter, "value")

    def refresh(self) -> None:
        letters = self._of_kind()
        labels, wanted = sorted(letters.counts()), self.letter.value
        if [value for _, value in self.letter.options[1:]] != labels:
            with quietly(self.letter, self._filter):
                self.letter.options = [("all", ""), *zip(labels, labels, strict=True)]
                self.letter.value = wanted if wanted in labels else ""
        newest_first = (letters.select([wanted]) if wanted in labels else letters).examples[::-1]
        last_page = max(0, len(newest_first) - 1) // PAGE
        self.page = min(max(self.page, 0), last_page)
        shown = newest_first[self.page * PAGE :][:PAGE]
        if self.selected not in [example.id for example in shown]:
            self.selected = ""
        self.position.value = f"{self.page + 1} / {last_page + 1}"
        self.back.disabled, self.forward.disabled = self.page == 0, self.page == last_page
        self.delete_button.disabled = self.relabel_button.disabled = not self.selected
        undoable = self.state.pool.undoable
        self.undo_button.disabled, self.undo_button.tooltip = undoable is None, f"Undo {undoable or ''}"
        empty = '<p class="lg-hint">Nothing here yet. The letters that you teach appear here.</p>'
        self.tiles.value = (
            f'<div class="lg-letters">{"".join(map(self._tile, shown))}</div>' if shown else empty
        )

    def select(self, identifier: str) -> None:
        self.selected = identifier
        self.refresh()

    def delete(self) -> None:
        with self.state.editing(more_to_come=True) as pool:
            pool.delete(self._selection())
        self.message.say("Deleted. Undo brings it back.")

    def relabel(self) -> None:
        with self.state.editing(more_to_come=True) as pool:
            pool.relabel(self._selection()[0], self.new_label.value)
        label, task = clean_label(self.new_label.value), self.state.settings.task
        hidden = f" That is no letter of the task {task.name}, so find it under “{EVERYTHING}”."
        self.message.say(f"Relabelled as {label}.{hidden * (not task.takes(label))}")

    def undo(self) -> None:
        with self.state.editing(more_to_come=True) as pool:
            undone = pool.undo()
        self.message.say(f"Undid {undone}.")

    def _selection(self) -> TrainingSet:
        if not (found := self.state.workspace.letters.where(lambda example: example.id == self.selected)):
            raise ValueError("That drawing is no longer in the folder. Click another one.")
        return found

    def _of_kind(self) -> TrainingSet:
        task, kind = self.state.settings.task, self.kind.value
        if kind == EVERYTHING:
            return self.state.letters
        if kind == GUESSED:
            return self.state.letters.where(lambda example: example.origin == SELF_LABELLED)
        source = task.select(starter() if kind == STARTER else self.state.letters)
        return source.where(lambda example: example.origin != SELF_LABELLED)

    def _tile(self, example: Example) -> str:
        about = escape(", ".join(filter(None, (example.writer, example.origin))))
        caption = text(example.label or "none") + " ?" * (example.origin == SELF_LABELLED)
        figure = f'<figure title="{about}">{letter_svg(example.drawing)}<figcaption>{caption}</figcaption></figure>'
        if self.kind.value == STARTER:
            return figure
        pressed = str(example.id == self.selected).lower()
        return f'<button data-key="{escape(example.id or "")}" aria-pressed="{pressed}">{figure}</button>'

    def _turn(self, pages: int) -> None:
        self.page += pages
        self.refresh()
