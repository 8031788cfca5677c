"""Simulated scans and photos of handwriting, with the truth about each letter. The tests use them too."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage, spatial

from lettersgda.base.arrays import Array
from lettersgda.ink import Drawing, TrainingSet
from lettersgda.ink.paper.page import Page

Strokes = list[Array]  # of points x + iy, with y down
Rng = np.random.Generator

PAPERS = ("plain", "ruled", "squared")
PENS = {"ballpoint": (0.35, 0.7, 0.55), "pencil": (0.5, 0.42, 0.35), "felt": (0.7, 0.85, 0.1)}  # see `_ink`
A4 = 210 + 297j  # in mm

# A letter that the data lacks is a capital of height 1, turned or shrunk, with marks placed from its top middle.
_DOT, _ACUTE = np.array([0, 0.03 + 0.02j]), np.array([0, 0.22 - 0.2j])
_STEM = np.array([0.02, 0.01 + 0.5j, 1j])
_MADE: dict[str, tuple[str, Callable[[Array], Array], list[Array]]] = {
    "Ż": ("Z", lambda z: z, [_DOT - 0.28j]),
    "Ń": ("N", lambda z: z, [_ACUTE - 0.18j]),
    "Ё": ("E", lambda z: z, [_DOT - 0.15 - 0.25j, _DOT + 0.17 - 0.25j]),
    "Й": ("N", lambda z: -z.conj(), [np.array([-0.2 - 0.36j, -0.1 - 0.2j, 0.1 - 0.2j, 0.2 - 0.36j])]),
    "Ы": ("P", lambda z: z.conj() + 1j, []),
    "ó": ("O", lambda z: 0.55 * z + 0.45j, [_ACUTE + 0.28j]),
    "o": ("O", lambda z: 0.55 * z + 0.45j, []),
    "c": ("C", lambda z: 0.55 * z + 0.45j, []),
    "i": ("", lambda z: 0.55 * z + 0.45j, [_DOT + 0.05 + 0.12j]),
    "j": ("J", lambda z: 0.5 * z.real + 0.9j * z.imag + 0.45j, [_DOT + 0.1 + 0.15j]),
}
LABELS = [*"ABCDEFGHIJKLMNOPQRSTUVWXYZ", *_MADE]


@dataclass(frozen=True)
class Simulated:
    file: bytes
    labels: list[str]
    rows: list[list[Strokes]]  # each letter's strokes, in pixels ÷ the picture's width

    def open(self) -> io.BytesIO:
        return io.BytesIO(self.file)


def page(
    letters: TrainingSet,
    seed: int,
    paper: str = "plain",
    pen: str = "ballpoint",
    photo: bool = True,
    pixels: int = 2016,
    size: complex = A4,
    labels: Sequence[str] = (),
    crowded: bool = False,
) -> Simulated:
    """Rows of one letter each, by one writer where the data allows. `pixels` is the picture's longer side.

    On a `crowded` page, one letter in three nearly touches the next.
    """
    rng = np.random.default_rng(seed)
    writer = rng.choice(sorted(set(map(str, letters.writers))))
    height, line = rng.uniform(6, 10), {"plain": 0.1, "ruled": rng.uniform(7, 9), "squared": 5}[paper]
    pitch = np.ceil(height * rng.uniform(1.75, 2.6) / line) * line
    bases = np.arange(np.ceil(25 / line) * line, size.imag - 12, pitch)[: len(labels) or None]
    labels = list(labels[: len(bases)]) or [str(label) for label in rng.choice(LABELS, len(bases))]
    gap, slope, rows = height * rng.uniform(0.6, 1.3), rng.normal(0, 0.025) * (paper == "plain"), []
    for label, base in zip(labels, bases, strict=True):
        capital = _MADE.get(label, label)[0]
        forms = letters.select(capital)
        forms = forms.where(lambda example: example.writer == writer) or forms
        x, row, end = rng.uniform(14, 24), [], size.real * rng.choice([1, 1, 1, 0.6]) - 8
        slope = np.clip(slope + rng.normal(0, 0.008) * (paper == "plain"), -0.05, 0.05)
        while True:
            strokes = _written(label, forms[int(rng.integers(len(forms)))].drawing if forms else None, rng)
            strokes = [(stroke - 1j) * height for stroke in strokes]
            scale, xs = rng.lognormal(0, 0.08), np.concatenate(strokes).real
            if x + scale * np.ptp(xs) > end:
                break
            y = base + slope * (x - size.real / 2) + rng.normal(0, 0.06 * height)
            row.append([scale * (stroke - xs.min()) + x + 1j * y for stroke in strokes])
            space = max(gap * rng.lognormal(0, 0.3), 0.35 * height)
            if crowded and rng.random() < 1 / 3:
                space = 1 + rng.uniform(0, 0.15) * height
            x += scale * np.ptp(xs) + space
        rows.append(row)
    shape = (pixels, round(pixels * (0.75 if photo else size.real / size.imag)))
    place = _camera(size, shape, rng) if photo else _scanner(size, shape, rng)
    rows = [[list(map(place, letter)) for letter in row] for row in rows]
    mm = abs(place(np.array([size / 2 + 1]))[0] - place(np.array([size / 2]))[0])
    shade = 1 - _ink([stroke for row in rows for letter in row for stroke in letter], shape, pen, mm, rng)
    shade *= 1 - _ruling(paper, line, size, place, shape, mm, rng)
    specks = place(rng.uniform(0, size.real, 12) + 1j * rng.uniform(0, size.imag, 12))
    shade *= 1 - 0.5 * _lines([np.array([speck, speck]) for speck in specks], shape, 0.2 * mm)
    outline = place(_dense(np.array([0, size.real, size, 1j * size.imag, 0]), 5))
    shade = _on_desk(shade, outline, mm, rng) if photo else _in_scanner(shade, mm, rng)
    rows = [[[stroke / shape[1] for stroke in letter] for letter in row] for row in rows]
    return Simulated(_taken(shade, photo, rng), labels, rows)


def single(drawing: Drawing, fault: str, seed: int) -> bytes:
    """One letter: "clean", or with a "speck", an "edge" or "uneven" pressure, or a photo of any of PAPERS."""
    rng = np.random.default_rng(seed)
    shape = (40, 36) if fault == "uneven" else (600, 800)
    tall = shape[0] * (0.72 if fault == "uneven" else rng.uniform(0.25, 0.6))
    points = drawing.ink @ [1, 1j]
    points -= (points.real.min() + points.real.max() + 1j * (points.imag.min() + points.imag.max())) / 2
    points *= tall / max(np.ptp(points.real), np.ptp(points.imag))
    points += (shape[1] + 1j * shape[0]) / 2 + 0.06 * shape[0] * rng.uniform(-1, 1, 2) @ [1, 1j]
    strokes, mm = np.split(points, drawing.ends[:-1]), tall / rng.uniform(8, 16)
    if fault in PAPERS:
        size, turn = (3 + 3j) * shape[1] / mm, np.exp(1j * rng.normal(0, 0.05))
        shade = 1 - _ink(strokes, shape, str(rng.choice(list(PENS))), mm, rng)
        line = 5 if fault == "squared" else 8
        shade *= 1 - _ruling(fault, line, size, lambda z: (z - size / 3) * mm * turn, shape, mm, rng)
        return _taken(0.9 * shade, True, rng)
    if fault == "uneven":
        pressure = 0.25 + 0.45 / (1 + np.exp(-2.5 * _waves(shape, 10, rng)))
        return _taken(0.99 - pressure * _lines(strokes, shape, 1.3), False, rng)
    shade = 1 - _lines(strokes, shape, 0.35 * mm)
    if fault == "edge":
        return _taken(_in_scanner(0.5 + 0.48 * shade, 6, rng), False, rng)
    if fault == "speck":
        speck = rng.uniform(0, shape[1]) + 1j * rng.uniform(0, shape[0])
        shade *= 1 - _lines([np.array([speck, speck])], shape, rng.uniform(2, 6))
    Image.fromarray((255 * shade).round().astype(np.uint8)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def whole_letters(truth: Simulated, found: Page) -> list[list[bool]]:
    """For each true letter: whether one found letter has 90% of its path, half of each stroke, and little else."""
    width = found.grey.shape[1]
    inks = []
    for letter in (letter for row in found.rows for letter in row):
        (top, left), ink = found.pieces.cut(letter)
        inks.append(np.argwhere(ink >= 0.5)[:, ::-1] + (left + 0.5, top + 0.5))
    centres = spatial.KDTree([ink.mean(axis=0) for ink in inks] or [(0, 0)])
    reach = 1.5 + found.pieces.pen

    def is_whole(letter: Strokes) -> bool:
        paths = [_dense(stroke * width, 1).view(float).reshape(-1, 2) for stroke in letter]
        path = np.vstack(paths)
        ink = inks[centres.query(path.mean(axis=0))[1]]
        covered = [spatial.KDTree(ink).query(stroke)[0] <= reach for stroke in paths]
        foreign = spatial.KDTree(path).query(ink)[0] > reach
        return (
            np.concatenate(covered).mean() >= 0.9 and min(map(np.mean, covered)) >= 0.5 > 5 * foreign.mean()
        )

    return [[bool(inks) and is_whole(letter) for letter in row] for row in truth.rows]


def _written(label: str, drawing: Drawing | None, rng: Rng) -> Strokes:
    strokes = [_STEM]
    if drawing:
        points = drawing.ink @ [1, 1j]
        points -= (points.real.min() + points.real.max()) / 2 + 1j * points.imag.min()
        strokes = np.split(points / max(np.ptp(points.imag), np.ptp(points.real) / 1.5), drawing.ends[:-1])
    _, change, marks = _MADE.get(label, (label, lambda z: z, []))
    strokes = list(map(change, strokes))
    if label == "Ы":
        marks = [_STEM + np.concatenate(strokes).real.max() + 0.18]
    return strokes + [mark + rng.normal(0, 0.035, 2) @ [1, 1j] for mark in marks]


def _dense(path: Array, step: float) -> Array:
    along = np.append(0, np.abs(np.diff(path)).cumsum())
    return np.interp(np.linspace(0, along[-1], int(along[-1] / step) + 2), along, path)


def _scanner(size: complex, shape: tuple[int, int], rng: Rng) -> Callable[[Array], Array]:
    turn = np.exp(1j * rng.normal(0, 0.012)) * shape[0] / size.imag
    return lambda z: (z - size / 2) * turn + (shape[1] + 1j * shape[0]) / 2


def _camera(size: complex, shape: tuple[int, int], rng: Rng) -> Callable[[Array], Array]:
    """Perspective, a turn, and a page that does not lie flat. All of the page is in the picture."""
    tilt, turn = rng.uniform(-0.2, 0.2, 2) / abs(size), np.exp(1j * rng.normal(0, 0.07))
    curl, phase = rng.uniform(0, 0.008) * size.real, rng.uniform(0, 6)

    def seen(z: Array) -> Array:
        z = z - size / 2 + 1j * curl * np.sin(4 * z.real / size.real + phase)
        return turn * z / (1 + tilt[0] * z.real + tilt[1] * z.imag)

    corners = seen(np.array([0, size.real, size, 1j * size.imag]))
    zoom = (
        rng.uniform(0.8, 1.03)
        / 2
        / max(abs(corners.real).max() / shape[1], abs(corners.imag).max() / shape[0])
    )
    return lambda z: seen(z) * zoom + (shape[1] + 1j * shape[0]) / 2


def _lines(paths: Strokes, shape: tuple[int, int], width: float) -> Array:
    """The share of each pixel that a round pen covers."""
    fine = int(np.clip(np.ceil(4 / width), 1, max(1, 6000 // max(shape))))
    canvas, pen = Image.new("L", (shape[1] * fine, shape[0] * fine)), max(1, round(width * fine))
    draw = ImageDraw.Draw(canvas)
    for path in paths:
        points = [(z.real * fine, z.imag * fine) for z in path]
        draw.line(points, 255, pen, "curve")
        for end in points[0], points[-1]:
            draw.circle(end, pen / 2, 255)
    return np.asarray(canvas.reduce(fine), np.float32) / 255 * min(1, width * fine / pen)


def _waves(shape: tuple[int, int], length: float | tuple[float, float], rng: Rng) -> Array:
    """Smooth noise with a deviation near 1."""
    coarse = rng.standard_normal(np.ceil(np.divide(shape, length)).astype(int) + 1, np.float32)
    return np.asarray(Image.fromarray(coarse).resize(shape[::-1], Image.Resampling.BICUBIC))


def _ink(strokes: Strokes, shape: tuple[int, int], pen: str, mm: float, rng: Rng) -> Array:
    width, darkness, unevenness = PENS[pen]  # in mm; of the paper's light; the share lost to a light hand
    pressure = 1 - unevenness / (1 + np.exp(2 * _waves(shape, 4 * mm, rng)))
    if pen == "pencil":
        pressure *= (1 + 0.2 * _waves(shape, max(1, 0.2 * mm), rng)).clip(0.3, 1.5)
    return _lines(strokes, shape, width * mm * rng.uniform(0.85, 1.2)) * darkness * pressure


def _ruling(
    paper: str, step: float, size: complex, place: Callable, shape: tuple[int, int], mm: float, rng: Rng
) -> Array | float:
    if paper == "plain":
        return 0
    across, down = np.linspace(0, size.real, 30), 1j * np.linspace(0, size.imag, 30)
    lines = [across + 1j * y for y in np.arange(step, size.imag, step)]
    lines += [down + x for x in np.arange(step, size.real, step)] * (paper == "squared")
    ruling = _lines(list(map(place, lines)), shape, rng.uniform(0.15, 0.3) * mm) * rng.uniform(0.12, 0.36)
    margin = _lines([place(down + rng.uniform(10, 30))], shape, 0.35 * mm) * rng.choice([0, 0.45])
    return np.maximum(ruling, margin)


def _in_scanner(shade: Array, mm: float, rng: Rng) -> Array:
    """A dark wedge along one or two sides."""
    for turns in rng.choice(4, rng.integers(1, 3), replace=False):
        side = np.rot90(shade, turns)
        depth = np.linspace(*rng.uniform(-0.5, 3, 2) * mm, side.shape[1])
        side[:40] *= 1 - rng.uniform(0.6, 0.95) * (depth - np.arange(len(side[:40]))[:, None]).clip(0, 1)
    return 0.98 * shade


def _on_desk(shade: Array, outline: Array, mm: float, rng: Rng) -> Array:
    """A dark, light or wooden desk, the page's own shadow, and sometimes a pen beside it."""
    shape = shade.shape
    ImageDraw.Draw(mask := Image.new("L", shape[::-1])).polygon([(z.real, z.imag) for z in outline], 255)
    sheet = ndimage.uniform_filter(np.asarray(mask, np.float32) / 255, 2)
    grain = _waves(shape, tuple(rng.permutation([0.7 * mm, 25 * mm])), rng) + _waves(shape, 0.5 * mm, rng) / 2
    desk = rng.uniform(0.12, 0.85) * (1 + rng.choice([0.005, 0.05, 0.12]) * grain)
    desk *= 1 - 0.4 * np.roll(ndimage.uniform_filter(sheet, int(mm) + 1), int(0.7 * mm), (0, 1))
    if rng.random() < 0.3:
        desk *= 1 - 0.8 * _lines([outline[[10, 35]] - 9j * mm], shape, 8 * mm)
    return sheet * 0.9 * shade + (1 - sheet) * desk


def _taken(shade: Array, photo: bool, rng: Rng) -> bytes:
    """As a JPEG. A photo has uneven light, a shadow, a softer lens and more grain."""
    side = max(shade.shape)
    if photo:
        y, x = (np.linspace(-0.5, 0.5, length, dtype=np.float32) for length in shade.shape)
        y, (a, b), turn = y[:, None], rng.uniform(-0.3, 0.3, 2), rng.uniform(0, 7)
        light = (1 + a * x + b * y) * (1 - rng.uniform(0, 0.5) * (x * x + y * y)) * rng.uniform(0.7, 1)
        beyond = np.cos(turn) * x + np.sin(turn) * y + 0.04 * _waves(shade.shape, side / 5, rng)
        edge = np.tanh((beyond - rng.uniform(0, 0.35)) / rng.choice([0.003, 0.015, 0.05]))
        shade = shade * light * (1 - rng.uniform(0.1, 0.5) * (1 + edge) / 2)
    blur = rng.uniform(0.5, 1) * max(1, side / 2400) if photo else 0.45
    grey = 255 * ndimage.gaussian_filter(shade.astype(np.float32), blur)
    grey += rng.uniform(1, 4 if photo else 2) * rng.standard_normal(grey.shape, np.float32)
    picture = Image.fromarray(grey.clip(0, 255).round().astype(np.uint8))
    (picture.convert("RGB") if photo else picture).save(file := io.BytesIO(), "JPEG", quality=85)
    return file.getvalue()
