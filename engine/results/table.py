"""Rows and named columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import NDArray

from engine.results.base import Columns, Evidence, Result
from engine.text.arrays import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csc_array


class Values(Protocol):
    """An array, or anything that works its values out as rows are asked for."""

    def __len__(self) -> int: ...

    def take(self, rows: Ints, /) -> NDArray[Any]: ...


@dataclass(frozen=True)
class Column:
    name: str
    values: Values
    format: str = ""  # a format specification for numbers on screen; text has none
    is_source_text: bool = False
    is_shown: bool = True  # columns that are only for export come last

    @classmethod
    def of(cls, name: str, values: Sequence[Any], format: str = "", *, is_source_text: bool = False) -> "Column":
        return cls(name, np.fromiter(values, object, len(values)), format, is_source_text)

    @classmethod
    def of_figures(cls, name: str, values: Sequence[float | None] | Floats, format: str) -> "Column":
        """To six significant digits, and empty for None or NaN."""
        figures = np.array(values, float).tolist()
        return cls.of(name, [float(f"{value:.6g}") if np.isfinite(value) else None for value in figures], format)


@dataclass(kw_only=True, eq=False)
class Table(Result):
    layout: list[Column]
    opener: Callable[[int, int], Evidence | None] | None = None

    def __len__(self) -> int:
        return len(self.layout[0].values)

    def columns(self, rows: Ints) -> Columns:
        columns: Columns = {}
        for column in self.layout:
            name = column.name
            # A text may be called "count".
            while name in columns:
                name += "_"
            columns[name] = column.values.take(rows).tolist()
        return columns

    def beneath(self, row: int, column: int) -> Evidence | None:
        return self.opener(row, column) if self.opener else None

    def only(self, rows: Ints) -> "Table":
        layout = [replace(column, values=_Some(column.values, rows)) for column in self.layout]
        about = {member.name: getattr(self, member.name) for member in fields(Result)}
        return Table(**about, layout=layout, opener=partial(_beneath_some, self, rows))

    def order_by(self, column: int, *, reverse: bool) -> Ints:
        """Rows with the largest number or the first text on top, or the other way about."""
        chosen = self.layout[column]
        values = chosen.values.take(np.arange(len(self)))
        if chosen.format:
            return np.argsort(values.astype(float) * (1 if reverse else -1), kind="stable")
        texts = [str(value or "").casefold() for value in values]
        return np.array(sorted(range(len(texts)), key=texts.__getitem__, reverse=reverse), np.int64)


@dataclass(kw_only=True, eq=False)
class Frequencies(Table):
    """A table of counts that keeps them as stylo wants them."""

    samples: list[str]  # as Author_Title
    terms: list[str]
    counts: "csc_array"  # sample by term
    sizes: Ints


@dataclass(frozen=True)
class _Some:
    values: Values
    rows: Ints

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, rows: Ints) -> NDArray[Any]:
        return self.values.take(self.rows[rows])


def _beneath_some(table: Table, rows: Ints, row: int, column: int) -> Evidence | None:
    return table.beneath(int(rows[row]), column)


def by_row(evidence: Sequence[Evidence | None]) -> Callable[[int, int], Evidence | None]:
    """An opener for a table whose rows each open one thing, whatever the column."""
    return partial(_at_row, evidence)


def _at_row(evidence: Sequence[Evidence | None], row: int, column: int) -> Evidence | None:
    return evidence[row]


@dataclass(frozen=True)
class SparseColumn:
    """One column of a matrix of counts, perhaps as rates."""

    matrix: "csc_array"
    column: int
    rate_of_one: float | Floats | None  # for all the rows, or for each

    def __len__(self) -> int:
        return int(self.matrix.shape[0])

    def take(self, rows: Ints) -> NDArray[Any]:
        entries = slice(*self.matrix.indptr[self.column : self.column + 2])
        filled, values = self.matrix.indices[entries], self.matrix.data[entries]
        counts = np.zeros(len(rows), np.int64)
        if len(filled):
            places = np.minimum(np.searchsorted(filled, rows.astype(filled.dtype)), len(filled) - 1)
            counts += np.where(filled[places] == rows, values[places], 0)
        if self.rate_of_one is None:
            return counts
        rates: Floats = counts * np.broadcast_to(self.rate_of_one, len(self))[rows]
        return rates.round(3)
