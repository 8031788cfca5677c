"""Load and save training sets: by path, and through the browser."""

import io

import ipywidgets as widgets

from lettersgda.io.jsonl import read_jsonl
from lettersgda.io.load import load
from lettersgda.widgets.controls import button
from lettersgda.widgets.lab_state import LabState
from lettersgda.widgets.panel import Message


class FilesPanel(widgets.VBox):
    def __init__(self, state: LabState, message: Message) -> None:
        self.state, self.message = state, message
        self.path = widgets.Text("letters.jsonl", layout={"width": "240px"})
        self.upload = widgets.FileUpload()
        self.upload.observe(message.guarded(self._uploaded), "value")
        actions = [button("Load", message.guarded(self.load)), button("Save", message.guarded(self.save))]
        super().__init__([widgets.HBox([self.path, *actions]), self.upload])

    def refresh(self) -> None:
        """Called after each change of the lab's state."""

    def load(self) -> None:
        with self.state.editing() as pool:
            merged = pool.merge(load(self.state.workspace.folder / self.path.value), self.path.value)
        self.message.say(f"Added {len(merged.added)} drawings.")

    def save(self) -> None:
        self.state.workspace.letters.save(self.state.workspace.folder / self.path.value)

    def _uploaded(self, change: object) -> None:
        for file in self.upload.value:
            with self.state.editing() as pool:
                pool.merge(read_jsonl(io.BytesIO(file.content), file.name), file.name)
