"""An uploaded page with a box round each letter, which the student corrects before the letters are added."""

import base64
import io
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

import ipywidgets as widgets
import numpy as np
from PIL import Image

from lettersgda.base.wording import counted
from lettersgda.ink import TrainingSet
from lettersgda.widgets.clickable import Clickable
from lettersgda.widgets.controls import FULL_DESCRIPTION, button, switch
from lettersgda.widgets.markup import text
from lettersgda.widgets.panel import Message, control_row

if TYPE_CHECKING:
    from lettersgda.io.sheet import Sheet

_SHOWN_SIDE = 1400  # pixels
_ZOOMED_LETTER = 44  # pixels, enough for a finger


class PageView(widgets.VBox):
    sheet: "Sheet"

    def __init__(self, message: Message) -> None:
        self.message = message = message.elsewhere()
        self.selected = set[int]()
        self._history: list[Sheet] = []
        self.rows = widgets.Text(
            description="Rows", placeholder="a label for each, as in AABC", style=FULL_DESCRIPTION
        )
        self.new_label = widgets.Text(placeholder="label", layout={"width": "64px"})
        self.status, self.photo = widgets.HTML(), widgets.HTML().add_class("lg-paper")
        self.boxes, self.zoom = Clickable(message.guarded(self.select)), switch("Zoom")
        self.drop = button("Drop", lambda: self._correct(lambda sheet: sheet.drop(self.selected)))
        self.join = button("Join", lambda: self._correct(lambda sheet: sheet.join(self.selected)))
        self.relabel = button(
            "Relabel", lambda: self._correct(lambda sheet: sheet.relabel(self.selected, self.new_label.value))
        )
        self.back = button(
            "Take back", message.guarded(self._take_back), tooltip="The last drop, join or label"
        )
        self.turn = button(
            "Turn ↻", message.guarded(lambda: self.read(self.sheet.path, self.sheet.turn + 90))
        )
        self._page = widgets.Box([self.photo, self.boxes]).add_class("lg-stack").add_class("lg-page")
        self.rows.observe(message.guarded(lambda change: self._show()), "value")
        self.zoom.observe(message.guarded(lambda change: self._show()), "value")
        tools = control_row([self.drop, self.join, self.new_label, self.relabel, self.back])
        window = widgets.Box([self._page]).add_class("lg-page-window")
        super().__init__(
            [control_row([self.rows, self.turn, self.zoom]), self.status, tools, message, window]
        )
        self.add_class("lg-page-view")

    def read(self, path: Path, turn: int = 0) -> None:
        from lettersgda.io.sheet import Sheet  # loads SciPy's image filters

        self.sheet, self.selected, self._history = Sheet(path, turn % 360), set(), []
        page = self.sheet.page
        blackened = page.grey * (1 - page.pieces.ink)  # to show which ink was found
        picture = Image.fromarray(blackened.astype("uint8"))
        picture.thumbnail((_SHOWN_SIDE, _SHOWN_SIDE))
        picture.save(jpeg := io.BytesIO(), "JPEG")
        self.photo.value = (
            f'<img alt="The page" src="data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode()}">'
        )
        self._show()

    def clear(self) -> None:
        self.photo.value = self.boxes.value = ""
        self.rows.value = self.new_label.value = ""

    def letters(self) -> TrainingSet:
        if not (letters := self.sheet.letters(self.rows.value)):
            raise ValueError("Every letter is left out. Restore some, or press Cancel.")
        return letters

    def select(self, key: str) -> None:
        """The key lists the letters of a box, or of a whole row."""
        numbers = set(map(int, key.split())) & self.sheet.pieces.keys()
        self.selected = self.selected - numbers if numbers <= self.selected else self.selected | numbers
        self._show()

    def _correct(self, change: Callable[["Sheet"], None]) -> None:
        with self.message.catching():
            if self.selected:  # not at the second click of a double one
                change(corrected := copy(self.sheet))
                self._history.append(self.sheet)
                self.sheet, self.selected = corrected, set()
                self.message.say("")
                self._show()

    def _take_back(self) -> None:
        if self._history:
            self.sheet, self.selected = self._history.pop(), set()
            self._show()

    def _show(self) -> None:
        if not self.photo.value:
            return
        sheet, selected, rows = self.sheet, self.selected, self.sheet.rows()
        try:
            labels, settled = sheet.labels(self.rows.value), True
            advice = f"{counted(len(labels), 'letter')} will be added. Click boxes to correct them."
        except ValueError:
            labels, settled, names = dict(sheet.own_labels), False, self._names()
            labels = {n: name for row, name in zip(rows, names, strict=False) for n in row} | labels
            advice = f"Type a label for each row, from the top: {len(names)} so far."
        self.status.value = text(f"{counted(len(rows), 'row')}. {advice}")
        left_out = sheet.pieces.keys() - labels.keys() if settled else sheet.dropped
        self.drop.description = "Restore" if selected and selected <= sheet.dropped else "Drop"
        self.drop.disabled = self.relabel.disabled = not selected
        self.join.disabled, self.back.disabled = len(selected) < 2, not self._history
        self._page.layout.width = f"max(150%, {self._zoomed_width():.0f}px)" if self.zoom.value else "100%"
        tagged = {row[0] for row in rows} | sheet.own_labels.keys()  # a tag on each box would hide the ink
        boxes = (
            self._box(n, labels.get(n) if n not in left_out else None, n in left_out, n in tagged)
            for n in sheet.pieces
        )
        self.boxes.value = "".join([*boxes, *self._row_tags(rows)])

    def _zoomed_width(self) -> float:
        boxes = np.array([self.sheet.box(number) for number in self.sheet.pieces])
        return _ZOOMED_LETTER * self.sheet.page.grey.shape[1] / float(np.median(boxes[:, 2:] - boxes[:, :2]))

    def _names(self) -> list[str | None]:
        from lettersgda.io.sheet import row_names

        with suppress(ValueError):
            return row_names(self.rows.value)
        return []

    def _box(self, number: int, label: str | None, left_out: bool, tagged: bool) -> str:
        left, top, right, bottom = self._percents(number)
        place = f"left:{left:.2f}%;top:{top:.2f}%;width:{right - left:.2f}%;height:{bottom - top:.2f}%"
        look = "lg-out" if left_out else "lg-odd" * (self.sheet.row_of[number] % 2)
        tag = text(label) if label and tagged else ""
        return (
            f'<button class="lg-box {look}" data-key="{number}" aria-pressed="{str(number in self.selected).lower()}" '
            f'aria-label="{escape(label or "no label")}" style="{place}">{tag}</button>'
        )

    def _row_tags(self, rows: list[list[int]]) -> list[str]:
        """A button beside each row, which chooses all of it. A dropped row has no number."""
        places, tags = {self.sheet.row_of[row[0]]: place for place, row in enumerate(rows, start=1)}, []
        for row in {self.sheet.row_of[number] for number in self.sheet.pieces}:
            numbers = [number for number in self.sheet.pieces if self.sheet.row_of[number] == row]
            _, top, _, bottom = self._percents(numbers[0])
            tags.append(
                f'<button class="lg-row" data-key="{" ".join(map(str, numbers))}" title="Choose the whole row" '
                f'style="top:{(top + bottom) / 2:.2f}%">{places.get(row, "–")}</button>'
            )
        return tags

    def _percents(self, number: int) -> list[float]:
        return (100 * self.sheet.box(number) / (self.sheet.page.grey.shape[::-1] * 2)).tolist()
