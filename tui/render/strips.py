"""Dispersion strips."""

import numpy as np
from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

from engine.results.base import Evidence, counted
from engine.results.strips import Strips
from engine.text.arrays import piece_of
from tui.render.cells import fit
from tui.render.sheet import CURSOR, FAINT, HEADING, Sheet, next_stop

_HEIGHTS = "·▁▂▃▄▅▆▇█"
_FIGURES = 15


class StripsSheet(Sheet[Strips]):
    help = (
        "Each strip is a whole text, scaled to its own fullest cell; a cell opens its hits. "
        "Uneven is Gries's DP over twenty parts: 0 for an even spread, near 1 for one heap."
    )
    has_steps = True

    def __init__(self, result: Strips) -> None:
        super().__init__(result)
        self._longest = max((cell_len(strip.name) for strip in result.strips), default=0)

    @property
    def _label_width(self) -> int:
        return min(self._longest, self.width // 4)

    @property
    def column_count(self) -> int:
        return max(self.width - self._label_width - 1 - _FIGURES, 1)

    def header(self) -> list[Text]:
        ruler = fit("start", self.column_count - 3) + "end"
        return [Text(f"{' ' * self._label_width} {ruler}{'hits':>8} uneven", HEADING)]

    def lines(self, rows: range, *, with_cursor: bool = False) -> list[Text]:
        self.column, lines = min(self.column, self.column_count - 1), []
        for row in rows:
            strip = self.result.strips[row]
            tally, line = strip.tally(self.column_count), Text(fit(strip.name, self._label_width) + " ")
            for column, height in enumerate((-(-8 * tally // tally.max())).tolist()):
                is_current = with_cursor and (row, column) == (self.row, self.column)
                line.append(_HEIGHTS[height], CURSOR if is_current else "cyan" if height else FAINT)
            lines.append(line.append(f"{len(strip.hits):>8,}{strip.unevenness:>7.2f}"))
        return lines

    def step(self, way: int) -> None:
        self.column = next_stop(self.result.strips[self.row].parts_of(self.column_count), self.column, way)

    def detail_height(self, available: int) -> int:
        return 1

    def detail(self, height: int) -> list[RenderableType]:
        strip, count = self.result.strips[self.row], self.column_count
        document, column = self.result.shelf.document(strip.text.id), min(self.column, count - 1)
        middle = np.array([(2 * column + 1) * strip.length // (2 * count)])
        chapter = document.chapters[piece_of(document.chapter_starts, middle)[0]]
        place = f"{counted(int(strip.tally(count)[column]), 'hit')}: {strip.name} {chapter.name}"
        return [Text(fit(place, self.width), HEADING)]

    def beneath(self) -> Evidence | None:
        return self.result.beneath(self.row, self.column, self.column_count)
