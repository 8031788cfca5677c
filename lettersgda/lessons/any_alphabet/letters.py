"""The letters that the lesson trains and tests on, and the lab for the student's own alphabet."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from lettersgda.base.arrays import first_of_each
from lettersgda.ink import TrainingSet
from lettersgda.io.folders import working_folder
from lettersgda.lab.lab import Lab
from lettersgda.lessons.shared.letters import Source, lesson_letters
from lettersgda.tasks import ALPHABET

FEWEST = 4  # drawings of a letter: three to train on, and one to test on
_MOST = 2600  # drawings in all, so that a large file is as quick as the starter letters


def train_and_test(labels: Iterable[str], source: Source = None) -> tuple[TrainingSet, TrainingSet]:
    """Every fourth writer's letters are for testing. If writers cannot be kept apart, every fourth drawing is."""
    letters = lesson_letters(labels, source, enough=FEWEST)
    kept = [label for label, count in letters.counts().items() if count >= FEWEST]
    if len(kept) < 2:
        raise ValueError(f"This lesson needs at least two letters with {FEWEST} or more drawings each.")
    letters = letters.select(kept)
    letters = letters[np.sort(first_of_each(np.array(letters.labels), max(FEWEST, _MOST // len(kept))))]
    names = np.array(letters.labels)
    tested = np.unique([writer or "" for writer in letters.writers], return_inverse=True)[1] % 4 == 3
    trained = Counter(names[~tested])
    if set(names[tested]) != set(kept) or min(trained[label] for label in kept) < FEWEST - 1:
        tested = np.argsort(names, kind="stable").argsort() % 4 == 3
    return letters[~tested], letters[tested]


def own_alphabet_lab(folder: str) -> Lab:
    """A lab that knows only what is taught in it, and keeps that in a folder of its own."""
    lab = Lab([ALPHABET], working_folder() / folder)
    lab.state.configure(with_starter=False)
    return lab
