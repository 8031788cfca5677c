"""The whole lab, as one widget."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from lettersgda.io.workspace import Workspace
from lettersgda.lab.attention import Attention
from lettersgda.widgets.pad import Pad
from lettersgda.widgets.panel import Message, Panel
from lettersgda.widgets.turns import one_at_a_time

if TYPE_CHECKING:
    from lettersgda.lab.views import Views
    from lettersgda.tasks import Task

_OF_VIEWS = "state controls teaching verdict tabs plot gallery parameters files notices"


class Lab(Panel):
    """Draw a letter, see it classified, and teach the recogniser.

    `tasks` default to the package's and those saved in the working folder. `workspace` is a `Workspace`
    or a folder, by default the working folder. `state.recognizer` is the recogniser as trained just now.

    Only the pad is made at once. The rest waits for scikit-learn and Matplotlib, so it is made when the pad
    is on the screen and takes ink, or when a program first asks for it.
    """

    def __init__(
        self, tasks: "Iterable[Task] | Task | None" = None, workspace: Workspace | str | Path | None = None
    ) -> None:
        self._tasks = _checked_tasks(tasks)
        self._workspace = workspace if isinstance(workspace, Workspace) else Workspace(workspace)
        self._views: Views | None = None
        self.pad = Pad(before_clear=lambda: self.views.learn_in_service())
        self._left = widgets.VBox([self.pad]).add_class("lg-left")
        waiting = widgets.HTML('<p class="lg-hint">The models are loading. You can draw already.</p>')
        self._body = widgets.Box([self._left, waiting.add_class("lg-middle")]).add_class("lg-grid")
        guarded = self.pad.message.guarded
        self.attention = Attention(guarded(lambda: self.views.state.catch_up()))
        super().__init__([self.attention, self._body])
        self.add_class("lg-lab").add_class("lg-once")
        self.pad.on_change(guarded(lambda drawing: self.views.pen_up()))

    @property
    def views(self) -> "Views":
        with one_at_a_time():
            if self._views is None:
                from lettersgda.lab.views import Views

                self._views = Views(
                    self._tasks, self._workspace, self.pad, self.attention, self._left, self._body
                )
        return self._views

    @property
    def message(self) -> Message:
        """The last thing that the lab said, beside whichever control."""
        return self.pad.message.latest

    def __getattr__(self, name: str) -> Any:
        return getattr(self.views, name) if name in _OF_VIEWS.split() else super().__getattribute__(name)


def _checked_tasks(tasks: "Iterable[Task] | Task | None") -> "list[Task] | None":
    if tasks is None:
        return None
    from lettersgda.tasks import Task

    chosen = [tasks] if isinstance(tasks, Task) else list(tasks)
    if not chosen or not all(isinstance(task, Task) for task in chosen):
        raise ValueError("A lab needs a list of tasks, as in Lab([lg.tasks.ABC]).")
    return chosen
