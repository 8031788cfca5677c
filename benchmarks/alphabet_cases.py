"""Cases that any release can run: they use only public names.

As a script it runs one case on one path, and prints the result as JSON.
"""

import copy
import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

import lettersgda as lg

CHOSEN_ON = ("Aramaic", "Greek", "Korean", "Sanskrit")  # settings were chosen on these alphabets only


def episodes(symbols: Any, *groups: range) -> Iterator[tuple[bool, np.ndarray, np.ndarray]]:
    """For each alphabet, group of its characters and writer 1–5: is it in `CHOSEN_ON`, what to teach and to test."""
    alphabets, characters = np.array([label.rsplit(" ", 1) for label in symbols.labels]).T
    writers = np.array([int(writer.split()[-1]) for writer in symbols.writers])
    for alphabet in np.unique(alphabets):
        for group in groups:
            chosen = (alphabets == alphabet) & np.isin(characters.astype(int), group)
            for writer in range(1, 6):
                yield alphabet in CHOSEN_ON, chosen & (writers == writer), chosen & (writers > 10)


def twenty_way(symbols: Any) -> Iterator[tuple[bool, np.ndarray, np.ndarray]]:
    return episodes(symbols, range(1, 21))


def six_way(symbols: Any) -> Iterator[tuple[bool, np.ndarray, np.ndarray]]:
    return episodes(symbols, range(1, 7), range(7, 13))


def as_pictures(letters: Any) -> Any:
    pictures = [lg.Drawing.from_bitmap(drawing.bitmap) for drawing in letters.drawings]
    return lg.TrainingSet.from_drawings(pictures, letters.labels, letters.writers)


def wrong(model: Any, letters: Any, drawings: Any = None) -> np.ndarray:
    return model.predict(drawings or letters.drawings) != np.array(letters.labels)


def taught(recognizer: Any, lessons: Any) -> Any:
    pupil = copy.copy(recognizer)
    pupil.model_ = copy.deepcopy(recognizer.model_)
    for example in lessons:
        pupil.learn(example.drawing, example.label)
    return pupil


def one_example(folder: Path) -> dict[str, list[float]]:
    """Each error on all alphabets, on those of `CHOSEN_ON`, and on the others."""
    symbols, capitals = lg.load(folder / "symbols.jsonl"), lg.load(folder / "validation.jsonl")
    found: dict[str, list[tuple[bool, float]]] = {}
    for name, drawn in ("strokes", symbols), ("pictures", as_pictures(symbols)):
        found[name] = [
            (chosen, wrong(lg.Recognizer(lg.tasks.ALPHABET).fit(drawn[once]), drawn[test]).mean())
            for chosen, once, test in twenty_way(drawn)
        ]
    starter = lg.Recognizer(lg.tasks.ALPHABET).fit(lg.starter())
    for number, (chosen, once, test) in enumerate(six_way(symbols)):
        pupil = taught(starter, symbols[once])
        found.setdefault("beside", []).append((chosen, wrong(pupil, symbols[test]).mean()))
        found.setdefault("capitals", []).append((chosen, wrong(pupil, capitals[number % 20 :: 20]).mean()))
    halves = (True, False), (True,), (False,)
    return {
        name: [np.mean([error for chosen, error in pairs if chosen in half]) for half in halves]
        for name, pairs in found.items()
    }


def in_the_lab(folder: Path) -> dict[str, float]:
    """Seconds to choose the task, the peak of memory in MB, and the work of ten changes in the gallery."""
    lab, fits, fit = lg.Lab(workspace=folder), [], lg.Recognizer.fit
    radio = lab.controls.task  # the lab is ready with its first task by now
    found = {"ready": _seconds(lambda: setattr(radio, "value", 2))}
    # Linux only. The peak that `resource` gives would include that of the parent process.
    found["memory"] = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1e3
    lg.Recognizer.fit = lambda *arguments, **options: fits.append(1) or fit(*arguments, **options)
    waits, lab.gallery.new_label.value = [], "new"
    for change in [lab.gallery.delete, lab.gallery.relabel] * 5:
        lab.gallery.select(lab.state.letters.where(lambda example: example.label != "new")[-1].id)
        waits.append(_seconds(change))
    found["pen-up"] = _seconds(lambda: lab.pad.add_stroke([(20, 20), (90, 200)]))
    return found | {"change": float(np.median(waits)), "fits": len(fits)}


def teaching(folder: Path) -> float:
    """The median seconds to teach a letter of A, B, C."""
    lab, waits = lg.Lab(workspace=folder), []
    for n in range(15):
        lab.pad.add_stroke([(20, 200), (90 + n, 20), (160, 200)])
        waits.append(_seconds(lambda: lab.teaching.teach("A")))
    return float(np.median(waits))


def cross_validation(path: Path) -> float:
    work, task, letters = lg.evaluation.cross_validate, lg.tasks.ALPHABET, lg.load(path)
    return _seconds(lambda: work(task, letters))


def report(path: Path) -> float:
    """The whole command, with its imports."""
    words = ["report", str(path), "--task", "alphabet", "--force", "-o", str(path.with_suffix(".html"))]
    return _seconds(lambda: subprocess.check_output([sys.executable, "-P", "-m", "lettersgda", *words]))


def _seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](Path(sys.argv[2]))))
