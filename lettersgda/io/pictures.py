"""Pictures in a folder or a zip, with one folder a letter."""

import io
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lettersgda.base.limits import MAX_PICTURE_BYTES
from lettersgda.base.progress import Progress, tracked
from lettersgda.ink import Drawing, Example
from lettersgda.io.members import Member, members
from lettersgda.io.opening import check_pixels

# The last cannot be read. It is listed so that it gets a message, and is not passed over.
PICTURE_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".jfif", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".pbm", ".pgm", ".ppm"),
    *(".heic", ".heif", ".avif"),
)


def read_pictures(
    path: Path, encoding: str | None = None, progress: Progress = None
) -> Iterator[Example | str]:
    """Each picture's example, or what is wrong with it.

    A picture's folder is its label. If the folders above those differ, they are the writers. One
    folder for all, such as photos/, is no label unless its name is as short as Ł or Ch.
    """
    with members(path, encoding) as found:
        pictures = [member for member in found if member.suffix in PICTURE_SUFFIXES]
        if not pictures:
            raise ValueError(
                f"{path.name} holds no pictures. It needs one folder a letter, as in A/1.png. "
                "To join several files of letters, merge them."
            )
        depth = max(Counter(len(member.parts) for member in pictures).items(), key=lambda pair: pair[::-1])[0]
        by_writer = len({member.parts[-3:-2] for member in pictures if len(member.parts) == depth}) > 1
        folders = {member.parts[-2] for member in pictures if len(member.parts) == depth > 1}
        by_letter, pixels = len(folders) > 1 or any(len(folder) <= 2 for folder in folders), 0
        for member in tracked(pictures, progress):
            try:
                example = _example(member, depth, by_letter, by_writer)
            except ValueError as error:
                yield f"{member.name}: {error}"
            else:
                check_pixels(path, pixels := pixels + example.drawing.ink.size)
                yield example


def _example(member: Member, depth: int, by_letter: bool, by_writer: bool) -> Example:
    if len(member.parts) != depth:
        raise ValueError("It does not lie in a letter's folder as the other pictures do.")
    drawing = Drawing.from_image(io.BytesIO(member.read(MAX_PICTURE_BYTES)))
    return Example(drawing, member.parts[-2] if by_letter else None, member.parts[-3] if by_writer else None)
