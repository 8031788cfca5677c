"""What the pool's file holds, line by line. A line that has been read before is not parsed again."""

import uuid
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from lettersgda.ink import Example, TrainingSet
from lettersgda.ink.record import encode
from lettersgda.io.jsonl import Damage, read_line

Changes = Mapping[str | None, Example | None]  # by id: the example that is to be there, or None for none
_Found = Example | str | None  # a line's example, its damage, or None if it is blank


@dataclass(frozen=True, eq=False)
class Contents:
    text: bytes = b""
    lines: list[tuple[bytes, _Found]] = field(default_factory=list)
    parsed: dict[bytes, _Found] = field(default_factory=dict)
    by_id: dict[str | None, Example] = field(default_factory=dict)
    damaged: list[Damage] = field(default_factory=list)

    @cached_property
    def letters(self) -> TrainingSet:
        return TrainingSet(self.by_id.values())

    def now(self, text: bytes) -> "Contents":
        """The contents once the file holds `text`. Most often it has only grown by a line."""
        if text == self.text:
            return self
        kept = self if self.text.endswith(b"\n") and text.startswith(self.text) else Contents()
        new = Contents(text, kept.lines.copy(), kept.parsed.copy(), kept.by_id.copy(), kept.damaged.copy())
        for line in text[len(kept.text) :].removesuffix(b"\n").split(b"\n") if text else ():
            new._add(line, self.parsed[line] if line in self.parsed else _parse(line))
        return new

    def changed_lines(self, changes: Changes) -> Iterator[bytes]:
        for line, found in self.lines:
            if not isinstance(found, Example) or (found is self.parsed[line] and found.id not in changes):
                yield line + b"\n"
            elif kept := changes.get(found.id, found):
                yield encode(kept)

    def _add(self, line: bytes, found: _Found) -> None:
        number, found = len(self.lines) + 1, self.parsed.setdefault(line, found)
        if isinstance(found, Example):
            while found.id in self.by_id:  # files that were joined by hand may repeat an id
                found = replace(found, id=_derived_id(f"{number} {found.id}".encode(errors="replace")))
            self.by_id[found.id] = found
        elif found is not None:
            self.damaged.append(Damage(number, found))
        self.lines.append((line, found))


def _parse(line: bytes) -> _Found:
    try:
        example = read_line(line.decode(errors="surrogateescape"))
    except ValueError as error:
        return str(error)
    return replace(example, id=_derived_id(line)) if example and example.id is None else example


def _derived_id(content: bytes) -> str:
    """An id that every reader of the file arrives at."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, content.hex()))
