"""Call a student's function, whatever it does, and compare what it gives."""

import copy
import inspect
import io
import pprint
import sys
import traceback
import warnings
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.lessons.exercises.verdict import Case

Function = Callable[..., Any]
UNWRITTEN = (
    "not written yet",
    "Write your code in place of the line with raise. Run that cell, and then this one.",
)
_MOST_SHOWN = 2000  # characters, or numbers


@dataclass(frozen=True)
class Outcome:
    """The `parts` of a result, or else a `failure`: its name and its explanation."""

    parts: Sequence[Any] = ()
    failure: tuple[str, str] | None = None
    error: str = ""  # the exception, without its place
    printed: str = ""


@dataclass(frozen=True)
class Raised:
    """Stands for a part of a result that an exception cut short."""

    error: str
    failure: tuple[str, str] = field(compare=False)


def run(function: Function, case: Case, parts: Sequence[str], trial: Function | None) -> Outcome:
    """Call the function on its own copy of the arguments. Warnings are left to the diagnosis."""
    output, case = io.StringIO(), copy.deepcopy(case)
    try:
        with warnings.catch_warnings(action="ignore"), redirect_stdout(output), redirect_stderr(output):
            result = trial(function, *case) if trial else function(*case)
    except (Exception, SystemExit) as error:
        raised = _raised(function, error)
        return Outcome((), raised.failure, raised.error, output.getvalue())
    failure = None
    if result is None or result is ...:
        failure = "no result", "It returned nothing. End it with a return statement."
    elif parts and not (_is_list(result) and len(result) == len(parts)):
        failure = "wrong shape", f"Return {len(parts)} things, in this order: {', '.join(parts)}."
    elif parts and trial:  # it may give an exception for one part, and then the others still count
        result = [_raised(function, part) if isinstance(part, Exception) else part for part in result]
    return Outcome(() if failure else result if parts else [result], failure, printed=output.getvalue())


class Watched:
    """A function that notes the ready-made code which it runs, so that no alias or helper can hide that."""

    def __init__(self, function: Function, ready_made: tuple[str, ...], reference: Function) -> None:
        self.__wrapped__, self._reference = function, reference.__code__
        self._ready_made = (*ready_made, f"{__package__}.")
        self.borrowed = ""

    def __call__(self, *arguments: Any) -> Any:
        earlier = sys.getprofile()
        sys.setprofile(self._watch)
        try:
            return self.__wrapped__(*arguments)
        finally:
            sys.setprofile(earlier)

    def _watch(self, frame: FrameType, event: str, _: object) -> None:
        # A generator also runs when the garbage collector closes it, which is not the student's doing.
        if event == "call" and not self.borrowed and not frame.f_code.co_flags & inspect.CO_GENERATOR:
            name = f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}"
            if frame.f_code is self._reference or name.startswith(self._ready_made):
                self.borrowed = name


def as_numbers(value: Any) -> Array | None:
    """None for text, for rows of unequal length, and for anything else that is no array of numbers."""
    with suppress(TypeError, ValueError, OverflowError):
        if (array := np.asarray(value)).dtype.kind in "biuf":
            return array
        if array.dtype == object:  # such as fractions
            return np.reshape([float(item + 0) for item in array.flat], array.shape)
    return None


def shape_of(value: Any) -> object:
    """A tuple for an array of numbers, a list for unequal parts, and None for anything else."""
    if (array := as_numbers(value)) is not None:
        return array.shape
    return [shape_of(part) for part in value] if _is_list(value) else None


def same(given: Any, expected: Any, tolerance: float) -> bool:
    """Numbers must be close, lists are compared item by item, and anything else must be equal."""
    first, second = as_numbers(given), as_numbers(expected)
    if first is not None and second is not None:
        return first.shape == second.shape and np.allclose(first, second, tolerance, tolerance / 10, True)
    if _is_list(given) or _is_list(expected):
        alike = _is_list(given) and _is_list(expected) and len(given) == len(expected)
        return alike and all(same(*pair, tolerance) for pair in zip(given, expected, strict=True))
    return bool(given == expected)


def wrong_shape(what: str, given: Any, expected: Any) -> tuple[str, str] | None:
    """The failure of a result that is not the array of numbers which is expected."""
    size, wanted = shape_of(given), shape_of(expected)
    if size == wanted or not isinstance(wanted, tuple):
        return None
    needed = f"numbers in the shape {wanted}" if wanted else "one number"
    return "wrong shape", f"{what} must be {needed} here." + (
        f" Yours has the shape {size}." if isinstance(size, tuple) else ""
    )


def compared(what: str, given: Any, expected: Any) -> str:
    yours, right = shown(given), shown(expected)
    gap = "\n" if "\n" in yours + right else " "
    return f"{what}\nYours:   {gap}{yours}\nExpected:{gap}{right}"


def shown(value: Any) -> str:
    if (array := as_numbers(value)) is None:
        return pprint.pformat(value, width=100, compact=True)[:_MOST_SHOWN]
    return np.array2string(array + 0, max_line_width=100, precision=5, threshold=_MOST_SHOWN)


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _raised(function: Function, error: BaseException) -> Raised:
    if isinstance(error, NotImplementedError):
        return Raised("", UNWRITTEN)
    what = f"{type(error).__name__} ({error})"
    return Raised(what, ("an error", f"It raised {what}{_place(function, error)}"))


def _place(function: Function, error: BaseException) -> str:
    own_file = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_filename", None)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == own_file]
    return f", at line {frames[-1].lineno}: {frames[-1].line}" if frames else "."
