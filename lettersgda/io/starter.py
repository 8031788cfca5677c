"""The simulated letters that let the lab work before anything is drawn."""

from functools import cache

from lettersgda.ink import TrainingSet
from lettersgda.io.folders import bundled
from lettersgda.io.load import load


@cache
def starter() -> TrainingSet:
    """Simulated capitals A–Z from simulated writers. `data/make_starter.py` makes them."""
    return load(bundled("data") / "starter.jsonl")
