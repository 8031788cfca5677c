"""Read a training set from JSON Lines."""

import codecs
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lettersgda.ink import Example, TrainingSet
from lettersgda.ink.record import decode


@dataclass(frozen=True)
class Damage:
    """A line that could not be read."""

    line: int
    cause: str

    def __str__(self) -> str:
        return f"Line {self.line} is damaged. {self.cause}"


def read_line(line: bytes) -> Example | None:
    """The example on a line, or None for a blank one. Joined files leave a BOM at the start of a line."""
    content = line.removeprefix(codecs.BOM_UTF8).strip()
    return decode(content) if content else None


def read_lines(lines: Iterable[bytes]) -> Iterator[Example | Damage]:
    for number, line in enumerate(lines, start=1):
        try:
            if (example := read_line(line)) is not None:
                yield example
        except ValueError as error:
            yield Damage(number, str(error))


def read_jsonl(lines: Iterable[bytes], name: str, skip_damaged: bool = False) -> TrainingSet:
    examples = []
    for found in read_lines(lines):
        if isinstance(found, Example):
            examples.append(found)
        elif not skip_damaged:
            raise ValueError(f"{name}: {found} Mend the line, or load with skip_damaged=True.")
    return TrainingSet(examples)
