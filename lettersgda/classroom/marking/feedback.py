"""What a hand-in earned and why, in words. The terminal, the notebook and the pages all show these lines."""

from collections.abc import Iterator
from dataclasses import dataclass

from lettersgda.base.wording import counted, listed
from lettersgda.classroom.marking.copies import from_the_course
from lettersgda.classroom.marking.marks import Marks
from lettersgda.classroom.marking.rubric import OWN_FEATURES, FeatureScale
from lettersgda.classroom.marking.task_check import TaskResult


@dataclass(frozen=True)
class Part:
    name: str
    points: float
    most: float
    remarks: list[str]

    @property
    def score(self) -> str:
        return out_of(self.points, self.most)


def out_of(points: float, most: float) -> str:
    return f"{round(points, 2):g} of {round(most, 2):g}"


def explained(marks: Marks) -> list[Part]:
    """It names no other student: a flag of that kind is for the lecturer to judge."""
    remarks: dict[str, list[str]] = {name: [] for name in marks.parts}
    for item, result in marks.exercises.items():
        lines = [f"{item.name}: {name}. {words}" for name, words in result.mistakes.items()]
        remarks[item.part] += lines or [f"{item.name} passes."]
    if marks.rubric.features:
        remarks[OWN_FEATURES] += _task_remarks(marks.task, marks.rubric.features, len(marks.hand_in.tasks))
    return [
        Part(name, points, marks.rubric.most[name], remarks[name]) for name, points in marks.parts.items()
    ]


def _task_remarks(task: TaskResult, scale: FeatureScale, tasks: int) -> Iterator[str]:
    if task.task:
        chosen = f" Of {counted(tasks, 'task')}, this one counts." * (tasks > 1)
        yield f"{task.file}: “{task.task}”, for the letters {listed(task.letters)}.{chosen}"
    if task.problem:
        yield task.problem
    if task.marked_error is not None:
        earned = scale.points(task.marked_error, ())
        needed = max(each.error for each in scale.thresholds if each.points == scale.most)
        yield (
            f"GDA errs on {task.marked_error:.1%} of {task.marked_on}, which earns {out_of(earned, scale.most)}."
            + f" Full points need at most {100 * needed:g}%." * (earned < scale.most)
        )
    for rule, words in task.broken.items():
        left_out = " Such a feature is left out of the error." * (rule == "not_real_valued")
        yield f"A rule is broken ({words}). That costs {scale.costs.get(rule, 0):g}.{left_out}"
    if task.ready_made:
        yield f"A feature that calls one of the package's is left out of the error: {listed(task.ready_made)}."
    for flag in from_the_course(task):
        yield f"The features must be of your own design, and the lecturer sees this flag: {flag}."
