"""Replace a file in one step, so that a crash or a full disk leaves the old one whole."""

import os
import shutil
import uuid
from collections.abc import Iterable
from pathlib import Path


def replace_file(path: str | Path, chunks: Iterable[bytes]) -> None:
    """Write `chunks` beside `path`, flush them to the disk, and only then take its name."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        # The user knows nothing of the draft, so name the file that they asked for.
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        if draft.exists():
            draft.unlink()
