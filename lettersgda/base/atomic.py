"""Replace a file in one step, so that a crash or a full disk leaves the old one whole."""

import errno
import glob
import os
import shutil
import time
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from lettersgda.base.wording import about

_PAUSES = (0.01, 0.05, 0.2, 1.0)  # seconds


def replace_file(path: str | Path, chunks: Iterable[bytes]) -> None:
    """Write `chunks` beside `path`, flush them to the disk, and only then take its name."""
    target = Path(path).expanduser().resolve()
    draft = target.parent / f"{_draft_prefix(target)}{uuid.uuid4().hex[:8]}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise OSError(errno.EISDIR, "This is a folder or a device, and not a file")
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "The file is read-only")
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        _rename(draft, target)
    except OSError as error:
        raise about(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def check_opens(path: Path, mode: str = "rb") -> None:
    """Fail before the work, and in words, if another program has locked the file."""
    try:
        with path.open(mode) as file:
            file.read(1)
    except OSError as error:
        raise about(path, error) from error


def remove_drafts(target: Path) -> None:
    """Clear away what killed processes left of their attempts to replace `target`."""
    for draft in target.parent.glob(f"{glob.escape(_draft_prefix(target))}*.tmp"):
        with suppress(OSError):
            draft.unlink()


def _draft_prefix(target: Path) -> str:
    return f".{target.name[:40]}."


def _rename(draft: Path, target: Path) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):  # Windows refuses while another process is reading the target
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)
