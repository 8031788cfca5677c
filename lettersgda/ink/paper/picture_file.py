"""Open a picture file as grey levels."""

import struct
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageOps

from lettersgda.base.arrays import Array
from lettersgda.base.limits import MAX_PIXELS

Source = str | Path | BinaryIO

# All that Pillow and its HEIF plugin raise for a damaged file.
_BOMBS = (Image.DecompressionBombError, Image.DecompressionBombWarning)
PICTURE_ERRORS = (OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError, struct.error, *_BOMBS)

_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP", "PPM")
_TOO_LARGE = f"The picture has more than the limit of {MAX_PIXELS:,} pixels. Crop it, or make it smaller."


def read_grey(source: Source, side: int) -> Array:
    """The picture upright and opaque, in levels 0–255. One of twice `side` pixels or more is shrunk toward it."""
    with (
        Path(source).expanduser().open("rb")
        if isinstance(source, str | Path)
        else nullcontext(source) as file
    ):
        try:
            picture = _grey(_open(file, side))
        except _BOMBS as error:
            raise ValueError(_TOO_LARGE) from error
        except PICTURE_ERRORS as error:
            raise ValueError(
                "The picture is damaged, or of an unknown kind. Save it as PNG or JPEG."
            ) from error
    return np.asarray(picture.reduce(step) if (step := max(picture.size) // side) > 1 else picture)


def _open(file: BinaryIO, side: int) -> Image.Image:
    file.seek(0)
    if is_heif := file.read(8).endswith(b"ftyp"):
        import pillow_heif  # only now, since it takes as long as 200 small pictures

        pillow_heif.register_heif_opener()
    picture = Image.open(file, formats=("HEIF",) if is_heif else _FORMATS)
    if picture.width * picture.height > MAX_PIXELS:
        raise Image.DecompressionBombError
    if (step := max(picture.size) // side) > 1:  # a JPEG unpacks far faster at a smaller size
        picture.draft("L", (max(1, picture.width // step), max(1, picture.height // step)))
    picture.load()
    if picture.info:  # where any EXIF is
        ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _grey(picture: Image.Image) -> Image.Image:
    if picture.mode[0] in "IF":  # 16 bits or more, which Pillow would clip to 8
        deep = np.nan_to_num(np.asarray(picture, dtype=np.float32)).clip(0)
        return Image.fromarray((deep / (deep.max() or 1) * 255).round().astype(np.uint8))
    return _opaque(picture) if picture.has_transparency_data else picture.convert("L")


def _opaque(picture: Image.Image) -> Image.Image:
    """On a transparent background the ink is what is opaque, unless that is a sheet with a letter on it."""
    grey, alpha = picture.convert("RGBA").convert("LA").split()
    opacity = np.asarray(alpha)
    if (solid := opacity > opacity.max() // 2).all():
        return grey
    shades = np.asarray(grey)[solid]
    box = solid.any(axis=0).sum() * solid.any(axis=1).sum()
    if len(shades) > 0.7 * box and np.ptp(shades) > 64:
        return Image.composite(grey, Image.new("L", grey.size, int(np.median(shades))), alpha)
    return alpha
