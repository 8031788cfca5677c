"""A group on one JupyterHub, with the configuration that ships: a student's memory, and the waits. Linux only."""

import argparse
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

from benchmarks.common import duration, print_table
from tests.browser import driver
from tests.integration.hub import Hub, jupyterhub, open_lesson

LAB, LESSON, GROUP, ROUNDS = "01_draw_and_classify.ipynb", "05_decisions.ipynb", 60, 5
RUN_ALL = "() => { window.running = jupyterapp.commands.execute('notebook:run-all-cells') }"
# The pen is down already. It lifts at a given time, so that every student's does at the same moment.
LIFT = """(lab, time) => {
    const before = lab.querySelector(".lg-bars"), pad = lab.querySelector(".lg-wet-ink");
    window.waited = new Promise((resolve) => setTimeout(() => {
        const start = performance.now();
        const check = () => {
            const bars = lab.querySelector(".lg-bars");
            if (bars && bars !== before) resolve((performance.now() - start) / 1000);
        };
        new MutationObserver(check).observe(lab, { childList: true, subtree: true });
        pad.dispatchEvent(new PointerEvent("pointerup", { pointerId: 1 }));
    }, time - Date.now()));
}"""


def megabytes(process: psutil.Process) -> tuple[float, float]:
    """Its share of the memory in use (PSS), and the part that no other process shares (USS)."""
    found = [each.memory_full_info() for each in [process, *process.children(recursive=True)]]
    return sum(each.pss for each in found) / 1e6, sum(each.uss for each in found) / 1e6


def memory_row(state: str, hub: Hub, names: list[str]) -> tuple[str, ...]:
    """Each further student adds only their own part, since the libraries' code is loaded once."""
    own = statistics.mean(megabytes(hub.server_of(name))[1] for name in names)
    used = megabytes(psutil.Process(hub.process.pid))[0]
    estimate = used + (GROUP - len(names)) * own
    return state, f"{own:.0f} MB", f"{used / 1000:.1f} GB", f"{estimate / 1000:.0f} GB"


def run_together(students: list[driver.Notebook], name: str) -> float:
    for student in students:
        open_lesson(student, name)
    start = time.perf_counter()
    for student in students:
        student.page.evaluate(RUN_ALL)
    for student in students:
        assert student.page.evaluate("window.running"), f"{name} did not run"
    return time.perf_counter() - start


def decisions(students: list[driver.Notebook]) -> list[float]:
    """The seconds from each pen-up to its decision, when all these students lift the pen together."""
    waits, labs = [], [student.page.locator(".lg-lab").first for student in students]
    for step in range(ROUNDS):
        for student, lab in zip(students, labs, strict=True):
            [(first, last)] = student.on_pad([[(0.2 + step / 10, 0.2), (0.8, 0.8 - step / 10)]], lab)
            student.page.mouse.move(*first)
            student.page.mouse.down()
            student.page.mouse.move(*last, steps=3)
        moment = 1000 * (time.time() + 1 + 0.2 * len(students))
        for lab in labs:
            lab.evaluate(LIFT, moment)
        for student in students:
            student.page.wait_for_function("window.waited")
            waits.append(student.page.evaluate("window.waited"))
        for student in students:
            student.page.mouse.up()
    for student, lab in zip(students, labs, strict=True):
        student.click("Clear", lab)
        lab.locator(".lg-bars").wait_for(state="detached")
    return waits


def main(count: int) -> None:
    names, memory, waits = [f"student{number}" for number in range(count)], [], []
    with ExitStack() as stack:
        hub = stack.enter_context(jupyterhub(Path(stack.enter_context(tempfile.TemporaryDirectory()))))
        browser = stack.enter_context(driver.chromium())
        pages = [stack.enter_context(driver.new_page(browser)) for _ in names]
        start = time.perf_counter()
        students = [hub.log_in(page, name) for page, name in zip(pages, names, strict=True)]
        for student in students:
            student.wait_until_ready()
        waits.append(
            ("From the first login until all have the index", "", duration(time.perf_counter() - start))
        )
        memory.append(memory_row("The index is open", hub, names))

        waits.append(("All run the whole of lesson 1", "", duration(run_together(students, LAB))))
        for student in students:
            student.page.locator(".lg-notices").first.wait_for()
        for who, group in (("one student draws", students[:1]), ("all lift the pen together", students)):
            times = decisions(group)
            waits.append(
                (f"A decision, when {who}", duration(statistics.median(times)), duration(max(times)))
            )
        memory.append(memory_row("Lesson 1 has run too", hub, names))

        waits.append(("All run the whole of lesson 5", "", duration(run_together(students, LESSON))))
        memory.append(memory_row("Lesson 5 has run too", hub, names))
    print_table(("Memory", "Each student", f"The hub with {count}", f"With {GROUP}, extrapolated"), memory)
    print(f"\nThe {count} browsers run on the hub's {psutil.cpu_count()} cores, so they lengthen each wait.")
    print_table(("Wait", "Median", "Longest"), waits)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", type=int, nargs="?", default=10)
    main(parser.parse_args().students)
