"""Controls whose descriptions are never cut short."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets

FULL_DESCRIPTION = {"description_width": "initial"}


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


def choice(description: str, options: Iterable[Any] | Mapping[str, Any]) -> widgets.Dropdown:
    """A dropdown of values, or of a mapping's values by their names."""
    listed = list(options.items() if isinstance(options, Mapping) else options)
    return widgets.Dropdown(
        options=listed, description=description, style=FULL_DESCRIPTION, layout={"width": "auto"}
    )


def switch(description: str, value: bool = False) -> widgets.Checkbox:
    return widgets.Checkbox(value, description=description, indent=False, layout={"width": "auto"})


def button(description: str, action: Callable[[], object], **look: Any) -> widgets.Button:
    made = widgets.Button(description=description, layout={"width": "auto"}, **look)
    made.on_click(lambda _: action())
    return made


@contextmanager
def quietly(control: widgets.Widget, observer: Callable[[Any], object]) -> Iterator[None]:
    """Set a control from code, without its `observer` taking that for the user's choice."""
    control.unobserve(observer, "value")
    try:
        yield
    finally:
        control.observe(observer, "value")
