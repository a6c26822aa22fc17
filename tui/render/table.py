"""Tables. The first column stays put while the others scroll."""

from typing import Any

import numpy as np
import orjson
from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

from engine.results.base import Evidence, counted
from engine.results.table import Column, Table
from engine.text.arrays import Ints
from tui.render.cells import fit, prose
from tui.render.sheet import CURSOR, FAINT, HEADING, Sheet
from tui.wording import named

_GAP = 2
_PROSE = ("text", "extract", "sentence")  # columns whose cells are given more room below
_WIDEST_NUMBER_HEADING = 16


class TableSheet(Sheet[Table]):
    help = "Each row or cell opens the evidence for it. Columns beyond the edge scroll in as the cursor moves."

    def __init__(self, result: Table, frozen: int = 1) -> None:
        super().__init__(result)
        self.order: Ints | None = None
        self.sorted_by: tuple[int, bool] | None = None
        self._frozen = self._first = min(frozen, len(result.layout))
        self._column_count = sum(column.is_shown for column in result.layout)
        self._content_widths: dict[int, int] = {}
        self._visible: dict[int, int] = {}

    @property
    def column_count(self) -> int:
        return self._column_count

    def rows_at(self, rows: range) -> Ints:
        places = np.arange(rows.start, rows.stop)
        return places if self.order is None else self.order[places]

    @property
    def current(self) -> int:
        return int(self.rows_at(range(self.row, self.row + 1))[0])

    def header(self) -> list[Text]:
        names = [
            fit(self._name(place), width, right=self._is_flush_right(place, width))
            for place, width in self._visible.items()
        ]
        line = Text((" " * _GAP).join(names), HEADING)
        if self._visible and max(self._visible) + 1 < self.column_count:
            line.append(" " * max(self.width - line.cell_len - 1, 0) + "›")
        return [line]

    def lines(self, rows: range, *, with_cursor: bool = False) -> list[Text]:
        cells = self._lay_out(self.rows_at(rows))
        lines = []
        for offset, row in enumerate(rows):
            line = Text()
            for place, width in self._visible.items():
                cell, is_number = cells[place][offset], bool(self.result.layout[place].format)
                style = CURSOR if with_cursor and (row, place) == (self.row, self.column) else ""
                is_zero = is_number and not cell.strip("+0.")
                line.append(" " * _GAP * bool(place)).append(
                    fit(cell, width, right=is_number), style or FAINT * is_zero
                )
            lines.append(line)
        return lines

    def detail_height(self, available: int) -> int:
        return 4 if self.result.layout[self.column].name in _PROSE else 1

    def detail(self, height: int) -> list[RenderableType]:
        column = self.result.layout[self.column]
        cell = self._cells(column, np.array([self.current]))[0]
        return [*prose(f"{column.name}: {cell[: self.width * height]}", self.width, FAINT)]

    def beneath(self) -> Evidence | None:
        return self.result.beneath(self.current, self.column)

    def left_out(self) -> str:
        hidden = self.column_count - len(self._visible)
        return counted(hidden, "more column") if hidden else ""

    def _name(self, place: int) -> str:
        name = named(self.result.layout[place].name)
        return name + " ↓↑"[1 + self.sorted_by[1]] if self.sorted_by and self.sorted_by[0] == place else name

    def _is_flush_right(self, place: int, width: int) -> bool:
        return bool(self.result.layout[place].format) and cell_len(self._name(place)) <= width

    def _lay_out(self, rows: Ints) -> dict[int, list[str]]:
        """Choose the columns in view, so that the cursor's is among them, and read only those."""
        self._first = max(min(self._first, self.column), self._frozen, self.column - self.width // (_GAP + 1))
        cells: dict[int, list[str]] = {}
        while True:
            self._visible, room = {}, self.width - 1
            for place in (*range(self._frozen), *range(self._first, min(self.column_count, self._first + self.width))):
                if place not in cells:
                    cells[place] = self._cells(self.result.layout[place], rows)
                width = self._width(place, cells[place])
                is_last_text = place + 1 == self.column_count and not self.result.layout[place].format
                if width > room and not (is_last_text and room >= 12):
                    break
                self._visible[place] = min(self._content_widths[place], room) if is_last_text else width
                room -= width + _GAP
            if self.column in self._visible or self._first >= self.column:
                return cells
            self._first += 1

    def _width(self, place: int, cells: list[str]) -> int:
        """Columns only ever widen, so that scrolling does not shake them."""
        is_number, heading = bool(self.result.layout[place].format), cell_len(self._name(place))
        heading = min(heading, _WIDEST_NUMBER_HEADING) if is_number else heading
        widest = max([heading, self._content_widths.get(place, 1), *(cell_len(cell[: self.width]) for cell in cells)])
        self._content_widths[place] = widest
        return widest if is_number else min(widest, self.width * (3 if self.column_count <= 3 else 2) // 5)

    def _cells(self, column: Column, rows: Ints) -> list[str]:
        cells = [formatted(value, column.format) for value in column.values.take(rows).tolist()]
        return [self.shown(cell, self.usual_script) for cell in cells] if column.is_source_text else cells


def formatted(value: Any, specification: str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict | list):
        return orjson.dumps(value).decode()
    return "" if value is None else format(value, specification)
