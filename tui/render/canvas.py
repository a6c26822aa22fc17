"""What plots share: a grid of cells that keeps wide characters aligned, marks, colours and legends."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

from engine.results.base import Result
from tui.render.cells import fit, safe
from tui.render.sheet import FAINT, Sheet

# The counts have no common factor, so a pair of mark and colour comes round only after 66 groups.
_MARKS = "●▲■×+◆o*▼#="
_COLOURS = ("cyan", "yellow", "magenta", "green", "bright_blue", "white")
_LEGEND_NAME = 20
SHADES = (("░", "blue"), ("▒", "blue"), ("▓", "blue"))
_BACKGROUND = ((" ", ""), ("·", FAINT), *SHADES)

_Result = TypeVar("_Result", bound=Result)


def mark(group: int) -> str:
    return _MARKS[group % len(_MARKS)]


def colour(group: int) -> str:
    return _COLOURS[group % len(_COLOURS)]


def clipped(text: str, width: int) -> str:
    return fit(text, min(cell_len(safe(text[: 4 * width])), width))


def legend(entries: Sequence[tuple[str, str, str]], width: int, most_lines: int) -> list[Text]:
    """From marks, their styles and their names. What finds no room is counted."""
    lines = [Text()]
    for place, (sign, style, name) in enumerate(entries):
        entry = Text.assemble((sign, style), " ", clipped(name, _LEGEND_NAME if len(entries) > 2 else width // 2), "  ")
        is_last_line, left = len(lines) == most_lines, len(entries) - place
        if lines[-1].cell_len + entry.cell_len > width - (9 if is_last_line and left > 1 else 0):
            if is_last_line:
                return [*lines[:-1], lines[-1].append(f"+{left:,} more", FAINT)]
            lines.append(Text())
        lines[-1].append(entry)
    return lines


class Canvas:
    def __init__(self, height: int, width: int) -> None:
        self._width, self._cells = width, [[(" ", "")] * width for _ in range(height)]

    def is_free(self, row: int, column: int, length: int) -> bool:
        cells = self._cells[row][max(column, 0) : column + length]
        return len(cells) == length and all(cell in _BACKGROUND for cell in cells)

    def put(self, row: int, column: int, text: str, style: str = "") -> None:
        """Narrow characters may be drawn over; text with wide ones must go where it `is_free`."""
        cells = (
            [(text, style), *[("", style)] * (cell_len(text) - 1)] if not text.isascii() else [(c, style) for c in text]
        )
        if 0 <= column <= self._width - len(cells):
            self._cells[row][column : column + len(cells)] = cells

    def lines(self) -> list[Text]:
        runs = (groupby(cells, key=lambda cell: cell[1]) for cells in self._cells)
        return [Text.assemble(*(("".join(text for text, _ in run), style) for style, run in row)) for row in runs]


class Plot(Sheet[_Result]):
    """A sheet that fills its space and never scrolls. Its cursor is on a point, not on a row."""

    is_plot = True

    def __init__(self, result: _Result) -> None:
        super().__init__(result)
        self.point = 0

    @property
    @abstractmethod
    def point_count(self) -> int: ...

    @abstractmethod
    def draw(self, height: int, *, with_cursor: bool) -> list[Text]: ...

    @property
    def row_count(self) -> int:
        return max(self.height - len(self.header()), 5) if self.point_count else 0

    def lines(self, rows: range, *, with_cursor: bool = False) -> list[Text]:
        return self.draw(self.row_count, with_cursor=with_cursor)[rows.start : rows.stop]

    def position(self) -> str:
        return f"{self.point + 1:,}/{self.point_count:,}" if self.point_count else ""

    def jump(self, to_end: bool) -> None:
        self.point = max(self.point_count - 1, 0) * to_end

    def step(self, way: int) -> None:
        self.point = (self.point + way) % self.point_count

    def printed(self, rows: range) -> Iterator[RenderableType]:
        yield from self.header()
        yield from self.draw(self.row_count, with_cursor=False)
