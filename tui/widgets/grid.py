"""A sheet on screen: its rows with a cursor, and the detail of the row under it."""

from collections.abc import Sequence
from typing import Any, ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from tui.render.sheet import Sheet
from tui.widgets.lines import Lines

GUTTER = 2

MOVEMENT: list[BindingType] = [
    Binding("up,k", "move(-1)", "up", show=False),
    Binding("down,j", "move(1)", "down", show=False),
    Binding("pageup,ctrl+b", "page(-1)", "page up", show=False),
    Binding("pagedown,ctrl+f", "page(1)", "page down", show=False),
    Binding("home,g", "jump(False)", "top", show=False),
    Binding("end,G", "jump(True)", "bottom", show=False),
]


class Moved(Message):
    """The cursor, or the place in a text, has changed."""


class Scrolling(Lines, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = MOVEMENT

    def action_move(self, lines: int) -> None:
        raise NotImplementedError

    def action_page(self, way: int) -> None:
        self.action_move(way * max(self.size.height - 2, 1))

    def on_mouse_scroll_down(self) -> None:
        self.action_move(3)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-3)

    def moved(self) -> None:
        self.redraw()
        self.post_message(Moved())


class Grid(Scrolling):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "across(-1)", "left", show=False),
        Binding("right,l", "across(1)", "right", show=False),
    ]

    def __init__(self, sheet: Sheet[Any]) -> None:
        super().__init__()
        self.sheet = sheet
        self._header_height = 1

    def draw(self, width: int, height: int) -> Sequence[RenderableType]:
        sheet = self.sheet
        sheet.width, sheet.height = width - GUTTER, height
        if not sheet.row_count:
            return []
        sheet.row = min(sheet.row, sheet.row_count - 1)
        self._header_height = min(len(sheet.header()), height - 1)
        room = max(height - self._header_height, 1)
        sheet.top = max(min(sheet.top, sheet.row, sheet.row_count - room), sheet.row - room + 1, 0)
        rows = range(sheet.top, min(sheet.top + room, sheet.row_count))
        lines = []
        for row, line in zip(rows, sheet.lines(rows, with_cursor=True), strict=True):
            is_current = row == sheet.row and not sheet.is_plot
            gutter = ("▶" if is_current else " ") + ("●" if sheet.is_marked(row) else " ")
            lines.append(Text.assemble((gutter, "bold cyan"), line, style="bold" if is_current else ""))
        return [*(Text.assemble(" " * GUTTER, line) for line in sheet.header()[: self._header_height]), *lines]

    def action_move(self, lines: int) -> None:
        self.sheet.down(lines)
        self.moved()

    def action_page(self, way: int) -> None:
        self.action_move(way * max(self.size.height - self._header_height - 1, 1))

    def action_jump(self, to_end: bool) -> None:
        self.sheet.jump(to_end)
        self.moved()

    def action_across(self, way: int) -> None:
        self.sheet.across(way)
        self.moved()

    def on_click(self, event: events.Click) -> None:
        if not self.sheet.is_plot:
            self.action_move(self.sheet.top + event.y - self._header_height - self.sheet.row)


class Detail(Lines):
    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self._grid = grid

    def draw(self, width: int, height: int) -> Sequence[RenderableType]:
        sheet = self._grid.sheet
        sheet.width = width
        return sheet.detail(height) if sheet.row_count else []
