"""A figure that its controls redraw, and sliders to drive it with."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets

from lettersgda.widgets.controls import FULL_DESCRIPTION
from lettersgda.widgets.live_figure import LiveFigure
from lettersgda.widgets.panel import Message, Panel, control_row


class Explorer(Panel):
    """Calls `draw(*axes, **values)` whenever one of the `controls` changes.

    `draw` may return a caption, as HTML with LaTeX between dollar signs. What it raises is shown under
    the controls. `extras` are further widgets for the row of controls; `beside` stands left of the figure.
    """

    def __init__(
        self,
        draw: Callable[..., str | None],
        controls: Mapping[str, widgets.Widget],
        columns: int = 1,
        rows: int = 1,
        size: tuple[float, float] = (8.0, 3.3),
        widths: Sequence[float] | None = None,
        extras: Iterable[widgets.Widget] = (),
        beside: widgets.Widget | None = None,
    ) -> None:
        self.draw, self.controls = draw, dict(controls)
        self.figure = LiveFigure(columns, rows, size, widths)
        self.caption, self.message = widgets.HTMLMath(), Message()
        self._held = False
        picture = self.figure if beside is None else control_row([beside, self.figure])
        shown = [control for control in (*self.controls.values(), *extras) if control is not beside]
        super().__init__([control_row(shown), self.message, picture, self.caption])
        self.add_class("lg-explorer")
        for control in self.controls.values():
            control.observe(self.refresh, "value")
        self._redraw()

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def refresh(self, change: object = None) -> None:
        if not self._held:
            with self.message.catching():
                self._redraw()

    @contextmanager
    def holding(self) -> Iterator[None]:
        """Set several controls, and draw once."""
        self._held = True
        try:
            yield
        finally:
            self._held = False
        self.refresh()

    def _redraw(self) -> None:
        with self.figure.redrawing() as axes:
            caption = self.draw(*axes, **self.values)
        self.caption.value = caption or ""  # after the picture, which typesetting would hold up
        self.message.say("")


def slider(
    description: str, low: float, high: float, value: float, step: float | None = None
) -> widgets.Widget:
    """A slider: of whole numbers when its ends and its value are all int."""
    look = _slider_look(description)
    if all(isinstance(number, int) for number in (low, high, value, step or 1)):
        return widgets.IntSlider(value, low, high, step or 1, **look)
    return widgets.FloatSlider(value, min=low, max=high, step=step or (high - low) / 100, **look)


def log_slider(description: str, low: float, high: float, value: float) -> widgets.Widget:
    """A slider from 10**low to 10**high."""
    look = _slider_look(description)
    return widgets.FloatLogSlider(
        value, min=low, max=high, step=(high - low) / 60, readout_format=".3g", **look
    )


def _slider_look(description: str) -> dict[str, Any]:
    width = max(270, 225 + 7 * len(description))  # a long description must not eat the track
    return {"description": description, "style": FULL_DESCRIPTION, "layout": {"width": f"{width}px"}}
