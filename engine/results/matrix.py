"""A heatmap. Only the cells that hold something are kept."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.results.base import Columns, Evidence, Result
from engine.text.arrays import Floats, Ints


@dataclass(frozen=True)
class Axis:
    names: list[str]
    numbers: list[int]  # what stands for a name where it does not fit
    is_named_by_number: bool = False


@dataclass(kw_only=True, eq=False)
class Matrix(Result):
    down: Axis
    across: Axis
    cells: Ints  # row * number of columns + column, ascending
    values: Ints | Floats
    measure: str
    # Amounts are counts or percentages, and are shaded on a logarithmic scale.
    scale: Literal["amount", "likeness", "distance"] = "amount"
    opener: Callable[[int, int], Evidence | None]

    def __len__(self) -> int:
        return len(self.cells)

    def columns(self, rows: Ints) -> Columns:
        down, across = np.divmod(self.cells[rows], max(len(self.across.names), 1))
        return {
            "row": [self.down.names[place] for place in down],
            "column": [self.across.names[place] for place in across],
            self.measure: self.values[rows].tolist(),
        }

    def row_values(self, row: int, columns: range) -> list[float | None]:
        wanted = row * len(self.across.names) + np.array(columns, np.int64)
        places = np.minimum(np.searchsorted(self.cells, wanted), len(self.cells) - 1)
        found = zip(self.values[places].tolist(), (self.cells[places] == wanted).tolist(), strict=True)
        return [value if is_there else None for value, is_there in found]

    def beneath(self, row: int, column: int) -> Evidence | None:
        return None if self.row_values(row, range(column, column + 1)) == [None] else self.opener(row, column)
