"""The letters on which a student designs features. They may be letters that the simulator lacks."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import ipywidgets as widgets

from lettersgda.ink import SIMULATED, TrainingSet
from lettersgda.ink.example import clean_label
from lettersgda.ink.simulator import SIMULATED_LETTERS
from lettersgda.ink.training_set import split_labels
from lettersgda.io.pool import Pool
from lettersgda.io.workspace import Workspace
from lettersgda.lessons.shared.letter_widgets import letter_tiles
from lettersgda.lessons.shared.letters import lesson_letters
from lettersgda.widgets.markup import letters_html, text
from lettersgda.widgets.pad import Pad
from lettersgda.widgets.panel import Panel, control_row

ENOUGH = 10  # drawings of a letter
FEWEST = 3  # with fewer, cross-validation has no spread to learn from


class DesignLetters:
    """As `lesson_letters`, and a letter that has no simulated examples takes the student's, however few."""

    def __init__(self, labels: Iterable[str], path: str | Path | None = None) -> None:
        self.labels = list(dict.fromkeys(map(clean_label, split_labels(labels))))
        if len(self.labels) < 2:
            raise ValueError(f'Choose three different letters, as in "KLS", not {labels!r}.')
        self.path, self.workspace = path, Workspace()
        self.unsimulated = [label for label in self.labels if label not in set(SIMULATED_LETTERS)]

    @property
    def own(self) -> TrainingSet:
        return self.workspace.own_letters().select(self.labels)

    @property
    def letters(self) -> TrainingSet:
        """Read afresh each time, so that it includes what was just drawn."""
        letters = lesson_letters(self.labels, self.path, ENOUGH).select(self.labels)
        if self.path is None and set(letters.origins) <= {SIMULATED}:
            return letters + self.own.select(self.unsimulated)
        return letters

    def enough_letters(self) -> TrainingSet:
        """`letters`, once each of them has a few examples."""
        letters = self.letters
        if short := [label for label in self.labels if letters.counts()[label] < FEWEST]:
            raise ValueError(
                f"There are too few examples of {', '.join(short)}. Add at least {FEWEST} of each, and better "
                f"{ENOUGH}; then run this cell again."
            )
        return letters


class LetterChooser(Panel):
    """Shows the chosen letters, with a pad to add one's own. The pad is open when a letter needs it."""

    def __init__(self, labels: Iterable[str], path: str | Path | None = None) -> None:
        self.source = DesignLetters(labels, path)
        self.pool = Pool(self.source.workspace)
        self.sheet, self.status, self.pad = widgets.HTML(), widgets.HTML(), Pad(190)
        self.buttons = {
            label: self.pad.button(f"Add as {label}", partial(self.add, label), button_style="primary")
            for label in self.source.labels
        }
        self.undo_button = self.pad.button("Undo the last one", self.undo)
        drawing = control_row([self.pad, widgets.VBox([*self.buttons.values(), self.undo_button])])
        self.fold = widgets.Accordion(
            [drawing], titles=["Draw your own examples"], layout={"max_width": "560px"}
        )
        self.fold.selected_index = 0 if self.source.unsimulated else None
        super().__init__([*([self.fold] if path is None else []), self.sheet, self.status])
        self.add_class("lg-once")
        self._refresh()

    def add(self, label: str) -> None:
        self.pool.add(self.pad.letter(), label)
        self.pad.clear()
        self._refresh()

    def undo(self) -> None:
        self.pool.undo()
        self._refresh()

    def _refresh(self) -> None:
        letters, own = self.source.letters, self.source.own.counts()
        rows = (letters.select([label])[:10] for label in self.buttons)
        self.sheet.value = "".join(letters_html(row.drawings, row.labels) for row in rows)
        self.undo_button.disabled = self.pool.undoable is None
        lines = [f"The lesson now works on {letters.describe()}."]
        if self.source.path is None:
            lines.append(
                "You have drawn " + ", ".join(f"{own[label]} × {label}" for label in self.buttons) + "."
            )
            if short := [label for label in self.source.unsimulated if own[label] < ENOUGH]:
                lines.append(f"The simulator lacks {', '.join(short)}, so draw {ENOUGH} of each on the pad.")
            elif min(own[label] for label in self.buttons) < ENOUGH:
                lines.append(f"With {ENOUGH} of each, the lesson uses yours alone.")
        self.status.value = text(" ".join(lines))


def letter_sheet(letters: TrainingSet) -> Panel:
    """The first ten of each letter."""
    shown = letters.first_of_each(10)
    return Panel([letter_tiles(shown, shown.labels)])
