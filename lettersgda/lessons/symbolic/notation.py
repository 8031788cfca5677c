"""The symbols and operators that a student writes with, over two features and seven examples of three classes.

Every entry of a vector or matrix is a symbol. A covariance has four independent entries, as the assignment's
identities demand: it becomes symmetric only after all derivatives have been taken, through `SYMMETRY`.
"""

from collections.abc import Callable
from functools import reduce
from operator import add
from typing import Any

import sympy

from lettersgda.lessons.symbolic.formula import Binding, Formula, Indices, Term, as_formula, combine

_CLASSES = (0, 0, 1, 1, 2, 2, 2)  # of the examples
RANGES = {"n": range(len(_CLASSES)), "k": range(3)}
SYMMETRY: dict[sympy.Symbol, sympy.Symbol] = {}


def sum_n(body: Term) -> Formula:
    """The sum over the examples."""
    return _sum("n", as_formula(body))


def sum_k(body: Term) -> Formula:
    """The sum over the classes."""
    return _sum("k", as_formula(body))


def ln(body: Term) -> Formula:
    body = as_formula(body)
    inside = body.latex if body.binding == Binding.OPEN else body.bracketed(Binding.ATOM)
    return combine(rf"\ln {inside}", Binding.OPEN, lambda value: sympy.log(value, evaluate=False), body)


def det(body: Formula) -> Formula:
    return combine(rf"\det {body.bracketed(Binding.ATOM)}", Binding.OPEN, sympy.det, body)


def _sum(index: str, body: Formula) -> Formula:
    def at(indices: Indices) -> Any:
        return reduce(add, (body.at({**indices, index: number}) for number in RANGES[index]))

    return Formula(rf"\sum_{index} {body.bracketed(Binding.OPEN)}", at, body.free - {index}, Binding.OPEN)


def _vector(name: str) -> sympy.Matrix:
    return sympy.ImmutableMatrix(sympy.symbols(f"{name}_1:3", real=True))


def _covariance(name: str) -> sympy.Matrix:
    matrix = sympy.ImmutableMatrix(2, 2, sympy.symbols(f"{name}_1:3(1:3)", real=True))
    SYMMETRY[matrix[1, 0]] = matrix[0, 1]
    return matrix


def _positive(name: str) -> sympy.Symbol:
    return sympy.Symbol(name, positive=True)


def _symbol(latex: str, value: Any) -> Formula:
    return Formula(latex, lambda _: value)


def _indexed(latex: str, index: str, make: Callable[[str], Any], name: str) -> Formula:
    values = [make(f"{name}{number}") for number in RANGES[index]]
    return Formula(f"{latex}_{index}", lambda at: values[at[index]], frozenset(index))


pi, N = _symbol(r"\pi", sympy.pi), _symbol("N", sympy.Integer(len(_CLASSES)))
D = _symbol("D", _positive("D"))  # not 2, which would cancel the ½ beside it
x, y, A = _symbol("x", _vector("x")), _symbol("y", _vector("y")), _symbol("A", _covariance("a"))
mu, Sigma = _symbol(r"\mu", _vector("mu")), _symbol(r"\Sigma", _covariance("sigma"))
lam = _symbol(r"\lambda", sympy.Symbol("lambda", real=True))
x_n = _indexed("x", "n", _vector, "x")
mu_k, Sigma_k = _indexed(r"\mu", "k", _vector, "mu"), _indexed(r"\Sigma", "k", _covariance, "sigma")
theta_k = _indexed(r"\theta", "k", _positive, "theta")
y_nk = Formula(
    "y_n^k", lambda at: sympy.Integer(int(_CLASSES[at["n"]] == at["k"])), frozenset("nk"), Binding.PRODUCT
)
N_k = sum_n(y_nk).called("N_k")
