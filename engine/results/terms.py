"""A table of keywords or names, whose rows the user can mark right or wrong."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from engine.results.table import Table
from engine.text.arrays import Ints
from engine.text.document import TextInfo


@dataclass(kw_only=True, eq=False)
class Terms(Table):
    text: TextInfo
    terms: list[tuple[Literal["keyword", "name"], str]]

    def only(self, rows: Ints) -> "Terms":
        part = super().only(rows)
        part.layout = [replace(column, values=column.values.take(np.arange(len(rows)))) for column in part.layout]
        return Terms(**vars(part), text=self.text, terms=[self.terms[row] for row in rows])

    def set_mark(self, row: int, mark: str) -> None:
        next(column for column in self.layout if column.name == "mark").values[row] = mark  # type: ignore[index]
