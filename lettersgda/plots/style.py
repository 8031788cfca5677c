"""One look for every figure, chosen for colour-blind readers."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from lettersgda.base.wording import shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's palette. Seven colours against twelve markers give 84 classes a look of their own.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#7F7F7F")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*", "<", ">", "p", "h")
INK = "#222222"
FAINT = "#999999"
INK_COLOURS = "gray_r"  # the colour map of letters, by which a saved notebook leaves them out


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def marker(index: int) -> str:
    return MARKERS[index % len(MARKERS)]


def plain(text: object) -> str:
    """A user's text, made safe from Matplotlib, which typesets whatever stands between dollar signs."""
    return str(text).replace("$", r"\$")


def label_text(label: object) -> str:
    """A class's label, `plain` and short enough to leave the plot in view."""
    return plain(shortened(label))


def new_figure(
    columns: int = 1,
    rows: int = 1,
    size: tuple[float, float] = (5.5, 3.6),
    widths: Sequence[float] | None = None,
) -> "tuple[Figure, list[Axes]]":
    """A figure of `size` inches and its Axes, row by row. It is no pyplot figure, so it needs no closing."""
    from matplotlib.figure import (
        Figure,
    )  # here, since the pad takes its colour from this file and must not wait

    figure = Figure(figsize=size, layout="constrained", facecolor="white")
    axes: list[Any] = list(figure.subplots(rows, columns, squeeze=False, width_ratios=widths).flat)
    for ax in axes:
        ax.spines[["top", "right"]].set_visible(False)
        ax.spines[:].set_color(FAINT)
        ax.tick_params(labelsize=9, color=FAINT)
    return figure, axes
