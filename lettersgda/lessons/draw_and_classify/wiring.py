"""Exercise: connect a pad, two buttons and a task radio. The check uses them, and reads the answers."""

from collections.abc import Callable, Sequence
from functools import cache
from types import SimpleNamespace
from typing import Any

import traitlets
from numpy.random import Generator

from lettersgda.ink import Drawing, TrainingSet
from lettersgda.io.starter import starter
from lettersgda.lessons.exercises.exercise import Exercise
from lettersgda.lessons.exercises.running import Function
from lettersgda.lessons.exercises.verdict import Case
from lettersgda.recognizer import Recognizer
from lettersgda.tasks import ABC, OWN

_EACH = 8  # examples of a letter


def wire(lab: Any) -> None:
    """Connect lab.pad, lab.task, lab.teach and lab.load to functions of your own."""

    def classify(drawing: Drawing | None) -> None:
        lab.answer.value = lab.recognizer.predict([drawing])[0] if drawing else ""

    def train(change: object = None) -> None:
        lab.recognizer = Recognizer(lab.task.value).fit(lab.letters)
        classify(lab.pad.value)

    def teach(button: object) -> None:
        lab.letters += TrainingSet.from_drawings([lab.pad.value], [lab.label.value])
        train()

    def load(button: object) -> None:
        lab.letters += lab.read_file()
        train()

    lab.pad.on_change(classify)
    lab.task.observe(train, "value")
    lab.teach.on_click(teach)
    lab.load.on_click(load)


def _callback(action: Any) -> Any:
    if not callable(action):
        raise TypeError("a callback must be a function: give its name, with no brackets after it")
    return action


class _Control(traitlets.HasTraits):
    """Stands in for any widget. It sends nothing to the browser, and hides no exception of a callback."""

    value = traitlets.Any()
    connected = False

    def __init__(self, value: object = None) -> None:
        super().__init__(value=value)
        self._actions: list[Callable[[Any], object]] = []

    def observe(self, handler: Any, *arguments: Any, **options: Any) -> None:
        super().observe(_callback(handler), *arguments, **options)
        self.connected = True

    def on_change(self, action: Callable[[Any], object]) -> None:
        _callback(action)
        self.observe(lambda change: action(change.new), "value")

    def on_click(self, action: Callable[[Any], object]) -> None:
        self._actions.append(_callback(action))
        self.connected = True

    def click(self) -> None:
        for action in self._actions:
            action(self)

    def clear(self) -> None:
        self.value = None


def _choose(rng: Generator) -> Case:
    return str(rng.choice(list("ABC"))), int(rng.integers(100))


@cache
def _examples(labels: str, first_writer: int) -> TrainingSet:
    """They are not marked as simulated here, so that `learn` and `fit` give every example the same weight."""
    kept = starter().select(labels)[first_writer * len(labels) :].first_of_each(_EACH)
    return TrainingSet.from_drawings(kept.drawings, kept.labels)


def _use(wire: Function, new_letter: str, first_writer: int) -> list[Any]:
    """Use four labs that do not know the new letter yet, each in one way."""
    known, new = "ABC".replace(new_letter, ""), _examples(new_letter, first_writer)
    letters = _examples(known + "MVZ", first_writer)
    old, other = (letters.select(labels).first_of_each(2).drawings for labels in (known, "MVZ"))
    both = [*old, *new.drawings[:4]]

    def answers(lab: Any, drawings: Sequence[Drawing | None]) -> list[str]:
        seen = []
        for drawing in drawings:
            lab.pad.value = drawing
            seen.append(str(lab.answer.value))
        return seen

    def switch(lab: Any) -> list[str]:
        lab.task.value = OWN
        return answers(lab, other)

    def teach(lab: Any) -> list[list[str]]:
        for drawing in new.drawings:
            lab.pad.value = drawing
            lab.teach.click()
        learned = answers(lab, both)
        lab.task.value = OWN
        lab.task.value = ABC
        return [learned, answers(lab, both)]

    def load(lab: Any) -> list[str]:
        lab.load.click()
        return answers(lab, both)

    def outcome(control: str) -> Any:
        """An exception costs only the use that meets it. One in `wire` itself costs what it left unconnected."""
        lab = SimpleNamespace(letters=letters, recognizer=Recognizer(ABC).fit(letters), read_file=lambda: new)
        lab.pad, lab.teach, lab.load = _Control(), _Control(), _Control()
        lab.task, lab.label, lab.answer = _Control(ABC), _Control(new_letter), _Control("")
        try:
            wire(lab)
        except Exception as error:
            if not (unconnected := [name for name in uses if not getattr(lab, name).connected]):
                unconnected = ["load"]  # it must not pass, so the last use pays
            if "pad" in unconnected:
                raise
            if control in unconnected:
                return error
        try:
            return uses[control](lab)
        except Exception as error:
            return error

    uses = {"pad": lambda lab: answers(lab, [*old, None]), "task": switch, "teach": teach, "load": load}
    return list(map(outcome, uses))


WIRE = Exercise(
    wire,
    _choose,
    [
        (
            "the pad not connected",
            "The answer never changes. Give your function to lab.pad.on_change, without calling it.",
            {"lab.pad.on_change(classify)": "", "classify(lab.pad.value)": ""},
            {"lab.pad.on_change(classify)": ""},
        ),
        (
            "an empty pad",
            'After Clear the drawing is None, and the answer must become "".',
            {' if drawing else ""': ""},
            {'else ""': "else lab.answer.value"},
        ),
        (
            "a list for an answer",
            "predict takes a list of drawings, and returns an array of labels. Show its first item.",
            {"lab.recognizer.predict([drawing])[0]": "str(lab.recognizer.predict([drawing]))"},
        ),
        (
            "the task never changes",
            'Connect lab.task with observe(function, "value"), and train a new recogniser for lab.task.value.',
            {'lab.task.observe(train, "value")': ""},
        ),
        (
            "Teach changes nothing",
            "Connect lab.teach with on_click. Add the example to lab.letters, and then train again.",
            {"lab.teach.on_click(teach)": ""},
        ),
        (
            "a taught example forgotten",
            "After a change of task, what was taught is gone. Keep each example in lab.letters.",
            {
                "lab.letters += TrainingSet.from_drawings([lab.pad.value], [lab.label.value])\n        train()": (
                    "lab.recognizer.learn(lab.pad.value, lab.label.value)"
                )
            },
        ),
        (
            "Load changes nothing",
            "Connect lab.load with on_click. Add the file's letters to lab.letters, and then train again.",
            {"lab.load.on_click(load)": ""},
        ),
        (
            "the old letters lost",
            "Load must add to lab.letters, and not replace them.",
            {"+= lab.read_file()": "= lab.read_file()"},
        ),
    ],
    hints=[
        "Define four small functions inside wire: classify, train, teach and load. Connect them at the end.",
        "Three of the four actions end with training. Let train take an argument that it does not use, change=None.",
        "Give a function by its name: lab.teach.on_click(teach). With brackets, teach() would run at once.",
    ],
    parts=(
        "The answers for four drawings, and then for an empty pad",
        "The answers for M, V and Z, after a change of task",
        "The answers after Teach, and again after a change of task and back",
        "The answers after Load",
    ),
    trial=_use,
    ready_made=("lettersgda.lab.",),
    points=2,
    repeats=4,
)
