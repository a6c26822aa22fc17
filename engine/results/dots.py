"""A dot plot: each pair drawn at its place in one text against its place in another."""

from dataclasses import dataclass

from engine.results.base import Columns, Result
from engine.results.pairs import Pairs
from engine.text.arrays import Ints


@dataclass(frozen=True)
class Extent:
    title: str
    length: int
    chapter_starts: Ints
    chapter_names: list[str]
    chapter_numbers: list[int]


@dataclass(kw_only=True, eq=False)
class DotPlot(Result):
    pairs: Pairs  # a runs down the plot, and b across it
    down: Extent
    across: Extent

    def __len__(self) -> int:
        return len(self.pairs)

    def columns(self, rows: Ints) -> Columns:
        return self.pairs.columns(rows)
