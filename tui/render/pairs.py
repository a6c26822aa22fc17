"""A list of parallel passages, each with the start of its diff."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from rich.console import RenderableType
from rich.text import Text

from engine.results.alignment import Pairs
from engine.results.base import Pending
from engine.results.citations import citation
from tui.render.cells import fit, squeeze
from tui.render.diff import bands, citations, legend
from tui.render.sheet import FAINT, HEADING, Sheet

_SCORE_WIDTH = 6
_PRINTED_BANDS = 3


class PairsSheet(Sheet[Pairs]):
    help = (
        "The score is how unlikely the shared wording is, in bits. In the diff, B has * a substitution, "
        "+ an insertion, - an omission, ~ a graphic variant, > moved wording or ? a lacuna."
    )

    def header(self) -> list[Text]:
        return [self._line("score", "A", "B", "passage", HEADING)]

    def lines(self, rows: range, *, with_cursor: bool = False) -> list[Text]:
        cited = self.result.columns(np.arange(rows.start, rows.stop))
        lines = []
        for row, score in enumerate(cited["score"]):
            wording = self.shown(
                squeeze(cited["a_text"][row][: self.width]), self.result.shelf.info(cited["a_id"][row]).script
            )
            lines.append(self._line(f"{score:.0f}", citation(cited, row, "a_"), citation(cited, row, "b_"), wording))
        return lines

    def detail_height(self, available: int) -> int:
        return 1 + available // 9 * 3

    def detail(self, height: int) -> list[RenderableType]:
        return [*self._diff(self.row, max((height - 1) // 3, 1))]

    def printed(self, rows: range) -> Iterator[RenderableType]:
        yield from legend(self.width)
        for row in rows:
            yield Text(
                f"── {row + 1}: score {self.result.scores[row]:.0f}, {self.result.shared[row]:,} tokens shared", FAINT
            )
            yield from self._diff(row, _PRINTED_BANDS)

    def beneath(self) -> Pending:
        return self.result.beneath(self.row)

    def _diff(self, row: int, count: int) -> Iterator[Text]:
        # Twice what can show is aligned, so that the cut end does not disturb what does.
        alignment = self.result.preview(row, 2 * count * self.width)
        a, b = citations(alignment, self.width)
        yield from [a + "   " + b] if a.cell_len + b.cell_len + 3 <= self.width else [a, b]
        shown = list(islice(bands(alignment, self.width - 1, self.script), count + 1))
        for place, band in enumerate(shown[:count], 1):
            lines = band.lines()
            if place == count < len(shown):
                lines[1].append("…", FAINT)
            yield from lines

    def _line(self, score: str, a: str, b: str, wording: str, style: str = "") -> Text:
        place_width = min((self.width - _SCORE_WIDTH) * 3 // 10, 36)
        rest = self.width - _SCORE_WIDTH - 2 * place_width - 4
        return Text(f"{score:>{_SCORE_WIDTH}}  {fit(a, place_width)} {fit(b, place_width)} {fit(wording, rest)}", style)
