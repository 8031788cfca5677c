"""Letters, pictures and archives for the tests of files."""

import io
import zipfile

import numpy as np
from PIL import Image

import lettersgda as lg

L = np.zeros((28, 28), np.uint8)
L[4:24, 6:9], L[21:24, 6:20], L[4, 9] = 255, 255, 100


def stroke(number):
    """A drawing that differs from that of every other number."""
    return lg.Drawing.from_strokes([[(0, 0), (number, 1), (3, 7)]])


def picture_bytes(array, kind="PNG", **options):
    Image.fromarray(array).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def write_folder(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content)
    return path
