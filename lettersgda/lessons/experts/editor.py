"""The experts' table, to type into."""

from dataclasses import replace

import ipywidgets as widgets
import numpy as np
import traitlets

from lettersgda.features import BANDS
from lettersgda.io.experts import (
    TABLE_NAME,
    example_experts,
    experts_cells,
    load_experts,
    parse_experts,
    save_experts,
)
from lettersgda.io.folders import working_folder
from lettersgda.io.tables.delimited import Row
from lettersgda.lessons.shared.sample import Sample
from lettersgda.models.experts import PRIOR, ExpertTable
from lettersgda.widgets.controls import button
from lettersgda.widgets.explorer import slider
from lettersgda.widgets.panel import Message, Panel, control_row

_FIXED_CELLS = {(0, 0), (0, 1), (1, 0), (1, 1)}  # the words class, feature and weight


def feature_names(sample: Sample) -> list[str]:
    """What a table must call the two features of this plane."""
    return list(BANDS.get_feature_names_out()) if sample.has_ink else sample.names


class ExpertEditor(Panel):
    """`value` is the last valid table. It opens on the saved table, or else on the example.

    `sample` is the data that the table is meant for.
    """

    value = traitlets.Instance(ExpertTable)

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self.path, self.message = working_folder() / TABLE_NAME, Message()
        self.cells: list[list[widgets.Text]] = []
        self._grid = widgets.GridBox(layout={"overflow": "auto"})
        unit = 1.0 if sample.has_ink else float(f"{np.ptp(sample.limits, axis=0).min():.1g}")
        # Each explorer of the table shows this one slider.
        self.h = slider("h", 0.01 * unit, 0.3 * unit, 0.08 * unit, 0.01 * unit)
        self.h.readout_format = ".2g"
        self.h.observe(self._edited, "value")
        self._seen: bytes | None = None  # the file as the user last knew it
        actions = {
            "Add an expert": self.add_expert,
            "Add a question": self.add_question,
            "Save": self.save,
            "Load the saved table": self.load,
            "Load the example": self.load_example,
            "Empty table for this data": self.start_empty,
        }
        buttons = [button(name, self.message.catching()(action)) for name, action in actions.items()]
        super().__init__([self._grid, control_row(buttons), self.message])
        self.load_example()
        if self.path.exists():
            with self.message.catching():
                self.load()

    def add_expert(self) -> None:
        rows = self._texts()
        name = next(name for n in range(1, len(rows[0])) if (name := f"expert {n}") not in rows[0])
        self._show(
            [[*row, cell] for row, cell in zip(rows, [name, "1"] + [""] * (len(rows) - 2), strict=True)]
        )

    def add_question(self) -> None:
        self._show([*self._texts(), [""] * len(self.cells[0])])

    def load_example(self) -> None:
        self._show(experts_cells(example_experts()))

    def start_empty(self) -> None:
        """Keep the experts, and ask them about each class and feature of the sample."""
        head, asked = self._texts()[:2], [*feature_names(self.sample), PRIOR]
        blanks = [""] * (len(head[0]) - 2)
        self._show(head + [[label, feature, *blanks] for label in self.sample.classes for feature in asked])

    def load(self) -> None:
        if not self.path.exists():
            raise ValueError(f"There is no {TABLE_NAME} in the working folder yet. Press Save to make it.")
        self._show(experts_cells(table := load_experts(self.path)))
        if h := table.bandwidth:
            self.h.min, self.h.max, self.h.value = min(h, self.h.min), max(h, self.h.max), h
        self._seen = self.path.read_bytes()
        self.message.say(f"Loaded {TABLE_NAME}.")

    def save(self) -> None:
        table = self._read()
        if self.path.exists() and (stored := self.path.read_bytes()) != self._seen:
            self._seen = stored
            raise ValueError(
                f"{TABLE_NAME} holds a table that was not loaded here. Press Save again to replace it."
            )
        self.path.parent.mkdir(parents=True, exist_ok=True)
        save_experts(table, self.path)
        self._seen = self.path.read_bytes()
        self.message.say(f"Saved as {TABLE_NAME}, with h = {self.h.value:.3g}. The lab's experts now use it.")

    def _texts(self) -> list[list[str]]:
        return [[cell.value.strip() for cell in row] for row in self.cells]

    def _read(self) -> ExpertTable:
        """An emptied row is no question, and a column with no name and no opinions is no expert."""
        columns = [column for column in zip(*self._texts(), strict=True) if column[0] or any(column[2:])]
        numbered = enumerate(zip(*columns, strict=True), start=1)
        rows = [Row("The table", line, list(cells)) for line, cells in numbered if any(cells)]
        return replace(parse_experts(rows, "The table"), bandwidth=self.h.value)

    def _edited(self, change: object = None) -> None:
        with self.message.catching():
            self.value = self._read()
            self.message.say("")

    def _show(self, rows: list[list[str]]) -> None:
        old = self._grid.children
        self.cells = [[self._cell(text, (i, j)) for j, text in enumerate(row)] for i, row in enumerate(rows)]
        self._grid.layout.grid_template_columns = f"24px 90px 170px repeat({len(rows[0]) - 2}, 104px)"
        self._grid.children = [
            widget
            for line, row in enumerate(self.cells, start=1)
            for widget in (widgets.Label(str(line)), *row)
        ]
        for widget in old:
            for part in (widget.layout, widget.style, widget):
                part.close()
        self._edited()

    def _cell(self, text: str, place: tuple[int, int]) -> widgets.Text:
        cell = widgets.Text(
            text, continuous_update=False, disabled=place in _FIXED_CELLS, layout={"width": "auto"}
        )
        cell.observe(self._edited, "value")
        return cell
