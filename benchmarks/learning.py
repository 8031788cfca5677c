"""The learners, stage 2, sequential priors and clustering, on real handwriting."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np
from sklearn.metrics import adjusted_rand_score

import lettersgda as lg
from benchmarks.common import data_folder, print_table
from lettersgda.features.shape.columns import measure
from lettersgda.lessons.shared.two_classes import TwoClasses
from lettersgda.models.clustering import Clusters
from lettersgda.models.sequential_priors import SequentialPriors
from lettersgda.self_learning import after_service, group_rows, letter_rows

Rows = Iterator[tuple[object, ...]]
LEARNERS = (lg.StochasticApproximation(), lg.PotentialFunctions())
PRIOR_METHODS = (SequentialPriors(method="counting"), SequentialPriors(guard=False), SequentialPriors())
PRIOR_HEADER = ("Counting", "Online EM, unguarded", "Online EM")
SHIFTS = {"mostly A": [0.7, 0.15, 0.15], "mostly B": [0.15, 0.7, 0.15], "mostly C": [0.15, 0.15, 0.7]}


def error(recognizer: lg.Recognizer, letters: lg.TrainingSet) -> float:
    return float(np.mean(recognizer.predict(letters) != letters.labels))


def learners(train: lg.TrainingSet, validation: lg.TrainingSet) -> Rows:
    for model in (lg.GDA(), *LEARNERS):
        task = replace(lg.tasks.ABC, model=model)
        errors = [
            error(lg.Recognizer(task).fit(each), validation.select("ABC")) for each in (train, lg.starter())
        ]
        yield type(model).__name__, *(f"{each:.1%}" for each in errors)


def stage_two(train: lg.TrainingSet, validation: lg.TrainingSet) -> Rows:
    for model in (lg.tasks.ALPHABET.model, lg.GDA("shared"), lg.GDA(), *LEARNERS):
        first = lg.Recognizer(replace(lg.tasks.ALPHABET, model=model)).fit(lg.starter())
        second = after_service(first, train.drawings)
        before, after = error(first, validation), error(second, validation)
        learned = len(second.labels_) - len(first.labels_)
        yield model, f"{learned:,}", f"{before:.2%}", f"{after:.2%}", f"{1 - after / before:.0%}"


def gaussian_priors(runs: int = 5) -> Rows:
    for gap, exact in product((1.0, 2.0, 3.0), (True, False)):
        found = []
        for run in range(runs):
            labelled = TwoClasses(gap).exact_sample(2500) if exact else TwoClasses(gap).sample(5000, 2 * run)
            stream, _ = TwoClasses(gap, prior=0.7).sample(20_000, 2 * run + 1)
            found.append([model.fit(*labelled).observe(stream).priors_[1] for model in PRIOR_METHODS])
        ranges = (f"{min(column):.3f} to {max(column):.3f}" for column in zip(*found, strict=True))
        yield gap, "exact" if exact else "from 5,000 points", *ranges


def band_priors(train: lg.TrainingSet, validation: lg.TrainingSet) -> Rows:
    rng, served = np.random.default_rng(0), validation.select("ABC")
    points, truth = lg.features.BANDS.transform(served), np.unique(served.labels, return_inverse=True)[1]
    streams = {"in the file's order": np.arange(len(points))}
    for source, letters in (("train", train.select("ABC")), ("starter", lg.starter().select("ABC"))):
        labelled = lg.features.BANDS.transform(letters), letters.labels
        fixed = lg.GDA().fit(*labelled)
        for name, shares in {"unchanged": fixed.priors_, **SHIFTS}.items():
            streams[name] = rng.choice(len(points), 20_000, p=(shares / np.bincount(truth))[truth])
        for name, order in streams.items():
            X, y = points[order], fixed.classes_[truth[order]]
            models = (fixed, *(model.fit(*labelled).observe(X) for model in PRIOR_METHODS))
            found = (f"{model.priors_.round(2)}, {1 - model.score(X, y):.1%}" for model in models)
            yield source, name, (np.bincount(truth[order]) / len(order)).round(2), *found


def clustering(validation: lg.TrainingSet) -> Rows:
    raw, projected = measure(validation.drawings), letter_rows(validation)
    for name, groups in (
        ("raw features, k-means", Clusters(26).fit_predict(raw)),
        ("projection learned from the starter, k-means", Clusters(26).fit_predict(projected)),
        ("the same, refined by GDA, as in the sorter", group_rows(projected, 26)),
    ):
        yield name, f"{adjusted_rand_score(validation.labels, groups):.3f}"


def main() -> None:
    folder = data_folder(__doc__) / "handwriting"
    train, validation = lg.load(folder / "train.jsonl"), lg.load(folder / "validation.jsonl")
    print("Errors are on the validation letters.")
    print_table(
        ("A, B, C by band features", "Trained on train", "On the starter"), learners(train, validation)
    )
    print_table(
        ("A–Z from the starter", "Self-labelled", "Error", "After stage 2", "Errors removed"),
        stage_two(train, validation),
    )
    print_table(
        ("True prior 0.7, Gaussian classes this far apart", "Densities", *PRIOR_HEADER), gaussian_priors()
    )
    print_table(
        ("Labelled", "Stream of A, B, C", "True priors", "Fixed priors, and error", *PRIOR_HEADER),
        band_priors(train, validation),
    )
    print_table(("A–Z in 26 groups", "Adjusted Rand index"), clustering(validation))


if __name__ == "__main__":
    main()
