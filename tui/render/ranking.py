"""Rankings of candidates, each in a panel with its verdict and the features behind it."""

from collections.abc import Iterator

import numpy as np
from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.text import Text

from engine.results.base import Evidence
from engine.results.ranking import Judgement, Ranking, Verdict
from tui.render.cells import fit, prose, safe, wrap
from tui.render.sheet import FAINT, HEADING, Sheet
from tui.wording import worded

_VERDICT_STYLES = {
    Verdict.ATTRIBUTED: "green",
    Verdict.UNCERTAIN: "yellow",
    Verdict.NONE: "red",
    Verdict.TOO_SHORT: "red",
}
_BAR = 20
_PRINTED_CANDIDATES = 8


class RankingSheet(Sheet[Ranking]):
    """A row for each questioned text or, when there is only one, for each of its candidates."""

    help = (
        "A probability is among these candidates only; the verdict also asks whether the text is like any of them. "
        "Open a candidate for all its features, and a feature for its concordance. ↑ marks a feature that the text "
        "uses more than the rival does, ↓ less."
    )

    @property
    def _is_single(self) -> bool:
        return len(self.result.judgements) == 1

    @property
    def row_count(self) -> int:
        return len(self.result.judgements[0].authors if self._is_single else self.result.judgements)

    def header(self) -> list[Text]:
        if self._is_single:
            return [Text(f"rank  {fit('author', self._author_width(self.result.judgements[0]))}  probability", HEADING)]
        return [self._summary_line("text", "nearest", "probability", Text("verdict"), HEADING)]

    def lines(self, rows: range, *, with_cursor: bool = False) -> list[Text]:
        if self._is_single:
            return [self._candidate_line(self.result.judgements[0], place) for place in rows]
        return [
            self._summary_line(
                j.name, j.authors[0], _percent(j.probabilities[0]), Text(worded(j.verdict), _VERDICT_STYLES[j.verdict])
            )
            for j in self.result.judgements[rows.start : rows.stop]
        ]

    def detail_height(self, available: int) -> int:
        return 10 if self._is_single else available // 2 + 1

    def detail(self, height: int) -> list[RenderableType]:
        if self._is_single:
            return [self._panel(self.result.judgements[0], self.row, candidates=0)]
        return [self._panel(self.result.judgements[self.row], 0, candidates=max(height - 9, 2))]

    def printed(self, rows: range) -> Iterator[RenderableType]:
        for judgement in self.result.judgements[rows.start : rows.stop]:
            yield self._panel(judgement, 0, len(rows) if self._is_single else _PRINTED_CANDIDATES)

    def beneath(self) -> Evidence | None:
        if self._is_single and not self.result.judgements[0].is_comparable:
            return None
        return self.result.judgements[0].explain(self.row) if self._is_single else self.result.only(self.row)

    def _panel(self, judgement: Judgement, place: int, candidates: int) -> Panel:
        inner, colour = max(self.width - 4, 10), _VERDICT_STYLES[judgement.verdict]
        lines = list(
            wrap(
                Text.assemble(
                    (worded(judgement.verdict.capitalize() + ".") + " ", f"bold {colour}"),
                    safe(worded(judgement.reason)),
                ),
                inner,
            )
        )
        lines += [self._candidate_line(judgement, rank) for rank in range(min(candidates, len(judgement.authors)))]
        lines += self._features(judgement, place, inner) if judgement.is_comparable else []
        lines += prose(worded(judgement.trust), inner, FAINT)
        for line in lines:
            line.no_wrap = True
        title = Text(fit(f"{judgement.name} · {judgement.tokens:,} tokens", inner - 2).rstrip(), HEADING)
        return Panel(Group(*lines), title=title, title_align="left", border_style=colour, width=self.width)

    def _features(self, judgement: Judgement, place: int, width: int) -> list[Text]:
        table = judgement.explain(place)
        count = min(len(table), width // 4)
        lines = []
        for sign, rows, own, other in ((1, np.arange(count), 3, 4), (-1, len(table) - 1 - np.arange(count), 4, 3)):
            names, weights, rates = (table.layout[column].values.take(rows) for column in (0, 1, 2))
            line = Text.assemble((f"For {fit(table.layout[own].name, 24).rstrip()}:", HEADING))
            for name, weight, rate, rival in zip(
                names, weights, rates, table.layout[other].values.take(rows), strict=True
            ):
                feature = f"  {safe(self.shown(name, self.usual_script))}{'↑' if rate > rival else '↓'}"
                if sign * weight > 0 and line.cell_len + cell_len(feature) <= width:
                    line.append(feature)
            lines.append(line)
        return lines

    def _author_width(self, judgement: Judgement) -> int:
        return max(min(max(map(cell_len, judgement.authors)), self.width - _BAR - 22), len("author"))

    def _candidate_line(self, judgement: Judgement, place: int) -> Text:
        chance = judgement.probabilities[place]
        name = fit(judgement.authors[place], self._author_width(judgement))
        return Text.assemble(f"{place + 1:>4}  {name}  {_percent(chance):>4} ", ("█" * round(chance * _BAR), "cyan"))

    def _summary_line(self, name: str, author: str, chance: str, verdict: Text, style: str = "") -> Text:
        room = min(self.width - 30, 70)
        return Text.assemble(
            f"{fit(name, room * 3 // 5)}  {fit(author, room * 2 // 5)}  {chance:>11}  ", verdict, style=style
        )


def _percent(chance: float) -> str:
    return ">99%" if chance > 0.995 else "<1%" if chance < 0.005 else f"{chance:.0%}"
