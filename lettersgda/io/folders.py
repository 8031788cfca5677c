"""Where the package's own files and the student's files are."""

import os
import sys
from pathlib import Path

POOL_NAME = "my_letters.jsonl"
MANIFEST_NAME = ".lettersgda.json"  # marks a folder that the notebooks were copied to
FOLDER_VARIABLE = "LETTERSGDA_FOLDER"
DEFAULT_FOLDER_NAME = "lettersgda-work"

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(name: str) -> Path:
    """The `data`, `docs` or `notebooks` folder: inside an installed wheel, or beside the package in a checkout."""
    in_wheel = _PACKAGE / "bundled" / name
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parent / name


def working_folder() -> Path:
    """Where the student's notebooks, letters and tasks live. Nothing is created.

    That is $LETTERSGDA_FOLDER when it is set; else the current folder, for a running notebook or
    where the lab has been before; else `lettersgda-work` inside the current folder.
    """
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return Path(chosen).expanduser().resolve()
    here = Path.cwd()
    in_use = "ipykernel" in sys.modules or (here / POOL_NAME).exists() or (here / MANIFEST_NAME).exists()
    return here if in_use else here / DEFAULT_FOLDER_NAME
