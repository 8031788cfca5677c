"""Who hands in together. The names are kept in the working folder, and go into the zip."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from lettersgda.ink import USER, TrainingSet
from lettersgda.ink.example import clean_writer
from lettersgda.io.opening import checked_file, text_lines

TEAM_FILE = "my_team.txt"  # a name on each line
MAX_TEAM = 20


def clean_team(names: Iterable[str]) -> list[str]:
    team = list(dict.fromkeys(filter(None, map(clean_writer, names))))
    if len(team) > MAX_TEAM:
        raise ValueError(f"A team may have up to {MAX_TEAM} names, and this has {len(team):,}.")
    return team


def read_team(folder: Path) -> list[str]:
    return clean_team(text_lines(checked_file(path))) if (path := folder / TEAM_FILE).exists() else []


def team_letters(letters: TrainingSet, names: Collection[str | None]) -> TrainingSet:
    """The drawings with one of these names, or with none."""
    return letters.where(lambda example: example.origin == USER and example.writer in (None, *names))


def file_stem(names: Iterable[str]) -> str:
    """The names as part of a file's name, on any system."""
    stem = "_".join(re.findall(r"\w+", " ".join(names)))[:50] or "student"
    return f"{stem}_" if re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", stem) else stem  # Windows's devices
