"""Numbers, lists and errors in messages."""

import errno
import os
import sys
from pathlib import Path

LOCKED = (
    "Another program has locked the file, or you have no right to it. "
    "Close it in Excel, or let OneDrive or another sync client finish, and try again"
)
INTERRUPTED = "Interrupted. If a feature of yours never ends, look at its loops."
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def counted(number: int, noun: str) -> str:
    """As in "1 drawing" and "1,200 drawings"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(names: list[str], most: int = 8) -> str:
    """As in "A, B, C" and "A, B and 24 more"."""
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def feature_symbol(index: int) -> str:
    return f"φ{index + 1}".translate(_SUBSCRIPTS)


def shortened(text: object, most: int = 12) -> str:
    """A label for a tight place, with an ellipsis if it is cut."""
    return whole if len(whole := str(text)) <= most else f"{whole[: most - 1]}…"


def explain(error: BaseException) -> str:
    """An exception in words for a student."""
    if isinstance(error, KeyboardInterrupt):
        return INTERRUPTED
    if isinstance(error, OSError) and error.strerror:
        return f"{cause(error)}: {error.filename}" if error.filename else f"{cause(error)}."
    return str(error) if isinstance(error, ValueError | OSError) else f"{type(error).__name__}: {error}"


def cause(error: OSError) -> str:
    """Windows says only "Permission denied" of a file that another program holds."""
    denied = sys.platform == "win32" and error.errno == errno.EACCES
    if denied and (
        not error.filename or (Path(error.filename).is_file() and os.access(error.filename, os.W_OK))
    ):
        return LOCKED
    return error.strerror or str(error)


def about(path: str | Path, error: OSError) -> OSError:
    """The error with its cause in words, and with the path that the user knows in place of a draft's or a lock's."""
    return OSError(
        error.errno, cause(OSError(error.errno, error.strerror or str(error), str(path))), str(path)
    )
