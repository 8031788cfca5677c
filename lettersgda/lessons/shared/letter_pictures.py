"""Letters as pictures, with what the features measure on them."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from lettersgda.base.arrays import Array
from lettersgda.features.bands import LEFT_BAND, MIDDLE_BAND
from lettersgda.features.marks import Area, Mark
from lettersgda.ink import Drawing
from lettersgda.plots.style import FAINT, INK_COLOURS, colour, plain

BAND_COLOURS = (colour(3), colour(4))  # unlike those of the first three classes
_TILE = 48  # pixels along each side of a letter in a sheet
_GAP = 20  # pixels between letters, where the captions go


def show_letter(ax: Axes, drawing: Drawing) -> None:
    """The bitmap, in its own pixel coordinates: i across and j down."""
    ax.imshow(drawing.bitmap, cmap=INK_COLOURS, vmin=0, vmax=1.15, interpolation="nearest")
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_visible(True)


def show_marks(ax: Axes, marks: Sequence[Mark], color: str) -> None:
    """Shade and measure, over `show_letter`."""
    for mark in marks:
        if isinstance(mark, Area):
            size = (mark.right - mark.left, mark.bottom - mark.top)
            ax.add_patch(Rectangle((mark.left, mark.top), *size, color=color, alpha=0.22, lw=0))
        else:
            x, y = zip(mark.start, mark.end, strict=True)
            ax.add_line(Line2D(x, y, color=color, lw=2, marker="o", ms=4))


@lru_cache(maxsize=256)  # a slider shows the same letters again and again
def _tile(drawing: Drawing) -> Array:
    return drawing.rasterize(_TILE, 2.4)


def show_sheet(
    ax: Axes, drawings: Sequence[Drawing], captions: Sequence[str] = (), columns: int = 10, rows: int = 1
) -> None:
    """Many letters, each above its caption, in at least so many rows."""
    pitch = _TILE + _GAP
    sheet = np.zeros((max(rows, -(-len(drawings) // columns)) * pitch, columns * pitch))
    corners = [
        (place // columns * pitch, place % columns * pitch + _GAP // 2) for place in range(len(drawings))
    ]
    for (top, left), drawing in zip(corners, drawings, strict=True):
        sheet[top : top + _TILE, left : left + _TILE] = _tile(drawing)
    for (top, left), caption in zip(corners, captions, strict=False):
        ax.text(left + _TILE / 2, top + _TILE + 2, plain(caption), ha="center", va="top", fontsize=8)
    ax.imshow(sheet, cmap=INK_COLOURS, vmin=0, vmax=1.1)
    ax.set_axis_off()


def show_bands(ax: Axes, drawing: Drawing) -> None:
    """The letter under the assignment's two bands."""
    show_letter(ax, drawing)
    for band, color in zip((LEFT_BAND, MIDDLE_BAND), BAND_COLOURS, strict=True):
        show_marks(ax, band.marks(drawing), color)


def show_empty_pad(ax: Axes) -> None:
    ax.text(0.5, 0.5, "Draw a letter", ha="center", va="center", color=FAINT, transform=ax.transAxes)
    ax.set(xticks=[], yticks=[], aspect="equal", xlim=(0, 1), ylim=(0, 1))
    ax.spines[:].set_visible(True)
