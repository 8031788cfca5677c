"""One example as one line of JSON."""

import base64
import io
from itertools import chain
from typing import Any

import msgspec
import numpy as np
from PIL import Image

from lettersgda.arrays import Array
from lettersgda.ink.drawing import Drawing
from lettersgda.ink.example import USER, Example
from lettersgda.limits import MAX_PIXELS

_Strokes = list[list[tuple[float, float]]]


def encode(example: Example) -> bytes:
    """The example's line, with its line break."""
    optional = {
        "writer": example.writer,
        "id": example.id,
        "time": example.time,
        "origin": None if example.origin == USER else example.origin,
    }
    fields: dict[str, Any] = {"label": example.label}
    fields |= {name: value for name, value in optional.items() if value is not None}
    fields |= example.extra or {}
    if (strokes := example.drawing.strokes) is None:
        fields["image"] = _encode_picture(example.drawing.ink)
    else:
        points = example.drawing.ink
        whole = np.abs(points).max() < 2**53 and (points == points.round()).all()
        fields["strokes"] = [(stroke.astype(np.int64) if whole else stroke).tolist() for stroke in strokes]
    return msgspec.json.encode(fields) + b"\n"


def decode(line: bytes | str) -> Example:
    """The example on a line. A damaged line raises a ValueError that says what is wrong with it."""
    try:
        fields = msgspec.json.decode(line)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"It is not complete JSON ({error}).") from error
    if not isinstance(fields, dict):
        raise ValueError('It must hold one drawing, as in {"label": "A", "strokes": [[[0, 0], [1, 2]]]}.')
    if "label" not in fields:
        raise ValueError('It has no "label". Write "label": null for an unlabelled drawing.')
    drawing = _decode_drawing(fields.pop("strokes", None), fields.pop("image", None))
    origin, identifier = fields.pop("origin", None), fields.pop("id", None)
    return Example(
        drawing,
        label=fields.pop("label"),
        writer=fields.pop("writer", None),
        origin=USER if origin is None else origin,
        id=None if identifier is None else str(identifier),
        time=fields.pop("time", None),
        extra=dict(fields) if fields else None,
    )


def _decode_drawing(strokes: object, image: object) -> Drawing:
    if (strokes is None) == (image is None):
        raise ValueError('It must have either "strokes" or "image".')
    if strokes is None:
        return Drawing.from_grey(_decode_picture(image))
    try:
        checked = msgspec.convert(strokes, _Strokes)
    except msgspec.ValidationError as error:
        raise ValueError(f'Its "strokes" must be lists of [x, y] numbers ({error}).') from error
    lengths = list(map(len, checked))
    numbers = np.fromiter(chain.from_iterable(chain.from_iterable(checked)), float, 2 * sum(lengths))
    return Drawing.from_points(numbers.reshape(-1, 2), lengths)


def _encode_picture(grey: Array) -> str:
    png = io.BytesIO()
    Image.fromarray(grey).save(png, "PNG")
    return base64.b64encode(png.getvalue()).decode()


def _decode_picture(text: Any) -> Array:
    try:
        with Image.open(io.BytesIO(base64.b64decode(text, validate=True)), formats=["PNG"]) as picture:
            if picture.mode == "L" and picture.width * picture.height <= MAX_PIXELS:
                return np.asarray(picture)
    except (TypeError, ValueError, OSError, SyntaxError, Image.DecompressionBombError):
        pass
    raise ValueError(f'Its "image" must be a grey PNG of at most {MAX_PIXELS:,} pixels, in base64.')
