"""The controls that choose the task, the model and the training letters."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import ipywidgets as widgets

from lettersgda.base.wording import counted
from lettersgda.ink import SELF_LABELLED
from lettersgda.lab.state import LabState
from lettersgda.models.registry import has_gaussians, own_name
from lettersgda.widgets.controls import FULL_DESCRIPTION, button, choice, quietly, switch
from lettersgda.widgets.pad import Pad
from lettersgda.widgets.panel import control_row


class SettingControls:
    """`bar` is always on show, and `tab` holds what is changed seldom. A change is made inside `retraining()`."""

    def __init__(self, state: LabState, pad: Pad, retraining: Callable[[], AbstractContextManager]) -> None:
        self.state, self._retraining = state, retraining
        self.bar_message, self.tab_message, self.name_message = (pad.message.elsewhere() for _ in range(3))
        self.task = widgets.RadioButtons(layout={"width": "auto"}).add_class("lg-tasks")
        self.model = choice("Model", []).add_class("lg-models")
        self.switches = {
            "own_only": switch("Only my drawings"),
            "with_starter": switch("Train on the simulated starter letters too"),
            "guard": switch("Guard against a singular Σ"),
            "self_learning": switch("Learn in service, from each drawing that I clear"),
        }
        self.name = widgets.Text(description="Your name", style=FULL_DESCRIPTION)
        keep = pad.button("Keep", self._keep_name, self.name)
        self.name_row = widgets.HBox([self.name, keep]).add_class("lg-field-row")
        self.forget = button("Remove all self-labelled drawings", self.tab_message.guarded(self._forget))
        self.bar, self.tab = control_row([self.task, self.model, self.switches["own_only"]]), widgets.VBox()
        self.name_prompt = widgets.VBox()
        self._writer: str | None = None
        for control in (self.task, self.model, *self.switches.values()):
            control.observe(self._change, "value")

    def refresh(self) -> None:
        state, settings = self.state, self.state.settings
        names = [(own_name(settings.task.model), "")] + [
            (f"{model.name} — not for this task" if state.refusal(model) else model.name, model.name)
            for model in state.models()
        ]
        with quietly(self.model, self._change):
            self.model.options, self.model.value = names, settings.model.name if settings.model else ""
        with quietly(self.task, self._change):
            self.task.options = [(task.name, place) for place, task in enumerate(state.tasks)]
            self.task.label = settings.task.name
        for name, control in self.switches.items():
            with quietly(control, self._change):
                control.value = getattr(settings, name)
        self.switches["guard"].disabled = not has_gaussians((settings.model or settings.task).model)
        self.switches["with_starter"].disabled = settings.own_only
        self.forget.disabled = SELF_LABELLED not in state.letters.origins
        # The name is asked for under the pad until it is known, and can be changed in the tab afterwards.
        writer, seldom = state.workspace.writer, list(self.switches.values())[1:]
        if writer != self._writer:
            self._writer, self.name.value = writer, writer or ""
        self.name_prompt.children = [] if writer else [self.name_row]
        self.tab.children = [*seldom, self.forget, self.tab_message, *([self.name_row] if writer else [])]

    def _change(self, change: Any) -> None:
        message = self.bar_message if change.owner in self.bar.children else self.tab_message
        with message.catching(), self._retraining():
            message.say("")
            self._apply(change)

    def _apply(self, change: Any) -> None:
        if change.owner is self.task:
            changes: dict[str, Any] = {"task": self.state.tasks[change.new]}
        elif change.owner is self.model:
            changes = {
                "model": next((model for model in self.state.models() if model.name == change.new), None)
            }
        else:
            changes = {name: change.new for name, control in self.switches.items() if control is change.owner}
        try:
            self.state.configure(**changes)
        except ValueError:
            self.refresh()  # the refused choice springs back
            raise

    def _keep_name(self) -> None:
        # The answer goes where the field is now, though a first name then moves the field to the tab.
        message = self.tab_message if self.state.workspace.writer else self.name_message
        with message.catching():
            with self.state.editing() as pool:
                pool.rename(self.name.value)
            own = self.state.workspace.own_letters()
            message.say(f"You are {self.state.workspace.writer}, with {counted(len(own), 'drawing')}.")

    def _forget(self) -> None:
        with self.state.editing() as pool:
            pool.delete(
                guessed := pool.workspace.letters.where(lambda example: example.origin == SELF_LABELLED)
            )
        self.tab_message.say(f"Removed {counted(len(guessed), 'self-labelled drawing')}.")
