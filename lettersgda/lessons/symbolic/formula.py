"""Formulas that are written once, and then both typeset and computed.

SymPy reorders and simplifies whatever it prints, so it cannot show a derivation as one writes it. Each
operation here builds the LaTeX and the SymPy value together, so what is read is what is checked.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from functools import cache
from operator import add, mul, sub
from typing import Any

import sympy

Indices = Mapping[str, int]


class Binding(IntEnum):
    """How firmly a formula holds together, which decides where it needs brackets."""

    SUM = 0  # a + b
    NEGATIVE = 1  # −a b
    OPEN = 2  # ∑ a, ln a: these would swallow a factor on their right
    PRODUCT = 3  # a b
    ATOM = 4


@dataclass(frozen=True)
class Formula:
    """A number, vector or matrix. `at({"n": 0})` is its SymPy value, given the indices that are `free`."""

    latex: str
    at: Callable[[Indices], Any]
    free: frozenset[str] = frozenset()
    binding: Binding = Binding.ATOM

    def called(self, latex: str) -> "Formula":
        """The same value under a short name."""
        return replace(self, latex=latex, binding=Binding.ATOM)

    def bracketed(self, below: Binding) -> str:
        """The LaTeX, in brackets if it binds less firmly than `below`."""
        return rf"\left({self.latex}\right)" if self.binding < below else self.latex

    @property
    def T(self) -> "Formula":
        latex = rf"{self.bracketed(Binding.ATOM)}^{{\top}}"
        return combine(latex, Binding.PRODUCT, lambda value: value.T if value.is_Matrix else value, self)

    def __add__(self, other: "Term") -> "Formula":
        other = as_formula(other)
        return combine(f"{self.latex} + {other.bracketed(Binding.OPEN)}", Binding.SUM, add, self, other)

    def __sub__(self, other: "Term") -> "Formula":
        other = as_formula(other)
        return combine(f"{self.latex} - {other.bracketed(Binding.OPEN)}", Binding.SUM, sub, self, other)

    def __neg__(self) -> "Formula":
        binding = Binding.SUM if self.binding == Binding.OPEN else Binding.NEGATIVE
        return combine(f"-{self.bracketed(Binding.OPEN)}", binding, lambda value: -value, self)

    def __mul__(self, other: "Term") -> "Formula":
        other = as_formula(other)
        negative, open_end = self.binding == Binding.NEGATIVE, other.binding == Binding.OPEN
        left = self.latex if negative else self.bracketed(Binding.PRODUCT)
        right = other.bracketed(Binding.OPEN)
        if negative:
            binding = Binding.SUM if open_end else Binding.NEGATIVE
        else:
            binding = Binding.OPEN if open_end else Binding.PRODUCT
        # Side by side, 2 and 3 would read as 23, and 2 and ½ as two and a half.
        gap = r" \cdot " if right.removeprefix(r"\frac{")[0].isdigit() else r"\,"
        return combine(left + gap + right, binding, mul, self, other)

    __matmul__ = __mul__

    def __truediv__(self, other: "Term") -> "Formula":
        other = as_formula(other)
        if self.binding == Binding.NEGATIVE:  # the sign stands before the fraction
            return combine(
                rf"-\frac{{{self.latex[1:]}}}{{{other.latex}}}", self.binding, _divide, self, other
            )
        return combine(rf"\frac{{{self.latex}}}{{{other.latex}}}", Binding.PRODUCT, _divide, self, other)

    def __pow__(self, other: "Term") -> "Formula":
        other = as_formula(other)
        return combine(
            f"{self.bracketed(Binding.ATOM)}^{{{other.latex}}}", Binding.PRODUCT, _power, self, other
        )

    def __array_function__(self, *call: object) -> None:
        """Or else np.sum would take a formula for one number, and silently give it back."""
        raise TypeError("NumPy's functions do not work on symbols")

    def __radd__(self, other: float) -> "Formula":
        return as_formula(other) + self

    def __rsub__(self, other: float) -> "Formula":
        return as_formula(other) - self

    def __rmul__(self, other: float) -> "Formula":
        return as_formula(other) * self

    def __rtruediv__(self, other: float) -> "Formula":
        return as_formula(other) / self


Term = Formula | float


def as_formula(term: object) -> Formula:
    """Python has made 1 / 2 a float before it gets here, so a simple fraction is made exact again."""
    if isinstance(term, Formula):
        return term
    if isinstance(term, float):
        if float(exact := Fraction(term).limit_denominator(100)) != term:
            raise ValueError(f"{term:.4g} is not an exact number. Write a simple fraction, or use pi and ln.")
        return as_formula(exact.numerator) / exact.denominator
    if not isinstance(term, int):
        raise ValueError("This is not a formula. NumPy's functions do not work on symbols.")
    return Formula(
        str(term), lambda _: sympy.Integer(term), binding=Binding.NEGATIVE if term < 0 else Binding.ATOM
    )


def combine(latex: str, binding: Binding, operation: Callable[..., Any], *parts: Formula) -> Formula:
    """The formula whose value is `operation` of the values of its parts."""

    free = frozenset().union(*(part.free for part in parts))

    @cache  # so that Σ⁻¹ inside a sum is computed once
    def at(*indices: tuple[str, int]) -> Any:
        values = [part.at(dict(indices)) for part in parts]
        try:
            value = operation(*values)
        except (TypeError, sympy.ShapeError) as error:
            shapes = " and ".join("×".join(map(str, getattr(v, "shape", (1, 1)))) for v in values)
            raise ValueError(
                f"The shapes {shapes} do not fit. Check the order and the transposes."
            ) from error
        return value[0] if value.is_Matrix and value.shape == (1, 1) else value

    return Formula(latex, lambda indices: at(*((name, indices[name]) for name in free)), free, binding)


def _divide(above: Any, below: Any) -> Any:
    if below.is_Matrix:
        raise ValueError("You cannot divide by a vector or a matrix. The inverse of A is A**-1.")
    return above / below


def _power(base: Any, exponent: Any) -> Any:
    if base.is_Matrix and not base.is_square:
        raise ValueError("A vector has no powers. For a column v, write v * v.T or v.T * v.")
    return base.adjugate() / base.det() if base.is_Matrix and exponent == -1 else base**exponent
