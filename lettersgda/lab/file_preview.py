"""A file that waits to be taken in: what was understood of it, and the options that set that right."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import ipywidgets as widgets

from lettersgda.base.wording import counted, listed
from lettersgda.ink import Example, TrainingSet
from lettersgda.ink.example import clean_writer
from lettersgda.ink.paper.reading import PageError
from lettersgda.io.load import Opened, Options, is_table
from lettersgda.io.opening import ENCODINGS
from lettersgda.io.tables.labels import ONE_OF_K
from lettersgda.io.tables.reader import Layout
from lettersgda.io.tables.table import Table
from lettersgda.lab.files import LabFiles, are_pictures, are_several_sets
from lettersgda.lab.page_view import PageView
from lettersgda.lab.whose import as_mine, as_theirs, open_writers
from lettersgda.widgets.controls import FULL_DESCRIPTION, button, choice, quietly, switch
from lettersgda.widgets.markup import letters_html, table_html, text
from lettersgda.widgets.panel import Message, control_row

_ROWS, _COLUMNS, _DRAWINGS = 4, 20, 14  # that are shown
_PLACES = ["first", "last", ONE_OF_K]


class FilePreview(widgets.VBox):
    """The user's own file of letters goes straight in. Any other waits here.

    `on_close(problems)` is called when the file has been taken in, or given up.
    """

    def __init__(self, files: LabFiles, message: Message, on_close: Callable[[list[str]], object]) -> None:
        self.files, self.message, self._on_close = files, message, on_close
        self.paths: list[Path] = []
        self.opened: Opened | None = None
        field = {"style": FULL_DESCRIPTION, "continuous_update": False, "layout": {"width": "190px"}}
        self.controls = {  # by their names in Options
            "encoding": choice("Encoding", {name: code for code, name in ENCODINGS.items()}),
            "label": widgets.Combobox(description="Label", placeholder="find it", options=_PLACES, **field),
            "letters": widgets.Text(description="Letters", placeholder="ABC, or A-Z", **field),
            "first": choice("The first is number", {"1, or 0 if there is a 0": "", "0": 0, "1": 1}),
            "transpose": switch("Transpose"),
            "features": switch("Features, not pixels"),
            "skip_damaged": switch("Skip what is damaged"),
        }
        self._defaults = {name: control.value for name, control in self.controls.items()}
        self.letter = widgets.Text(
            description="This is", placeholder="A", **field | {"continuous_update": True}
        )
        self.emnist = button("As EMNIST letters", message.guarded(self._as_emnist))
        self.page, self._is_page = PageView(message), False
        self.as_page = button("It is a page of letters", message.guarded(self._read_page))
        self.confirm = button("Add", message.guarded(self.accept), button_style="primary")
        self.writer = widgets.Combobox(
            description="Drawn by", placeholder="a name", **field | {"continuous_update": True}
        )
        self.mine = button("They are mine", message.guarded(self.accept_as_mine), button_style="primary")
        self.theirs = button("They are someone else's", message.guarded(self.accept_as_theirs))
        self.view, self.options = widgets.HTML().add_class("lg-preview"), control_row([])
        self._changed = message.guarded(lambda change: self._read())
        for control in self.controls.values():
            control.observe(self._changed, "value")
        self._cancel, self.actions = button("Cancel", message.guarded(self.cancel)), control_row([])
        super().__init__([self.view, self.options, self.actions])

    def take(self, paths: list[Path]) -> None:
        self.paths, self.letter.value = paths, ""
        self.page.clear()
        self._set(**self._defaults)
        self._read()

    def accept(self) -> None:
        if self.opened and isinstance(self.opened.content, Table):
            self.message.say(self.files.use_table(self.opened.content, self._name))
            self._finish(self.opened.skipped)
        else:
            self._merge(lambda letters: letters)

    def accept_as_mine(self) -> None:
        own, given = self.files.state.workspace.writer, clean_writer(self.writer.value)
        self._merge(lambda letters: as_mine(letters, self.writer.value, own or given), None if own else given)

    def accept_as_theirs(self) -> None:
        if self.opened and not self.writer.value.strip() and are_several_sets(self.paths, self._options):
            self.opened = self.files.read(self.paths, self._options, sign=True)  # as a lecturer's merge does
        self._merge(lambda letters: as_theirs(letters, self.writer.value, self.files.state.workspace.writer))

    def _merge(self, sign: Callable[[TrainingSet], TrainingSet], own_name: str | None = None) -> None:
        if self.opened and isinstance(letters := self.opened.content, TrainingSet):
            letters = self.page.letters() if self._is_page else letters
            if not letters.counts() and (self.letter.value.strip() or len(letters) == 1):
                letters = TrainingSet(replace(example, label=self.letter.value) for example in letters)
            self.message.say(self.files.merge(sign(letters), self._name, own_name))
            self._finish(self.opened.skipped)

    def cancel(self) -> None:
        self.message.say("")
        self._finish([])

    def _finish(self, problems: list[str]) -> None:
        self.paths, self.opened, self.view.value = [], None, ""
        self.page.clear()
        self._on_close(problems)

    @property
    def _name(self) -> str:
        return self.paths[0].name if len(self.paths) == 1 else f"{len(self.paths)} files"

    @property
    def _options(self) -> Options:
        values = {name: control.value for name, control in self.controls.items()}
        return Options(**{name: value for name, value in values.items() if value != ""})

    def _as_emnist(self) -> None:
        self._set(letters="A-Z", first=1, transpose=True)
        self._read()

    def _set(self, **values: object) -> None:
        for name, value in values.items():
            with quietly(self.controls[name], self._changed):
                self.controls[name].value = value

    def _read(self) -> None:
        self.opened, self._is_page = None, False
        self.message.say("")
        with self.message.catching():
            try:
                self.opened = self.files.read(self.paths, self._options)
            except PageError:
                if len(self.paths) > 1:
                    raise
                self._read_page()
                return
        letters = list(self.files.state.settings.task.letters or ())
        if self.opened and not self._options.letters and _numbers_the(letters, self.opened.content):
            self._set(letters=",".join(letters))
            self._read()
            return
        self._show()

    def _read_page(self) -> None:
        """Its letters are cut out only when the student has corrected them, and says whose they are."""
        self.page.read(self.paths[0])
        self.opened, self._is_page = Opened(TrainingSet(), []), True
        self.message.say("")
        self.writer.options, self.writer.value = [], ""
        self.view.value = f"<b>{text(self._name)}</b> is a page of letters."
        self.options.children = [self.page, widgets.HTML("<b>Whose letters are these?</b>"), self.writer]
        self.actions.children = [self.mine, self.theirs, self._cancel]

    def _show(self) -> None:
        opened, controls, tables = self.opened, self.controls, any(map(is_table, self.paths))
        shown, actions = [controls[name] for name in ("label", "letters", "first")] * tables, [self.confirm]
        if opened is None:
            body, actions = " could not be read, and nothing has changed.", []
            shown += [controls["encoding"], controls["skip_damaged"]]
        elif isinstance(opened.content, Table) and opened.layout:
            body, self.confirm.description = (
                _table_html(opened.content, opened.layout),
                "Train on this table",
            )
            shown += [controls["encoding"], *[controls["features"]] * controls["features"].value]
        elif isinstance(letters := opened.content, TrainingSet):
            writers = open_writers(letters, self.files.state.workspace)
            if not writers and not tables and all(path.suffix.lower() == ".jsonl" for path in self.paths):
                self.accept()
                return
            body, self.confirm.description = self._letters_html(letters), "Add these letters"
            shown += [controls["transpose"], self.emnist, controls["features"]] * tables
            shown += [self.letter] * (not letters.counts())
            if writers:
                self.writer.options = names = list(filter(None, writers))
                self.writer.value = (writers[0] or "") if len(writers) == 1 else ""
                signed = f" Signed: {text(listed(names, 4))}." * bool(names)
                body += f"<b>Whose letters are these?</b>{signed}"
                shown, actions = [*shown, self.writer], [self.mine, self.theirs]
        shown += [self.as_page] * (len(self.paths) == 1 and are_pictures(self.paths))
        self.view.value = f"<b>{text(self._name)}</b>{body}"
        self.options.children, self.actions.children = shown, [*actions, self._cancel]

    def _letters_html(self, letters: TrainingSet) -> str:
        sample = letters[:: max(1, len(letters) // _DRAWINGS)][:_DRAWINGS]

        def caption(example: Example) -> str:
            reading = None if example.label else self.files.state.read(example.drawing)
            return example.label or f"{reading.decision if reading else ''}?"

        advice = "Are they upright, and named right?" if letters.counts() else "Say which letter it is."
        return f": {counted(len(letters), 'drawing')}. {advice}{letters_html(sample.drawings, map(caption, sample))}"


def _numbers_the(letters: list[str], content: TrainingSet | Table) -> bool:
    """Whether this is a table whose labels, 1…K or 0…K−1, most likely stand for these letters."""
    numberings = (set(map(str, range(first, first + len(letters)))) for first in (0, 1))
    return isinstance(content, Table) and any(set(content.labels) <= numbers for numbers in numberings)


def _table_html(table: Table, layout: Layout) -> str:
    roles = layout.roles()
    columns = sorted({*range(min(len(roles), _COLUMNS)), *layout.label_columns[:_COLUMNS]})
    rows = [
        [label, *(row.cell(column)[:12] for column in columns)]
        for label, row in zip(table.labels, layout.rows[:_ROWS], strict=False)
    ]
    if any(layout.headings):
        rows.insert(0, ["", *(layout.headings[column] for column in columns)])
    letters = text(listed(sorted(set(table.labels))))
    return f": {len(table):,} rows of {letters}.{table_html(['read as', *(roles[c] for c in columns)], rows)}"
