"""Marks, bars and dotted lines over two axes."""

import re
from functools import partial

import numpy as np
from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

from engine.results.base import Evidence
from engine.results.curves import Curves, Line
from engine.text.arrays import Floats
from tui.render.canvas import Canvas, Plot, colour, legend, mark
from tui.render.cells import fit
from tui.render.sheet import CURSOR, FAINT, HEADING
from tui.render.table import formatted

_MARGIN, _TICK_ROOM, _MOST_LINES = 7, 8, 8
_DOTS = "·-:~"


class _Scale:
    """From values to shares of an axis."""

    def __init__(self, values: Floats, *, is_log: bool, from_zero: bool = False) -> None:
        self._is_log = is_log
        known = self._bent(values)
        known = known[np.isfinite(known)] if np.isfinite(known).any() else np.zeros(1)
        self._low = min(known.min(), 0) if from_zero and not is_log else known.min()
        self._span = known.max() - self._low or 1

    def __call__(self, values: Floats) -> Floats:
        shares: Floats = (self._bent(values) - self._low) / self._span
        return shares

    def at(self, share: float) -> float:
        value = float(self._low + share * self._span)
        return 10**value if self._is_log else value * (abs(value) > self._span * 1e-9)

    def ticks(self, most: int) -> Floats:
        """Round values."""
        low, high = self.at(0), self.at(1)
        if self._is_log and high > 5 * low:
            powers = 10.0 ** np.arange(np.floor(self._low), self._low + self._span + 1)
            choices = [np.outer(powers, leads).ravel() for leads in ([1, 2, 5], [1, 3], [1])]
        else:
            steps = 10 ** np.floor(np.log10((high - low) / most)) * np.array([1, 2, 5, 10, 20])
            choices = [np.arange(np.floor(low / step), high / step + 1) * step for step in steps]
        within = [own[np.abs(self(own) - 0.5) <= 0.5001] for own in choices]
        ticks: Floats = next((own for own in within if len(own) <= most), within[-1])
        return ticks

    def _bent(self, values: Floats) -> Floats:
        return np.log10(np.where(values > 0, values, np.nan)) if self._is_log else values


def _brief(value: float, digits: int = 3) -> str:
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if size * 0.9995 <= abs(value) < size * 999.5:
            return f"{value / size:.{digits}g}{suffix}"
    return re.sub(r"^(-?)0\.", r"\1.", f"{value:.{digits if abs(value) >= 0.01 else 2}g}")


class CurvesSheet(Plot[Curves]):
    help = (
        "← and → move along the plot, ↑ and ↓ choose a line, and a point opens its evidence. Dots are for comparison."
    )
    has_steps = True

    def __init__(self, result: Curves) -> None:
        super().__init__(result)
        self._lines, self._line = result.lines[:_MOST_LINES], 0
        self._xs, self._ys = result.values(result.x), np.array([result.values(line.column) for line in self._lines])
        self._x = _Scale(self._xs, is_log=result.log_x)
        self._y = _Scale(self._ys, is_log=result.log_y, from_zero=True)

    @property
    def point_count(self) -> int:
        return len(self._xs)

    def header(self) -> list[Text]:
        curves = self.result
        entries = [
            (self._sign(p), colour(p), curves.table.layout[line.column].name) for p, line in enumerate(self._lines)
        ]
        entries += [("+", FAINT, f"{len(curves.lines) - _MOST_LINES} in the table")] * (len(curves.lines) > _MOST_LINES)
        return legend([("↑", FAINT, curves.measure + " (log)" * curves.log_y), *entries], self.width, 2)

    def draw(self, height: int, *, with_cursor: bool) -> list[Text]:
        canvas, rows, columns = Canvas(height, self.width), height - 2, max(self.width - _MARGIN - 2, 2)
        xs, ys = self._x(self._xs) * (columns - 1), self._y(self._ys) * (rows - 1)
        self._draw_axes(canvas, rows, columns)
        for place in sorted(
            range(len(self._lines)), key=lambda p: ["bars", "dots", "marks"].index(self._lines[p].style)
        ):
            self._draw_line(canvas, rows, place, xs, ys[place])
        if with_cursor and np.isfinite(xs[self.point]):
            y = ys[self._line, self.point]
            row = rows - 1 - round(y) if np.isfinite(y) else rows
            canvas.put(row, _MARGIN + round(xs[self.point]), mark(self._line), f"{colour(self._line)} {CURSOR}")
        if self.result.label is not None:
            self._draw_labels(canvas, rows, self.result.label, xs, ys[0])
        return canvas.lines()

    def detail_height(self, available: int) -> int:
        return 2

    def detail(self, height: int) -> list[RenderableType]:
        curves, chosen = self.result, self._lines[self._line]
        where = [self._figure(column) for column in (curves.label, curves.x, chosen.column) if column is not None]
        others = [self._figure(line.column) for line in self._lines if line is not chosen]
        return [Text(fit(" · ".join(where), self.width), HEADING), Text(fit(" · ".join(others), self.width), FAINT)]

    def across(self, way: int) -> None:
        self.point = max(min(self.point + way, self.point_count - 1), 0)

    def down(self, lines: int) -> None:
        self._line = (self._line + (1 if lines > 0 else -1)) % len(self._lines)

    def beneath(self) -> Evidence | None:
        return self.result.table.beneath(self.point, self._lines[self._line].column)

    def _figure(self, place: int) -> str:
        column = self.result.table.layout[place]
        return (
            f"{column.name} {formatted(column.values.take(np.array([self.point])).tolist()[0], column.format) or '–'}"
        )

    def _sign(self, place: int) -> str:
        line: Line = self._lines[place]
        earlier = sum(other.style == "dots" for other in self._lines[:place])
        return {"marks": mark(place), "bars": "█", "dots": _DOTS[earlier % len(_DOTS)]}[line.style]

    def _draw_line(self, canvas: Canvas, rows: int, place: int, xs: Floats, ys: Floats) -> None:
        style, is_known = self._lines[place].style, np.isfinite(xs + ys)
        xs, ys, sign = xs[is_known], ys[is_known], self._sign(place)
        if style == "dots" and len(xs):
            every = np.arange(round(xs[0]), round(xs[-1]) + 1, dtype=float)
            xs, ys = every, np.interp(every, xs, ys)
        width = max(int(np.diff(xs).min()) - 1, 1) if style == "bars" and len(xs) > 1 else 1
        for x, y in zip(np.rint(xs).astype(int).tolist(), ys.tolist(), strict=True):
            if style != "bars":
                canvas.put(rows - 1 - round(y), _MARGIN + x, sign, colour(place))
                continue
            for level in range(round(y) + (y > 0)):
                for column in range(max(x - width // 2, 0), x - width // 2 + width):
                    canvas.put(rows - 1 - level, _MARGIN + column, sign if round(y) else "▁", colour(place))

    def _draw_labels(self, canvas: Canvas, rows: int, column: int, xs: Floats, ys: Floats) -> None:
        names = self.result.table.layout[column].values.take(np.arange(self.point_count))
        for point in np.flatnonzero(np.isfinite(xs + ys)).tolist():
            row, left = rows - 1 - round(ys[point]), _MARGIN + round(xs[point]) + 1
            if cell_len(names[point]) and canvas.is_free(row, left, cell_len(names[point])):
                canvas.put(row, left, names[point], FAINT)

    def _draw_axes(self, canvas: Canvas, rows: int, columns: int) -> None:
        for row in range(rows):
            figure = _brief(self._y.at(1 - row / (rows - 1))) if row in (0, rows // 2, rows - 1) else ""
            canvas.put(row, 0, fit(figure, _MARGIN - 1, right=True) + "│", FAINT)
        name = f" {self.result.table.layout[self.result.x].name}{' (log)' * self.result.log_x} "
        canvas.put(rows, _MARGIN - 1, "└" + name.center(columns, "─"), FAINT)
        ticks = self._x.ticks(max(columns // _TICK_ROOM, 2)) if self.point_count > 1 else self._xs
        for figure, share in zip(map(partial(_brief, digits=6), ticks), self._x(ticks).tolist(), strict=True):
            column = min(_MARGIN + round(share * (columns - 1)) - len(figure) // 2, self.width - len(figure))
            if canvas.is_free(rows + 1, column - 1, len(figure) + 1):
                canvas.put(rows + 1, column, figure, FAINT)
