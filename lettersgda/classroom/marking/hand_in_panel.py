"""The buttons that check a student's points and make the zip."""

from contextlib import suppress

import ipywidgets as widgets

from lettersgda.classroom.marking.hand_in import Packed, pack, usual_team, zip_name
from lettersgda.classroom.marking.pages import bullets, points_table
from lettersgda.io.workspace import Workspace
from lettersgda.lab.transfer import Download
from lettersgda.widgets.controls import FULL_DESCRIPTION, button
from lettersgda.widgets.panel import Message, Panel, control_row
from lettersgda.widgets.progress_bar import ProgressBar


class HandInPanel(Panel):
    """Each press reads the folder afresh."""

    def __init__(self) -> None:
        self.workspace, self.message, self.result = Workspace(), Message(), widgets.HTML()
        self._progress = ProgressBar("Checking")
        self.names = widgets.Textarea(
            placeholder="For a team, one name on each line",
            description="Names",
            rows=3,
            style=FULL_DESCRIPTION,
        )
        self._suggest_names()
        actions = [
            button("Check my points", self.message.guarded(self.check)),
            Download("Download the hand-in", self.download, self.message),
        ]
        super().__init__([self.names, control_row(actions), self._progress, self.message, self.result])
        self.add_class("lg-hand-in")

    def check(self) -> Packed:
        self._suggest_names()
        self.result.value = ""
        self.message.say("Checking the notebooks as they were last saved…")
        try:
            packed = pack(self.workspace, self.names.value.splitlines(), progress=self._progress)
        finally:
            self._progress(1)
        missing = f"<b>Still to do</b>{bullets(packed.missing)}" if packed.missing else ""
        self.result.value = points_table(packed.marks) + missing
        self.message.say(packed.summary)
        return packed

    def download(self) -> tuple[str, bytes]:
        name = zip_name((packed := self.check()).marks.hand_in.names)
        self.message.say(f"Made {name}. Send that file to your lecturer. {packed.summary}")
        return name, packed.content

    def _suggest_names(self) -> None:
        """The student may have given a name further up the notebook since this was shown."""
        with suppress(ValueError, OSError):
            self.names.value = self.names.value.strip() or "\n".join(usual_team(self.workspace))
