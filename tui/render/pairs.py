"""A list of parallel passages, each with the start of its diff."""

from collections.abc import Iterator

import numpy as np
from rich.console import RenderableType
from rich.text import Text

from engine.results.base import Columns, Passage, Pending
from engine.results.citations import citation
from engine.results.pairs import Pairs
from tui.render.cells import fit, squeeze
from tui.render.diff import Bands, citations, legend
from tui.render.sheet import FAINT, HEADING, Sheet

_SCORE_WIDTH = 6
_PRINTED_BANDS = 3
_PREVIEW_CHARACTERS = 2500  # far more than shows, so that wording moved further on is seen to be moved
_RULINGS = {"accepted": ("✓", "green"), "rejected": ("✗", FAINT), "": (" ", "")}


class PairsSheet(Sheet[Pairs]):
    help = (
        "The score is how unlikely the shared wording is, in bits. In the diff, B has * a substitution, "
        "+ an insertion, - an omission, ~ a graphic variant, ? a lacuna or > moved wording. "
        "You have accepted ✓, rejected ✗ or annotated †."
    )

    def header(self) -> list[Text]:
        return [self._line("score", "  ", "A", "B", "passage", HEADING)]

    def lines(self, rows: range, *, with_cursor: bool = False) -> list[Text]:
        cited = self._cited(rows)
        lines = []
        for row, score in enumerate(cited["score"]):
            wording = self.shown(
                squeeze(cited["a_text"][row][: self.width]), self.result.shelf.info(cited["a_id"][row]).script
            )
            sign, style = _RULINGS[cited["judgement"][row]]
            marks = sign + ("†" if cited["note"][row] else " ")
            places = citation(cited, row, "a_"), citation(cited, row, "b_")
            lines.append(self._line("" if score is None else f"{score:.0f}", marks, *places, wording, style))
        return lines

    def detail_height(self, available: int) -> int:
        return 2 + available // 9 * 3

    def detail(self, height: int) -> list[RenderableType]:
        return [*self._diff(self.row, max((height - 2) // 3, 1))]

    def printed(self, rows: range) -> Iterator[RenderableType]:
        yield from legend(self.width)
        cited = self._cited(rows)
        for row, score, shared, ruling in zip(rows, cited["score"], cited["shared"], cited["judgement"], strict=True):
            figures = "" if score is None else f"score {score:.0f}, {shared:,} tokens shared"
            yield Text(f"── {row + 1}: {', '.join(filter(None, [figures, ruling]))}", FAINT)
            yield from self._diff(row, _PRINTED_BANDS)

    def beneath(self) -> Pending:
        return self.result.beneath(self.row)

    def passages(self) -> list[Passage]:
        return [Passage(*side[self.row].tolist()) for side in (self.result.a, self.result.b)]

    def note(self, row: int) -> str:
        return str(self._cited(range(row, row + 1))["note"][0])

    def _cited(self, rows: range) -> Columns:
        return self.result.columns(np.arange(rows.start, rows.stop))

    def _diff(self, row: int, count: int) -> Iterator[Text]:
        alignment = self.result.preview(row, _PREVIEW_CHARACTERS)
        yield from citations(alignment, self.width)
        if note := self.note(row):
            yield Text(fit(f"† {note}", self.width), "italic")
        bands = Bands(alignment, self.width - 1, self.script)
        for band in range(min(count, len(bands))):
            lines = bands.lines(band)
            if band + 1 == count < len(bands):
                lines[1].append("…", FAINT)
            yield from lines

    def _line(self, score: str, marks: str, a: str, b: str, wording: str, style: str) -> Text:
        place_width = min((self.width - _SCORE_WIDTH) * 3 // 10, 36)
        rest = self.width - _SCORE_WIDTH - 2 * place_width - 5
        return Text(
            f"{marks}{score:>{_SCORE_WIDTH - 1}}  {fit(a, place_width)} {fit(b, place_width)} {fit(wording, rest)}",
            style,
        )
