"""Numbers, lists and errors in messages."""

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
        return f"{error.strerror}: {error.filename}" if error.filename else f"{error.strerror}."
    return str(error) if isinstance(error, ValueError | OSError) else f"{type(error).__name__}: {error}"
