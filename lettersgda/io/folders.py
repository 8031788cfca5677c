"""Where the package's own files and the student's files are."""

import os
from pathlib import Path

POOL_NAME = "my_letters.jsonl"
FOLDER_VARIABLE = "LETTERSGDA_FOLDER"
DEFAULT_FOLDER_NAME = "lettersgda-work"

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(name: str) -> Path:
    """The `data` or `notebooks` folder: inside an installed wheel, or beside the package in a checkout."""
    in_wheel = _PACKAGE / "bundled" / name
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parent / name


def working_folder() -> Path:
    """Where the student's notebooks, letters and tasks live. Nothing is created.

    That is $LETTERSGDA_FOLDER when it is set; else the current folder when it holds notebooks or
    letters, as it does for any running notebook; else `lettersgda-work` inside the current folder.
    """
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return Path(chosen).expanduser().resolve()
    here = Path.cwd()
    return here if (here / POOL_NAME).exists() or any(here.glob("*.ipynb")) else here / DEFAULT_FOLDER_NAME
