"""All that stands round the lab's pad, kept in step with the lab's state."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets

from lettersgda.base.wording import INTERRUPTED
from lettersgda.io.workspace import Workspace
from lettersgda.lab.attention import Attention
from lettersgda.lab.files_panel import FilesPanel
from lettersgda.lab.gallery import Gallery
from lettersgda.lab.notices import notices
from lettersgda.lab.plot import LabPlot
from lettersgda.lab.settings import SettingControls
from lettersgda.lab.state import LabState
from lettersgda.lab.teaching import Teaching
from lettersgda.lab.verdict import verdict_html
from lettersgda.models.threads import one_thread
from lettersgda.tasks import Task
from lettersgda.widgets.controls import repeating
from lettersgda.widgets.markup import text
from lettersgda.widgets.pad import Pad
from lettersgda.widgets.parameters import parameters_html
from lettersgda.widgets.progress_bar import ProgressBar


class Views:
    """Fills `left`, the pad's column, and `body`, the grid that holds it. The pad stays where it is."""

    def __init__(
        self,
        tasks: list[Task] | None,
        workspace: Workspace,
        pad: Pad,
        attention: Attention,
        left: widgets.Box,
        body: widgets.Box,
    ) -> None:
        self.pad, self._body, self._progress = pad, body, ProgressBar("Training")
        self._attention = attention
        self._interrupted = False  # while reading the drawing that is on the pad
        self.state = state = LabState(tasks, workspace, self._progress)
        place = pad.message.elsewhere
        self.message = place()
        self.controls = controls = SettingControls(state, pad, self._retraining)
        self.teaching, self.plot = Teaching(state, pad, self.message), LabPlot(state, place())
        self.gallery, self._files_tab = Gallery(state, place()), widgets.VBox()
        self.verdict, self.parameters, self.notices = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.tabs = widgets.Tab(
            [
                self.plot,
                self.gallery.add_class("lg-gallery"),
                self.parameters.add_class("lg-estimates"),
                self._files_tab,
                controls.tab,
            ],
            titles=("Plot", "Examples", "θ, μ, Σ", "Files", "Settings"),
        )
        self.tabs.observe(self.message.guarded(self._tab_chosen), "selected_index")
        pad.routed(self.gallery.relabel_button, self.gallery.new_label)
        for control in (self.gallery.back, self.gallery.forward, self.gallery.undo_button):
            repeating(control)
        state.subscribe(self.message.guarded(self._refresh))
        state.subscribe(self.message.guarded(self._wait), put_off=True)
        self.message.guarded(self._refresh)()
        left.children = [pad, self.teaching, self.message]
        body.children = [
            left,
            widgets.VBox([controls.name_prompt, controls.name_message]).add_class("lg-naming"),
            widgets.VBox([controls.bar, controls.bar_message]).add_class("lg-bar"),
            widgets.VBox([self._progress, self.verdict.add_class("lg-reading")]).add_class("lg-middle"),
            self.tabs,
            self.notices.add_class("lg-notices"),
        ]

    @property
    def files(self) -> FilesPanel:
        """Made on first use. It has a third of the lab's widgets, and each one delays the first decision."""
        if not self._files_tab.children:
            files = FilesPanel(self.state, self.message.elsewhere())
            for control in files.path_buttons:
                self.pad.routed(control, files.path)
            for control in (files.preview.confirm, files.preview.mine):
                self.pad.routed(control, files.preview.letter)
            self.pad.routed(files.preview.page.relabel, files.preview.page.new_label)
            files.refresh()
            self._files_tab.children = [files]
        return self._files_tab.children[0]

    def pen_up(self) -> None:
        self.message.say("")
        self.state.catch_up()
        self._show_reading()

    def learn_in_service(self) -> None:
        if self.state.settings.self_learning and self.pad.value and not self._interrupted:
            news = self.state.label_itself(self.pad.value)
            self.pad.clear()
            self.message.say(news)

    def _tab_chosen(self, change: Any) -> None:
        self.state.catch_up()
        if self.tabs.children[change.new] is self._files_tab:
            self.files.refresh()

    @contextmanager
    def _retraining(self) -> Iterator[None]:
        """The controls name the new model already, so the style sheet hides what the old one said."""
        self._body.add_class("lg-stale")
        self._progress(0)
        try:
            yield
        finally:
            self._progress(1)
            self._body.remove_class("lg-stale")

    def _wait(self) -> None:
        self.gallery.refresh()
        self._attention.waiting = True
        self.verdict.value = '<p class="lg-hint">The lab trains again as soon as you draw, or pause.</p>'

    def _refresh(self) -> None:
        self._attention.waiting = False
        views: list[Any] = [self.controls, self.teaching, self.gallery, *self._files_tab.children]
        for view in views:
            view.refresh()
        self._interrupted = False
        self.notices.value = text(" ".join(notices(self.state)))
        self.parameters.value = self._parameters()
        self.plot.refresh()
        self._show_reading()

    def _show_reading(self) -> None:
        drawing, reading, verdict = self.pad.value, None, ""
        # The strokes that waited behind an endless feature must not each start it again.
        self._interrupted = drawing is not None and (self._interrupted or self.state.problem == INTERRUPTED)
        try:
            if not self._interrupted:
                with one_thread():  # idle threads spin, and take a core from the browser
                    reading = self.state.read(drawing) if drawing else None
                    verdict = verdict_html(self.state, drawing, reading)
        except KeyboardInterrupt:
            self._interrupted = True
            raise
        finally:  # a failing feature must not leave the last drawing's decision on show
            cure = "Clear the pad" if self.state.recognizer else "Choose another task or model"
            paused = f'<p class="lg-hint">Interrupted. {cure} to go on.</p>'
            self.verdict.value = paused if self._interrupted else verdict
            self.plot.mark(reading.row if reading else None)

    def _parameters(self) -> str:
        model = self.state.recognizer.model_ if self.state.recognizer else self.state.singular
        return parameters_html(model) if model else f'<p class="lg-hint">{text(self.state.problem)}</p>'
