"""Open a training set, whichever form it has."""

import zipfile
from pathlib import Path

from lettersgda.ink import Drawing, Example, TrainingSet
from lettersgda.io.jsonl import read_jsonl


def load(path: str | Path, skip_damaged: bool = False) -> TrainingSet:
    """The letters in a .jsonl file, or in a zip of pictures with one folder a letter."""
    path = Path(path).expanduser()
    if path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as archive:
            return TrainingSet(
                Example(Drawing.from_image(archive.open(name)), name.split("/")[-2])
                for name in archive.namelist()
            )
    with path.open("rb") as file:
        return read_jsonl(file, path.name, skip_damaged)
