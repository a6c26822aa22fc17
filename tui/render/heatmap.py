"""Heatmaps, shaded so that they read without colour."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

from engine.results.base import Evidence, counted
from engine.results.matrix import Matrix
from tui.render.cells import fit, prose
from tui.render.sheet import CURSOR, FAINT, HEADING, Sheet, next_stop

_SHADES = "░▒▓█"
_TITLE_LINES = 4


class HeatmapSheet(Sheet[Matrix]):
    help = (
        "Fuller shading is more, or nearer; counts are shaded on a logarithmic scale. A cell opens what makes it, and "
        "the other view lists all of that."
    )
    has_steps = True

    def __init__(self, result: Matrix) -> None:
        super().__init__(result)
        self._first = 0
        self._largest = float(result.values.max()) if len(result) else 1.0
        self._is_count = result.values.dtype.kind == "i"
        self._name_width = max(map(cell_len, result.down.names), default=0)
        self._number_width = len(str(max([*result.down.numbers, *result.across.numbers], default=0)))
        across = result.across
        # Chinese titles can be written downwards, as they always were.
        self._is_vertical = not across.is_named_by_number and all(cell_len(name[:1]) == 2 for name in across.names)
        if len(result):
            self.row, self.column = divmod(int(result.cells[0]), len(across.names))

    @property
    def row_count(self) -> int:
        return len(self.result.down.names) if len(self.result) else 0

    @property
    def column_count(self) -> int:
        return len(self.result.across.names)

    def step(self, way: int) -> None:
        cell = next_stop(self.result.cells, self.row * self.column_count + self.column, way)
        self.row, self.column = divmod(cell, self.column_count)

    def header(self) -> list[Text]:
        label_width, cell_width, columns = self._geometry()
        names, numbers = self.result.across.names, self.result.across.numbers
        if self._is_spacious(cell_width):
            tiers = [
                [
                    names[c]
                    if cell_len(names[c]) < cell_width or cell_width > 10 or self._is_vertical
                    else str(numbers[c])
                    for c in columns
                ]
            ]
        elif self._is_vertical:
            depth = min(max((len(names[c]) for c in columns), default=0), _TITLE_LINES)
            tiers = [[names[c][tier : tier + 1] for c in columns] for tier in range(depth)]
        else:
            tiers = [[str(numbers[c]) for c in columns]]
        lines = []
        for tier in tiers:
            line = Text(" " * label_width)
            for column, name in zip(columns, tier, strict=False):
                line.append(" ").append(
                    fit(name, cell_width - 1), f"{HEADING} underline" if column == self.column else HEADING
                )
            lines.append(line.append("›" if columns.stop < self.column_count else ""))
        return lines

    def lines(self, rows: range, *, with_cursor: bool = False) -> list[Text]:
        label_width, cell_width, columns = self._geometry()
        down, lines = self.result.down, []
        for row in rows:
            number = "" if self._is_vertical else f"{down.numbers[row]:>{self._number_width}} "
            line = Text(fit(number + down.names[row], label_width))
            for column, value in zip(columns, self.result.row_values(row, columns), strict=True):
                shade = _SHADES[self._level(value)] * 2 if value is not None else "· "
                figure = f" {self._figure(value)}" if value is not None and self._is_spacious(cell_width) else ""
                is_current = with_cursor and (row, column) == (self.row, self.column)
                line.append("›" if is_current else " ", HEADING)
                line.append(shade, "bold yellow" if is_current else FAINT if value is None else "cyan")
                line.append(fit(figure, cell_width - 3), CURSOR if is_current and figure else "")
            lines.append(line)
        return lines

    def detail_height(self, available: int) -> int:
        return 2

    def detail(self, height: int) -> list[RenderableType]:
        (value,) = self.result.row_values(self.row, range(self.column, self.column + 1))
        place = f"{self.result.down.names[self.row]} × {self.result.across.names[self.column]}"
        if self._is_count:
            amount = counted(int(value or 0), self.result.measure.removesuffix("s"))
        else:
            amount = "nothing" if value is None else self._figure(value)
        return [*prose(f"{amount}: {place}", self.width, HEADING)[: max(height - 1, 1)], self._legend()]

    def printed(self, rows: range) -> Iterator[RenderableType]:
        self.column = -1
        yield from super().printed(rows)
        if not self._is_vertical:
            across = self.result.across
            yield from prose(
                "Columns: " + ", ".join(f"{across.numbers[c]} {across.names[c]}" for c in self._geometry()[2]),
                self.width,
                FAINT,
            )
        yield self._legend()

    def left_out(self) -> str:
        hidden = self.column_count - len(self._geometry()[2])
        return counted(hidden, "more column") if hidden else ""

    def beneath(self) -> Evidence | None:
        return self.result.beneath(self.row, self.column)

    def _figure(self, value: float) -> str:
        if self.result.scale != "amount":
            return f"{value:.3f}"
        return f"{value:,.0f}" if self._is_count else f"{value:.2f}%" if value < 1 else f"{value:.1f}%"

    def _level(self, value: float) -> int:
        if self.result.scale == "distance":
            return max(sum(value <= ceiling for ceiling in self._floors) - 1, 0)
        return max(sum(value >= floor for floor in self._floors) - 1, 0)

    @cached_property
    def _floors(self) -> list[float]:
        """The least value of each shade; for distances, the greatest."""
        if self.result.scale != "amount":
            # Most pairs are unremarkable, so the scale is spent between the median and the nearest.
            sign = -1 if self.result.scale == "distance" else 1
            least, usual, most = np.quantile(
                sign * self.result.values[:: len(self.result) // 10**6 + 1], [0, 0.5, 0.995]
            )
            return [sign * floor for floor in (least, *np.linspace(usual, most, 5)[1:4].tolist())]
        levels = range(len(_SHADES))
        if self._is_count:
            return [max(round((self._largest + 1) ** (level / len(_SHADES))), level + 1) for level in levels]
        return [self._largest / 4 ** (len(_SHADES) - level) * bool(level) for level in levels]

    def _legend(self) -> Text:
        legend = Text(f"{self.result.measure}:", FAINT)
        for shade, floor in zip(_SHADES, self._floors, strict=True):
            if floor <= self._largest or self.result.scale != "amount":
                legend.append(f"  {shade * 2}", "cyan not dim").append(
                    f" {'to' if self.result.scale == 'distance' else 'from'} {self._figure(floor)}"
                )
        return legend

    def _is_spacious(self, cell_width: int) -> bool:
        """Whether cells have room for their figure."""
        return cell_width >= 4 + len(self._figure(self._largest)) and cell_width >= 7

    def _geometry(self) -> tuple[int, int, range]:
        """The width of the labels and of a cell, and the columns in view."""
        numbered = 0 if self._is_vertical else self._number_width + 1
        label_width = min(self._name_width + numbered, max(self.width // 3, 1))
        room = max(self.width - label_width - 1, 3)
        cell_width = min(room // max(self.column_count, 1), 24)
        if not self._is_spacious(cell_width):
            cell_width = 3 if self._is_vertical else max(self._number_width + 1, 3)
        count = max(room // cell_width, 1)
        self._first = max(min(self._first, self.column), self.column - count + 1, 0)
        return label_width, cell_width, range(self._first, min(self._first + count, self.column_count))
