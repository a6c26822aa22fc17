"""Hits in a column, with their context either side."""

from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

from engine.results.base import Passage
from engine.results.citations import citation, cite
from engine.results.concordance import Concordance
from tui.render.cells import fit, squeeze, wrap
from tui.render.sheet import FAINT, HEADING, MATCH, Sheet


class ConcordanceSheet(Sheet[Concordance]):
    help = "One line for each hit. The other view counts them by work, or by chapter within one work."

    def lines(self, rows: range, *, with_cursor: bool = False) -> list[Text]:
        place_width = min(self.width * 3 // 10, 40)
        room = self.width - place_width - 1
        before = room * 2 // 5
        lines = []
        for place, left, hit, right in self._hits(rows, room):
            hit = fit(hit, min(cell_len(hit), room - before))
            line = Text.assemble((fit(place, place_width), FAINT), " ", fit(left, before, right=True), (hit, MATCH))
            lines.append(line.append(fit(right, room - before - cell_len(hit))))
        return lines

    def detail_height(self, available: int) -> int:
        return available // 5

    def detail(self, height: int) -> list[RenderableType]:
        ((place, left, hit, right),) = self._hits(range(self.row, self.row + 1), self.width * height)
        before = fit(left, self.width * (height - 1) // 3, right=True).lstrip()
        return [Text(fit(place, self.width), HEADING), *wrap(Text.assemble(before, (hit, MATCH), right), self.width)]

    def beneath(self) -> Passage:
        return self.result.beneath(self.row)

    def passages(self) -> list[Passage]:
        return [self.beneath()]

    def _hits(self, rows: range, context: int) -> list[tuple[str, ...]]:
        shelf = self.result.shelf
        cited = cite(shelf, self.result.hits[rows.start : rows.stop], context=max(context, 1))
        hits = []
        for row, text_id in enumerate(cited["id"]):
            parts = (cited[part][row] for part in ("left", "text", "right"))
            script = shelf.info(text_id).script
            hits.append(
                (citation(cited, row), *(self.shown(squeeze(part[: 4 * context + 4]), script) for part in parts))
            )
        return hits
