"""Find the ink in a picture file."""

from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image

from lettersgda.arrays import Array


def read_ink(source: str | Path | BinaryIO) -> Array:
    """How much ink each pixel holds: 0 on the paper, whether that is light or dark."""
    with Image.open(source) as picture:
        grey = np.asarray(picture.convert("L"), dtype=float)
    paper = np.median(np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]]))
    return np.abs(grey - paper)
