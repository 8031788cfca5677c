"""Letters from paper: rows and whole letters on pages, errors on single pictures, and the time of a photo.

With --before, the single pictures are also read by another version of the package.
"""

import argparse
import io
import itertools
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pillow_heif
from PIL import Image
from scipy import ndimage

import lettersgda as lg
from benchmarks import simulated_paper
from benchmarks.common import duration, print_table, race
from benchmarks.simulated_paper import PAPERS, PENS
from lettersgda.io.sheet import Sheet
from tests.io.samples import picture_bytes, write_zip

FIRST_SEED = 20_000  # the settings were chosen on lower seeds
FAULTS = {
    "clean": "Clean scan",
    "speck": "The same with a speck",
    "edge": "Scan with a dark edge",
    "plain": "Photo, plain paper",
    "ruled": "Photo, ruled paper",
    "squared": "Photo, squared paper",
    "uneven": "36×40 cut, uneven pressure",
}
_READER = """
import io, pickle, sys, time, zipfile
import lettersgda as lg
def ink(content):
    try:
        return lg.Drawing.from_image(io.BytesIO(content)).ink
    except ValueError:
        return None
with zipfile.ZipFile(sys.argv[1]) as archive:
    contents = [archive.read(name) for name in archive.namelist() if not name.endswith("/")]
inks, start = list(map(ink, contents)), time.process_time()
for content in contents * int(sys.argv[2]):
    ink(content)
pickle.dump((inks, time.process_time() - start), sys.stdout.buffer)
"""


def read_by(version: Path, archive: Path, timed_rounds: int = 0) -> tuple[list[lg.Drawing | None], float]:
    """Each picture of a zip as that version reads it, or None where it refuses; and the CPU time of a round."""
    command = [sys.executable, "-c", _READER, str(archive.resolve()), str(timed_rounds)]
    output = subprocess.check_output(command, cwd=version, env=os.environ | {"PYTHONPATH": str(version)})
    inks, seconds = pickle.loads(output)
    return [None if ink is None else lg.Drawing(ink, None) for ink in inks], seconds / max(1, timed_rounds)


def pages(letters: lg.TrainingSet, scratch: Path) -> Iterator[tuple[str, ...]]:
    seeds = itertools.count(FIRST_SEED)
    for photo, paper, crowded in [*itertools.product((True, False), PAPERS, [False]), (True, "plain", True)]:
        right, whole, extra = [], [], 0
        for pen, pixels in itertools.product(PENS, (2016, 4032) * 3 if photo else (1170, 1754, 3508)):
            truth = simulated_paper.page(letters, next(seeds), paper, pen, photo, pixels, crowded=crowded)
            (path := scratch / "page.jpg").write_bytes(truth.file)
            sheet = Sheet(path)
            whole.append(np.concatenate(simulated_paper.whole_letters(truth, sheet.page)))
            try:
                extra += max(0, len(sheet.labels(truth.labels)) - len(whole[-1]))
                right.append(True)
            except ValueError:
                right.append(False)
        share, worst = np.concatenate(whole).mean(), min(map(np.mean, whole))
        kind = f"{'Photo' if photo else 'Scan'}, {paper}{', crowded' * crowded}"
        count = f"{sum(map(len, whole)):,}"
        yield kind, f"{sum(right)} of {len(right)}", count, f"{share:.1%}", f"{worst:.1%}", str(extra)


def pieces(drawing: lg.Drawing) -> int:
    return ndimage.label(drawing.bitmap, np.ones((3, 3)))[1]


def singles(letters: lg.TrainingSet, versions: list[Path], scratch: Path) -> Iterator[tuple[str, ...]]:
    """A refused picture counts as an error. One falls apart if it has more pieces than its strokes have."""
    letters = letters[np.random.default_rng(FIRST_SEED).permutation(len(letters))]
    trials = [
        (lg.Recognizer(task).fit(lg.starter()), sample)
        for task, sample in (
            (lg.tasks.ABC, letters.select("ABC").first_of_each(40)),
            (lg.tasks.ALPHABET, letters.first_of_each(8)),
        )
    ]
    for fault, name in FAULTS.items():
        cells = []
        for recognizer, sample in trials:
            files = {
                f"{n}.png": simulated_paper.single(drawing, fault, FIRST_SEED + n)
                for n, drawing in enumerate(sample.drawings)
            }
            archive, errors, apart = write_zip(scratch / "singles.zip", files), [], []
            for version in versions:
                found = [pair for pair in zip(read_by(version, archive)[0], sample, strict=True) if pair[0]]
                decisions = recognizer.predict([drawing for drawing, _ in found])
                errors.append(1 - np.sum(decisions == [example.label for _, example in found]) / len(sample))
                apart.append(sum(pieces(drawing) > pieces(example.drawing) for drawing, example in found))
            cells.append(" → ".join(f"{error:.1%}" for error in errors))
        yield name, *cells, " → ".join(map(str, apart))


def small_pictures(data: Path, versions: list[Path], scratch: Path) -> Iterator[tuple[str, ...]]:
    symbols = lg.load(data / "symbols.jsonl").drawings[::2]
    binary = (np.pad(drawing.rasterize(85, 2.5) < 0.5, 10, constant_values=True) for drawing in symbols)
    archives = {
        "Cyrillic, 28×28": data / "cyrillic-validation.zip",
        "Symbols, 105×105, binary": write_zip(
            scratch / "symbols.zip", {f"{n}.png": picture_bytes(picture) for n, picture in enumerate(binary)}
        ),
    }
    for name, archive in archives.items():
        found, seconds = zip(*(read_by(version, archive, 5) for version in versions), strict=True)
        same = sum(first == last for first, last in zip(found[0], found[-1], strict=True))
        yield name, f"{same:,} of {len(found[0]):,}", " → ".join(duration(s / len(found[0])) for s in seconds)


def times(letters: lg.TrainingSet, scratch: Path) -> Iterator[tuple[str, ...]]:
    truth = simulated_paper.page(letters, FIRST_SEED, "squared", pixels=4032)
    photo = Image.open(io.BytesIO(truth.file))
    (scratch / "12.jpg").write_bytes(truth.file)
    pillow_heif.from_pillow(photo).save(scratch / "12.heic", quality=50)
    photo.resize((6936, 9248)).save(scratch / "64.jpg", quality=90)
    for name in ("12.jpg", "12.heic", "64.jpg"):
        call = f"import lettersgda as lg; lg.load_sheet({str(scratch / name)!r}, {truth.labels!r})"
        seconds = race(
            lambda name=name: lg.load_sheet(scratch / name, truth.labels),
            lambda call=call: subprocess.check_call([sys.executable, "-c", call]),
        )
        yield name.replace(".", " megapixels, "), *map(duration, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds handwriting/")
    parser.add_argument("--before", type=Path, help="a folder that holds another version's lettersgda/")
    parser.add_argument("--only", choices=("pages", "singles", "small", "times"))
    arguments = parser.parse_args()
    data = arguments.data / "handwriting"
    letters = lg.load(data / "validation.jsonl")
    versions = [path.resolve() for path in (arguments.before, Path(lg.__file__).parents[1]) if path]
    print("Letters in each row of sheet.png:", *map(len, Sheet(data / "sheet.png").rows()))
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        tables = {
            "pages": (
                (
                    "Simulated pages",
                    "Every row found",
                    "Letters",
                    "Whole",
                    "On the worst page",
                    "Extra boxes",
                ),
                pages(letters, scratch),
            ),
            "singles": (
                ("One letter, simulated", "Error, A B C", "Error, A–Z", "In more pieces, of 208"),
                singles(letters, versions, scratch),
            ),
            "small": (("Clean pictures", "Same ink", "Time of one"), small_pictures(data, versions, scratch)),
            "times": (
                ("A photo of squared paper", "load_sheet", "In a new process"),
                times(letters, scratch),
            ),
        }
        for name, table in tables.items():
            if arguments.only in (None, name):
                print_table(*table)


if __name__ == "__main__":
    main()
