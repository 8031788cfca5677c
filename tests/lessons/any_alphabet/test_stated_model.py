"""The model as docs/alphabet.md states it, with its constants read from that page and every Σ written out."""

import re

import numpy as np
from scipy.linalg import sqrtm
from scipy.special import softmax

import lettersgda as lg
from lettersgda.features.shape.axes import features_of, shipped
from lettersgda.ink.distortions import shuffled
from lettersgda.ink.scribbles import scribbles
from lettersgda.ink.simulator import simulate
from lettersgda.io.folders import bundled

PAGE = (bundled("docs") / "alphabet.md").read_text("utf-8")
C = {name: float(value) for name, value in re.findall(r"^\| `(\w+)` \| ([\d.]+) ", PAGE, re.M)}
OUTLINE, MOVEMENT, TIDY = slice(128), slice(128, 224), slice(224, 320)


class StatedView:
    def __init__(self, Z, y, bends):
        means = {k: Z[y == k].mean(axis=0) for k in set(y)}
        within, f, D = np.cov((Z - [means[k] for k in y]).T), len(Z) - len(means), Z.shape[1]
        W = np.linalg.inv(sqrtm(np.eye(D) + C["pooling"] * f / (f + D) * within / (within.trace() / D)))
        self.W, self.bends = W / np.sqrt(((Z @ W) ** 2).sum(axis=1).mean()), bends
        self.centre = np.mean([*means.values()], axis=0)
        self.variance = self.plain(self.centre, Z).mean()

    def plain(self, z, Z):
        return (((Z - z) @ self.W) ** 2).sum(axis=1)

    def local(self, z, Z, weights):
        near = np.argsort(self.plain(z, Z))[: int(C["neighbours"])]
        a = weights[near] / weights[near].sum()
        q, mean = a @ a, a @ Z[near]
        S = sum(share * np.outer(row, row) for share, row in zip(a, (Z[near] - mean) @ self.W, strict=True))
        covariance = np.eye(len(z)) + C["spread"] * S
        if self.bends is not None:
            tangents = np.einsum("d,dje->je", [*(z + mean) / 2, 1], self.bends) @ self.W
            covariance += C["bending"] * q * tangents.T @ tangents
        r = self.plain(self.centre, mean[None])[0] / self.variance
        covariance *= (1 + C["doubt"] * q) * (1 + C["remoteness"] * r) / (1 + C["remoteness"])
        return (z - mean) @ self.W @ np.linalg.solve(covariance, (z - mean) @ self.W)


def stated_scores(row, rows, y, weights, views, n):
    """−νE/2 for each class. A class is all pictures or all strokes."""
    outline, movement = views
    groups, z = [y == k for k in np.unique(y)], row[MOVEMENT]
    written = rows[rows[:, MOVEMENT].any(axis=1), MOVEMENT]
    if C["UNTIDY"] * movement.plain(row[TIDY], written).min() < movement.plain(z, written).min():
        z = row[TIDY]

    def energy(group, square):
        first = second = square(outline, row[OUTLINE], rows[group, OUTLINE], weights[group])
        if z.any() and rows[group, MOVEMENT].any():
            second = square(movement, z, rows[group, MOVEMENT], weights[group])
        return np.log(first + C["FLOOR"]) + 1.5 * n / (n + 2) * np.log(second + C["FLOOR"])

    E = np.array([energy(group, lambda view, z, Z, _: view.plain(z, Z).min()) for group in groups])
    for k in np.argsort(E - 1 / np.sum(groups, axis=1))[: int(C["CANDIDATES"])]:
        E[k] = energy(groups[k], StatedView.local)
    return -C["freedom"] / 2 * E


def test_the_recogniser_computes_the_whole_page():
    taught, new = simulate("AGH", 1, seed=7), simulate("ABCDEFGH", 1, seed=8).drawings
    pictures = [lg.Drawing.from_bitmap(each.bitmap) for each in lg.starter().select("F").drawings[:3]]
    letters = lg.starter().select("ABCDE")[:125] + lg.TrainingSet.from_drawings(
        [*taught.drawings, *pictures], [*taught.labels, *"FFF"]
    )
    drawings = [*new, *map(shuffled, new), lg.Drawing.from_bitmap(new[0].bitmap), *scribbles(6, seed=9)]
    rows, y = features_of(letters.drawings).astype(float), np.array(letters.labels)
    weights, counts = np.repeat([1, C["TAUGHT_WEIGHT"]], [125, 6]), np.unique(y, return_counts=True)[1]
    views = (
        StatedView(rows[:, OUTLINE], y, shipped()["bends"]),
        StatedView(rows[y != "F", MOVEMENT], y[y != "F"], None),
    )
    clutter, ones = shipped()["scribbles"], np.ones(len(shipped()["scribbles"]))
    scores, rivals = (
        np.array([stated_scores(row, *known, views, counts.mean()) for row in features_of(drawings)])
        for known in ((rows, y, weights), (clutter, ones, ones))
    )
    most = int(re.search(r"; 0 at (\d+) \|", PAGE)[1])
    margins = np.interp(np.sqrt(counts[scores.argmax(axis=1)]), [1, np.sqrt(most)], [C["MARGINS"], 0])
    strange = rivals[:, 0] > scores.max(axis=1) + margins

    recognizer = lg.Recognizer(lg.tasks.ALPHABET).fit(letters)
    np.testing.assert_allclose(recognizer.predict_proba(drawings), softmax(scores, axis=1), rtol=0.01)
    assert recognizer.unfamiliar(drawings).tolist() == strange.tolist()
    assert 0 < strange.sum() < len(strange)


def test_the_lesson_has_the_pages_constants():
    lesson = (bundled("notebooks") / "09_any_alphabet.ipynb").read_text("utf-8").replace("\\\\", "\\")
    phrases = (
        r"I + {pooling:g}\,\frac",
        "The {CANDIDATES:g} classes",
        "more than {UNTIDY:g} times",
        "its {neighbours:g} nearest",
        "weighs {TAUGHT_WEIGHT:g} times",
        r"I + {spread:g}\, S + {bending:g}\, q",
        r"(1 + {doubt:g}\, q)",
        r"1 + {remoteness:g}\, r",
        r"+ {FLOOR:g}\big)",
        r"\nu = {freedom:g}$",
        "falls from {MARGINS:g},",
    )
    assert [phrase for phrase in phrases if phrase.format(**C) not in lesson] == []
