"""A diff or a collation to scroll through."""

from bisect import bisect_right
from dataclasses import replace
from functools import cached_property

import numpy as np
from rich.console import RenderableType
from rich.text import Text

from engine.results.alignment import Alignment, Reading
from engine.results.base import Passage
from engine.text.arrays import Ints
from engine.text.scripts import Script
from engine.text.words import Change
from tui.render.cells import fit, squeeze
from tui.render.diff import SIGNS, Bands, citations, legend
from tui.render.sheet import FAINT, Sheet, next_stop


class _WitnessSheet(Sheet[Alignment]):
    has_steps = True

    def header(self) -> list[Text]:
        return [*citations(self.result, self.width), *legend(self.width), Text()]

    def passages(self) -> list[Passage]:
        return [witness.passage for witness in self.result.witnesses]

    def step(self, way: int) -> None:
        """Graphic variants are passed over, unless they are all there is."""
        columns = self.result.segments[:-1]
        changes = self.result.changes[columns]
        rows = np.unique(
            self._rows_of(columns[changes > (Change.VARIANT if (changes > Change.VARIANT).any() else Change.SAME)])
        )
        if len(rows):
            self.row = next_stop(rows, self.row, way)
            self.top = max(self.row - self.height // 3, 0)

    def _rows_of(self, columns: Ints) -> Ints:
        raise NotImplementedError

    def _at(self, witness: int, column: int) -> Passage:
        passage = self.result.witnesses[witness].passage
        return replace(passage, focus=passage.start + int(self.result.edges[witness, column]))


class AlignmentSheet(_WitnessSheet):
    help = "Signs say how the others differ from A; punctuation is not compared. Open a line to read it in place."

    def __init__(self, result: Alignment) -> None:
        super().__init__(result)
        self._laid_out: tuple[int, Script, Bands] | None = None

    @property
    def _bands(self) -> Bands:
        if not self._laid_out or self._laid_out[:2] != (self.width, self.script):
            self._laid_out = self.width, self.script, Bands(self.result, self.width, self.script)
        return self._laid_out[2]

    @property
    def row_count(self) -> int:
        return self._bands.height * len(self._bands)

    def header(self) -> list[Text]:
        lines = super().header()
        # With many witnesses the citations would leave no room for the table; the detail line has each one.
        return lines if len(lines) <= self.height // 2 else [*legend(self.width), Text()]

    def lines(self, rows: range, *, with_cursor: bool = False) -> list[Text]:
        height = self._bands.height
        lines = [
            line for band in range(rows.start // height, -(-rows.stop // height)) for line in self._bands.lines(band)
        ]
        return lines[rows.start % height :][: len(rows)]

    def detail_height(self, available: int) -> int:
        return int(len(self.result.witnesses) > 2)

    def detail(self, height: int) -> list[RenderableType]:
        witness = self.result.witnesses[self._witness]
        return [Text(fit(f"{witness.siglum} {witness.citation}", self.width), FAINT)]

    def beneath(self) -> Passage:
        return self._at(self._witness, self._bands.starts[self.row // self._bands.height])

    @property
    def _witness(self) -> int:
        return self.row % self._bands.height % len(self.result.witnesses)

    def _rows_of(self, columns: Ints) -> Ints:
        return (np.searchsorted(self._bands.starts, columns, "right") - 1) * self._bands.height


class VariantGraphSheet(_WitnessSheet):
    help = "The text runs down the page and forks where the witnesses part. Each branch names those that take it."

    @cached_property
    def _first_rows(self) -> list[int]:
        result = self.result
        forks = result.changes[result.segments[:-1]] > 0
        if len(result.witnesses) == 2:
            return [0, *np.cumsum(1 + forks).tolist()]
        return [
            0,
            *np.cumsum([len(result.readings(segment)) if fork else 1 for segment, fork in enumerate(forks)]).tolist(),
        ]

    @property
    def row_count(self) -> int:
        return self._first_rows[-1]

    def lines(self, rows: range, *, with_cursor: bool = False) -> list[Text]:
        return [self._line(row) for row in rows]

    def beneath(self) -> Passage:
        segment, _, reading = self._reading(self.row)
        return self._at(reading.witnesses[0], int(self.result.segments[segment]))

    def _rows_of(self, columns: Ints) -> Ints:
        return np.array(self._first_rows)[np.searchsorted(self.result.segments, columns)]

    def _reading(self, row: int) -> tuple[int, int, Reading]:
        segment = bisect_right(self._first_rows, row) - 1
        branch, readings = row - self._first_rows[segment], self.result.readings(segment)
        return segment, branch, readings[min(branch, len(readings) - 1)]

    def _line(self, row: int) -> Text:
        segment, branch, reading = self._reading(row)
        witness = reading.witnesses[0]
        text = self.shown(
            squeeze(self.result.texts(segment)[witness][: 2 * self.width]), self.result.witnesses[witness].script
        )
        sign, style = SIGNS[self.result.change(segment)]
        if not style:
            return Text("● " + fit(text, self.width - 2))
        fork = "└" if row + 1 == self._first_rows[segment + 1] else "├" if branch else "┌"
        sigla = " ".join(self.result.witnesses[place].siglum for place in reading.witnesses)
        return Text.assemble((f"│ {fork}{sign} ", FAINT), (fit(text or "(none)", self.width // 2), style), " ", sigla)


def alignment_sheet(result: Alignment) -> Sheet[Alignment]:
    return VariantGraphSheet(result) if result.layout == "graph" else AlignmentSheet(result)
