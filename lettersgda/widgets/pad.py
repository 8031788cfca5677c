"""A pad to draw on with a mouse, a finger or a pen."""

import uuid
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets
from ipycanvas import Canvas, hold_canvas
from numpy.typing import ArrayLike

from lettersgda.base.arrays import Array
from lettersgda.ink import Drawing
from lettersgda.ink.raster import fit_to_box
from lettersgda.plots.style import INK
from lettersgda.widgets.controls import button, repeating
from lettersgda.widgets.panel import Message, Panel
from lettersgda.widgets.turns import one_at_a_time

PEN_SCRIPT = Path(__file__).with_name("pen.js").read_text("utf-8")
_SIZE = 260
_PEN_WIDTH = 7
_SHARPNESS = 2  # canvas pixels for each CSS pixel


def ink_look(size: int = _SIZE) -> dict[str, object]:
    """What `takeInk` in `PEN_SCRIPT` needs to know."""
    return {"size": size, "sharpness": _SHARPNESS, "penWidth": _PEN_WIDTH, "colour": INK}


class _WetInk(anywidget.AnyWidget):
    """A clear layer over the canvas. It shows a stroke without waiting for the kernel, then sends it."""

    _esm = PEN_SCRIPT + Path(__file__).with_name("wet_ink.js").read_text("utf-8")
    look = traitlets.Dict().tag(sync=True)
    buttons = traitlets.List(traitlets.Unicode()).tag(sync=True)


class Pad(Panel):
    """An ipycanvas canvas with Undo and Clear. `value` is its `Drawing`, or None while it is empty."""

    value = traitlets.Instance(Drawing, allow_none=True)

    def __init__(self, size: int = _SIZE, before_clear: Callable[[], object] | None = None) -> None:
        self._before_clear = before_clear
        self.size, self.message = size, Message(layout={"max_width": f"{size}px"})
        self.canvas = Canvas(width=size * _SHARPNESS, height=size * _SHARPNESS)
        self.canvas.on_client_ready(self._replay)
        self._wet_ink = _WetInk(look=ink_look(size))
        self._wet_ink.on_msg(self._receive)
        self._buttons: dict[str, widgets.Button] = {}
        self._fields: dict[str, widgets.Text] = {}
        self._cleared: Drawing | None = None
        self._taken: deque[str] = deque(maxlen=1000)  # the ids of the latest strokes and presses
        sheet = widgets.Box([self.canvas, self._wet_ink], layout={"width": f"{size}px"})
        sheet.add_class("lg-stack").add_class("lg-sheet").add_class("lg-paper")
        tools = widgets.HBox(
            [repeating(self.button("Undo stroke", self.undo)), self.button("Clear", self._clear_pressed)]
        )
        super().__init__([sheet, tools, self.message])
        self.add_class("lg-pad").layout.flex = "none"

    @property
    def strokes(self) -> list[Array]:
        return (self.value and self.value.strokes) or []

    def still(self, ink: bool) -> str:
        letter = ""
        if ink and self.value:
            from lettersgda.widgets.markup import (
                letter_svg,
            )  # it loads scikit-learn, which a pad need not wait for

            letter = letter_svg(self.value)
        return (
            f'<div class="lg-sheet lg-paper" style="width:{self.size}px;height:{self.size}px">{letter}</div>'
        )

    def letter(self) -> Drawing:
        """The drawing, for whoever is about to keep it as an example. A stray tap is none."""
        if self.value is None:
            raise ValueError("The pad is empty. Draw the letter first.")
        if np.ptp(self.value.ink, axis=0).max() < _PEN_WIDTH:
            raise ValueError("That is only a dot. Draw the whole letter first.")
        return self.value

    def on_change(self, action: Callable[[Drawing | None], object]) -> None:
        """Call `action(drawing)` after each pen-up, undo and clear."""
        self.observe(lambda change: action(change.new), "value")

    def button(
        self,
        description: str,
        action: Callable[[], object],
        field: widgets.Text | None = None,
        message: Message | None = None,
        **look: Any,
    ) -> widgets.Button:
        """A button that is `routed`. What its action raises is shown in `message`, by default under the pad."""
        place = message or self.message

        def act() -> None:
            place.say("")
            action()

        return self.routed(button(description, place.guarded(act), **look), field)

    def routed(self, control: widgets.Button, field: widgets.Text | None = None) -> widgets.Button:
        """Make a button see the strokes, and the text in `field`, as they were at the click.

        Enter in a field presses the first of its buttons.
        """
        name = f"lg-press-{uuid.uuid4().hex}"
        self._buttons[name] = control.add_class(name)
        if field is not None:
            self._fields[name] = field.add_class(f"{name}-field")
        self._wet_ink.buttons = list(self._buttons)
        return control

    def add_stroke(self, points: ArrayLike) -> None:
        self._hold(Drawing.from_strokes([*self.strokes, points]))

    def undo(self) -> None:
        """Take back the last stroke, or a clear."""
        if self.value is None:
            self._hold(self._cleared)
        else:
            self._hold(Drawing.from_strokes(self.strokes[:-1]) if len(self.strokes) > 1 else None)

    def clear(self) -> None:
        self._hold(None, cleared=self.value or self._cleared)

    def show(self, drawing: Drawing) -> None:
        """Put a drawing's strokes on the pad, fitted to it."""
        if drawing.ends is None:
            raise ValueError("A picture has no strokes to put on the pad.")
        self._hold(Drawing(fit_to_box(drawing.ink, self.size, self.size / 7), drawing.ends))

    def _clear_pressed(self) -> None:
        if self._before_clear and self.value:
            self._before_clear()
        self.clear()

    def _hold(self, drawing: Drawing | None, cleared: Drawing | None = None) -> None:
        self._cleared = cleared
        try:
            self.value = drawing
        finally:  # the ink is shown even when a listener fails
            self._paint()

    def _receive(self, _: object, content: dict[str, Any], buffers: object) -> None:
        for event in content["events"]:
            with self.message.catching():
                try:
                    if event["id"] not in self._taken:
                        self._taken.append(event["id"])
                        self._take(event)
                finally:
                    self._wet_ink.send({"dry": event["id"]})

    def _take(self, event: dict[str, Any]) -> None:
        if "press" in event:
            if "text" in event:
                self._fields[event["press"]].value = event["text"]
            self._buttons[event["press"]].click()
        else:
            self.message.say("")
            self.add_stroke(event["stroke"])

    def _paint(self) -> None:
        canvas, strokes = self.canvas, [stroke * _SHARPNESS for stroke in self.strokes]
        with one_at_a_time(), hold_canvas():
            canvas.clear()
            canvas.line_width, canvas.line_cap, canvas.line_join = _PEN_WIDTH * _SHARPNESS, "round", "round"
            canvas.stroke_style = canvas.fill_style = INK
            for stroke in strokes:
                canvas.fill_circle(*stroke[0].tolist(), canvas.line_width / 2)
                canvas.stroke_lines(stroke)

    def _replay(self) -> None:
        # After a page reload the browser has forgotten which canvas is current, while ipycanvas has not.
        with one_at_a_time():
            self.canvas._canvas_manager._current_canvas = None
            self._paint()
