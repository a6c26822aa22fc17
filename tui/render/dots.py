"""A dot plot in Braille cells, which hold eight dots each."""

import numpy as np
from rich.console import RenderableType
from rich.text import Text

from engine.results.base import Evidence, counted
from engine.results.dots import DotPlot, Extent
from engine.text.arrays import Ints, bounds_of, piece_of
from tui.render.cells import fit
from tui.render.sheet import CURSOR, FAINT, HEADING, Sheet, next_stop

_MARGIN = 5
_BRAILLE = 0x2800
_DOT_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])


class DotsSheet(Sheet[DotPlot]):
    help = (
        "The axes give chapter numbers. An unbroken falling line is one text following the other; a piece off the "
        "line has been moved. Cells with a long parallel are bright. A cell opens the pairs that cross it."
    )
    has_steps = True

    def __init__(self, result: DotPlot) -> None:
        super().__init__(result)
        self._drawn_at = (0, 0)

    @property
    def row_count(self) -> int:
        return max(self.height - 1, 2) if len(self.result) else 0

    @property
    def column_count(self) -> int:
        return max(self.width - _MARGIN, 2)

    def header(self) -> list[Text]:
        ruler = ""
        for column, label in enumerate(_ticks(self.result.across, self.column_count)):
            if label and len(ruler) <= column <= self.column_count - len(label):
                ruler = ruler.ljust(column) + label + " "
        return [Text(" " * _MARGIN + ruler, FAINT)]

    def lines(self, rows: range, *, with_cursor: bool = False) -> list[Text]:
        self._draw()
        ticks, lines = _ticks(self.result.down, self.row_count), []
        for row in rows:
            line = Text.assemble((f"{ticks[row]:>{_MARGIN - 1}}│", FAINT))
            for column, dots in enumerate(self._dots[row].tolist()):
                is_current = with_cursor and (row, column) == (self.row, self.column)
                line.append(
                    chr(_BRAILLE + dots) if dots else " ",
                    CURSOR if is_current else "bold cyan" if self._is_long[row, column] else FAINT,
                )
            lines.append(line)
        return lines

    def detail_height(self, available: int) -> int:
        return 1

    def detail(self, height: int) -> list[RenderableType]:
        return [Text(fit(f"{counted(len(self._pairs_here()), 'pair')}: {self._place()}", self.width), HEADING)]

    def step(self, way: int) -> None:
        self._draw()
        cells = np.flatnonzero(self._is_long if self._is_long.any() else self._dots)
        cell = next_stop(cells, self.row * self.column_count + self.column, way)
        self.row, self.column = divmod(cell, self.column_count)

    def beneath(self) -> Evidence | None:
        rows = self._pairs_here()
        return self.result.pairs.only(rows, self._place()) if len(rows) else None

    def _pairs_here(self) -> Ints:
        self._draw()
        return np.unique(self._owners[self._cells == self.row * self.column_count + self.column])

    def _place(self) -> str:
        sides = ((self.result.down, self.row, self.row_count), (self.result.across, self.column, self.column_count))
        return " × ".join(
            f"{side.title} {side.chapter_names[_chapters(side, count)[min(at, count - 1)]]}".strip()
            for side, at, count in sides
        )

    def _draw(self) -> None:
        """Trace each pair as a straight line of dots."""
        shape = self.row_count, self.column_count
        if self._drawn_at == shape:
            return
        self._drawn_at, pairs = shape, self.result.pairs
        self.column = min(self.column, self.column_count - 1)
        ys = (pairs.a[:, 1:] - [0, 1]).astype(np.int64) * (4 * shape[0]) // self.result.down.length
        xs = (pairs.b[:, 1:] - [0, 1]).astype(np.int64) * (2 * shape[1]) // self.result.across.length
        sizes = np.maximum(ys[:, 1] - ys[:, 0], xs[:, 1] - xs[:, 0]) + 1
        owners = self._owners = np.repeat(np.arange(len(pairs)), sizes)
        along = (np.arange(len(owners)) - bounds_of(sizes)[owners]) / np.maximum(sizes - 1, 1)[owners]
        y, x = (
            np.rint(ends[owners, 0] + along * (ends[owners, 1] - ends[owners, 0])).astype(np.int64) for ends in (ys, xs)
        )
        self._cells = y // 4 * shape[1] + x // 2
        # In a crowded plot the many short matches would hide the order of the long ones, so only the best are drawn.
        drawn = owners < shape[0] * shape[1] // 6 if len(pairs) else owners > 0
        self._dots, self._is_long = np.zeros(shape, np.int64), np.zeros(shape, bool)
        np.bitwise_or.at(self._dots.ravel(), self._cells[drawn], _DOT_BITS[y % 4, x % 2][drawn])
        self._is_long.ravel()[self._cells[drawn & (pairs.shared[owners] >= 50)]] = True


def _chapters(extent: Extent, count: int) -> list[int]:
    """The chapter in the middle of each of so many equal parts."""
    places: list[int] = piece_of(
        extent.chapter_starts, (2 * np.arange(count) + 1) * extent.length // (2 * count)
    ).tolist()
    return places


def _ticks(extent: Extent, count: int) -> list[str]:
    places = _chapters(extent, count)
    return [
        "" if place == before else str(extent.chapter_numbers[place])
        for place, before in zip(places, [-1, *places], strict=False)
    ]
