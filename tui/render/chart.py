"""Bar charts and word clouds."""

from itertools import accumulate
from typing import Any

import numpy as np
from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

from engine.results.base import Evidence
from engine.results.chart import Chart
from tui.render.canvas import Plot, clipped, legend
from tui.render.cells import fit, squeeze
from tui.render.sheet import CURSOR, FAINT, HEADING, Sheet

_EIGHTHS = " ▏▎▍▌▋▊▉"
_CLOUD_WORDS, _LONGEST_WORD = 150, 24
# A terminal has one size of type, so weight shows as frames and emphasis. Each tier reaches to a share of the words.
_TIERS = ((0.04, "[[ {} ]]", "bold yellow"), (0.15, "[{}]", "bold cyan"), (0.45, "{}", ""), (1, "{}", FAINT))


def chart_sheet(chart: Chart) -> Sheet[Any]:
    return BarsSheet(chart) if chart.kind == "bars" else CloudSheet(chart)


def _labels(sheet: Sheet[Chart], rows: range) -> list[str]:
    column = sheet.result.labels
    labels = [squeeze(str(label or "")) for label in column.values.take(sheet.result.rows[rows.start : rows.stop])]
    return [sheet.shown(label, sheet.usual_script) for label in labels] if column.is_source_text else labels


def _figure(chart: Chart, value: float) -> str:
    return format(int(value) if chart.measure.format.endswith("d") else value, chart.measure.format)


class BarsSheet(Sheet[Chart]):
    help = "Each bar opens what its number does. The other view is the table."

    def __init__(self, result: Chart) -> None:
        super().__init__(result)
        self._low, self._high = float(result.values.min(initial=0)), float(result.values.max(initial=0))
        self._figure_width = max(len(_figure(result, end)) for end in (self._low, self._high))
        self._label_width = max(map(cell_len, _labels(self, range(min(len(result), 500)))), default=0)

    def header(self) -> list[Text]:
        label = fit(self.result.labels.name, self._room())
        return [Text(fit(f"{label} {self.result.measure.name}", self.width), HEADING)]

    def lines(self, rows: range, *, with_cursor: bool = False) -> list[Text]:
        scale = max(self.width - self._room() - self._figure_width - 3, 1) / max(self._high - self._low, 1e-12)
        zero, lines = round(-self._low * scale), []
        for label, value in zip(_labels(self, rows), self.result.values[rows.start : rows.stop].tolist(), strict=True):
            full, rest = divmod(max(round(8 * abs(value) * scale), bool(value)), 8)
            bar = " " * zero + "█" * full + _EIGHTHS[rest] if value >= 0 else ("█" * max(full, 1)).rjust(zero)
            figure = _figure(self.result, value).rjust(self._figure_width)
            lines.append(
                Text.assemble(fit(label, self._room()), f" {figure} ", (bar, "cyan" if value >= 0 else "yellow"))
            )
        return lines

    def detail_height(self, available: int) -> int:
        return 1

    def detail(self, height: int) -> list[RenderableType]:
        return [Text(fit(_labels(self, range(self.row, self.row + 1))[0], self.width), FAINT)]

    def beneath(self) -> Evidence | None:
        return self.result.beneath(self.row)

    def _room(self) -> int:
        return min(max(self._label_width, cell_len(self.result.labels.name)), self.width * 2 // 5)


class CloudSheet(Plot[Chart]):
    help = "The weightiest stand in the middle. The arrows go from word to word, and ] and [ in order of weight."
    has_steps = True

    @property
    def point_count(self) -> int:
        return min(len(self.result), _CLOUD_WORDS, self.width * self.height // 12)

    def header(self) -> list[Text]:
        floors = {self._tier(word): _figure(self.result, self.result.values[word]) for word in range(self.point_count)}
        entries = [(_TIERS[tier][1].format("word"), _TIERS[tier][2], f"from {floors[tier]}") for tier in floors]
        return legend(entries, self.width, 1)

    def draw(self, height: int, *, with_cursor: bool) -> list[Text]:
        lines = []
        for words in self._layout():
            line = Text()
            for word, column, shown in words:
                style = _TIERS[self._tier(word)][2] + f" {CURSOR}" * (with_cursor and word == self.point)
                line.append(" " * (column - line.cell_len)).append(shown, style.strip())
            lines.append(line)
        return lines

    def detail_height(self, available: int) -> int:
        return 1

    def detail(self, height: int) -> list[RenderableType]:
        (label,), chart = _labels(self, range(self.point, self.point + 1)), self.result
        figure = _figure(chart, chart.values[self.point])
        return [Text(fit(f"{chart.measure.name} {figure}: {label}", self.width), HEADING)]

    def across(self, way: int) -> None:
        for line in self._layout():
            if self.point in (words := [word for word, _, _ in line]):
                self.point = words[max(min(words.index(self.point) + way, len(words) - 1), 0)]

    def down(self, lines: int) -> None:
        layout = [line for line in self._layout() if line]
        places = {word: (row, column) for row, line in enumerate(layout) for word, column, _ in line}
        row, column = places.get(self.point, (0, 0))
        if layout:
            self.point = min(layout[max(min(row + lines, len(layout) - 1), 0)], key=lambda w: abs(w[1] - column))[0]

    def beneath(self) -> Evidence | None:
        return self.result.beneath(self.point)

    def _tier(self, word: int) -> int:
        """Equal values share one."""
        rank = int(np.count_nonzero(self.result.values[:word] > self.result.values[word]))
        return next(tier for tier, (share, _, _) in enumerate(_TIERS) if rank <= share * self.point_count)

    def _layout(self) -> list[list[tuple[int, int, str]]]:
        """For each line, its words with their columns and looks. Each goes as near the middle as it can."""
        height = self.row_count
        lines: list[list[tuple[int, str]]] = [[] for _ in range(height)]
        used, aside = np.zeros(height), np.abs(np.arange(height) - (height - 1) / 2) / max(height / 2, 1)
        for word, label in enumerate(_labels(self, range(self.point_count))):
            shown = _TIERS[self._tier(word)][1].format(clipped(label, _LONGEST_WORD))
            widths = (used + cell_len(shown) + 2) / self.width
            costs = np.where(widths <= 1, np.hypot(widths, aside), np.inf)
            if np.isfinite(costs[row := int(costs.argmin())]):
                lines[row].insert(len(lines[row]) * ((len(lines[row]) + row) % 2), (word, shown))
                used[row] += cell_len(shown) + 2
        placed = []
        for line, width in zip(lines, used.tolist(), strict=True):
            columns = accumulate((cell_len(shown) + 2 for _, shown in line), initial=int(self.width - width) // 2)
            placed.append([(word, column, shown) for (word, shown), column in zip(line, columns, strict=False)])
        return placed
