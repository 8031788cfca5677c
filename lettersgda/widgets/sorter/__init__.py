"""Draw or load unlabelled letters, name each group once, and get a recogniser."""

from functools import partial
from pathlib import Path

import ipywidgets as widgets

from lettersgda.ink import TrainingSet
from lettersgda.io.load import load
from lettersgda.io.workspace import Workspace
from lettersgda.recognizer import Recognizer
from lettersgda.self_learning import MOST_GROUPS
from lettersgda.tasks import ALPHABET
from lettersgda.widgets.clickable import Clickable
from lettersgda.widgets.controls import button, choice
from lettersgda.widgets.markup import letter_svg, text
from lettersgda.widgets.pad import Pad
from lettersgda.widgets.panel import Message, Panel, control_row
from lettersgda.widgets.progress_bar import ProgressBar
from lettersgda.widgets.sorter.pile import Sorting


class Sorter(Panel):
    """`training_set` holds the letters of the named groups, and `recognizer` is made by the Train button.

    The pile starts with `letters`, without their labels. Only the Save button writes to the workspace.
    """

    def __init__(self, letters: TrainingSet | None = None, workspace: Workspace | None = None) -> None:
        self.workspace, self.message, self.progress = workspace or Workspace(), Message(), ProgressBar()
        self.sorting, guarded = Sorting(self.progress), self.message.guarded
        self.recognizer: Recognizer | None = None
        self.names: list[widgets.Text] = []
        self._galleries: list[Clickable] = []
        self._rows: list[widgets.HBox] = []
        self._showing = False

        self.pad, self.verdict, self.summary = Pad(200), widgets.HTML(), widgets.HTML()
        self.pad.on_change(lambda _: self._read())
        self.path = widgets.Text(placeholder="file, zip or folder", layout={"width": "200px"})
        self.count = choice("groups", {"chosen by BIC": 0} | {str(k): k for k in range(1, MOST_GROUPS + 1)})
        self.count.observe(guarded(self._count_changed), "value")
        self._groups = widgets.VBox().add_class("lg-groups")
        sources = [self.path, self.pad.button("Load", guarded(self.load_file), self.path)]
        sources.append(button("Remove loaded letters", guarded(partial(self.load, TrainingSet()))))
        results = [button("Train", guarded(self.train), button_style="primary")]
        results.append(button("Save to my letters", guarded(self.save)))
        tools = [
            control_row([self.pad.button("Add to the pile", guarded(self.add)), self.count]),
            control_row(sources),
        ]
        beside = widgets.VBox(
            [*tools, control_row(results), self.message, self.summary, self.verdict, self.progress]
        )
        super().__init__([control_row([self.pad, beside.add_class("lg-sorting")]), self._groups])
        self.add_class("lg-sorter").add_class("lg-once")
        self.load(letters or TrainingSet())

    @property
    def training_set(self) -> TrainingSet:
        return self.sorting.training_set()

    def load(self, letters: TrainingSet) -> None:
        self.sorting.load(letters)
        self._show()

    def load_file(self) -> None:
        if not (path := self.path.value.strip()):
            raise ValueError("Type the path of a file of letters first.")
        self.load(load(self.workspace.folder / Path(path).expanduser()))

    def add(self) -> None:
        self.sorting.add(self.pad.letter(), self.workspace.writer)
        self.pad.clear()
        self._show()

    def train(self) -> None:
        if len((letters := self.training_set).counts()) < 2:
            raise ValueError("Give at least two groups different names first.")
        self.recognizer = Recognizer(ALPHABET).fit(letters, self.progress)
        self.message.say(
            f"Trained on {letters.describe()} under {len(letters.counts())} names. Draw one on the pad."
        )
        self._read()

    def save(self) -> None:
        saved, refused = self.sorting.save(self.workspace)
        others = f" {refused} were there under another label, which stays." if refused else ""
        self.message.say(
            f"Saved {saved} to {self.workspace.path.name}.{others} Simulated letters are not saved."
        )

    def toggle(self, place: str) -> None:
        """Leave a letter out of its group, or take it back."""
        self.sorting.left_out ^= {self.sorting.letters[int(place)].drawing}
        self._show()

    def _read(self) -> None:
        drawing, recognizer = self.pad.value, self.recognizer
        self.verdict.value = (
            f"It reads as <b>{text(recognizer.predict([drawing])[0])}</b>." if drawing and recognizer else ""
        )

    def _count_changed(self, change: object) -> None:
        if not self._showing:
            try:
                self.sorting.split_into(self.count.value or None)
            finally:  # a number that is refused must not stay in the box
                self._show()

    def _named(self, group: int, change: object) -> None:
        if not self._showing:
            self.sorting.names[group] = self.names[group].value

    def _show(self) -> None:
        sorting, self._showing = self.sorting, True
        while len(self._rows) < len(sorting.groups):
            self._add_row()
        for group, name in enumerate(sorting.names):
            self.names[group].value, self._galleries[group].value = name, self._gallery_html(group)
        self._groups.children = self._rows[: len(sorting.groups)]
        self.count.value, self._showing = sorting.n_groups or 0, False
        self.summary.value = (
            f"Pile: {sorting.letters.describe()}. Groups: {len(sorting.groups)}."
            if sorting.letters
            else "The pile is empty."
        )
        self.message.say("")

    def _add_row(self) -> None:
        name = widgets.Text(placeholder="name", layout={"width": "64px", "flex": "none"})
        name.observe(self.message.guarded(partial(self._named, len(self._rows))), "value")
        self.names.append(name)
        self._galleries.append(Clickable(self.message.guarded(self.toggle)))
        self._rows.append(widgets.HBox([name, self._galleries[-1]]).add_class("lg-group"))

    def _gallery_html(self, group: int) -> str:
        shown, tiles = self.sorting.gallery(group), []
        for place in shown:
            drawing = self.sorting.letters[place].drawing
            pressed = "true" if drawing in self.sorting.left_out else "false"
            tiles.append(
                f'<button data-key="{place}" aria-pressed="{pressed}" title="Leave out">{letter_svg(drawing)}</button>'
            )
        if more := len(self.sorting.groups[group]) - len(shown):
            tiles.append(f'<span class="lg-faint">and {more:,} more</span>')
        return f'<div class="lg-letters">{"".join(tiles)}</div>'
