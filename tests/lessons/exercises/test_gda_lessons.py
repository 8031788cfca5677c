"""The exercises of lessons 3 to 8, on solutions that are written in other ways than their references."""

import numpy as np
import pytest
import scipy.linalg
from numpy.random import default_rng
from scipy.spatial.distance import cdist
from sklearn.model_selection import GroupKFold

from lettersgda.lessons.exercises.catalogue import find


def distances_with(square):
    return lambda X, mean, S: [np.sqrt(square(x - mean, S)) for x in X]


def samples_with(root):
    return lambda Z, mean, S: [mean + root(S) @ z for z in Z]


def eigen_root(S, power=0.5):
    values, vectors = np.linalg.eig(S)
    return vectors @ np.diag(values**power)


def risks_with(term, best=np.argmin, columns=lambda loss: len(loss[0])):
    def least_risk(posteriors, loss):
        decisions = range(columns(loss))
        risks = [[sum(term(p, loss, k, d) for k in range(len(p))) for d in decisions] for p in posteriors]
        return risks, [best(row) for row in risks]

    return least_risk


def expected(p, loss, k, d):
    return p[k] * loss[k][d]


def folds_with(fold_of, joined=False, test_one=False):
    def decide_by_folds(X, labels, writers, folds, classify):
        places, decisions = np.array(fold_of(writers, folds)), {}
        for fold in range(1 if test_one else folds):
            train, test = np.flatnonzero(places != fold), np.flatnonzero(places == fold)
            found = classify([X[n] for n in train], [labels[n] for n in train], X[test].tolist())
            decisions.update(zip(test, found, strict=True))
        return [decisions[n] for n in (decisions if joined or test_one else sorted(decisions))]

    return decide_by_folds


def dealt(writers, folds):
    order = list(default_rng().permutation(list(set(writers))))
    return [order.index(writer) % folds for writer in writers]


def folds_by_sklearn(X, labels, writers, folds, classify):
    decisions = np.zeros(len(X))
    for train, test in GroupKFold(folds).split(X, groups=writers):
        decisions[test] = classify(X[train], labels[train], X[test])
    return decisions


def within(values, labels):
    return sum(values[labels == k].var() * np.mean(labels == k) for k in set(labels))


CASES = [
    ("mahalanobis", distances_with(lambda v, S: v.T @ np.linalg.solve(S, v)), ""),
    ("mahalanobis", lambda X, m, S: np.sqrt(np.diag((X - m) @ np.linalg.pinv(S) @ (X - m).T)), ""),
    ("mahalanobis", lambda X, m, S: np.linalg.norm(np.linalg.solve(eigen_root(S), (X - m).T), axis=0), ""),
    ("mahalanobis", distances_with(lambda v, S: v @ (1 / S) @ v), "each entry inverted"),
    ("mahalanobis", distances_with(lambda v, S: (v @ S @ v) ** 2), "no square root, Σ for Σ⁻¹"),
    ("mahalanobis", lambda X, m, S: np.sqrt((X - m) @ np.linalg.inv(S) @ (X - m).T), "all pairs of points"),
    ("mahalanobis", lambda X, m, S: cdist(X, [m], "mahalanobis", VI=np.linalg.inv(S))[:, 0], "not your own"),
    ("sample_gaussian", samples_with(np.linalg.cholesky), ""),
    ("sample_gaussian", samples_with(eigen_root), ""),
    ("sample_gaussian", samples_with(scipy.linalg.sqrtm), ""),
    ("sample_gaussian", samples_with(scipy.linalg.cholesky), "L transposed"),
    ("sample_gaussian", samples_with(lambda S: eigen_root(S, 1)), "Σ for its root"),
    ("sample_gaussian", samples_with(lambda S: S**0.5), "the root of each entry"),
    ("sample_gaussian", lambda Z, m, S: default_rng().multivariate_normal(m, S, len(Z)), "new random numbers"),
    ("least_risk", risks_with(expected), ""),
    ("least_risk", risks_with(lambda p, loss, k, d: p[k] * loss[d][k]), "the loss transposed"),
    ("least_risk", risks_with(expected, best=min), "the risk for the decision"),
    ("least_risk", risks_with(expected, columns=len), "more decisions than classes"),
    ("decide_by_folds", folds_with(dealt), ""),
    ("decide_by_folds", folds_with(lambda w, folds: np.unique(w, return_inverse=True)[1] % folds), ""),
    ("decide_by_folds", folds_with(lambda w, folds: np.arange(len(w)) % folds), "a writer in two folds"),
    ("decide_by_folds", folds_with(lambda w, folds: w % folds), "an empty fold"),
    ("decide_by_folds", folds_with(dealt, joined=True), "the order of the decisions"),
    ("decide_by_folds", folds_with(dealt, test_one=True), "some writers never tested"),
    ("decide_by_folds", folds_by_sklearn, "not your own"),
    ("separability", lambda v, labels: 1 - within(v, labels) / v.var(), ""),
    ("separability", lambda v, labels: np.var([v[labels == k].mean() for k in labels]) / np.var(v), ""),
    ("separability", lambda v, y: np.var([v[y == k].mean() for k in set(y)]) / v.var(), "the classes not weighted"),
    ("separability", lambda v, labels: v.var() / within(v, labels) - 1, "the spread within the classes"),
    ("count_parameters", lambda D, K: [K * D + n + K - 1 for n in (K * D * (D + 1) / 2, D * (D + 1) / 2, K * D)], ""),
    ("count_parameters", lambda D, K: [K * D + n + K for n in (K * D**2, D**2, K * D)], "D² entries, K priors"),
]  # fmt: skip


@pytest.mark.parametrize(("name", "function", "mistakes"), CASES)
def test_a_right_solution_passes_and_a_wrong_one_is_named(name, function, mistakes):
    for seed in range(2):
        verdict = find(name)[0].grade(function, seed)
        assert verdict.passed == (not mistakes)
        assert ", ".join(sorted(verdict.findings.keys() - {"an error", "wrong shape"})) == mistakes
