"""Kill a process that is changing a workspace, and see what is lost. The benchmark shares this."""

import os
import random
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import lettersgda as lg

ROOT = Path(__file__).parents[2]


def work_until_killed(folder: Path, seed: int) -> None:
    """Add, delete and save at random. A line on standard output acknowledges each step."""
    workspace, chance = lg.Workspace(folder), random.Random(seed)
    ids = [example.id for example in workspace.letters]

    def say(*words: object) -> None:
        os.write(1, (" ".join(map(str, words)) + "\n").encode())

    for step in count():
        if (roll := chance.random()) < 0.55 or not ids:
            points = [(seed, step), *((chance.random(), chance.random()) for _ in range(40))]
            ids.append(workspace.add(lg.Drawing.from_strokes([points]), "A"))
            say("added", ids[-1])
        elif roll < 0.85:
            say("removing", doomed := ids.pop(chance.randrange(len(ids))))
            workspace.remove(doomed)
            say("removed", doomed)
        else:
            workspace.letters.save(folder / "saved.jsonl")
            say("saved", 0)


def kill_repeatedly(folder: Path, kills: int) -> dict[str, int]:
    """Counts of acknowledged drawings, and of each kind of harm."""
    chance, held, removed = random.Random(0), set(), set()
    acknowledged, lost, returned, bad_saves, saved = 0, set(), set(), 0, set()
    for seed in range(kills):
        command = [sys.executable, "-m", "tests.io.kills", str(folder), str(seed)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT) as process:
            first_step = process.stdout.readline()
            time.sleep(chance.uniform(0.002, 0.05))
            assert process.poll() is None
            process.kill()
            steps = [line.split() for line in (first_step, *process.stdout)]
        for action, identifier in steps:
            if action == "added":
                held.add(identifier)
                acknowledged += 1
            elif action == "removing":
                held.discard(identifier)
            elif action == "removed":
                removed.add(identifier)
            else:
                saved = set(held)
        found = {example.id for example in lg.Workspace(folder).letters}
        lost |= held - found
        returned |= removed & found
        if saved:  # a later save may have been finished and not acknowledged
            bad_saves += not saved & held <= {example.id for example in lg.load(folder / "saved.jsonl")}
    return {
        "acknowledged": acknowledged,
        "lost": len(lost),
        "returned": len(returned),
        "bad saves": bad_saves,
    }


if __name__ == "__main__":
    work_until_killed(Path(sys.argv[1]), int(sys.argv[2]))
