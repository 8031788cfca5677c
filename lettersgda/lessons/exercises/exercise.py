"""An exercise: a function that the student writes, and that is checked against a reference."""

import inspect
import os
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from lettersgda.base.arrays import Array
from lettersgda.lessons.exercises import progress
from lettersgda.lessons.exercises.mistakes import Mistakes
from lettersgda.lessons.exercises.running import (
    UNWRITTEN,
    Function,
    Outcome,
    Raised,
    Watched,
    as_numbers,
    compared,
    run,
    same,
    shown,
    wrong_shape,
)
from lettersgda.lessons.exercises.verdict import Case, Verdict

HardCases = tuple[str, str, Callable[[np.random.Generator], Iterable[Case]]]

_HARD_SHARE = 0.25  # of the points
_UNKNOWN = {"wrong values": "This is none of the usual mistakes. Follow your code by hand on this input."}


class Exercise:
    """The student writes a function that gives what `reference` gives. The exercise takes that one's name.

    inputs: `inputs(rng)` makes a tuple of arguments. A check calls it `repeats` times.
    mistakes: each is a name, an explanation, and one or more wrong versions. A version is a function, or a
        dict of replacements in the text of `reference`. Two of those are also recognised together.
    hard_cases: each is a name, an explanation, and a function of `rng` that makes several tuples of arguments.
    parts: the names of the results, if there are several. Each earns its share of the `points`.
    trial: `trial(function, *arguments)` gives what is compared, if that is not the function's own result.
        For a part that fails alone, it gives the exception.
    ready_made: the beginnings of the names of functions that a solution may not call.
    """

    def __init__(
        self,
        reference: Function,
        inputs: Callable[[np.random.Generator], Case],
        mistakes: Iterable[Sequence[Any]] = (),
        *,
        hints: Sequence[str] = (),
        points: float = 1,
        hard_cases: Sequence[HardCases] = (),
        parts: Sequence[str] = (),
        trial: Function | None = None,
        ready_made: Sequence[str] = ("lettersgda.", "sklearn."),
        tolerance: float = 1e-4,
        repeats: int = 30,
    ) -> None:
        if not inspect.isfunction(reference) or not reference.__name__.isidentifier():
            raise ValueError(
                "The reference must be a function made with def. It gives the exercise its name."
            )
        self.reference, self.name, self.inputs = reference, reference.__name__, inputs
        self.mistakes, self.hints, self.points = Mistakes(reference, mistakes), hints, points
        self.hard_cases, self.parts, self.trial = hard_cases, parts, trial
        self.ready_made, self.tolerance, self.repeats = tuple(ready_made), tolerance, repeats
        self.case: Case = ()  # the input on which the last check failed
        self._passed: Function | None = None

    def check(self, function: Function) -> Any:
        """Check on fresh inputs, and show the verdict. Under nbgrader, give the points of `grade`."""
        if os.environ.get("NBGRADER_EXECUTION"):
            verdict = self.grade(function)
            print(
                *(f"{name}. {words}" for name, words in verdict.findings.items()),
                verdict.comparison,
                sep="\n",
            )
            return verdict.points
        from lettersgda.lessons.exercises.views import VerdictView

        verdict, problem = self.grade(function, seed=None), ""
        self.case = verdict.case
        if verdict.passed:
            self._passed, problem = function, progress.save_solution(self.name, function)
            self.control()
        return VerdictView(self, verdict, problem)

    def arguments(self, case: Case) -> str:
        """The input of one call as text, with each argument's name."""
        names = list(inspect.signature(self.trial or self.reference).parameters)[bool(self.trial) :]
        return "\n".join(f"{name} =\n{shown(value)}" for name, value in zip(names, case, strict=False))

    def control(self) -> Any:
        """A widget that says whose code runs. Its `value` is that function, so an `Explorer` can take it.

        It is the student's once that has passed, here or in another notebook, and the reference until then.
        """
        if not self._passed and (saved := progress.saved_solution(self.name)) and self.grade(saved).passed:
            self._passed = saved
        function = self._passed or self.reference
        if function is not self._control.source:
            self._control.hold(function, self._with_arrays(function), own=self._passed is not None)
        return self._control

    def grade(self, function: Function, seed: int | None = 0) -> Verdict:
        """The verdict and its points. It shows nothing and saves nothing, and a seed makes it repeatable."""
        rng, watched = np.random.default_rng(seed), Watched(function, self.ready_made, self.reference)
        cases = [self.inputs(rng) for _ in range(self.repeats)]
        given, wrong = self._tried(watched, cases)
        if given[0].failure == UNWRITTEN:
            return Verdict(0.0, dict([UNWRITTEN]))
        share = np.mean(~wrong.any(axis=1)) * (1 - _HARD_SHARE * bool(self.hard_cases))
        failures = []
        if wrong.any():
            named = self.mistakes.name(given, wrong, lambda f, n: self._run(f, cases[n]), self.tolerance)
            failures.append((named, cases, given, wrong))
        for name, explanation, make in () if failures else self.hard_cases:
            given, wrong = self._tried(watched, cases := list(make(rng)))
            if wrong.any():
                failures.append(({name: explanation}, cases, given, wrong))
            else:
                share += _HARD_SHARE / len(self.hard_cases)
        if watched.borrowed:
            words = f"It calls {watched.borrowed}, which is ready-made. Remove that call, and do its work yourself."
            return Verdict(0.0, {"not your own": words})
        points = round(float(share * self.points), 4)
        return self._verdict(points, *failures[0]) if failures else Verdict(points)

    def _run(self, function: Function, case: Case) -> Outcome:
        if not isinstance(case, tuple):
            raise ValueError(f"Each input of {self.name} must be a tuple of arguments, such as (x,).")
        return run(function, case, self.parts, self.trial)

    def _expected(self, case: Case) -> Sequence[Any]:
        if failure := (outcome := self._run(self.reference, case)).failure:
            raise ValueError(f"The reference of {self.name} fails on one of its inputs. {failure[1]}")
        return outcome.parts

    def _tried(self, function: Function, cases: list[Case]) -> tuple[list[Outcome], Array]:
        """The outcomes, and whether they are wrong: a row for each part, and a column for each case."""
        given = [self._run(function, case) for case in cases]
        wrong = [
            [
                bool(outcome.failure) or not same(outcome.parts[part], expected, self.tolerance)
                for part, expected in enumerate(self._expected(case))
            ]
            for case, outcome in zip(cases, given, strict=True)
        ]
        return given, np.array(wrong).T

    def _verdict(
        self, points: float, named: dict[str, str], cases: list[Case], given: list[Outcome], wrong: Array
    ) -> Verdict:
        """Show the first wrong part, on the first input where it is wrong. One that raised says most, so it leads."""
        places = np.argwhere(wrong)
        stopped = (
            (p, n) for p, n in places if not given[n].failure and isinstance(given[n].parts[p], Raised)
        )
        part, n = next(stopped, places[0])
        failure, comparison, what = given[n].failure, "", self.parts[part] if self.parts else "The result"
        if not failure and isinstance(raised := given[n].parts[part], Raised):
            failure = raised.failure
        if not failure:
            result, expected = given[n].parts[part], self._expected(cases[n])[part]
            comparison = compared(what, result, expected)
            failure = wrong_shape(what, result, expected)
        findings = named | dict([failure] if failure else []) or _UNKNOWN
        return Verdict(points, findings, cases[n], comparison, given[n].printed)

    def _with_arrays(self, function: Function) -> Function:
        """A function may pass with lists for arrays, or while it changes its arguments. Its users see neither."""

        def tidy(value: Any) -> Any:
            return value if (array := as_numbers(value)) is None else array[()]

        def call(*arguments: Any) -> Any:
            result = function(*(each.copy() if isinstance(each, np.ndarray) else each for each in arguments))
            return tuple(map(tidy, result)) if self.parts and not self.trial else tidy(result)

        return call

    @cached_property
    def _control(self) -> Any:
        from lettersgda.lessons.exercises.views import WhoseCode

        return WhoseCode(self.name)
