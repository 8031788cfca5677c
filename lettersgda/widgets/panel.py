"""What every widget of the package stands on: the style sheet, and a place for errors."""

import base64
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from lettersgda.base.wording import explain
from lettersgda.widgets.still import first_picture, still_html
from lettersgda.widgets.turns import one_at_a_time

# A template shows nothing. It is unpacked only in a page that was saved with it, and never in JupyterLab.
_UNPACK = """<script>if (document.readyState === "loading") {
  const template = document.currentScript.previousElementSibling;
  template.replaceWith(template.content);
}</script>"""
_NO_STILLS = ".lg-still { display: none; }"  # where such a page can run the widgets after all


@cache
def style_sheet() -> str:
    paths = sorted(Path(__file__).parents[1].rglob("*.css"))
    return "".join(
        path.read_text("utf-8") for path in paths if path.name != "book.css"
    )  # that styles a whole page


class Panel(widgets.VBox):
    """A column of widgets that brings the package's style sheets with it."""

    def __init__(self, children: Iterable[widgets.Widget]) -> None:
        style = widgets.HTML(f"<style>{style_sheet()}{_NO_STILLS}</style>", layout={"display": "none"})
        super().__init__([*children, style])
        self.add_class("lg-panel")

    def _ipython_display_(self) -> None:
        """Show the widget, and then a copy for exports. nbconvert would take only one of them from one output."""
        display(self._repr_mimebundle_() | {"text/plain": "", "text/html": ""}, raw=True)
        html = f"<style>{style_sheet()}</style>{still_html(self, ink=False)}"
        still = {"text/html": f"<template>{html}</template>{_UNPACK}"}
        if picture := first_picture(self):
            still["image/jpeg"] = base64.b64encode(picture).decode()
        display(still, raw=True)


def control_row(controls: Iterable[widgets.Widget]) -> widgets.HBox:
    """Controls side by side, wrapping onto more lines as needed."""
    return widgets.HBox(list(controls)).add_class("lg-controls")


class Message(widgets.HTML):
    """One line for news and errors. Jupyter itself shows nothing of an exception in a callback."""

    value: str

    def __init__(self, **look: Any) -> None:
        super().__init__(**look)
        self.text, self._places = "", [self]
        self.add_class("lg-news")

    def elsewhere(self) -> "Message":
        """A line to put beside another control. What is said on one of them wipes the others."""
        other = Message()
        other._places = self._places
        self._places.append(other)
        return other

    @property
    def latest(self) -> "Message":
        """Whichever of those lines says something now, or else this one."""
        return next((place for place in self._places if place.text), self)

    def say(self, text: str, error: bool = False) -> None:
        if (shown := self.latest) is not self:
            shown.text = shown.value = ""
        self.text = text
        kind = 'lg-error" role="alert' if error else '" role="status'
        self.value = f'<div class="lg-message {kind}">{escape(text)}</div>' if text else ""

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Run a callback alone, and show whatever it raises."""
        with one_at_a_time():
            try:
                yield
            except Exception as error:
                self.say(explain(error), error=True)
            except KeyboardInterrupt as interrupt:
                self.say(explain(interrupt), error=True)
                raise

    def guarded(self, action: Callable[..., object]) -> Callable[..., object]:
        """`action` as a callback that runs inside `catching`."""
        return self.catching()(action)
