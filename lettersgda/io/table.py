"""Features that were measured elsewhere: numbers and labels, with no ink."""

from dataclasses import dataclass

from lettersgda.arrays import Array


@dataclass(frozen=True, eq=False)
class Table:
    values: Array  # (N, D)
    labels: list[str]
    names: list[str]

    def __len__(self) -> int:
        return len(self.labels)
