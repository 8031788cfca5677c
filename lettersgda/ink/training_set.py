"""An ordered collection of examples."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, overload

import numpy as np

from lettersgda.base.arrays import Array, first_of_each
from lettersgda.base.atomic import replace_file
from lettersgda.ink.drawing import Drawing
from lettersgda.ink.example import SIMULATED, USER, Example, clean_label
from lettersgda.ink.record import encode


class TrainingSet:
    """Examples in order, repeats included. It never changes: each operation gives a new set."""

    def __init__(self, examples: Iterable[Example] = ()) -> None:
        self.examples = tuple(examples)

    @classmethod
    def from_drawings(
        cls,
        drawings: Iterable[Drawing],
        labels: Iterable[str | None],
        writers: Iterable[str | None] | None = None,
        origin: str = USER,
    ) -> TrainingSet:
        drawings, labels = list(drawings), list(labels)
        writers = [None] * len(drawings) if writers is None else list(writers)
        if not len(drawings) == len(labels) == len(writers):
            raise ValueError(f"There are {len(drawings)} drawings, and each needs one label and one writer.")
        return cls(Example(*fields, origin) for fields in zip(drawings, labels, writers, strict=True))

    @property
    def drawings(self) -> list[Drawing]:
        return [example.drawing for example in self.examples]

    @property
    def labels(self) -> list[str | None]:
        return [example.label for example in self.examples]

    @property
    def writers(self) -> list[str | None]:
        return [example.writer for example in self.examples]

    @property
    def origins(self) -> list[str]:
        return [example.origin for example in self.examples]

    @property
    def identities(self) -> list[Drawing]:
        return self.drawings

    def measured(self, features: Any, like: object = None) -> Array:
        return features.transform(self.drawings)

    def counts(self) -> Counter[str]:
        """How many examples each label has."""
        return Counter(filter(None, self.labels))

    def describe(self) -> str:
        """For a caption: "450 simulated letters", or "30 real letters"."""
        simulated = self.origins.count(SIMULATED)
        if 0 < simulated < len(self):
            return f"{len(self) - simulated:,} real and {simulated:,} simulated letters"
        return f"{len(self):,} {'simulated' if simulated else 'real'} letters"

    def select(self, labels: Iterable[str | None]) -> TrainingSet:
        """The examples that carry one of `labels`, such as "ABC" or ["Ł", "10"]."""
        wanted = {None if label is None else clean_label(label) for label in split_labels(labels)}
        return self.where(lambda example: example.label in wanted)

    def first_of_each(self, count: int) -> TrainingSet:
        """Up to `count` examples of each letter, letter by letter."""
        return self[first_of_each(self.labels, count)] if self else self

    def where(self, keep: Callable[[Example], object]) -> TrainingSet:
        return TrainingSet(filter(keep, self.examples))

    def save(self, path: str | Path) -> None:
        """Write the set as JSON Lines. A file of that name is replaced in one step, or not at all."""
        replace_file(path, map(encode, self.examples))

    @overload
    def __getitem__(self, index: int) -> Example: ...
    @overload
    def __getitem__(self, index: slice | list[int] | Array) -> TrainingSet: ...
    def __getitem__(self, index: int | slice | list[int] | Array) -> Example | TrainingSet:
        """One example by position, or a set by a slice, positions or a mask."""
        if isinstance(index, int | np.integer):
            return self.examples[index]
        return TrainingSet(map(self.examples.__getitem__, np.arange(len(self))[index].tolist()))

    def __add__(self, other: TrainingSet) -> TrainingSet:
        return (
            TrainingSet(self.examples + other.examples) if isinstance(other, TrainingSet) else NotImplemented
        )

    def __iter__(self) -> Iterator[Example]:
        return iter(self.examples)

    def __len__(self) -> int:
        return len(self.examples)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TrainingSet) and self.examples == other.examples

    def __repr__(self) -> str:
        return f"<TrainingSet: {len(self):,} drawings of {len(self.counts())} letters>"


def split_labels(labels: Iterable[str | None]) -> list[str | None]:
    """Labels from any iterable, or from text as people type it: "KLS", "K L S", "Ł, Ch, Ż" or "A-Z, 0-9"."""
    if not isinstance(labels, str):
        return list(labels)
    listed = re.search(r"[,;]", labels) and re.search(r"\w", labels)  # in ".,;!" they are symbols themselves
    found: list[str | None] = []
    for piece in filter(str.strip, re.split(r"[,;]", labels) if listed else [labels]):
        piece = unicodedata.normalize("NFC", piece.strip())
        if (ends := re.fullmatch(r"(\w) *[-–] *(\w)", piece)) and ends[1] < ends[2]:
            found += map(chr, range(ord(ends[1]), ord(ends[2]) + 1))
        else:
            found += [piece] if listed else "".join(piece.split())
    return found
