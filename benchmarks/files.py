"""Files at scale: loading beside json.loads, linear growth, refusals under a memory cap, and 200 kills.

It needs Linux, for the cap and for the peak memory of a process.
"""

import base64
import gc
import json
import resource
import statistics
import time
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from benchmarks.common import data_folder, duration, print_table
from lettersgda.base import limits
from lettersgda.io.load import load, open_file
from tests.io.kills import kill_repeatedly
from tests.io.samples import picture_bytes, write_zip
from tests.io.test_bad_files import PAST_A_LIMIT, line

SIZES = (20_000, 200_000)
ROUNDS = 3
KILLS = 200
CAP = 300_000_000  # bytes that a refusal may take, above those of the interpreter and its imports


def in_new_process(work: Callable, *arguments: object) -> tuple:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def time_loading(path: Path, ours: bool) -> tuple[float, int, int]:
    """Seconds, the growth of the peak memory, and the number of points."""
    gc.disable()  # or else most of the peer's time would be the collector's
    before, start = psutil.Process().memory_info().rss, time.perf_counter()
    with path.open("rb") as file:
        loaded = load(path) if ours else [json.loads(text) for text in file]
    seconds = time.perf_counter() - start
    peak = 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    sizes = (len(item.drawing.ink) if ours else sum(map(len, item["strokes"])) for item in loaded)
    return seconds, peak - before, sum(sizes)


def loading(source: Path, scratch: Path) -> Iterator[tuple[str, ...]]:
    lines = source.read_bytes().splitlines(keepends=True)
    for size in SIZES:
        (path := scratch / "large.jsonl").write_bytes(b"".join(islice(cycle(lines), size)))
        runs = [[in_new_process(time_loading, path, ours) for ours in (True, False)] for _ in range(ROUNDS)]
        ours, peer = (
            [statistics.median(run[who][what] for run in runs) for what in range(3)] for who in (0, 1)
        )
        if ours[2] != peer[2]:
            raise SystemExit("The two loaders disagree on the number of points.")
        yield (
            f"{size:,}",
            *(f"{duration(seconds)}, {memory / 1e6:.0f} MB" for seconds, memory, _ in (ours, peer)),
            f"{peer[0] / ours[0]:.1f}×",
            f"{ours[1] / peer[1]:.2f}",
            f"{ours[0] / size * 1e6:.1f} µs, {ours[1] / size:.0f} B",
        )


def time_refusal(path: Path) -> tuple[str, str]:
    cap = psutil.Process().memory_info().vms + CAP
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    start = time.perf_counter()
    try:
        open_file(path)
        outcome = "ACCEPTED"
    except ValueError as error:
        outcome = str(error)
    except MemoryError:
        outcome = "OUT OF MEMORY"
    return duration(time.perf_counter() - start), outcome[:110]


def refusals(scratch: Path) -> Iterator[tuple[str, ...]]:
    scratch.mkdir()
    for name, content in PAST_A_LIMIT.items():
        (scratch / name).write_bytes(content())
    for name, size in ("size.jsonl", limits.MAX_FILE_BYTES + 1), ("one line.csv", limits.MAX_FILE_BYTES):
        with (scratch / name).open("wb") as file:
            file.truncate(size)
    with zipfile.ZipFile(scratch / "unpacked.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(limits.MAX_UNPACKED_BYTES // 50_000_000 + 1):
            archive.writestr(f"A/{number}.png", bytes(50_000_000))
    write_zip(scratch / "one picture.zip", {"A/1.png": bytes(limits.MAX_PICTURE_BYTES + 1)})
    write_zip(scratch / "nesting.zip", {"a/" * 1000 + "1.png": b""})
    write_zip(scratch / "files.zip", {f"A/{number}.png": b"" for number in range(limits.MAX_FILES + 1)})
    image = base64.b64encode(picture_bytes(np.eye(1000, dtype=np.uint8) * 255))
    (scratch / "many pictures.jsonl").write_bytes(line(b'"image":"%b"' % image) * 2001)
    for path in sorted(scratch.iterdir()):
        yield (path.name, *in_new_process(time_refusal, path))


def main() -> None:
    source = data_folder(__doc__) / "handwriting" / "train.jsonl"
    with TemporaryDirectory() as scratch:
        print_table(
            ("Drawings", "lettersgda", "json.loads", "Speed", "Share of its memory", "Each drawing"),
            loading(source, Path(scratch)),
        )
        print_table(
            ("Past a limit", f"Time, under a cap of {CAP / 1e6:.0f} MB", "Outcome"),
            refusals(Path(scratch, "bad")),
        )
        counts = kill_repeatedly(Path(scratch, "pool"), KILLS)
        print_table(("Kills", *counts), [(KILLS, *counts.values())])


if __name__ == "__main__":
    main()
