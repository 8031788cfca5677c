"""Pen strokes as a fixed number of evenly spaced samples, so that many drawings fit in one array.

A point is a complex number x + iy: its length is `abs`, and its direction is `np.angle`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.features.shape.frames import Frame
from lettersgda.ink import Drawing

SAMPLES = 80
_SMOOTHING = 0.05  # of the letter's size, each way: hides a mouse's staircase and the sampling rate
_DOT = 0.07  # the least length that a stroke counts for


@dataclass(frozen=True)
class Traces:
    """Each array has a row for each drawing and a column for each sample, in the order of writing."""

    points: Array
    steps: Array  # the piece of line that a sample stands for, in the pen's direction
    strokes: Array  # which stroke the sample is on, from 0

    @staticmethod
    def stacked(batches: Sequence["Traces"]) -> "Traces":
        return Traces(
            *map(np.concatenate, zip(*((t.points, t.steps, t.strokes) for t in batches), strict=True))
        )

    @cached_property
    def lifts(self) -> Array:
        """True at the last sample of each stroke."""
        return np.column_stack(
            [self.strokes[:, 1:] != self.strokes[:, :-1], np.ones(len(self.strokes), bool)]
        )

    def moved(self, move: Callable[[Array], Array]) -> "Traces":
        """The traces after each point has gone where `move` sends it."""
        points = move(self.points)
        return Traces(points, move(self.points + self.steps) - points, self.strokes)

    def framed(self) -> "Traces":
        return self.moved(Frame.around(self.points, np.abs(self.steps)).inside)

    def tidied(self) -> "Traces":
        """The same ink as most people would write it, whatever its order and direction were.

        Strokes run down, to the right or anticlockwise. Long ones come first, and those at the top left.
        """
        firsts = np.flatnonzero(np.roll(self.lifts, 1))
        counts = np.diff(firsts, append=self.points.size)

        def mean(values: Array) -> Array:
            """Over each sample's stroke."""
            return (np.add.reduceat(values.ravel(), firsts) / counts).repeat(counts).reshape(values.shape)

        centres, lengths = mean(self.points), np.abs(self.steps) * counts.repeat(counts).reshape(-1, SAMPLES)
        clockwise = ((self.points - centres).conj() * self.steps).imag
        forward = mean(self.steps.imag + 0.8 * self.steps.real - 0.3 * clockwise) >= 0
        ways, turns = (
            np.where(forward, np.float32(1), -1),
            centres.real + 0.5 * centres.imag - 0.3 * mean(lengths),
        )
        order = np.lexsort((ways * np.arange(SAMPLES), self.strokes, turns))
        arrays = (self.points, self.steps * ways, self.strokes)
        return Traces(*(np.take_along_axis(array, order, axis=1) for array in arrays))


def trace(drawings: Sequence[Drawing]) -> Traces:
    """Sample the drawings at equal distances along their ink. Each comes out about 1 in size."""
    sizes = np.array([len(drawing.ink) for drawing in drawings])
    offsets = [0, *accumulate(sizes[:-1].tolist())]
    lasts = np.array([at + end - 1 for at, d in zip(offsets, drawings, strict=True) for end in d.ends or ()])
    firsts = np.append(0, lasts[:-1] + 1)
    ink = np.concatenate([drawing.ink for drawing in drawings])
    low = np.minimum.reduceat(ink, offsets)
    spans = (np.maximum.reduceat(ink, offsets) - low).max(axis=1, keepdims=True)
    ink = (ink - low.repeat(sizes, axis=0)) / np.where(spans, spans, 1).repeat(sizes, axis=0)
    points = ink[:, 0] + 1j * ink[:, 1]

    # All strokes lie end to end on one ruler. A dot gets a little room on it, where the pen stands still.
    moves = np.abs(np.diff(points, append=0))
    moves[lasts] = 0
    moves[lasts] = np.maximum(_DOT - np.add.reduceat(moves, firsts), 1e-6)
    ruler = np.append(0, moves.cumsum())
    start, length = ruler[offsets][:, None], np.add.reduceat(moves, offsets)[:, None]
    places = start + length * (np.arange(SAMPLES) + 0.5) / SAMPLES
    strokes = ruler[firsts].searchsorted(places, side="right") - 1
    around = (places + _SMOOTHING * np.array([-1, 0, 1])[:, None, None]).clip(
        ruler[firsts][strokes], ruler[lasts][strokes]
    )
    behind, here, ahead = np.interp(around, ruler[:-1], points)
    chords = ahead - behind
    headings = np.where(np.abs(chords) > 1e-5, chords, 1 + 1j)
    steps = headings / np.abs(headings) * length / SAMPLES
    smooth = (behind + 2 * here + ahead) / 4
    return Traces(smooth.astype(np.complex64), steps.astype(np.complex64), strokes - strokes[:, :1])
