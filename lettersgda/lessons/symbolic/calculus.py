"""What SymPy works out by itself: derivatives, the density, and whether two formulas are equal."""

from itertools import product
from typing import Any

import sympy

from lettersgda.lessons.symbolic.formula import Binding, Formula, combine
from lettersgda.lessons.symbolic.notation import RANGES, SYMMETRY, D, det


def d(body: Formula, variable: Formula) -> Formula:
    """∂ body / ∂ variable: the derivative by each entry, in the shape of the variable."""

    def derivative(value: Any, by: Any) -> Any:
        value = _open_logarithms(value)
        return by.applyfunc(value.diff) if by.is_Matrix else value.diff(by)

    latex = rf"\frac{{\partial}}{{\partial {variable.latex}}} {body.bracketed(Binding.OPEN)}"
    return combine(latex, Binding.OPEN, derivative, body, variable)


def normal(point: Formula, mean: Formula, covariance: Formula) -> Formula:
    """N(x | μ, Σ) = exp(−½ (x − μ)ᵀ Σ⁻¹ (x − μ)) / √((2π)ᴰ det Σ)."""

    def density(distance: Any, determinant: Any, features: Any) -> Any:
        return sympy.exp(-distance / 2) / ((2 * sympy.pi) ** (features / 2) * sympy.sqrt(determinant))

    latex = rf"\mathcal{{N}}({point.latex} \mid {mean.latex}, {covariance.latex})"
    distance = (point - mean).T * covariance**-1 * (point - mean)
    return combine(latex, Binding.ATOM, density, distance, det(covariance), D)


def difference(left: Formula, right: Formula) -> str:
    """How `right` differs from `left`, in words. Empty if they are equal for all values of their symbols."""
    free = sorted(left.free | right.free)
    for values in product(*(RANGES[index] for index in free)):
        indices = dict(zip(free, values, strict=True))
        one, other = (sympy.Matrix([side.at(indices)]) for side in (left, right))
        if one.shape != other.shape:
            return (
                f"The left side is {_kind(one)}, and the right side is {_kind(other)}. Check the transposes."
            )
        if not all(map(_is_zero, (one - other).applyfunc(_open_logarithms).xreplace(SYMMETRY))):
            if extra := right.free - left.free:
                return (
                    f"The right side depends on {min(extra)}, and the left side does not. Is a sum missing?"
                )
            return "The two sides differ."
    return ""


def _kind(value: sympy.Matrix) -> str:
    return {(1, 1): "a number", (2, 1): "a column", (1, 2): "a row"}.get(value.shape, "a matrix")


def _open_logarithms(value: Any) -> Any:
    """ln ab = ln a + ln b and ln aᵇ = b ln a, which hold since priors, densities and det Σ are positive."""

    def opened(inside: Any) -> Any:
        if inside.is_Rational and inside > 0:
            return sympy.Add(*(power * sympy.log(prime) for prime, power in sympy.factorrat(inside).items()))
        if inside.is_Mul and not inside.could_extract_minus_sign():
            return sympy.Add(*map(opened, inside.args))
        base, exponent = inside.as_base_exp()
        return sympy.log(inside) if exponent == 1 else exponent * opened(base)

    return value.replace(sympy.log, opened)


def _is_zero(entry: Any) -> bool:
    """Exactly: over a common denominator, the numerator is the zero polynomial.

    Each logarithm, root or exponential counts as one more unknown, so a wrong step can never pass through it.
    """
    if entry.has(sympy.nan, sympy.zoo):
        return False
    roots = {power for power in entry.atoms(sympy.Pow) if not power.exp.is_Integer}
    entry = entry.xreplace(
        {part: sympy.Dummy() for part in roots | entry.atoms(sympy.Function, type(sympy.pi))}
    )
    # Multiplying out a wrong step can take seconds, and one point where it is not zero settles it at once.
    trial = entry.xreplace(
        {symbol: sympy.Integer(3**place + 4) for place, symbol in enumerate(entry.free_symbols)}
    )
    if trial.is_nonzero:
        return False
    numerator = entry.as_numer_denom()[0]
    polynomials, *_ = sympy.ring(list(entry.free_symbols), sympy.QQ)
    return polynomials.from_expr(numerator) == 0
