"""What the benchmarks share: their command line, a fair race, and a table."""

import argparse
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

RACE_HEADER = ("Work", "lettersgda", "Peer", "Ratio", "Target")


def data_folder(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds handwriting/ and tables/")
    return parser.parse_args().data


def race(*runners: Callable[[], object], seconds: float = 1.5, rounds: int = 3) -> list[float]:
    """The median seconds of each runner. They take turns, so that a busy moment slows them alike."""
    times: list[list[float]] = [[] for _ in runners]
    deadline = time.perf_counter() + seconds
    while len(times[0]) < rounds or time.perf_counter() < deadline:
        for runner, taken in zip(runners, times, strict=True):
            start = time.perf_counter()
            runner()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken) for taken in times]


def race_row(work: str, ours: float, peer: float, target: float) -> tuple[str, ...]:
    verdict = "" if peer / ours >= target else ", missed"
    return work, duration(ours), duration(peer), f"{peer / ours:.1f}×", f"{target:g}×{verdict}"


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, a row as soon as it is measured."""
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
