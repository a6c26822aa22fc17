"""One column of a table, as bars or as a word cloud."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from engine.errors import CallError
from engine.results.base import Columns, Evidence, Result, back_to
from engine.results.table import Column, Table
from engine.text.arrays import Floats, Ints

ChartKind: TypeAlias = Literal["bars", "cloud"]


@dataclass(kw_only=True, eq=False)
class Chart(Result):
    kind: ChartKind
    table: Table
    column: int
    rows: Ints  # of the table, in the order shown
    values: Floats  # in that order

    @property
    def labels(self) -> Column:
        return next((column for column in self.table.layout if not column.format), self.table.layout[0])

    @property
    def measure(self) -> Column:
        return self.table.layout[self.column]

    def __len__(self) -> int:
        return len(self.rows)

    def columns(self, rows: Ints) -> Columns:
        return self.table.columns(self.rows[rows])

    def beneath(self, row: int) -> Evidence | None:
        return self.table.beneath(int(self.rows[row]), self.column)


def chart_of(table: Table, kind: ChartKind, column: int = 0, order: Ints | None = None) -> Chart:
    """Of the first column of numbers from the given one on. A cloud leaves out all that is not above zero."""
    numeric = [place for place, known in enumerate(table.layout) if known.format and known.is_shown]
    if not numeric:
        raise CallError("This table has no numbers to chart.")
    column = next((place for place in numeric if place >= column), numeric[0])
    values = np.nan_to_num(table.layout[column].values.take(np.arange(len(table))).astype(float))
    rows = np.arange(len(table)) if order is None else order
    if kind == "cloud":
        rows = np.argsort(-values, kind="stable")[: np.count_nonzero(values > 0)]
    return Chart(
        title=f"{table.title}: {table.layout[column].name}",
        summary=table.summary,
        notes=table.notes,
        request=table.request,
        view_name=table.view_name,
        shelf=table.shelf,
        views=back_to(table, "table"),
        kind=kind,
        table=table,
        column=column,
        rows=rows,
        values=values[rows],
    )
