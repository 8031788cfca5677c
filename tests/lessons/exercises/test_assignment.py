"""The assignment's exercises, on solutions that are written in other ways than their references."""

import json
import math
from fractions import Fraction

import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

import lettersgda as lg
from lettersgda.io.tables.table import Table
from lettersgda.lessons.decisions.explorers import bayes_explorer
from lettersgda.lessons.decisions.own_lab import own_lab, own_task
from lettersgda.lessons.draw_and_classify.explorers import small_lab
from lettersgda.lessons.exercises.catalogue import find
from lettersgda.lessons.exercises.mistakes import edited
from lettersgda.lessons.shared.sample import Sample
from lettersgda.models import bayes_rule, gaussian, gda

THREE = ("band_features", "estimate", "posterior")
SEEDS = range(3)


def solution(name, edits=None):
    return edited(find(name)[0].reference, edits or {})


def ink_span(line):
    return np.flatnonzero(line)[[0, -1]]


def bands_in_plain_python(bitmap):
    ink = [(i, j) for j, row in enumerate(bitmap.tolist()) for i, pixel in enumerate(row) if pixel]
    result = []
    for axis, alpha, beta in (0, Fraction(0), Fraction(3, 10)), (1, Fraction(2, 5), Fraction(3, 5)):
        along, other = [p[axis] for p in ink], [p[1 - axis] for p in ink]
        low, high = ((1 - share) * min(along) + share * max(along) for share in (alpha, beta))
        inside = [b for a, b in zip(along, other, strict=True) if low <= a <= high]
        whole = max(other) - min(other)
        result.append(0 if not inside else (max(inside) - min(inside)) / whole if whole else 1)
    return result


def bands_by_slices(bitmap):
    def ratio(lines, alpha, beta):
        (low, high), (first, last) = ink_span(lines.any(axis=1)), ink_span(lines.any(axis=0))
        start, end = (
            math.ceil(low + alpha * (high - low) - 1e-9),
            math.floor(low + beta * (high - low) + 1e-9),
        )
        inside = np.flatnonzero(lines[start : end + 1].any(axis=0))
        return 0 if not len(inside) else np.ptp(inside) / (last - first) if last > first else 1

    result = np.array([ratio(bitmap.T, 0, 0.3), ratio(bitmap, 0.4, 0.6)], dtype=np.float32)
    bitmap[:] = False  # spoiling the argument must not fool the checker
    return result


def estimate_with(covariance, mean=lambda rows: rows.mean(axis=0)):
    def estimate(X, Y):
        groups = [X[Y.argmax(axis=1) == k] for k in range(Y.shape[1])]
        return list(Y.mean(axis=0)), [mean(rows) for rows in groups], [covariance(rows) for rows in groups]

    return estimate


def estimate_by_einsum(X, Y):
    weights = Y / Y.sum(axis=0)
    means = weights.T @ X
    second = np.einsum("nk,nd,ne->kde", weights, X, X)
    return [Y.mean(axis=0), means, second - means[:, :, None] * means[:, None]]


def estimate_by_loop(product):
    def estimate(X, Y):
        priors, means, _ = estimate_by_einsum(X, Y)
        covariances = np.zeros((Y.shape[1], X.shape[1], X.shape[1]))
        for x, k in zip(X, Y.argmax(axis=1), strict=True):
            covariances[k] += product(x - means[k]) / Y[:, k].sum()
        return priors, means, covariances

    return estimate


def estimate_by_integers(X, Y):
    groups = [X[Y[:, k]] for k in range(Y.shape[1])]
    return (
        Y.mean(axis=0),
        [rows.mean(axis=0) for rows in groups],
        [np.cov(rows.T, bias=True) for rows in groups],
    )


def bands_with(edge, extent=np.ptp):
    def ratio(along, other, alpha, beta):
        low, high = (edge(along.min(), along.max(), share) for share in (alpha, beta))
        return extent(other[(low <= along) & (along <= high)]) / extent(other)

    return lambda bitmap: (ratio(*np.nonzero(bitmap.T), 0, 0.3), ratio(*np.nonzero(bitmap), 0.4, 0.6))


def posterior_with(inverse):
    def posterior(x, priors, means, covariances):
        terms = [
            p * np.exp(-(x - m) @ inverse(S) @ (x - m) / 2) / np.sqrt(np.linalg.det(2 * np.pi * S))
            for p, m, S in zip(priors, means, covariances, strict=True)
        ]
        return np.array(terms) / sum(terms)

    return posterior


def write_by_print(path, labels, drawings):
    with open(path, "w", encoding="utf-8") as file:  # noqa: PTH123
        for n, label in enumerate(labels):
            print(json.dumps({"strokes": drawings[n], "label": label}, ensure_ascii=False), file=file)


def read_by_loop(path):
    with open(path, encoding="utf-8") as file:  # noqa: PTH123
        records = [json.loads(line) for line in file if line != "\n"]
    return tuple(r["label"] for r in records), [[np.array(s) for s in r["strokes"]] for r in records]


def wire_by_learning(lab):
    def teach(_):
        lab.letters = lab.letters + lg.TrainingSet.from_drawings([lab.pad.value], [lab.label.value])
        lab.recognizer.learn(lab.pad.value, lab.label.value)
        lab.pad.clear()

    def load(_):
        lab.letters = lab.read_file() + lab.letters
        lab.recognizer.fit(lab.letters)

    def show(change):
        lab.answer.value = "" if change.new is None else str(lab.recognizer.predict([change.new])[0])

    lab.task.observe(
        lambda change: setattr(lab, "recognizer", lg.Recognizer(change.new).fit(lab.letters)), "value"
    )
    lab.pad.observe(show, "value")
    lab.teach.on_click(teach)
    lab.load.on_click(load)


def posterior_by_scipy(phi, priors, means, covariances):
    return softmax(
        [multivariate_normal(m, c).logpdf(phi) for m, c in zip(means, covariances, strict=True)]
        + np.log(priors)
    )


def posterior_by_ratios(phi, priors, means, covariances):
    factors = np.linalg.cholesky(covariances)
    whitened = np.linalg.solve(factors, (phi - means)[:, :, None])
    logs = np.log(priors / np.linalg.det(factors)) - (whitened**2).sum(axis=(1, 2)) / 2
    return [1 / np.exp(logs - log).sum() for log in logs]  # overflows, harmlessly


def literal_posterior(finish):
    def posterior(phi, priors, means, covariances):
        return finish(
            priors * [multivariate_normal(m, c).pdf(phi) for m, c in zip(means, covariances, strict=True)]
        )

    return posterior


RIGHT = [
    ("write_letters", write_by_print),
    ("read_letters", read_by_loop),
    ("wire", wire_by_learning),
    ("estimate", estimate_by_loop(lambda v: np.outer(v, v))),
    ("band_features", bands_in_plain_python),
    ("band_features", bands_by_slices),
    ("estimate", estimate_with(lambda rows: np.cov(rows, rowvar=False, bias=True))),
    ("estimate", estimate_with(lambda rows: np.cov(rows.T, ddof=0).tolist())),
    ("estimate", estimate_by_einsum),
    ("posterior", posterior_by_scipy),
    ("posterior", posterior_by_ratios),
]


def changed(name, edits):
    return name, solution(name, edits)


EXCHANGED, PLUS_ONE, N_MINUS_ONE = "rows and columns exchanged", "+1 in an extent", "N − 1 for N"
SHIFT = "logs - logs.max()"
WRONG = [
    ("band_features", bands_with(lambda a, b, s: (1 - s) * a + s * b), {"a pixel on an edge lost"}),
    ("band_features", bands_with(lambda a, b, s: math.ceil(a + s * (b - a))), {"rounded edges"}),
    ("band_features", bands_with(lambda a, b, s: int(a + s * (b - a))), {"rounded edges"}),
    ("band_features", bands_with(lambda a, b, s: s * (b - a)), {"edges without the minimum"}),
    ("band_features", bands_with(lambda a, b, s: s * b), {"edges without the minimum"}),
    ("band_features", bands_with(lambda a, b, s: a + s * (b - a), lambda v: np.ptp(v) + 1), {PLUS_ONE}),
    (*changed("band_features", {"(j, i, 4": "(i, j, 4"}), {EXCHANGED}),
    (
        *changed("band_features", {"j, i =": "i, j =", "np.ptp(inside)": "(np.ptp(inside) + 1)"}),
        {EXCHANGED, PLUS_ONE},
    ),
    (*changed("band_features", {"4, 6)": "4, 7)"}), {"wrong values"}),
    (*changed("band_features", {"place <= beta": "place < beta"}), {"a pixel on an edge lost"}),
    (*changed("band_features", {"return 0.0": "pass"}), {"an empty band"}),
    (*changed("band_features", {"else 1.0": "else 0.0"}), {"an extent of zero"}),
    ("estimate", estimate_by_loop(lambda v: v * v.T), {"no outer product"}),
    ("estimate", estimate_by_loop(lambda v: v @ v.T), {"no outer product"}),
    (
        "estimate",
        estimate_with(lambda rows: np.mean([v * v.T for v in rows - rows.mean(0)], 0)),
        {"no outer product"},
    ),
    ("estimate", estimate_by_integers, {"0 and 1 used as row numbers"}),
    ("estimate", estimate_with(lambda rows: np.cov(rows.T)), {N_MINUS_ONE}),
    ("estimate", estimate_with(np.cov), {EXCHANGED}),
    (*changed("estimate", {"means[k]": "mean[k]"}), set()),
    ("posterior", posterior_with(lambda S: S**-1), {"each entry inverted"}),
    ("posterior", posterior_with(np.linalg.inv), {"underflow"}),
    (
        *changed("posterior", {"np.log(priors)": "0 * priors", " / terms.sum()": ""}),
        {"the prior left out", "no normalisation"},
    ),
    (*changed("posterior", {SHIFT: "logs"}), {"underflow"}),
    *(
        (*changed("posterior", {SHIFT: f"logs - logs{by}"}), {"overflow"})
        for by in (".min()", ".mean()", "[0]")
    ),
    ("posterior", literal_posterior(lambda terms: terms), {"no normalisation"}),
    ("posterior", literal_posterior(lambda terms: softmax(np.log(terms + 1e-300))), {"underflow"}),
    (
        "posterior",
        literal_posterior(lambda terms: [t / float(sum(terms)) for t in terms.tolist()]),
        {"underflow"},
    ),
    (*changed("write_letters", {'"w"': '"a"'}), {"the old text kept"}),
    (*changed("read_letters", {" if line.strip()": ""}), {"an empty line"}),
    (*changed("read_letters", {"utf-8": "latin-1"}), {"other letters and other fields"}),
    (*changed("wire", {"read_file()\n        train()": "read_file()"}), {"Load changes nothing"}),
]


@pytest.mark.parametrize(("name", "function"), RIGHT)
def test_a_right_solution_is_never_blamed(name, function):
    assert [find(name)[0].grade(function, seed).findings for seed in SEEDS] == [{}] * len(SEEDS)


@pytest.mark.parametrize(("name", "function", "mistakes"), WRONG)
def test_a_wrong_solution_has_its_mistakes_named(name, function, mistakes):
    for seed in SEEDS:
        verdict = find(name)[0].grade(function, seed)
        assert not verdict.passed and verdict.findings.keys() - {"an error", "wrong shape"} == mistakes


@pytest.mark.parametrize(
    ("edits", "points", "said"),
    [
        ({"lab.read_file()": "lab.read()"}, 1.5, "AttributeError"),
        ({"[lab.label.value]": "[label]"}, 1.5, "NameError"),
        ({"on_click(load)": "on_click(load(None))"}, 1, "no brackets"),  # the early load spoils Teach too
        ({"observe(train,": "observe(train(),"}, 0.5, "no brackets"),
        ({"lab.teach.on_click": "lab.teach.onclick"}, 1, "onclick"),
        ({"on_click(load)": "on_click(load); 1 / 0"}, 1.5, "ZeroDivisionError"),
        ({"lab.pad.on_change": "lab.pad.onchange"}, 0, "onchange"),
        ({"lab.letters += lab.read_file()": "raise NotImplementedError()"}, 1.5, "Write your code"),
    ],
)
def test_an_exception_in_the_wiring_costs_only_the_uses_that_it_stops(edits, points, said):
    verdict = find("wire")[0].grade(solution("wire", edits))
    assert verdict.points == points and said in str(verdict.findings)


def test_the_parts_are_worth_what_the_assignment_says():
    parts = [("wire",), ("read_letters", "write_letters"), ("estimate", "posterior"), ("band_features",)]
    assert [sum(find(name)[0].points for name in names) for names in parts] == [2, 1, 3, 2]


def test_the_text_files_are_those_of_the_lab(tmp_path):
    path, letters = tmp_path / "a.jsonl", lg.starter()[:5]
    letters.save(path)
    solution("write_letters")(path, *solution("read_letters")(path))
    assert (lg.load(path).labels, lg.load(path).drawings) == (letters.labels, letters.drawings)


def borrowed_estimate(X, Y, maker=lg.GDA):
    model = maker().fit(X, Y.argmax(axis=1))
    return model.priors_, model.means_, model.covariances_


def borrowed_posterior(phi, priors, means, covariances):
    logs = gda.log_normal(
        phi[None], gaussian.Mahalanobis(means, np.linalg.inv(np.linalg.cholesky(covariances)))
    )
    return bayes_rule.posterior(logs + np.log(priors))[0]


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("band_features", lambda bitmap: lg.features.BANDS.transform([lg.Drawing.from_bitmap(bitmap)])[0]),
        ("estimate", borrowed_estimate),
        ("estimate", lambda X, Y: borrowed_estimate(X, Y, QuadraticDiscriminantAnalysis)),
        (
            "read_letters",
            lambda path: (lg.load(path).labels, [each.strokes for each in lg.load(path).drawings]),
        ),
        ("wire", lambda lab: find("wire")[0].reference(lab)),
        ("posterior", borrowed_posterior),
    ],
)
def test_calling_a_ready_made_solution_earns_nothing(name, function):
    verdict = find(name)[0].grade(function)
    assert (set(verdict.findings), verdict.points) == ({"not your own"}, 0)


def test_the_students_functions_give_what_the_package_gives():
    letters = lg.starter().select("ABC")[:90]
    own, shipped = (
        lg.Recognizer(task).fit(letters).learn(letters[0].drawing, "C")
        for task in (own_task(*map(solution, THREE)), lg.tasks.ABC)
    )
    assert np.allclose(own.model_.covariances_, shipped.model_.covariances_)
    assert np.allclose(own.predict_proba(letters), shipped.predict_proba(letters))


def test_each_of_the_students_functions_really_drives_the_task():
    letters = lg.starter().select("ABC")[:90]
    task = own_task(
        solution("band_features", {"return ratio(i": "return 2 * ratio(i"}),
        solution("estimate", {"counts / len(X)": "np.array([0.5, 0.3, 0.2])"}),
        lambda phi, priors, means, covariances: priors,
    )
    recognizer = lg.Recognizer(task).fit(letters)
    assert np.allclose(recognizer.rows_, lg.features.BANDS.transform(letters) * (2, 1))
    assert np.allclose(recognizer.predict_proba(letters), [0.5, 0.3, 0.2])


def test_neat_letters_with_a_singular_covariance_still_work():
    model = own_task(*map(solution, THREE)).model
    model.fit([[1, 0.8], [1, 0.9], [1, 0.7], [0.4, 0.6]], list("BBBA"))
    assert model.predict([[1, 0.8], [0.4, 0.6]]).tolist() == ["B", "A"]


def test_the_lab_is_made_again_from_a_function_that_passes():
    panel, calls = own_lab(), []

    def counted(*arguments):
        calls.append(arguments)
        return posterior_by_scipy(*arguments)

    find("posterior")[0].check(counted)
    calls.clear()
    lab = panel.widget
    lab.pad.show(drawing := lg.starter().select("C")[0].drawing)
    assert calls and (lab.state.read(drawing).decision, lab.message.text) == ("C", "")


def test_the_small_lab_teaches_loads_and_shows_what_goes_wrong(folder):
    lab = small_lab().widget
    assert lab.teach.disabled
    lab.pad.show(lg.starter().select("C")[50].drawing)
    assert lab.answer.value == "C"
    lab.teach.click()
    lab.load.click()
    assert len(lab.letters) == 61 and "my_letters.jsonl" in lab.pad.message.text and not folder.exists()
    lg.Workspace().add(lg.starter().select("Z")[50].drawing, "Z")
    for _ in range(2):
        lab.load.click()
    lab.task.value = lg.tasks.OWN
    assert (len(lab.letters), lab.label.value, lab.pad.message.text) == (62, "M", "")
    assert lab.answer.value in tuple("MVZ")


def test_a_posterior_by_scipy_drives_the_explorer_on_features_of_very_different_sizes():
    def by_scipy(x, priors, means, covariances):
        pairs = zip(means, covariances, strict=True)
        return softmax(np.log(priors) + [multivariate_normal(*pair).logpdf(x) for pair in pairs])

    values = (np.random.default_rng(0).normal(size=(40, 2)) + np.repeat([[0], [1]], 20, 0)) * [1e3, 1e-3]
    sample = Sample.of(Table(values, ["a"] * 20 + ["b"] * 20, ["mass", "size"]))
    explorer = bayes_explorer(sample)
    x, (*_, bars) = [explorer.values["phi1"], explorer.values["phi2"]], explorer.figure.axes
    explorer.draw(*explorer.figure.axes, **explorer.values | {"posterior": by_scipy})
    [expected] = sample.fit().predict_proba([x])
    assert [words.get_text() for words in bars.texts[-2:]] == [f"{chance:.2f}" for chance in expected]
