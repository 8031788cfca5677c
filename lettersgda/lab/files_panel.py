"""Load and save: by path, and through the browser."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

import ipywidgets as widgets

from lettersgda.base.wording import counted
from lettersgda.ink.record import encode
from lettersgda.lab.file_preview import FilePreview
from lettersgda.lab.files import LabFiles
from lettersgda.lab.state import LabState
from lettersgda.lab.transfer import Download, Upload
from lettersgda.widgets.controls import button, switch
from lettersgda.widgets.markup import text
from lettersgda.widgets.panel import Message, control_row
from lettersgda.widgets.progress_bar import ProgressBar

_MOST_PROBLEMS = 50


class FilesPanel(widgets.VBox):
    def __init__(self, state: LabState, message: Message) -> None:
        self.state, self.message, progress = state, message, ProgressBar()
        self.path_message = by_path = message.elsewhere()
        self.files = files = LabFiles(state, progress)
        self.preview = FilePreview(files, message, self._show_menu)
        self.path = widgets.Text("letters.jsonl")
        self.with_starter, self.decimal_comma = switch("With the starter letters"), switch("Decimal commas")
        self.problems, self._question, self._table = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self._doomed: Path | None = None
        self._confirming = control_row(
            [
                self._question,
                button("Replace it", by_path.guarded(self.replace), button_style="warning"),
                button("Keep it", by_path.guarded(lambda: self._ask(None))),
            ]
        )
        self._using_table = control_row(
            [self._table, button("Back to drawings", message.guarded(self.drop_table))]
        )
        self.path_buttons = [
            button("Load", by_path.guarded(self.load)),
            button("Save", by_path.guarded(self.save)),
        ]
        makers = {
            "Download letters": self._letters_file,
            "Download features": lambda: ("features.csv", files.features(*self._choices)),
            "Download report": lambda: ("report.html", files.report()),
        }
        downloads = [Download(name, partial(self._download, make), message) for name, make in makers.items()]
        self.menu = widgets.VBox(
            [
                self._using_table,
                _heading("Your computer", "Letters, tables, pictures, pages or zips. Several are merged."),
                Upload("Upload…", self.take, message),
                widgets.HBox(downloads, layout={"flex_flow": "row wrap"}),
            ]
        )
        self._folder_menu = widgets.VBox(
            [
                _heading(
                    "The working folder",
                    "Save as .jsonl for letters, .csv for features, .html for the report.",
                ),
                widgets.HBox([self.path, *self.path_buttons]).add_class("lg-field-row"),
                by_path,
                self._confirming,
                _heading("When saving or downloading", ""),
                control_row([self.with_starter, self.decimal_comma]),
            ]
        )
        self.problems.add_class("lg-problems")
        super().__init__([progress, self.problems, self.menu, self.preview, message, self._folder_menu])
        self.add_class("lg-files")
        self._ask(None)
        self._show_menu([])

    def refresh(self) -> None:
        settings = self.state.settings
        self._table.value = f"Training on <b>{text(settings.table_name)}</b>"
        _display(self._using_table, settings.table is not None)

    def take(self, paths: list[Path]) -> None:
        self.problems.value = ""
        try:
            self.preview.take(paths)
        finally:
            self._show_preview(bool(self.preview.paths))

    def load(self) -> None:
        if not (path := self.files.path(self.path.value)).exists():
            raise ValueError(f"There is no file {path}. Check the name, or upload the file.")
        self.take([path])

    def save(self) -> None:
        """Asks first, if that would replace a file."""
        path = self.files.target(self.path.value)
        self._ask(path if path.is_file() and path != self.state.workspace.path else None)
        self.message.say("")
        if not self._doomed:
            self._save(path)

    def replace(self) -> None:
        if path := self._doomed:
            self._ask(None)
            self._save(path)

    def drop_table(self) -> None:
        self.state.configure(table=None, table_name="")
        self.message.say("")

    @property
    def _choices(self) -> tuple[bool, bool]:
        return self.with_starter.value, self.decimal_comma.value

    def _save(self, path: Path) -> None:
        self._say_saved(self.path_message, self.files.save(path, *self._choices))

    def _download(self, make: Callable[[], tuple[str, bytes]]) -> tuple[str, bytes]:
        name, content = make()
        self._say_saved(self.message, f"Made {name}")
        return name, content

    def _say_saved(self, message: Message, news: str) -> None:
        """With what the copy lacks."""
        problems = list(self.state.workspace.problems())
        message.say(" ".join([f"{news}.", *problems]), error=bool(problems))

    def _letters_file(self) -> tuple[str, bytes]:
        """Named after the student, so that thirty of them can lie in one folder."""
        content = b"".join(map(encode, self.files.letters(self.with_starter.value)))
        writer = self.state.workspace.writer
        name = "_".join(re.findall(r"\w+", writer or "")) or "letters"
        others = set(self.state.workspace.letters.writers) - {None, writer}
        return f"{name}{'_and_others' * bool(others)}.jsonl", content

    def _ask(self, doomed: Path | None) -> None:
        self._doomed, self._question.value = doomed, text(f"{doomed.name} exists.") if doomed else ""
        _display(self._confirming, doomed is not None)

    def _show_menu(self, problems: list[str]) -> None:
        items = "".join(f"<li>{text(problem)}</li>" for problem in problems[:_MOST_PROBLEMS])
        self.problems.value = (
            f"<b>{counted(len(problems), 'remark')} on that load</b><ul>{items}</ul>" if problems else ""
        )
        self._show_preview(False)

    def _show_preview(self, shown: bool) -> None:
        _display(self.preview, shown)
        for menu in (self.menu, self._folder_menu):
            _display(menu, not shown)


def _heading(title: str, hint: str) -> widgets.HTML:
    return widgets.HTML(f'<b>{title}</b><div class="lg-faint">{hint}</div>').add_class("lg-heading")


def _display(widget: widgets.Widget, shown: bool) -> None:
    widget.layout.display = None if shown else "none"
