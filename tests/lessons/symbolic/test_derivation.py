import re

import nbformat
import numpy as np
import pytest
import sympy
from scipy.stats import multivariate_normal

from lettersgda.io.folders import bundled
from lettersgda.lessons.exercises.catalogue import find
from lettersgda.lessons.exercises.mistakes import edited
from lettersgda.lessons.maximum_likelihood import derivations
from lettersgda.lessons.symbolic import notation
from lettersgda.lessons.symbolic.calculus import d, difference, normal
from lettersgda.lessons.symbolic.formula import Formula

NAMES = ["derive_mean", "derive_covariance", "derive_classes", "derive_priors"]


def derivation_cells(name, kind):
    cells = nbformat.read(bundled("notebooks") / f"{name}.ipynb", 4).cells
    return [c.source for c in cells if "derivation" in c.metadata.get("tags", []) and c.cell_type == kind]


def typeset(name, edits=None):
    exercise = find(name)[0]
    return exercise.derivation.check(edited(exercise.reference, edits or {})).data


@pytest.fixture(scope="module")
def worked():
    """What the lesson's own two derivations show."""
    names, shown = {"derivations": derivations, **vars(notation)}, []
    for source in derivation_cells("04_maximum_likelihood", "code"):
        definition, _, call = source.rpartition("\n")
        exec(definition, names)
        shown.append(eval(call, names).data)
    return "\n".join(shown)


def test_the_identities_the_log_likelihood_and_every_reference_line_hold(worked):
    assert re.findall("[✓✗○]", worked + "".join(map(typeset, NAMES))) == ["✓"] * 20


@pytest.mark.parametrize(
    ("name", "parameter", "slope", "estimate"),
    [
        ("derive_mean", "mu", 1, 2),
        ("derive_covariance", "Sigma", 1, 3),
        ("derive_classes", "mu_k", 0, 1),
        ("derive_classes", "Sigma_k", 2, 3),
        ("derive_priors", "theta_k", 0, 3),
    ],
)
def test_sympys_own_derivative_is_zero_at_each_estimate(name, parameter, slope, estimate, rng):
    sides = find(name)[0].derivation.left_sides
    slope, parameter, estimate = (
        sympy.Matrix([each.at({"k": 2})])
        for each in (sides[slope], getattr(notation, parameter), sides[estimate])
    )
    values = {symbol: rng.normal() for symbol in sorted(slope.free_symbols, key=str)} | {
        notation.lam.at({}): 7
    }
    assert np.array(slope.xreplace(values), float).all()
    values |= dict(zip(parameter, estimate.xreplace(values), strict=True))
    assert np.array(slope.xreplace(values), float) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        (
            "derive_mean",
            {"Sigma**-1 * sum_n(x_n - mu)": "-0.5 * sum_n(line1)", "1 / N * sum_n(x_n)": "sum_n(x_n / N)"},
        ),
        ("derive_mean", {"Sigma**-1 * sum_n(x_n - mu)": "Sigma.T**-1 @ (sum_n(x_n) - N * mu)"}),
        ("derive_covariance", {"-N * Sigma + sum_n(outer)": "sum_n(outer - Sigma)"}),
        (
            "derive_covariance",
            {"1 / 2 * sum_n(Sigma**-1 * outer * Sigma**-1)": "-sum_n(line1) / 2"},
        ),
        ("derive_classes", {"1 / N_k * sum_n(y_nk * x_n)": "sum_n(x_n * y_nk) / sum_n(y_nk)"}),
        (
            "derive_classes",
            {"(x_n - mu_k) * (x_n - mu_k).T": "y_nk * (x_n - mu_k) * (y_nk * (x_n - mu_k)).T"},
        ),
        ("derive_priors", {"N_k / theta_k": "N_k * theta_k**-1", "line3 = N": "line3 = sum_k(N_k)"}),
    ],
)
def test_any_equal_form_passes(name, edits):
    exercise = find(name)[0]
    assert exercise.grade(edited(exercise.reference, edits)).findings == {}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Sigma**-1 * (x_n - mu)", "depends on n"),
        ("sum_n(x_n - mu).T * Sigma**-1", "a column, and the right side is a row"),
        ("sum_n(x_n - mu) * Sigma**-1", "The shapes 2×1 and 2×2 do not fit"),
        ("sum_n(x_n - mu) / Sigma", "cannot divide"),
        ("3 * Sigma**-1 * sum_n(x_n - mu)", "The two sides differ"),
        ("0 * mu / 0", "The two sides differ"),
        ("ln(Sigma) * det(mu)", "✗"),
        ("3.14159 * mu", "not an exact number"),
        ("__import__('numpy').outer(mu, mu)", "do not work on symbols"),
        ("__import__('numpy').sum(x_n - mu)", "do not work on symbols"),
        ("(x_n - mu) ** 2", "A vector has no powers"),
        ("sum(x_n)", "sum_n(…)"),
        ("Sigma ^ -1", "for the inverse"),
        ("K * mu", "NameError"),
        ("...", "Not written yet"),
    ],
)
def test_a_wrong_line_gets_words_and_never_the_answer(line, words):
    edits, exercise = {"Sigma**-1 * sum_n(x_n - mu)": line}, derivations.DERIVE_MEAN
    assert words in typeset("derive_mean", edits)
    verdict = exercise.grade(edited(exercise.reference, edits))
    assert not verdict.passed and verdict.points < 0.7 and verdict.comparison == ""


def test_a_covariance_has_independent_entries_until_it_has_been_differentiated():
    A, ln, det = notation.A, notation.ln, notation.det
    assert len(A.at({}).free_symbols) == 4
    inverse = A.at({}).inv()
    assert sympy.simplify(d(ln(det(A)), A).at({}) - inverse.T).is_zero_matrix
    # These two would pass if the entries were tied from the start, or if the matrix were diagonal.
    diagonal = sympy.diag(*inverse.diagonal())
    for wrong in (2 * inverse - diagonal, diagonal):
        assert difference(d(ln(det(A)), A), Formula("?", lambda _, wrong=wrong: wrong))


def test_the_symbolic_density_is_scipys():
    point, mean, covariance = [0.3, -1.0], [1.0, 0.5], [2.0, 0.6, 0.6, 1.5]
    symbols = [*notation.x.at({}), *notation.mu.at({}), *notation.Sigma.at({}), notation.D.at({})]
    value = normal(notation.x, notation.mu, notation.Sigma).at({})
    value = value.subs(dict(zip(symbols, [*point, *mean, *covariance, 2], strict=True)))
    assert float(value) == pytest.approx(
        multivariate_normal(mean, [covariance[:2], covariance[2:]]).pdf(point)
    )


@pytest.mark.parametrize(
    ("source", "latex"),
    [
        ("N - (D - N)", "N - (D - N)"),
        ("N - -D", "N - (-D)"),
        ("-(N + D)", "-(N + D)"),
        ("(N + D) * N", "(N + D)N"),
        ("N * -D", "N(-D)"),
        ("(-N) ** 2", "(-N)^{2}"),
        ("-(N**2)", "-N^{2}"),
        ("(N * D) ** 2", "(ND)^{2}"),
        ("ln(N) * D", r"(\ln N)D"),
        ("-N * ln(N) * D", r"(-N\ln N)D"),
        ("ln(N * D)", r"\ln (ND)"),
        ("sum_n(x_n - mu)", r"\sum_n (x_n - \mu)"),
        ("(A * x).T", r"(Ax)^{\top}"),
        ("N * 0.5", r"N \cdot \frac{1}{2}"),
        ("-N / 2", r"-\frac{N}{2}"),
    ],
)
def test_brackets_make_the_typeset_formula_mean_what_is_computed(source, latex):
    assert re.sub(r"\\,|\\left|\\right", "", eval(source, vars(notation)).latex) == latex


@pytest.mark.parametrize("lesson", ["04_maximum_likelihood", "08_control_questions"])
def test_the_folded_answers_show_only_lines_that_were_checked(lesson, worked):
    checked = worked + "".join(map(typeset, NAMES))
    shown = re.findall(r"\$\$.+?\$\$", "".join(derivation_cells(lesson, "markdown")))
    assert len(shown) >= 10
    assert [line for line in shown if line not in checked] == []
