"""Some columns of a table, plotted against another."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from engine.results.base import Columns, Result, View, back_to
from engine.results.table import Table
from engine.text.arrays import Floats, Ints


@dataclass(frozen=True)
class Line:
    column: int
    # What was measured gets marks or bars, and what a formula expects gets a dotted line.
    style: Literal["marks", "bars", "dots"] = "marks"


@dataclass(kw_only=True, eq=False)
class Curves(Result):
    table: Table  # in ascending order of x
    x: int = 0
    lines: list[Line]
    measure: str
    log_x: bool = False
    log_y: bool = False
    label: int | None = None  # a column that names the points

    def __post_init__(self) -> None:
        self.views = {"table": View("the figures", Curves.listed)} | self.views

    def listed(self) -> Table:
        about = {"title": self.title, "summary": self.summary, "notes": self.notes, "shelf": self.shelf}
        views = {name: view for name, view in back_to(self, "plot").items() if name != "table"}
        return replace(self.table, views=views, **about)  # type: ignore[arg-type]

    def values(self, column: int) -> Floats:
        """NaN where there is none."""
        return self.table.layout[column].values.take(np.arange(len(self))).astype(float)

    def __len__(self) -> int:
        return len(self.table)

    def columns(self, rows: Ints) -> Columns:
        return self.table.columns(rows)
