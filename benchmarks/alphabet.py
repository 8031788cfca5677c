"""The task "Any alphabet" on the validation files, beside HOG + SVM: errors, learning, confidence and speed."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, Self

import numpy as np
from skimage.feature import hog
from sklearn.svm import SVC

import lettersgda as lg
from benchmarks import alphabet_cases
from benchmarks.alphabet_cases import taught, wrong
from benchmarks.common import RACE_HEADER, duration, print_table, race, race_row
from benchmarks.scribble_kinds import KINDS, scribbles_like
from lettersgda.base.arrays import Array
from lettersgda.evaluation import evaluate
from lettersgda.ink import Drawing, TrainingSet
from lettersgda.ink.distortions import rotated, shuffled, slanted, stretched

Row = tuple[str, ...]
_RESTARTS = 20  # writers whose corrections are also tested after a new fit


class HogSvm:
    """The peer: HOG of a 28×28 picture, and a support vector machine."""

    def fit(self, letters: TrainingSet) -> Self:
        self.svm = SVC(C=10).fit(self._features(letters.drawings), letters.labels)
        return self

    def predict(self, drawings: Sequence[Drawing]) -> Array:
        return self.svm.predict(self._features(drawings))

    def _features(self, drawings: Sequence[Drawing]) -> list[Array]:
        return [hog(drawing.rasterize(28, 2), 9, (4, 4), (2, 2)) for drawing in drawings]


def row(case: str, value: float, target: float, least: bool = False, peer: float | None = None) -> Row:
    verdict = "" if (value >= target if least else value <= target) else ", missed"
    beside = "" if peer is None else f"{peer:.2%}"
    return case, f"{value:.2%}", beside, f"{'≥' if least else '≤'} {100 * target:g}%{verdict}"


def from_files(folder: Path, train: Callable[[TrainingSet], Any]) -> tuple[Any, float, float]:
    """The trained model, its error, and the seconds from the files to that score."""
    start = time.perf_counter()
    model = train(lg.load(folder / "train.jsonl"))
    error = wrong(model, lg.load(folder / "validation.jsonl")).mean()
    return model, error, time.perf_counter() - start


def first_of_each_letter(letters: TrainingSet, among: Array, count: int) -> Array:
    labels = np.array(letters.labels)
    chosen = np.zeros(len(letters), dtype=bool)
    for label in np.unique(labels):
        chosen[np.flatnonzero(among & (labels == label))[:count]] = True
    return chosen


def learning_a_hand(starter: lg.Recognizer, test: TrainingSet, which: str) -> Row:
    """Each writer in turn teaches their first two drawings of each letter, in the order of `test`."""
    writers, before, after = np.array(test.writers), 0, 0
    for writer in np.unique(writers):
        lessons = first_of_each_letter(test, writers == writer, 2)
        if others := test[(writers == writer) & ~lessons]:
            before += wrong(starter, others).sum()
            after += wrong(taught(starter, test[lessons]), others).sum()
    return row(f"Errors left after {which} two examples a letter ({after} of {before})", after / before, 0.45)


def corrections(starter: lg.Recognizer, test: TrainingSet) -> Iterator[Row]:
    """Each writer in turn corrects one drawing of each letter that was wrong."""
    writers, mistaken, rng = np.array(test.writers), wrong(starter, test), np.random.default_rng(0)
    right: dict[str, list[bool]] = {"at once": [], "after a restart": []}
    rises: dict[str, list[float]] = {"at once": [], "after a restart": []}
    for number, writer in enumerate(np.unique(writers[mistaken])):
        lessons, others = (
            test[first_of_each_letter(test, mistaken & (writers == writer), 1)],
            writers != writer,
        )
        copies = [
            stretched(slanted(rotated(drawing, 10 * turn), 0.15 * shear), 1 + 0.15 * aspect)
            for drawing, (turn, shear, aspect) in zip(
                lessons.drawings, rng.choice([-1, 1], (len(lessons), 3)), strict=True
            )
        ]
        pupils = {"at once": taught(starter, lessons)}
        if number < _RESTARTS:
            pupils["after a restart"] = lg.Recognizer(starter.task).fit(lg.starter() + lessons)
        for when, pupil in pupils.items():
            right[when].extend(~wrong(pupil, lessons, copies))
            rises[when].append(wrong(pupil, test[others]).mean() - mistaken[others].mean())
    for when in right:
        yield row(f"A distorted copy of a correction is right, {when}", np.mean(right[when]), 0.9, least=True)
        yield row(f"Mean rise in other writers' error, {when}", np.mean(rises[when]), 0.001)


def confidence(name: str, recognizer: lg.Recognizer, test: TrainingSet, *targets: float) -> Iterator[Row]:
    flagged = {
        kind: recognizer.unfamiliar(scribbles_like(test.drawings, make, 250)).mean()
        for kind, make in KINDS.items()
    }
    kinds = ", ".join(f"{kind} {share:.0%}" for kind, share in flagged.items())
    yield row(f"Calibration error, {name}", evaluate(recognizer, test).calibration_error(), targets[0])
    yield row(f"Scribbles flagged, {name} ({kinds})", np.mean([*flagged.values()]), targets[1], least=True)
    yield row(f"Real letters flagged, {name}", recognizer.unfamiliar(test).mean(), targets[2])


def other_rows(folder: Path, full: lg.Recognizer, peer: HogSvm, test: TrainingSet) -> Iterator[Row]:
    mixed = [shuffled(drawing, seed) for seed, drawing in enumerate(test.drawings)]
    yield row(
        "Strokes shuffled", wrong(full, test, mixed).mean(), 0.038, peer=wrong(peer, test, mixed).mean()
    )
    pictures, unseen = (lg.load(folder / f"cyrillic-{part}.zip") for part in ("train", "validation"))
    ours, theirs = (wrong(m.fit(pictures), unseen).mean() for m in (lg.Recognizer(full.task), HogSvm()))
    yield row("Cyrillic pictures", ours, 0.02, peer=theirs)
    starter = lg.Recognizer(lg.tasks.ALPHABET)
    ours, theirs = (wrong(model.fit(lg.starter()), test).mean() for model in (starter, HogSvm()))
    yield row("A–Z, starter letters alone", ours, 0.055, peer=theirs)
    yield learning_a_hand(starter, test, "the first")
    for seed in range(3):  # the errors are few, so the figure varies much from draw to draw
        yield learning_a_hand(starter, test[np.random.default_rng(seed).permutation(len(test))], "a random")
    yield from corrections(starter, test)
    yield from confidence("real and starter letters", full, test, 0.02, 0.9, 0.03)
    yield from confidence("starter letters", starter, test, 0.03, 0.8, 0.05)


def case(name: str, path: Path, release: Path) -> Any:
    """One of `alphabet_cases`, in a new process that imports the package from `release`."""
    command = [sys.executable, "-P", alphabet_cases.__file__, name, str(path)]
    return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(release)}))


def one_example_rows(folder: Path, releases: list[Path]) -> Iterator[Row]:
    found = [case("one_example", folder, release) for release in releases]
    cases = {
        "strokes": ("One example a symbol, strokes", "≤ 12%"),
        "pictures": ("One example a symbol, pictures", "≤ 14.5%"),
        "beside": ("Six symbols taught once beside the starter", "≤ 0.7 of the release's"),
        "capitals": ("A–Z, once those six are taught", ""),
    }
    for name, (title, target) in cases.items():
        yield title, target, *("{:.1%} ({:.1%}, {:.1%})".format(*errors[name]) for errors in found)


def lab_rows(folder: Path, releases: list[Path]) -> Iterator[Row]:
    real = lg.load(folder / "train.jsonl")
    cases = {
        "ready": ("Ready after choosing the task", "≤ 0.5 of the release's", duration),
        "memory": ("Peak memory", "≤ 0.7 of the release's", "{:.0f} MB".format),
        "change": ("A deletion or relabelling in the gallery", "at once", duration),
        "pen-up": ("The pen-up after ten of them", "", duration),
        "fits": ("Refits for all ten", "1", str),
    }
    for size in 30, 1000, 5000:
        with tempfile.TemporaryDirectory() as name:
            lg.Workspace(pool := Path(name, "pool")).merge(real[:: len(real) // size][:size])
            runs = [
                [
                    case("in_the_lab", shutil.copytree(pool, Path(name, f"{run} {n}")), path)
                    for n, path in enumerate(releases)
                ]
                for run in range(3)
            ]
        for key, (title, target, shown) in cases.items():
            medians = np.median([[found[key] for found in run] for run in runs], axis=0)
            yield f"{title}, {size:,} letters", target, *map(shown, medians)


def large_rows(folder: Path, releases: list[Path]) -> Iterator[Row]:
    real = lg.load(folder / "train.jsonl")
    with tempfile.TemporaryDirectory() as name:
        real[:10_000].save(path := Path(name, "large.jsonl"))
        for work in "cross_validation", "report":
            yield f"{work}, 10,000 letters", "2×", *(duration(case(work, path, each)) for each in releases)
        # There are not so many real A, B and C, so each round of them is moved by a pixel.
        abc = real.select("ABC")
        moved = [
            replace(e, drawing=Drawing(e.drawing.ink + n, e.drawing.ends)) for n in range(9) for e in abc
        ]
        for size in 1000, 10_000:
            pools = [Path(name, f"{size} {n}") for n in range(len(releases))]
            for pool in pools:
                lg.Workspace(pool).merge(TrainingSet(moved[:size]))
            times = (case("teaching", pool, each) for pool, each in zip(pools, releases, strict=True))
            yield f"Teaching one among {size:,} of A, B, C", "flat", *map(duration, times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds handwriting/")
    parser.add_argument(
        "release", type=Path, nargs="?", help="an unpacked release, to measure in the same run"
    )
    arguments = parser.parse_args()
    folder, task = arguments.data / "handwriting", lg.tasks.ALPHABET
    full, error, seconds = from_files(folder, lambda letters: lg.Recognizer(task).fit(letters + lg.starter()))
    peer, peer_error, peer_seconds = from_files(folder, HogSvm().fit)
    test = lg.load(folder / "validation.jsonl")
    one = test.drawings[:1]
    latencies = race(lambda: full.predict_proba(one), lambda: peer.predict(one))
    print_table(
        RACE_HEADER,
        [
            race_row("A–Z, from the files to the scores", seconds, peer_seconds, 2),
            race_row("A–Z, one drawing to its posterior", *latencies, 2),
        ],
    )
    first = row("A–Z, real and starter letters", error, 0.024, peer=peer_error)
    print_table(
        ("Case", "lettersgda", "HOG + SVM", "Target"), chain([first], other_rows(folder, full, peer, test))
    )
    releases = [Path(lg.__file__).parents[1], *filter(None, [arguments.release])]
    header = ("Target", "lettersgda", "The release")[: len(releases) + 1]
    title = "Error (on the alphabets that settings were chosen on, on the others)"
    print_table((title, *header), one_example_rows(folder, releases))
    print_table(("Work", *header), chain(lab_rows(folder, releases), large_rows(folder, releases)))


if __name__ == "__main__":
    main()
