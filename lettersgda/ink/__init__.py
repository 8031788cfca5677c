"""Letters as they were written: drawings, sets of them, and a simulator."""

from lettersgda.ink.drawing import Drawing
from lettersgda.ink.example import SELF_LABELLED, SIMULATED, USER, Example
from lettersgda.ink.training_set import TrainingSet

__all__ = ["SELF_LABELLED", "SIMULATED", "USER", "Drawing", "Example", "TrainingSet"]
