"""One example as one line of JSON."""

import base64
import io
import re
from itertools import chain
from typing import Any

import msgspec
import numpy as np
from PIL import Image

from lettersgda.base.arrays import Array
from lettersgda.base.limits import MAX_LINE_BYTES, MAX_NESTING, MAX_PIXELS, MAX_POINTS
from lettersgda.ink.drawing import Drawing
from lettersgda.ink.example import USER, Example
from lettersgda.ink.paper.picture_file import PICTURE_ERRORS

ENCODING_ADVICE = (
    "Windows probably saved it as cp1250 (Polish, Czech), cp1251 (Cyrillic) or utf-16. "
    "Choose that encoding, or save the file again as UTF-8."
)

_Strokes = list[list[tuple[float, float]]]
_PNG_HEAD = re.compile(r'"(iVBORw0KGg[A-Za-z0-9+/]{22})')  # 24 bytes, which end with the width and the height
_SCALARS = frozenset((str, int, float, type(None)))
_ONE_A_LINE = 'Each line must hold one drawing, as in {"label": "A", "strokes": [[[0, 0], [1, 2]]]}.'
_TOO_DEEP = f"Its brackets are nested deeper than the limit of {MAX_NESTING}."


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
    if len(line := msgspec.json.encode(fields) + b"\n") > MAX_LINE_BYTES:
        raise ValueError(
            f"The drawing takes more than the limit of {MAX_LINE_BYTES:,} bytes. Make it smaller."
        )
    return line


def decode(line: str) -> Example:
    """The example on a line. A damaged line raises a ValueError that says what is wrong with it."""
    if len(line) > MAX_POINTS and line.count("[") + line.count("{") > 3 * MAX_POINTS:
        raise ValueError(f"It has more than the limit of {MAX_POINTS:,} points.")
    if not line.startswith("{") and line.isascii():
        raise ValueError(f"It starts with {line[:1]!r}, and not with {{. {_ONE_A_LINE}")
    try:
        fields = msgspec.json.decode(line)
    except UnicodeError as error:
        raise ValueError(f"It is not UTF-8 text. {ENCODING_ADVICE}") from error
    except RecursionError as error:
        raise ValueError(_TOO_DEEP) from error
    except msgspec.DecodeError as error:
        raise ValueError(f"It is not complete JSON ({error}).") from error
    if not isinstance(fields, dict):
        raise ValueError(_ONE_A_LINE)
    if "label" not in fields:
        raise ValueError('It has no "label". Write "label": null for an unlabelled drawing.')
    drawing = _decode_drawing(fields.pop("strokes", None), fields.pop("image", None))
    if not _SCALARS.issuperset(map(type, fields.values())) and _nested_deeper(fields, MAX_NESTING):
        raise ValueError(_TOO_DEEP)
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


def declared_pixels(line: str) -> int:
    """The size of the picture on a line, read without unpacking it; 0 where there is none, or a damaged one."""
    if '"image"' not in line or not (head := _PNG_HEAD.search(line)):
        return 0
    size = base64.b64decode(head[1])[16:]
    pixels = int.from_bytes(size[:4]) * int.from_bytes(size[4:])
    return pixels if pixels <= MAX_PIXELS else 0


def _nested_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nested_deeper(item, levels - 1) for item in inner)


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
    except PICTURE_ERRORS:
        pass
    raise ValueError(f'Its "image" must be a grey PNG of at most {MAX_PIXELS:,} pixels, in base64.')
