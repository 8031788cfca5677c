"""Derivations whose left sides are given, and whose right sides a student writes.

The student's function gets its symbols as arguments, so a notebook has no N or x that other code could pick up.
"""

import inspect
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from IPython.display import Markdown, display

from lettersgda.lessons.exercises.exercise import Exercise
from lettersgda.lessons.exercises.running import UNWRITTEN, Function, run
from lettersgda.lessons.exercises.verdict import Case, Verdict
from lettersgda.lessons.symbolic import notation
from lettersgda.lessons.symbolic.calculus import difference
from lettersgda.lessons.symbolic.formula import Formula, as_formula

_WRONG = "not finished", "SymPy does not accept every line yet. Work on the first line that has no ✓."
_SYNTAX = "In a formula, write * for every product, .T for the transpose, **-1 for the inverse, and sum_n(…) for ∑ₙ."


@dataclass(frozen=True, eq=False)
class _Side:
    """Whatever a student gave for a right side. Two are equal when SymPy proves that."""

    written: object

    @cached_property
    def latex(self) -> str:
        return as_formula(self.written).latex if isinstance(self.written, Formula | int) else r"\;?"

    def fault(self, left: object) -> str:
        if self.written is ... or self.written is None:
            return "Not written yet."
        try:
            return difference(as_formula(left), as_formula(self.written))
        except ValueError as error:
            return str(error)
        except Exception:  # SymPy has many ways to refuse, as for the logarithm of a matrix
            return "SymPy cannot compute this. Check what is a number, what is a vector and what is a matrix."

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Side) and not self.fault(other.written)


class Derivation:
    """The left sides of some equations."""

    def __init__(self, *left_sides: Formula) -> None:
        self.left_sides = left_sides
        self.parts = [f"line {number}" for number in range(1, len(left_sides) + 1)]

    def check(self, function: Function) -> Markdown:
        """Typeset each line that the function gives, with SymPy's verdict on it."""
        outcome = run(function, (), self.parts, lambda function: _sides(function, *_symbols(function)))
        if outcome.failure:
            return Markdown(f"✗ `{outcome.failure[1]}`" + f"\n\n{_escaped(_SYNTAX)}" * bool(outcome.error))
        return self.typeset(outcome.parts)

    def typeset(self, sides: Sequence[_Side]) -> Markdown:
        lines = []
        for part, left, side in zip(self.parts, self.left_sides, sides, strict=True):
            fault = side.fault(left)
            mark = "○" if side.written is ... else "✗" if fault else "✓"
            words = _escaped(fault) or "SymPy accepts it."
            lines.append(f"{mark} **{part.capitalize()}.** {words}\n\n$${left.latex} = {side.latex}$$")
        return Markdown("\n\n".join(lines))


class DerivationExercise(Exercise):
    """`reference` returns the right sides. A left side that is only a name, in LaTeX, stands for its line."""

    def __init__(
        self, reference: Function, left_sides: Sequence[Formula | str], mistakes: Any, hints: Sequence[str]
    ) -> None:
        symbols = _symbols(reference)
        pairs = zip(left_sides, reference(*symbols), strict=True)
        self.derivation = Derivation(
            *(right.called(left) if isinstance(left, str) else left for left, right in pairs)
        )
        super().__init__(
            reference,
            lambda rng: symbols,
            mistakes,
            hints=hints,
            parts=self.derivation.parts,
            trial=_sides,
            ready_made=(f"{difference.__module__}.",),
            repeats=1,
        )
        self._symbols = symbols

    def check(self, function: Function) -> Any:
        """The typeset lines stand above the verdict. Before there are any, the left sides alone do."""
        if not os.environ.get("NBGRADER_EXECUTION"):
            outcome = run(function, self._symbols, self.parts, _sides)
            if not outcome.failure or outcome.failure == UNWRITTEN:
                display(self.derivation.typeset(outcome.parts or [_Side(...)] * len(self.parts)))
        return super().check(function)

    def grade(self, function: Function, seed: int | None = 0) -> Verdict:
        """With no comparison, which would be the answer."""
        verdict = super().grade(function, seed)
        findings = dict([_WRONG]) if "wrong values" in verdict.findings else verdict.findings
        if "an error" in findings:
            findings = {**findings, "how to write a formula": _SYNTAX}
        return replace(verdict, findings=findings, case=(), comparison="")


def _escaped(words: str) -> str:
    return words.replace("*", r"\*")


def _symbols(function: Function) -> Case:
    return tuple(getattr(notation, name) for name in inspect.signature(function).parameters)


def _sides(function: Function, *symbols: Formula) -> Any:
    lines = function(*symbols)
    return [_Side(line) for line in lines] if isinstance(lines, tuple | list) else lines
