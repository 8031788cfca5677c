"""From a new process to a pad that takes ink, and to the first decision, beside an earlier release."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.browser import LAB, NEW_VERDICT, pen_up
from benchmarks.common import RACE_HEADER, duration, print_table, race, race_row
from tests.browser import driver

ROUNDS = 5


def lab_from(root: Path) -> str:
    check = f"assert lg.__file__.startswith({str(root)!r})"
    return f"import sys\nsys.path.insert(0, {str(root)!r})\nimport lettersgda as lg\n{check}\n{LAB}"


def in_browser(server: driver.Server, browser: Any, root: Path) -> tuple[float, float, float]:
    """Seconds from running the cell in a new kernel to ink, and to a decision; then those of a later pen-up."""
    with server.open(browser, ["pass"]) as notebook:
        page = notebook.page
        page.evaluate(
            "code => jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.setSource(code)",
            lab_from(root),
        )
        start = time.perf_counter()
        page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
        page.wait_for_function("document.querySelector('.lg-wet-ink')?.checkVisibility()")
        notebook.draw([[(0.2, 0.2), (0.8, 0.8)]])
        page.wait_for_function(
            """[...document.querySelectorAll(".lg-sheet canvas")].some((canvas) =>
                canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3])"""
        )
        inked = time.perf_counter() - start
        page.wait_for_function("document.querySelector('.lg-point')")
        return inked, time.perf_counter() - start, pen_up(notebook, page.locator(".lg-lab"), NEW_VERDICT)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help="an unpacked release: the folder that holds lettersgda/")
    roots = Path(__file__).resolve().parents[1], parser.parse_args().release.resolve()
    with tempfile.TemporaryDirectory() as home:
        run = partial(subprocess.run, check=True, cwd=home)
        made = race(*(partial(run, [sys.executable, "-c", lab_from(root)]) for root in roots), rounds=ROUNDS)
        with driver.jupyterlab(Path(home)) as server, driver.chromium() as browser:
            rounds = [[in_browser(server, browser, root) for root in roots] for _ in range(ROUNDS)]
    inked, decided, later = (
        [statistics.median(times[side][step] for times in rounds) for side in (0, 1)] for step in range(3)
    )
    print_table(
        RACE_HEADER,
        [
            race_row("A new process, up to a Lab with its pad", *made, 2),
            race_row("The first cell of a new kernel, up to ink on the pad", *inked, 2),
            (
                "The same, up to the first decision",
                *map(duration, decided),
                f"{decided[1] / decided[0]:.1f}×",
                "",
            ),
            race_row("A later pen-up", *later, 1),
        ],
    )


if __name__ == "__main__":
    main()
