"""A table of keywords or names, whose rows the user can mark right or wrong."""

from dataclasses import dataclass
from typing import Literal

from engine.results.table import Table
from engine.text.document import TextInfo


@dataclass(kw_only=True, eq=False)
class Terms(Table):
    text: TextInfo
    terms: list[tuple[Literal["keyword", "name"], str]]

    def set_mark(self, row: int, mark: str) -> None:
        next(column for column in self.layout if column.name == "mark").values[row] = mark  # type: ignore[index]
