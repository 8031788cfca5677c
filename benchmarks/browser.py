"""Pointer to ink, pen-up to the screen, and a slider step, measured in JupyterLab in Chromium."""

import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.common import RACE_HEADER, print_table, race_row
from tests.browser import driver

PEERS = Path(__file__).with_name("browser_peers.py").read_text("utf-8")
LAB = "import lettersgda as lg\nlab = lg.Lab()\nlab"
STEPS: Counter[str] = Counter()  # of both sides

# Starts a clock at the next event of a type. It stops at the first frame that shows what `ready` waits for.
# A step that shows nothing in three seconds counts as three seconds.
ARM = """(root, [type, makeReady]) => {
    window.timing = new Promise((resolve) => window.addEventListener(type, (event) => {
        const start = event.timeStamp, ready = eval(makeReady)(root, event);
        const check = () => {
            const elapsed = performance.now() - start;
            if (ready()) resolve(elapsed / 1000);
            else if (elapsed > 3000) resolve(3);
            else requestAnimationFrame(check);
        };
        requestAnimationFrame(check);
    }, {once: true, capture: true}));
}"""
INKED = """(canvas, event) => {
    const box = canvas.getBoundingClientRect(), scale = canvas.width / box.width;
    const [x, y] = [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale];
    return () => canvas.getContext("2d").getImageData(x, y, 1, 1).data[3] > 0;
}"""
NEW_VERDICT = """(root) => {
    const parts = () => [".lg-bars", ".lg-point"].map((selector) => root.querySelector(selector));
    const before = parts();
    return () => parts().every((part, place) => part && part !== before[place]);
}"""
NEW_PICTURE = """(root) => {
    const picture = () => root.querySelector("img.lg-figure, .jp-RenderedImage img"), before = picture()?.src;
    return () => picture()?.complete && picture().naturalWidth && picture().src !== before;
}"""


def median_time(root: Any, event: str, ready: str, actions: list[Callable[[], object]]) -> float:
    times = []
    for step, action in enumerate(actions):
        root.page.wait_for_timeout(80 + step * 7 % 17)  # spreads the events over the screen's refresh cycle
        root.evaluate(ARM, [event, ready])
        action()
        times.append(root.page.evaluate("window.timing"))
    STEPS.update("timed out" if time == 3 else "answered" for time in times)
    return statistics.median(times)


def pointer_to_ink(notebook: driver.Notebook, selector: str) -> float:
    canvas, mouse = notebook.page.locator(selector), notebook.page.mouse
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    spots = [
        (box["x"] + 20 + 20 * (n % 11), box["y"] + 20 + 55 * (n // 11) + 20 * (n % 2)) for n in range(40)
    ]
    mouse.move(box["x"] + 5, box["y"] + 5)
    mouse.down()
    time = median_time(canvas, "pointermove", INKED, [partial(mouse.move, *spot) for spot in spots])
    mouse.up()
    return time


def pen_up(notebook: driver.Notebook, root: Any, ready: str, rest: int = 100) -> float:
    """`rest` is the milliseconds that the page needs to answer Clear."""

    def draw(shift: float) -> None:
        # Moves are delivered with a frame. The rests spread the pen-ups over the next one, as a hand would.
        notebook.draw(
            [[(0.1 + shift, 0.9), (0.5, 0.1 + shift), (0.9, 0.8 - shift / 2)]], root, rest=0.02 + shift / 30
        )

    times = []
    for step in range(10):
        notebook.click(
            "Clear", root
        )  # or else a stroke may leave the features, and so the screen, as they were
        root.page.wait_for_timeout(rest)
        times.append(median_time(root, "pointerup", ready, [partial(draw, step / 20)]))
    return statistics.median(times)


def lab_rows(open_notebook: Callable[..., Any]) -> Iterator[tuple[str, ...]]:
    with open_notebook([LAB]) as notebook, open_notebook([PEERS, "kernel_pad()", "output_lab()"]) as peers:
        times = pointer_to_ink(notebook, ".lg-wet-ink"), pointer_to_ink(peers, "canvas.peer")
        yield race_row("Pointer to ink", *times, 3)
        lab = notebook.page.locator(".lg-lab")
        for place, task in enumerate(notebook.python("[task.name for task in lab.state.tasks]")):
            peer = pen_up(
                peers,
                peers.page.locator(".jp-Cell .jp-OutputArea").filter(has_text="Clear"),
                NEW_PICTURE,
                500,
            )
            notebook.python(f"setattr(lab.controls.task, 'value', {place})")
            suited = "[model.name for model in lab.state.models() if not lab.state.refusal(model)]"
            for model in ["", *notebook.python(suited)]:
                notebook.python(f"setattr(lab.controls.model, 'value', {model!r})")
                yield race_row(
                    f"Pen-up: {task}; {model or 'its own model'}", pen_up(notebook, lab, NEW_VERDICT), peer, 3
                )


def slider_steps(notebook: driver.Notebook) -> dict[int, float]:
    times = {}
    for number, explorer in enumerate(notebook.explorers(), start=1):
        if (handle := explorer.locator(".noUi-handle:visible").first).count():
            explorer.evaluate("element => element.scrollIntoView()")
            low, now, high = (
                float(handle.get_attribute(f"aria-value{name}")) for name in ("min", "now", "max")
            )
            away, back = ("ArrowRight", "ArrowLeft")[:: 1 if high - now > now - low else -1]
            keys = [away] * 4 + [back] * 3
            times[number] = median_time(
                explorer, "keydown", NEW_PICTURE, [partial(handle.press, key) for key in keys]
            )
    return times


def explorer_rows(open_notebook: Callable[..., Any], lessons: list[str]) -> Iterator[tuple[str, ...]]:
    for lesson in lessons:
        with open_notebook(lesson) as notebook:
            ours = slider_steps(notebook)
            notebook.restart()  # so that the peer finds nothing cached
            notebook.python(f"exec({PEERS + 'explore_with_interact()'!r}, {{}})")
            notebook.run_all()
            for number, peer in slider_steps(notebook).items():
                yield race_row(
                    f"Slider step: {lesson.removesuffix('.ipynb')}, explorer {number}", ours[number], peer, 2
                )


def main(only: tuple[str, ...] = ("",)) -> None:
    """`only` holds the first digits of the notebooks to measure."""
    with (
        tempfile.TemporaryDirectory() as home,
        driver.jupyterlab(Path(home)) as server,
        driver.chromium() as browser,
    ):
        open_notebook = partial(server.open, browser)
        if "01".startswith(only):
            print_table(RACE_HEADER, lab_rows(open_notebook))
        print_table(
            RACE_HEADER,
            explorer_rows(open_notebook, [name for name in driver.LESSONS if name.startswith(only)]),
        )
        print_table(("Steps", "Count"), STEPS.items())


if __name__ == "__main__":
    main(tuple(sys.argv[1:]) or ("",))
