"""The simulated letters that let the lab work before anything is drawn."""

from functools import cache

from lettersgda.ink import SIMULATED, TrainingSet
from lettersgda.io.folders import bundled
from lettersgda.io.load import load


@cache
def starter() -> TrainingSet:
    """Simulated capitals A–Z from simulated writers. `data/make_starter.py` makes them."""
    return load(bundled("data") / "starter.jsonl")


def without_starter(letters: TrainingSet) -> TrainingSet:
    """A saved set may hold the starter letters. They must not count twice, nor stay when they are switched off."""
    if SIMULATED not in letters.origins:
        return letters
    ink = set(starter().drawings)
    return letters.where(lambda example: example.origin != SIMULATED or example.drawing not in ink)


def with_starter(letters: TrainingSet) -> TrainingSet:
    return starter() + without_starter(letters)
