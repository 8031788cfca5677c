"""The button that writes the student's task beside their letters, where the lab finds it."""

from collections.abc import Callable

import ipywidgets as widgets

from lettersgda.features import FeatureError
from lettersgda.io.starter import with_starter
from lettersgda.io.workspace import Workspace
from lettersgda.task_files import save_task
from lettersgda.task_files.source import task_source
from lettersgda.tasks import Task
from lettersgda.widgets.controls import button
from lettersgda.widgets.markup import text
from lettersgda.widgets.panel import Message, Panel, control_row

_PROBES = 10  # of each of the student's letters, on which the file must equal the live task


class TaskSaver(Panel):
    """`make_task` is called at each press, so the functions are saved as they are then.

    Before an earlier save is replaced, the student sees what would take its place.
    """

    def __init__(self, make_task: Callable[[], Task]) -> None:
        self.make_task, self.message, self.preview = make_task, Message(), widgets.HTML()
        self.button = button("Save the task", self.message.guarded(self.save), button_style="primary")
        self.replace_button = button("Replace it", self.message.guarded(self.replace), button_style="warning")
        self._shown: str | None = None
        super().__init__([control_row([self.button, self.replace_button]), self.message, self.preview])
        self._show(None)

    def save(self, replacing: str | None = None) -> None:
        self._show(None)
        self.message.say("Checking…")
        task, workspace = self.make_task(), Workspace()
        letters = task.select(with_starter(workspace.letters))
        try:
            task.features.transform(letters)
        except FeatureError as error:
            raise ValueError(
                f"The task was not saved, since the lab could not train it: {error.feature} {error.problem} on "
                f"one {letters[error.position].label}. Correct that feature first."
            ) from error
        probes = letters[::-1].first_of_each(_PROBES).drawings
        try:
            path = save_task(
                task, workspace.folder, probes, replace=bool(replacing) and replacing == task_source(task)
            )
        except FileExistsError:
            self.message.say(f"You saved another version of “{task.name}” before. Replace it with this one?")
            self._show(task_source(task))
        else:
            self.message.say(f"Saved as {path.name}. It is now one of the lab's tasks.")

    def replace(self) -> None:
        self.save(self._shown)

    def _show(self, source: str | None) -> None:
        self._shown, self.replace_button.layout.display = source, None if source else "none"
        self.preview.value = f"<pre>{text(source)}</pre>" if source else ""
