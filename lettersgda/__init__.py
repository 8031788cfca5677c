"""An interactive lab in statistical pattern recognition: picture → features → model → posterior → decision."""

from importlib import import_module
from typing import Any

# Each name is imported on first use, so the command starts at once and scripts never load the widgets.
_MODULES = {
    "density": "models.density",
    "evaluation": "evaluation",
    "features": "features",
    "tasks": "tasks",
}
_HOMES = {
    "BayesClassifier": "models.bayes_classifier",
    "Drawing": "ink",
    "Exercise": "lessons.exercises.exercise",
    "Explorer": "widgets.explorer",
    "FeatureSet": "features",
    "GDA": "models.gda",
    "Lab": "lab.lab",
    "Pad": "widgets.pad",
    "PotentialFunctions": "models.learning",
    "Recognizer": "recognizer",
    "StochasticApproximation": "models.learning",
    "Task": "tasks",
    "TrainingSet": "ink",
    "Workspace": "io.workspace",
    "load": "io.load",
    "load_sheet": "io.sheet",
    "load_table": "io.tables.reader",
    "starter": "io.starter",
}
__all__ = [*_HOMES, *_MODULES]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"{__name__}.{_MODULES[name]}")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
