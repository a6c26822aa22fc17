"""Hits in their context."""

from dataclasses import dataclass

from engine.results.base import Columns, Passage, Result, digest
from engine.results.citations import cite
from engine.text.arrays import Ints
from engine.text.document import Shelf

_CONTEXT = 30


@dataclass(kw_only=True, eq=False)
class Concordance(Result):
    shelf: Shelf
    hits: Ints  # rows of text id, start, end

    def __len__(self) -> int:
        return len(self.hits)

    def columns(self, rows: Ints) -> Columns:
        return cite(self.shelf, self.hits[rows], context=_CONTEXT)

    def fingerprint(self) -> str:
        return digest(self.hits)

    def beneath(self, row: int) -> Passage:
        return Passage(*self.hits[row].tolist())
