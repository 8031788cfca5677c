"""A widget as plain HTML, for pages that have no kernel: an exported notebook, and the book."""

import re
from functools import singledispatch
from html import escape
from typing import Any

import ipywidgets as widgets

from lettersgda.widgets.clickable import Clickable

_LETTER = re.compile(r'(<svg [^>]*class="lg-letter[^>]*>).*?</svg>', re.DOTALL)
_LAYOUT = ("width", "max_width", "grid_template_columns")


def still_html(widget: widgets.Widget, ink: bool) -> str:
    """Without `ink`, every letter is left blank: it may be someone's handwriting."""
    return f'<div class="lg-still">{still_part(widget, ink)}</div>'


def still_part(widget: Any, ink: bool) -> str:
    """A widget whose parts do not tell enough has a method `still(ink)`, which gives its content."""
    if widget.layout.display == "none" or isinstance(widget, widgets.Play):  # that only repeats its slider
        return ""
    content = widget.still(ink) if hasattr(widget, "still") else _content(widget, ink)
    style = "".join(
        f"{name.replace('_', '-')}:{value};" for name in _LAYOUT if (value := getattr(widget.layout, name))
    )
    kind = next((name for name, types in _KINDS.items() if isinstance(widget, types)), "")
    return content and (
        f'<div class="{escape(" ".join([kind, *widget._dom_classes]))}" style="{escape(style)}">{content}</div>'
    )


def first_picture(widget: Any) -> bytes | None:
    """The first figure in it, as JPEG without ink, for the formats that take no HTML."""
    if hasattr(widget, "without_ink"):
        return widget.without_ink()
    return next(filter(None, map(first_picture, getattr(widget, "children", ()))), None)


_KINDS = {
    "lg-still-grid": widgets.GridBox,
    "lg-still-row": widgets.HBox,
    "lg-still-box": (widgets.Button, widgets.Text),
    "lg-still-setting": (widgets.IntSlider, widgets.FloatSlider, widgets.FloatLogSlider, widgets.Dropdown),
    "mathjax_process": widgets.HTMLMath,
}


@singledispatch
def _content(widget: Any, ink: bool) -> str:
    """A control, with its name and its setting."""
    value = getattr(widget, "label", getattr(widget, "value", None))
    if not hasattr(widget, "disabled") or not isinstance(value, str | int | float | None):
        return ""
    if isinstance(value, bool):
        value = "yes" if value else "no"
    setting = f"{value:,.4g}" if isinstance(value, float) else "" if value is None else str(value)
    return escape(": ".join(filter(None, [getattr(widget, "description", ""), setting]))) or "&nbsp;"


@_content.register
def _(box: widgets.Box, ink: bool) -> str:
    return "".join(still_part(child, ink) for child in box.children)


@_content.register
def _(tabs: widgets.Tab, ink: bool) -> str:
    return still_part(tabs.children[tabs.selected_index or 0], ink)


@_content.register
def _(label: widgets.Label, ink: bool) -> str:
    return escape(label.value)


@_content.register
def _(html: widgets.HTML | widgets.HTMLMath | Clickable, ink: bool) -> str:
    return html.value if ink else _LETTER.sub(r"\1</svg>", html.value)
