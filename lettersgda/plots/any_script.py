"""Text in any script. Matplotlib's font lacks 中, あ and most others, so such text is left to the browser's fonts."""

import base64
import unicodedata
from functools import cache
from html import escape
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties, findfont, get_font


class AnyScriptCanvas(FigureCanvasAgg):
    """Keeps room for the text that it cannot draw. `lettered` then sets that text over the picture."""

    renderer: Any
    _size: object = None

    def get_renderer(self) -> Any:
        if (size := (*self.get_width_height(physical=True), self.figure.dpi)) != self._size:
            self.renderer, self._size = _Renderer(*size), size
        return self.renderer

    def lettered(self, kind: str, picture: bytes) -> tuple[str, bytes]:
        """The picture that was just drawn, and its kind, as in image/png. It becomes SVG if it lacks any text."""
        if not self.renderer.texts:
            return kind, picture
        width, height = self.renderer.width, self.renderer.height
        size = f'width="{width}" height="{height}"'
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" '
            'font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle">'
            f'<image {size} href="data:image/{kind};base64,{base64.b64encode(picture).decode()}"/>'
            f"{''.join(self.renderer.texts)}</svg>"
        )
        return "svg+xml", svg.encode()


def in_font(text: str, weight: str | int = "normal") -> bool:
    return text.isascii() or _characters(weight).issuperset(text)


@cache
def _characters(weight: str | int) -> frozenset[str]:
    return frozenset(map(chr, get_font(findfont(FontProperties(weight=weight))).get_charmap()))


class _Renderer(RendererAgg):
    def __init__(self, width: int, height: int, dpi: float) -> None:
        super().__init__(width, height, dpi)
        self.texts: list[str] = []  # as SVG

    def clear(self) -> None:
        super().clear()
        self.texts = []

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> tuple[float, float, float]:
        stand_in = "".join(each if in_font(each, prop.get_weight()) else _as_wide_as(each) for each in s)
        return super().get_text_width_height_descent(stand_in, prop, ismath)

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath or in_font(s, prop.get_weight()):
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        width, _, _ = self.get_text_width_height_descent(s, prop, ismath)
        self.texts.append(
            f'<text transform="translate({x:.1f} {y:.1f}) rotate({-angle:g})" x="{width / 2:.1f}" '
            f'font-size="{self.points_to_pixels(prop.get_size_in_points()):.1f}" font-weight="{prop.get_weight()}" '
            f'fill="{to_hex(gc.get_rgb())}" style="white-space: pre">{escape(s)}</text>'
        )


def _as_wide_as(character: str) -> str:
    return "W" if unicodedata.east_asian_width(character) in "WF" else "N"
