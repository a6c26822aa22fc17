"""Dispersion strips: where along each text some hits fall."""

from dataclasses import dataclass

import numpy as np

from engine.results.base import Columns, Result, counted
from engine.results.concordance import Concordance
from engine.text.arrays import Ints
from engine.text.document import Shelf, TextInfo

_PARTS = 20


@dataclass(frozen=True)
class Strip:
    name: str
    text: TextInfo
    length: int  # in characters
    hits: Ints

    def parts_of(self, count: int) -> Ints:
        """In which of so many equal parts each hit starts."""
        return self.hits[:, 1] * count // self.length

    def tally(self, count: int) -> Ints:
        return np.bincount(self.parts_of(count), minlength=count)

    @property
    def unevenness(self) -> float:
        """Gries's DP: 0 for an even spread, near 1 for one heap."""
        return float(np.abs(self.tally(_PARTS) / len(self.hits) - 1 / _PARTS).sum() / 2)


@dataclass(kw_only=True, eq=False)
class Strips(Result):
    shelf: Shelf
    strips: list[Strip]

    def __len__(self) -> int:
        return len(self.strips)

    def columns(self, rows: Ints) -> Columns:
        strips = [self.strips[row] for row in rows]
        return {
            "doc": [strip.name for strip in strips],
            "count": [len(strip.hits) for strip in strips],
            "unevenness": [round(strip.unevenness, 4) for strip in strips],
            "length": [strip.length for strip in strips],
            "starts": [strip.hits[:, 1].tolist() for strip in strips],
        }

    def beneath(self, row: int, part: int, count: int) -> Concordance | None:
        strip = self.strips[row]
        hits = strip.hits[strip.parts_of(count) == part]
        summary = f"{counted(len(hits), 'hit')} in this part of {strip.name}."
        return Concordance(title=strip.name, summary=summary, shelf=self.shelf, hits=hits) if len(hits) else None
