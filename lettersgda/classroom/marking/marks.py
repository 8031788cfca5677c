"""Run every check on every hand-in, and add up the points."""

import pickle
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from lettersgda.base.limits import CHECK_SECONDS
from lettersgda.base.progress import Progress
from lettersgda.base.wording import counted, listed
from lettersgda.classroom.marking import copies
from lettersgda.classroom.marking.exercise_check import NO_NOTEBOOK, ExerciseResult, check_exercise
from lettersgda.classroom.marking.finding import HandIn
from lettersgda.classroom.marking.processes import Found, Step, run_jobs
from lettersgda.classroom.marking.rubric import OWN_FEATURES, Item, Rubric
from lettersgda.classroom.marking.task_check import TaskResult, check_task
from lettersgda.ink import TrainingSet

_NO_TASK = TaskResult(problem="There is no task file.")


@dataclass
class Marks:
    hand_in: HandIn
    rubric: Rubric
    exercises: dict[Item, ExerciseResult]
    task: TaskResult
    same_work: list[str] = field(default_factory=list)  # flags that name another student

    @property
    def parts(self) -> dict[str, float]:
        parts = dict.fromkeys(self.rubric.most, 0.0)
        for item, result in self.exercises.items():
            parts[item.part] += item.points * result.share
        if self.rubric.features:
            parts[OWN_FEATURES] = self.rubric.features.points(self.task.marked_error, self.task.broken)
        return {name: round(points, 4) for name, points in parts.items()}

    @property
    def points(self) -> float:
        return round(sum(self.parts.values()), 4)

    @property
    def flags(self) -> list[str]:
        flags = [*self.task.broken.values(), *copies.from_the_course(self.task), *self.same_work]
        if self.task.stand_in:
            used = f", so the points come from {self.task.marked_on}" * (self.task.marked_error is not None)
            flags.append(f"your set has too few of its letters{used}")
        return flags

    @property
    def problem(self) -> str:
        stopped = [f"{item.name}: {each.problem}" for item, each in self.exercises.items() if each.problem]
        return " ".join(filter(None, [self.hand_in.problem, self.task.problem, *stopped]))


def mark_all(
    hand_ins: Sequence[HandIn],
    rubric: Rubric,
    letters: TrainingSet | None,
    seconds: float = CHECK_SECONDS,
    progress: Progress = None,
) -> list[Marks]:
    """`letters` are the lecturer's, which a student does not have. This runs the students' code."""
    packed = _Packed(letters)
    jobs = [_steps(hand_in, rubric, packed) for hand_in in hand_ins]
    results = run_jobs([list(job.values()) for job in jobs], seconds, progress)
    found = [dict(zip(job, each, strict=True)) for job, each in zip(jobs, results, strict=True)]
    group = [_marks(hand_in, rubric, each) for hand_in, each in zip(hand_ins, found, strict=True)]
    _flag_pairs(group, [set(each.get(("ink", None), {}).get("ink", ())) for each in found])
    return group


class _Packed:
    """Pickled once, however many processes get it. It arrives as the value itself."""

    def __init__(self, value: object) -> None:
        self.content = pickle.dumps(value)

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle.loads, (self.content,)


_Key = tuple[Item | str, Path | None]  # what a step checks, and in which file


def _steps(hand_in: HandIn, rubric: Rubric, letters: Any) -> dict[_Key, Step]:
    steps: dict[_Key, Step] = {}
    if rubric.features:
        steps |= {("task", path): partial(check_task, path, hand_in, letters) for path in hand_in.tasks}
    if hand_in.letter_files:
        steps["ink", None] = partial(copies.check_ink, hand_in)
    for item in rubric.items:
        for path in hand_in.notebooks_with(item.name):
            steps[item, path] = partial(check_exercise, item.address, path)
    return steps


def _marks(hand_in: HandIn, rubric: Rubric, found: dict[_Key, Found]) -> Marks:
    """Of several versions, the best counts. A task of the student's own comes before one from the course."""
    exercises = {
        item: max(
            (ExerciseResult(**each) for (what, _), each in found.items() if what == item),
            key=lambda result: (result.share, result.is_written),
            default=NO_NOTEBOOK,
        )
        for item in rubric.items
    }
    if not (scale := rubric.features):
        return Marks(hand_in, rubric, exercises, TaskResult())

    def merit(task: TaskResult) -> tuple[object, ...]:
        points = scale.points(task.marked_error, task.broken)
        return (
            points > 0,
            not copies.from_the_course(task),
            points,
            not task.problem,
            -(task.marked_error or 0),
        )

    tasks = (TaskResult.of(path, found["task", path]) for path in hand_in.tasks)
    return Marks(hand_in, rubric, exercises, max(tasks, key=merit, default=_NO_TASK))


def _flag_pairs(group: list[Marks], inks: list[set[str]]) -> None:
    uses = Counter(name for marks in group for name in marks.hand_in.names)
    evidence: list[dict[str, list[int]]] = [{} for _ in group]
    pairs = [(pair, "the same features") for pair in copies.same_features([marks.task for marks in group])]
    pairs += [
        ((one, other), f"the same ink in {counted(n, 'drawing')}") for one, other, n in copies.same_ink(inks)
    ]
    for pair, what in pairs:
        for one, other in pair, pair[::-1]:
            evidence[one].setdefault(what, []).append(other)

    def called(hand_in: HandIn) -> str:
        is_clear = all(uses[name] == 1 for name in hand_in.names)
        return " and ".join(hand_in.names) + f" in {hand_in.place}" * (not is_clear)

    for marks, shared in zip(group, evidence, strict=True):
        for what, others in shared.items():
            marks.same_work.append(
                f"the same work as {listed([called(group[n].hand_in) for n in others])} ({what})"
            )
        if twice := [name for name in marks.hand_in.names if uses[name] > 1]:
            marks.same_work.append(f"another hand-in also has the name {listed(twice)}")
