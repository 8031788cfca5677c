"""How features tell a model that some of their columns belong together."""

from dataclasses import dataclass

import numpy as np

from lettersgda.base.arrays import Array


@dataclass(frozen=True, eq=False)
class View:
    """Some columns, in which bend j moves a point z by (z, 1) @ bends[:, j].

    A row may be read by its `tidy` columns instead. Where a view is `optional`, a row of zeros lacks it.
    """

    columns: slice
    bends: Array | None = None
    tidy: slice | None = None
    optional: bool = False

    def is_in(self, rows: Array) -> Array:
        return np.logical_or(rows[:, self.columns].any(axis=1), not self.optional)
