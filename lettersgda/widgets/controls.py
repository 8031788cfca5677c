"""Controls whose descriptions are never cut short."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets

FULL_DESCRIPTION = {"description_width": "initial"}


def choice(description: str, options: Iterable[Any] | Mapping[str, Any]) -> widgets.Dropdown:
    """A dropdown of values, or of a mapping's values by their names."""
    listed = list(options.items() if isinstance(options, Mapping) else options)
    return widgets.Dropdown(
        options=listed, description=description, style=FULL_DESCRIPTION, layout={"width": "auto"}
    )


def switch(description: str, value: bool = False) -> widgets.Checkbox:
    return widgets.Checkbox(value, description=description, indent=False, layout={"width": "auto"})


def button(description: str, action: Callable[[], object], **look: Any) -> widgets.Button:
    """A click that was on its way when the button was disabled does nothing."""
    made = widgets.Button(description=description, layout={"width": "auto"}, **look)
    made.on_click(lambda _: made.disabled or action())
    return made


def repeating(control: widgets.Button) -> widgets.Button:
    """Count each quick click. Inside a widget of class `lg-once`, other buttons take a double click as one."""
    return control.add_class("lg-repeats")


@contextmanager
def quietly(control: widgets.Widget, observer: Callable[[Any], object]) -> Iterator[None]:
    """Set a control from code, without its `observer` taking that for the user's choice."""
    control.unobserve(observer, "value")
    try:
        yield
    finally:
        control.observe(observer, "value")
