"""Values plotted along a text. Its rows, for export, are those of a table that goes with it."""

from dataclasses import dataclass, field, replace

from engine.results.base import Columns, Passage, Result, back_to
from engine.results.table import Table
from engine.text.arrays import Floats, Ints


@dataclass(kw_only=True, eq=False)
class Series(Result):
    table: Table
    lines: list[str]
    values: Floats  # point by line
    measure: str
    names: list[str]  # of the points
    chapters: list[int]
    passages: list[Passage]
    marked: list[int] = field(default_factory=list)  # points
    bar: float | None = None  # the level above which a value is significant

    def listed(self) -> Table:
        return replace(self.table, views=back_to(self, "plot"))

    def __len__(self) -> int:
        return len(self.table)

    def columns(self, rows: Ints) -> Columns:
        return self.table.columns(rows)
