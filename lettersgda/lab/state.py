"""What the lab is trained on, and with what. It has no widgets, so tests drive it without a browser."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from threading import RLock
from typing import Any

from sklearn.base import clone

from lettersgda import tasks as shipped
from lettersgda.base.progress import Progress
from lettersgda.base.wording import explain
from lettersgda.ink import SELF_LABELLED, Drawing, TrainingSet
from lettersgda.ink.example import clean_label
from lettersgda.ink.labelled import Labelled
from lettersgda.io.experts import current_experts
from lettersgda.io.pool import Pool
from lettersgda.io.starter import with_starter, without_starter
from lettersgda.io.tables.table import Table
from lettersgda.io.workspace import Workspace
from lettersgda.lab.folder import EXPERTS, TASKS, Watch, named_apart
from lettersgda.models.experts import ExpertClassifier
from lettersgda.models.gda import GDA, SingularCovarianceError
from lettersgda.models.in_service import sure_decisions
from lettersgda.models.registry import MODELS, ModelChoice, has_gaussians
from lettersgda.recognizer import Reading, Recognizer
from lettersgda.task_files import saved_tasks
from lettersgda.tasks import Task

_TASKS_OWN: dict[str, Any] = {"model": None, "table": None, "table_name": ""}  # how a task starts


@dataclass(frozen=True)
class Settings:
    task: Task
    model: ModelChoice | None = None  # None for the task's own
    own_only: bool = False
    with_starter: bool = True
    guard: bool = True
    self_learning: bool = False
    table: Table | None = None  # when set, it is trained on in place of any drawings
    table_name: str = ""

    @property
    def asks_experts(self) -> bool:
        return self.model is not None and self.model.asks_experts


class LabState:
    """`recognizer` follows the settings and the folder's files. While it is None, `problem` says why.

    With `tasks=None`, the tasks are the package's and those saved in the folder.
    """

    def __init__(self, tasks: Sequence[Task] | None, workspace: Workspace, progress: Progress = None) -> None:
        self.workspace, self.pool = workspace, Pool(workspace)
        self.tasks = named_apart(tasks or [shipped.ABC, shipped.OWN, shipped.ALPHABET])
        self.task_problems: list[str] = []  # of the files that failed, or were not run
        self.settings = Settings(self.tasks[0])
        self.recognizer: Recognizer | None = None
        self.problem = ""
        self.singular: GDA | None = None  # the estimates, when the problem is that the guard is off
        self.letters = TrainingSet()  # the whole pool, as last read
        self.training = TrainingSet()  # the drawings that the settings choose for the task
        self._progress, self._watch = progress, Watch(workspace.folder)
        self._shipped = self.tasks if tasks is None else None
        self._listeners: list[Callable[[], object]] = []
        self.behind = False  # whether the pool has changed, and the training has been put off
        self._waiters: list[Callable[[], object]] = []
        self._turn = RLock()  # JupyterLab may run each widget's callbacks on a thread of its own
        self._retrain()

    def subscribe(self, listener: Callable[[], object], put_off: bool = False) -> None:
        """Call `listener` after each training, or else each time that one is `put_off`."""
        (self._waiters if put_off else self._listeners).append(listener)

    def configure(self, **changes: Any) -> None:
        """Change any fields of `Settings`. Another task starts with its own model, on drawings."""
        if changes.get("task", self.settings.task) is not self.settings.task:
            changes = _TASKS_OWN | changes
        elif (choice := changes.get("model")) and (reason := self.refusal(choice)):
            raise ValueError(f"{choice.name} does not suit this task: {reason}.")
        with self._turn:
            self.settings, self.recognizer = replace(self.settings, **changes), None
            self._retrain()

    @contextmanager
    def editing(self, more_to_come: bool = False) -> Iterator[Pool]:
        """Change the pool, and then retrain. With `more_to_come`, a slow training waits for `catch_up`."""
        with self._turn:
            try:
                yield self.pool
            finally:
                if more_to_come and self.settings.task.projection is not None:
                    self.letters, self.behind = self.workspace.letters, True
                    for waiter in self._waiters:
                        waiter()
                else:
                    self._retrain()

    def catch_up(self) -> None:
        """Retrain if that was put off, or if another notebook or program has changed a file of the folder."""
        with self._turn:
            if (changed := self._watch.changed()) or self.behind:
                self._retrain(changed)

    def teach(self, drawing: Drawing, label: str) -> bool:
        """Returns whether the drawing had been taught before, and so is only relabelled."""
        if not self.settings.task.takes(label := clean_label(label)):
            raise ValueError(f"{label} is not a letter of the task {self.settings.task.name}.")
        # A drawing that a feature fails on would stop all training.
        self.settings.task.features.transform([drawing])
        with self.editing() as pool:
            return pool.add(drawing, label)

    def label_itself(self, drawing: Drawing) -> str:
        """Stage 2: learn from the recogniser's own decision, if it is sure. Returns what happened, in words."""
        self.catch_up()
        if self.recognizer is None or self.settings.table is not None or self.settings.asks_experts:
            return "That drawing was not kept: the lab is not trained on drawings just now."
        if drawing in self.letters.drawings:
            return "That drawing is among the examples already."
        (label,), (sure,) = sure_decisions(self.recognizer.model_, self.recognizer.transform([drawing]))
        if not sure or drawing.is_dot:
            return "That drawing was not kept: the recogniser learns only when it is sure."
        with self.editing() as pool:
            pool.add(drawing, label, SELF_LABELLED)
        return f"Kept that drawing as {label}, self-labelled."

    def read(self, drawing: Drawing) -> Reading | None:
        with self._turn:
            if self.behind:
                self.catch_up()
            return None if self.recognizer is None else self.recognizer.read([drawing])[0]

    @property
    def task(self) -> Task:
        """The chosen task, with the chosen model."""
        settings = self.settings
        model = self._experts() if settings.asks_experts else (settings.model or settings.task).model
        if has_gaussians(model) and not settings.guard:
            model = clone(model).set_params(guard=False)
        return replace(self.settings.task, model=model)

    @property
    def source(self) -> Labelled:
        """What is trained on."""
        return self.training if self.settings.table is None else self.settings.table

    def models(self) -> list[ModelChoice]:
        """The choices besides the task's own model."""
        own = self.settings.task.model
        return [each for each in MODELS if type(each.model) is not type(own) or repr(each.model) != repr(own)]

    def refusal(self, choice: ModelChoice) -> str:
        """Why a model does not suit the task; empty when it does."""
        task = self.settings.task
        if choice.asks_experts:
            if task.projection is not None:
                return "nobody has opinions on the axes of a learned projection"
            try:
                self._experts().fit()
            except ValueError as error:
                return str(error).rstrip(".")
        if self.recognizer is not None:
            return choice.refusal(self.recognizer.rows_.shape[1])
        return choice.refusal(len(task.features.get_feature_names_out()))

    def _experts(self) -> ExpertClassifier:
        names = self.settings.task.features.get_feature_names_out()
        return ExpertClassifier(current_experts(self.workspace.folder), list(names))

    def _chosen_letters(self) -> TrainingSet:
        settings = self.settings
        if settings.own_only and not settings.asks_experts:  # for experts, letters only stand on the plot
            return self.workspace.own_letters(self_labelled=settings.self_learning)
        return (with_starter if settings.with_starter or settings.asks_experts else without_starter)(
            self.letters
        )

    def _follow(self, changed: set[str]) -> None:
        if TASKS in changed and self._shipped:
            saved, self.task_problems = saved_tasks(self.workspace.folder)
            self.tasks, chosen = named_apart([*self._shipped, *saved]), self.settings.task
            task = next((task for task in self.tasks if task.name == chosen.name), self.tasks[0])
            if task is not chosen:
                self.settings, self.recognizer = replace(self.settings, task=task, **_TASKS_OWN), None
        if EXPERTS in changed and self.settings.asks_experts:
            self.recognizer = None
        self.letters = self.workspace.letters

    def _retrain(self, changed: set[str] | None = None) -> None:
        trained_on, self.behind = self.training.examples, False
        try:
            self._follow(changed or self._watch.changed())
            self.training = self.settings.task.select(self._chosen_letters())
            self.problem, self.singular = "", None
            if self.recognizer is None or self.settings.table is not None:
                self._fit()
            elif self.training.examples[:-1] == trained_on and (last := self.training[-1]).label is not None:
                self.recognizer.learn(last.drawing, last.label, last.origin)
            elif self.training.examples != trained_on:
                self._fit()
        except (Exception, KeyboardInterrupt) as error:  # a student's code may raise anything, or never end
            self.recognizer, self.problem = None, explain(error)
            self.singular = error.model if isinstance(error, SingularCovarianceError) else None
            if isinstance(error, PermissionError):
                self._watch.look_again()
        finally:
            if self._progress:
                self._progress(1)
        for listener in self._listeners:
            listener()

    def _fit(self) -> None:
        self.recognizer = Recognizer(self.task).fit(self.source, progress=self._progress)
