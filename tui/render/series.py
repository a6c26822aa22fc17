"""Values along a text: one line as filled columns, several as marks."""

import numpy as np
from rich.console import RenderableType
from rich.text import Text

from engine.results.base import Passage
from engine.results.series import Series
from engine.text.arrays import Floats, Ints, run_heads
from tui.render.canvas import Canvas, Plot, colour, legend, mark
from tui.render.cells import fit
from tui.render.sheet import CURSOR, FAINT, HEADING, MATCH, next_stop

_MARGIN = 6
_EIGHTHS = " ▁▂▃▄▅▆▇█"


class SeriesSheet(Plot[Series]):
    help = (
        "The text runs from left to right, over its chapter numbers. ← and → move along it, ] and [ go to the next "
        "change, and a point opens its text. The other view has the figures, and the terms behind them."
    )
    has_steps = True

    def __init__(self, result: Series) -> None:
        super().__init__(result)
        self._is_single = len(result.lines) == 1
        self.point = result.marked[0] if result.marked else int(result.values.argmax()) * self._is_single

    @property
    def point_count(self) -> int:
        return len(self.result.values)

    def header(self) -> list[Text]:
        series = self.result
        if not self._is_single:
            return legend([(mark(line), colour(line), name) for line, name in enumerate(series.lines)], self.width, 2)
        entries = [("█", colour(0), series.measure), ("-", FAINT, "limit of chance"), ("▲", colour(1), "change")]
        return legend(entries[: 2 + bool(series.marked)], self.width, 1)

    def draw(self, height: int, *, with_cursor: bool) -> list[Text]:
        series, canvas, firsts = self.result, Canvas(height, self.width), self._firsts()
        values, rows = self._by_column(firsts), height - 2
        low = 0.0 if self._is_single else float(values.min())
        span = max(float(values.max()) - low, (series.bar or 0) * 1.05, 1e-9)
        here = self._column(self.point, firsts) if with_cursor else -1
        for row in range(rows):
            figure = f"{low + span * (1 - row / (rows - 1)):.2f}" if row in (0, rows // 2, rows - 1) else ""
            canvas.put(row, 0, fit(figure, _MARGIN - 1, right=True) + "│", FAINT)
            if here >= 0:
                canvas.put(row, _MARGIN + here, "·", FAINT)
        if series.bar is not None:
            canvas.put(rows - 1 - min(int(series.bar / span * rows), rows - 1), _MARGIN, "-" * len(firsts), FAINT)
        for column, shares in enumerate(((values - low) / span).tolist()):
            self._draw_column(canvas, rows, column, shares, is_current=column == here)
        for point in series.marked:
            column = self._column(point, firsts)
            canvas.put(rows, _MARGIN + column, "▲", CURSOR if column == here else MATCH)
        canvas.put(rows, 0, fit("" if self._is_single else "best", _MARGIN - 1, right=True) + "└", FAINT)
        self._draw_chapters(canvas, height - 1, firsts)
        return canvas.lines()

    def detail_height(self, available: int) -> int:
        return 2

    def detail(self, height: int) -> list[RenderableType]:
        series = self.result
        figures = " · ".join(f"{n}: {v:.2f}" for n, v in zip(series.lines, series.values[self.point], strict=True))
        return [Text(fit(series.names[self.point], self.width), HEADING), Text(fit(figures, self.width), FAINT)]

    def across(self, way: int) -> None:
        """By a point, or by a column where one holds more than a few."""
        stride = self.point_count // len(self._firsts())
        self.point = max(min(self.point + way * (stride if stride > 2 else 1), self.point_count - 1), 0)

    def down(self, lines: int) -> None:
        self.point = max(min(self.point + lines, self.point_count - 1), 0)

    def step(self, way: int) -> None:
        turns = np.flatnonzero(run_heads(self.result.values.argmax(axis=1)))
        self.point = next_stop(np.sort(self.result.marked) if self.result.marked else turns, self.point, way)

    def beneath(self) -> Passage:
        return self.result.passages[self.point]

    def _firsts(self) -> Ints:
        """The first point of each column."""
        columns = max(self.width - _MARGIN, 1)
        return np.arange(columns) * self.point_count // columns

    def _column(self, point: int, firsts: Ints) -> int:
        return int(firsts.searchsorted(firsts[firsts.searchsorted(point, "right") - 1]))

    def _by_column(self, firsts: Ints) -> Floats:
        """Where points share a column, a single line keeps its peak and several are averaged."""
        if self._is_single:
            return np.maximum.reduceat(self.result.values, firsts)
        sizes = np.maximum(np.diff(firsts, append=self.point_count), 1)
        means: Floats = np.add.reduceat(self.result.values, firsts) / sizes[:, None]
        return means

    def _draw_column(self, canvas: Canvas, rows: int, column: int, shares: list[float], *, is_current: bool) -> None:
        if self._is_single:
            eighths = round(shares[0] * rows * 8)
            for level in range(-(-eighths // 8)):
                canvas.put(
                    rows - 1 - level, _MARGIN + column, _EIGHTHS[min(eighths - 8 * level, 8)], colour(is_current)
                )
            canvas.put(rows, _MARGIN + column, "─", CURSOR if is_current else FAINT)
            return
        for line in np.argsort(shares).tolist():
            canvas.put(round((1 - shares[line]) * (rows - 1)), _MARGIN + column, mark(line), colour(line))
        canvas.put(rows, _MARGIN + column, mark(line), colour(line) + f" {CURSOR}" * is_current)

    def _draw_chapters(self, canvas: Canvas, row: int, firsts: Ints) -> None:
        chapters = np.array(self.result.chapters)[firsts]
        if np.ptp(chapters) < 2:
            canvas.put(row, _MARGIN, "start".ljust(len(firsts) - 3) + "end", FAINT)
            return
        room = len(firsts) / (len(str(chapters.max())) + 2)
        every = next((step for step in (1, 2, 5, 10, 20, 50) if np.ptp(chapters) / step <= room), 100)
        canvas.put(row, 0, "ch.", FAINT)
        for number in range(-(-chapters[0] // every) * every, chapters[-1] + 1, every):
            column = _MARGIN + self._column(int(np.searchsorted(self.result.chapters, number)), firsts)
            if canvas.is_free(row, column - 1, len(str(number)) + 1):
                canvas.put(row, column, str(number), FAINT)
