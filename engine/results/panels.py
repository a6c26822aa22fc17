"""Scatter plots side by side. Their rows, for export, are those of a table that goes with them."""

from dataclasses import dataclass, replace

from engine.results.base import Columns, Result, back_to
from engine.results.scatter import Scatter
from engine.results.table import Table
from engine.text.arrays import Ints


@dataclass(kw_only=True, eq=False)
class Panels(Result):
    plots: list[Scatter]
    table: Table

    def listed(self) -> Table:
        return replace(self.table, summary=self.summary, views=back_to(self, "plot"))

    def __len__(self) -> int:
        return len(self.table)

    def columns(self, rows: Ints) -> Columns:
        return self.table.columns(rows)
