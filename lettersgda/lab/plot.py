"""The lab's scatter. Matplotlib draws it when the model changes; a pen-up only moves a marker over it."""

from dataclasses import replace

import ipywidgets as widgets
from sklearn.base import clone

from lettersgda.base.arrays import Array
from lettersgda.lab.state import LabState
from lettersgda.plots.feature_pair import axis_names, feature_pair, pair_caption
from lettersgda.recognizer import Recognizer
from lettersgda.widgets.controls import choice, quietly
from lettersgda.widgets.live_figure import LiveFigure
from lettersgda.widgets.panel import Message


class LabPlot(widgets.VBox):
    def __init__(self, state: LabState, message: Message) -> None:
        self.state, self.message = state, message
        self.figure, self.marker = LiveFigure(size=(4.35, 3.2)), widgets.HTML().add_class("lg-overlay")
        self.across, self.up = choice("Across", []), choice("Up", [])
        self.pickers, self.caption = (
            widgets.HBox([self.across, self.up]),
            widgets.HTML().add_class("lg-faint"),
        )
        self._names: list[str] = []
        self._row: Array | None = None
        stack = widgets.Box([self.figure, self.marker], layout={"width": self.figure.layout.width})
        super().__init__([self.pickers, message, stack.add_class("lg-stack"), self.caption])
        self.add_class("lg-plot")
        for picker in (self.across, self.up):
            picker.observe(self._pick, "value")

    def refresh(self) -> None:
        recognizer = self.state.recognizer
        if self.state.singular:  # the guard changes no row, so it can supply the points
            guarded = replace(self.state.task, model=clone(self.state.task.model).set_params(guard=True))
            recognizer = Recognizer(guarded).fit(self.state.source)
        names = [] if recognizer is None else axis_names(recognizer)
        if names and names != self._names:
            self._names = names
            for picker, default in ((self.across, 0), (self.up, min(1, len(names) - 1))):
                with quietly(picker, self._pick):
                    picker.options, picker.value = (
                        [(name, index) for index, name in enumerate(names)],
                        default,
                    )
        self.pickers.layout.display = "flex" if len(names) > 2 else "none"
        with self.figure.redrawing() as (ax,):
            ax.axison, caption = recognizer is not None, ""
            if recognizer is None:
                ax.text(0.5, 0.5, "No model yet", ha="center", transform=ax.transAxes)
            else:
                feature_pair(ax, recognizer, self._pair, exact=bool(self.state.singular))
                caption = pair_caption(recognizer)
        singular = "A singular Σ flattens its contours to a line or a point."
        self.caption.value = singular if self.state.singular else caption

    def mark(self, row: Array | None) -> None:
        """Put the new point on the plot; at the edge, and hollow, when it lies beyond."""
        self._row = row
        if row is None:
            self.marker.value = ""
            return
        (ax,) = self.figure.axes
        shares = ax.transLimits.transform(row[self._pair])
        x, y = (ax.transAxes - self.figure.figure.transFigure).transform(shares.clip(0, 1))
        star = "★" if (shares == shares.clip(0, 1)).all() else "☆"
        self.marker.value = (
            f'<span class="lg-point lg-paper" style="left:{x:.2%};top:{1 - y:.2%}">{star}</span>'
        )

    @property
    def _pair(self) -> list[int]:
        return [self.across.value, self.up.value]

    def _pick(self, change: object) -> None:
        with self.message.catching():
            self.refresh()
            self.mark(self._row)
