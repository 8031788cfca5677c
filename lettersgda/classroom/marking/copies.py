"""Find work that may not be the student's own. Each finding is a flag in words, for a person to judge."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import factorial, sqrt

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.base.wording import listed
from lettersgda.classroom.marking.finding import HandIn
from lettersgda.classroom.marking.fingerprints import alike, course_features, obvious
from lettersgda.classroom.marking.processes import Found
from lettersgda.classroom.marking.task_check import TaskResult
from lettersgda.ink.raster import fit_to_box

# benchmarks/marking_rules.py counts the false and the missed flags that these give.
_UNLIKELY = 0.01
_UNSHARED = 4  # each feature that only one of the two has makes a coincidence so much more likely
_UNSEEN = 10  # a choice that nobody else has made counts as made by one of so many further students
_OBVIOUS = 0.3  # the least chance of a feature that is obvious, or that the course shows
_SAME_NAME = 0.2  # the chance that two who wrote the same feature also gave it the same name
_FEWEST_POINTS = 5  # two people can draw the same dot or straight line


def from_the_course(task: TaskResult) -> list[str]:
    """A set is flagged if the task is nothing but its features, or leans on those that are not obvious."""
    flags = {"the package": task.ready_made} if task.ready_made else {}
    original = ~_among(task.prints, obvious())
    for what, _, prints in course_features():
        taken = _among(task.prints, prints)
        if taken.any() and (taken.all() or (taken & original).sum() >= np.clip(len(taken) / 2, 2, 3)):
            names = [name for name, same in zip(task.names, taken, strict=True) if same]
            flags[what] = list(dict.fromkeys(flags.get(what, []) + names))
            if taken.all():
                break
    return [f"{what}'s features unchanged: {listed(names)}" for what, names in flags.items()]


def same_features(tasks: Sequence[TaskResult]) -> Iterator[tuple[int, int]]:
    """The pairs that share most of one's features, where chance hardly explains that.

    The chance of each shared choice is how often the rest of the group made it. So a popular short solution
    counts for little, and a feature that nobody else thought of counts for much.
    """
    everyone = [each for task in tasks for each in task.prints]
    owners = np.repeat(np.arange(len(tasks)), [len(task.prints) for task in tasks])
    names, same = np.array([name for task in tasks for name in task.names]), alike(everyone, everyone)
    has = (owners == np.arange(len(tasks))[:, None]) @ same  # whether each task has each feature
    is_given = _among(everyone, np.vstack([obvious(), *(prints for _, _, prints in course_features())]))
    given_names = {name for _, shown, _ in course_features() for name in shown}
    is_first = ~np.tril(same & (owners == owners[:, None]), -1).any(axis=1) & same.diagonal()
    sizes = np.bincount(owners[is_first], minlength=len(tasks))  # without repeats and constants
    for one, other in combinations(range(len(tasks)), 2):
        shared, pair = is_first & (owners == one) & has[other], sizes[[one, other]]
        if 2 * shared.sum() <= pair.min() or shared.sum() < min(2, pair.max()):
            continue
        rest = np.flatnonzero(~has[:, shared].all(axis=1))  # ten copies must not make a feature look popular
        chance = float(np.maximum(_share(has[rest][:, shared]), _OBVIOUS * is_given[shared]).prod())
        if (letters := set(tasks[one].letters)) == set(tasks[other].letters):
            chance *= float(_share(np.array([set(tasks[n].letters) == letters for n in rest.tolist()])))
        if not is_given[shared].all():  # obvious features come with obvious names, in an obvious order
            chance *= _SAME_NAME ** len(
                set(names[shared & ~is_given]) & set(tasks[other].names) - given_names
            )
            if (np.diff(same[shared][:, owners == other].argmax(axis=1)) > 0).all():
                chance /= factorial(shared.sum())
        chance *= _UNSHARED ** float(pair.sum() - 2 * shared.sum())
        if chance * sqrt(len(tasks) - 1) < _UNLIKELY:  # a larger group has more coincidences
            yield one, other


def _among(prints: list[list[float]], known: Array) -> Array:
    return np.asarray(alike(prints, known).any(axis=1))


def _share(made: Array) -> Array:
    return (made.sum(axis=0) + 1) / (len(made) + _UNSEEN)


def check_ink(hand_in: HandIn) -> Iterator[Found]:
    """A digest of each of the student's drawings, wherever it lies and however large it is."""
    # The odd size keeps whole-numbered points away from the edges of the rounding.
    shapes = (
        drawing.ink if drawing.ends is None else fit_to_box(drawing.ink, 100 * np.pi, 0).astype(np.int16)
        for drawing in hand_in.own_letters().drawings
        if len(drawing.ink) >= _FEWEST_POINTS
    )
    yield {"ink": [hashlib.sha256(shape.tobytes()).hexdigest()[:16] for shape in shapes]}


def same_ink(inks: Sequence[set[str]]) -> Iterator[tuple[int, int, int]]:
    """The pairs that have drawings in common, and how many."""
    for one, other in combinations(range(len(inks)), 2):
        if common := inks[one] & inks[other]:
            yield one, other, len(common)
