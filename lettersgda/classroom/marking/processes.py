"""Run students' code within limits of time and memory. That contains accidents, and no malice.

A job is a list of steps, which share a process that no other job uses. If a step ends that process, or has
to be stopped, a new one takes up the steps after it. Run as a program, this file is such a process.
"""

import faulthandler
import json
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import joblib
import numpy as np
import psutil

from lettersgda.base.atomic import replace_file
from lettersgda.base.progress import Progress
from lettersgda.base.wording import explain
from lettersgda.io.folders import FOLDER_VARIABLE

Found = dict[str, Any]
Step = Callable[[], Iterator[Found]]  # it yields what it finds as it goes, so that a later hang loses none

MAX_MEMORY = 2_000_000_000  # bytes
_START_SECONDS = 300  # to import the package and read the steps, which their own time leaves out
_POLL_SECONDS = 0.05
_SETTINGS = {"MPLBACKEND": "agg", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def run_jobs(jobs: Sequence[Sequence[Step]], seconds: float, progress: Progress = None) -> list[list[Found]]:
    """What each step found, with a `problem` if it did not finish. A job runs on each core."""
    if not 0 < seconds <= 1e6:
        raise ValueError("The time limit must be above 0 seconds, and at most a million.")
    results: list[list[Found]] = [[] for _ in jobs]
    cores, steps = joblib.cpu_count(), sum(map(len, jobs))
    with ExitStack() as stack:  # at Ctrl+C, closing a job ends its process
        left = [
            stack.enter_context(closing(_run(job, seconds, found)))
            for job, found in zip(jobs, results, strict=True)
            if job
        ]
        while left:
            left = [job for job in left[:cores] if next(job, False)] + left[cores:]
            time.sleep(_POLL_SECONDS)
            if progress:
                progress(sum(map(len, results)) / steps)
    return results


def _run(steps: Sequence[Step], seconds: float, results: list[Found]) -> Generator[bool]:
    """Fill `results`. It yields whenever it has to wait."""
    while left := steps[len(results) :]:
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            (folder := Path(scratch)).joinpath("steps").write_bytes(pickle.dumps((left, seconds)))
            (work := folder / "work").mkdir()
            paths = os.pathsep.join(map(os.path.abspath, sys.path))
            process = psutil.Popen(
                [sys.executable, "-B", "-m", __name__, folder],
                cwd=work,
                env=os.environ | _SETTINGS | {FOLDER_VARIABLE: str(work), "PYTHONPATH": paths},
                **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL),
            )
            ending = yield from _watch(process, folder, len(left), seconds)
            if not (begun := _begun(folder)):
                raise OSError(f"Python could not be started for the checks. {ending}")
            found = [json.loads(_result(folder, n).read_bytes()) for n in range(min(begun, len(left)))]
            if begun <= len(left):
                found[-1]["problem"] = ending
            results += found


def _watch(process: psutil.Popen, folder: Path, steps: int, seconds: float) -> Generator[bool, None, str]:
    """Wait for the process within the limits, end it and all that it started, and say how it ended."""
    family, begun, deadline = {process}, 0, time.monotonic() + _START_SECONDS
    try:
        while process.poll() is None and begun <= steps:
            if begun < (begun := _begun(folder)):
                deadline = time.monotonic() + seconds
            if time.monotonic() > deadline:
                return f"It was stopped at the time limit of {seconds:g} s."
            with suppress(psutil.Error):
                family.update(living := [process, *process.children(recursive=True)])
                if sum(member.memory_info().rss for member in living) > MAX_MEMORY:
                    return f"It was stopped at the memory limit of {MAX_MEMORY / 1e9:g} GB."
            yield True
        return f"Its process ended with code {process.returncode} before there was a result."
    finally:
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        process.wait()


def _result(folder: Path, step: int) -> Path:
    return folder / f"{step}.json"


def _begun(folder: Path) -> int:
    """How many steps have begun. The end counts as one more."""
    return len(list(folder.glob("[0-9]*.json")))


def _work(folder: Path) -> None:
    steps, seconds = pickle.loads((folder / "steps").read_bytes())
    for number, step in enumerate(steps):
        faulthandler.dump_traceback_later(seconds + 60, exit=True, file=2)  # if the watcher has been killed
        found: Found = {}
        _report(_result(folder, number), found)
        try:
            with np.errstate():  # what one step sets with np.seterr must not reach the next
                for more in step():
                    _report(_result(folder, number), found := found | more)
        except (Exception, SystemExit) as error:
            _report(_result(folder, number), found | {"problem": in_one_line(error)})
    _result(folder, len(steps)).touch()


def _report(path: Path, found: Found) -> None:
    replace_file(path, [json.dumps(found).encode()])


def in_one_line(error: Any) -> str:
    return " ".join(explain(error).split())[:500]


if __name__ == "__main__":
    _work(Path(sys.argv[1]))
