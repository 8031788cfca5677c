"""A Matplotlib figure that can be redrawn many times a second."""

import base64
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from matplotlib.transforms import Bbox
from PIL import Image, ImageDraw

from lettersgda.plots.any_script import AnyScriptCanvas
from lettersgda.plots.style import FAINT, INK_COLOURS, new_figure

PIXELS_PER_INCH = 96  # as CSS counts them
_SHARPNESS = 1.5  # picture pixels for each CSS pixel


class LiveFigure(widgets.Image):
    """Most of a figure's cost is its layout, ticks and axis labels. These are drawn only when they change.

    with figure.redrawing() as (ax,):
        ax.plot(x, y)
    """

    def __init__(
        self,
        columns: int = 1,
        rows: int = 1,
        size: tuple[float, float] = (5.5, 3.6),
        widths: Sequence[float] | None = None,
    ) -> None:
        # JPEG without colour subsampling looks the same as PNG here, and is ten times quicker to make.
        super().__init__(format="jpeg", layout={"width": f"{size[0] * PIXELS_PER_INCH:.0f}px"})
        # With its proportions known beforehand, a new picture does not make the browser lay out the page again.
        self.width, self.height = (round(inches * PIXELS_PER_INCH) for inches in size)
        self.add_class("lg-paper").add_class("lg-figure")
        self.figure, self.axes = new_figure(columns, rows, size, widths)
        self.figure.set_dpi(PIXELS_PER_INCH * _SHARPNESS)
        self._canvas: Any = AnyScriptCanvas(self.figure)
        self._frames: list[object] = []
        self._background = None
        self._background_texts: list[str] = []
        self._jpeg = b""

    @contextmanager
    def redrawing(self) -> Iterator[list[Axes]]:
        """Give the Axes emptied of their data, and show what is then drawn on them."""
        for ax in self.axes:
            _empty(ax)
        yield self.axes
        if list(map(_frame, self.axes)) != self._frames:
            self._draw_background()
            self._frames = list(map(_frame, self.axes))  # the layout may have changed the ticks
        self._canvas.restore_region(self._background)
        self._canvas.renderer.texts = self._background_texts.copy()
        for ax in self.axes:
            if ax.get_visible():
                for artist in sorted([*_data(ax), ax.title], key=Artist.get_zorder):
                    if isinstance(artist, AxesImage):
                        _draw_image(artist, ax, self._canvas.get_renderer())
                    else:
                        ax.draw_artist(artist)
        picture = Image.frombuffer("RGBX", self._canvas.get_width_height(), self._canvas.buffer_rgba())
        self._jpeg = _jpeg(picture)
        with self.hold_sync():
            self.format, self.value = self._canvas.lettered("jpeg", self._jpeg)

    def still(self, ink: bool) -> str:
        if not self.value:
            return ""
        kind, picture = self._canvas.lettered("jpeg", self._jpeg if ink else self.without_ink())
        about = escape("; ".join(filter(None, (ax.get_title() or ax.get_xlabel() for ax in self.axes))))
        return (
            f'<img src="data:image/{kind};base64,{base64.b64encode(picture).decode()}" alt="A plot: {about}">'
        )

    def without_ink(self) -> bytes:
        """The picture as JPEG, with each image in `INK_COLOURS` covered."""
        images = [image for ax in self.axes for image in ax.images if image.get_cmap().name == INK_COLOURS]
        if not images or not self._jpeg:
            return self._jpeg
        pen = ImageDraw.Draw(picture := Image.open(io.BytesIO(self._jpeg)))
        for image in images:
            left, bottom, right, top = image.axes.bbox.extents
            pen.rectangle((left, picture.height - top, right, picture.height - bottom), "#eeeeee")
            pen.text((left + 6, picture.height - top + 6), "ink is not saved", FAINT, font_size=15)
        return _jpeg(picture)

    def _draw_background(self) -> None:
        hidden = [artist for ax in self.axes for artist in _data(ax) if artist.get_visible()]
        for artist in hidden:
            artist.set_visible(False)
        for ax in self.axes:
            ax.title.set_animated(True)  # it takes its room in the layout, and is drawn with the data
        self._canvas.draw()
        self._background = self._canvas.copy_from_bbox(self.figure.bbox)
        self._background_texts = self._canvas.renderer.texts
        for artist in hidden:
            artist.set_visible(True)


def _jpeg(picture: Image.Image) -> bytes:
    picture.save(encoded := io.BytesIO(), "JPEG", quality=92, subsampling=0)
    return encoded.getvalue()


def _draw_image(image: AxesImage, ax: Axes, renderer: Any) -> None:
    """As Matplotlib would, but it resamples in floats and for any transform, which takes several times as long."""
    left, right, bottom, top = image.get_extent()
    (x0, y0), (x1, y1) = ax.transData.transform([(left, bottom), (right, top)]).round().astype(int).tolist()
    colours = np.asarray(image.to_rgba(np.ma.asarray(image.get_array()), image.get_alpha(), bytes=True))
    # The renderer takes the bottom row first.
    colours = colours[:: 1 if (image.origin == "lower") == (y0 < y1) else -1, :: 1 if x0 < x1 else -1]
    method = Image.Resampling.NEAREST if image.get_interpolation() == "nearest" else Image.Resampling.BILINEAR
    picture = Image.fromarray(colours).resize((max(abs(x1 - x0), 1), max(abs(y1 - y0), 1)), method)
    pen = renderer.new_gc()
    pen.set_clip_rectangle(ax.bbox)
    renderer.draw_image(pen, min(x0, x1), min(y0, y1), np.array(picture))


def _data(ax: Axes) -> list[Artist]:
    legend = ax.get_legend()
    return [
        *ax.images,
        *ax.collections,
        *ax.patches,
        *ax.lines,
        *ax.texts,
        *ax.artists,
        *([legend] if legend else []),
    ]


def _empty(ax: Axes) -> None:
    for artist in _data(ax):
        artist.remove()
    ax.containers.clear()
    ax.title.set_text("")
    ax.set_prop_cycle(None)
    ax.dataLim.set(Bbox.null())
    ax.ignore_existing_data_limits = True
    ax.set_autoscale_on(True)


def _frame(ax: Axes) -> object:
    """All that the background of an Axes depends on."""
    ticks = [
        (
            axis.get_label_text(),
            axis.get_scale(),
            axis.get_major_formatter().format_ticks(list(axis.get_majorticklocs())),
        )
        for axis in (ax.xaxis, ax.yaxis)
    ]
    title_lines = len(ax.get_title().splitlines())
    return ax.get_xlim(), ax.get_ylim(), ax.get_aspect(), ax.axison, ax.get_visible(), title_lines, ticks
