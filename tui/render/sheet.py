"""A result laid out in lines, with a cursor. The app scrolls through one; the command line prints its top."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar, Generic, TypeVar

from rich.console import RenderableType
from rich.text import Text

from engine.results.base import Evidence, Passage, Result
from engine.text.arrays import Ints
from engine.text.scripts import Script, in_script

HEADING, FAINT, MATCH, CURSOR = "bold", "dim", "bold yellow underline", "reverse"

_Result = TypeVar("_Result", bound=Result)


class Sheet(ABC, Generic[_Result]):
    help: ClassVar[str]
    has_steps: ClassVar[bool] = False
    can_zoom: ClassVar[bool] = False
    is_plot: ClassVar[bool] = False

    def __init__(self, result: _Result) -> None:
        self.result = result
        self.row = self.column = self.top = 0
        self.width, self.height = 80, 24  # of the space for header and rows
        self.script: Script = ""  # to convert to, if any
        self.usual_script: Script = ""  # of wording that comes from no one text

    @property
    def row_count(self) -> int:
        return len(self.result)

    @property
    def column_count(self) -> int:
        return 1

    def header(self) -> list[Text]:
        return []

    @abstractmethod
    def lines(self, rows: range, *, with_cursor: bool = False) -> list[Text]: ...

    def position(self) -> str:
        return f"{self.row + 1:,}/{self.row_count:,}" if self.row_count else ""

    def down(self, lines: int) -> None:
        self.row = max(min(self.row + lines, self.row_count - 1), 0)

    def jump(self, to_end: bool) -> None:
        self.down(self.row_count * (1 if to_end else -1))

    def zoom(self) -> None:
        """Go closer to the cursor, or right out again, on a sheet that `can_zoom`."""

    def across(self, way: int) -> None:
        self.column = max(min(self.column + way, self.column_count - 1), 0)

    def passages(self) -> list[Passage]:
        """The passages under the cursor."""
        return []

    def step(self, way: int) -> None:
        """Move the cursor to the next or previous place of interest, on a sheet that `has_steps`."""

    def is_marked(self, row: int) -> bool:
        return False

    def detail_height(self, available: int) -> int:
        return 0

    def detail(self, height: int) -> list[RenderableType]:
        """More about what is under the cursor."""
        return []

    @abstractmethod
    def beneath(self) -> Evidence | None:
        """The evidence under the cursor; or this sheet's own result, if opening has only moved within it."""

    def printed(self, rows: range) -> Iterator[RenderableType]:
        lines = self.lines(rows)
        yield from self.header()
        yield from lines

    def left_out(self) -> str:
        """What printing had no room for."""
        return ""

    def shown(self, text: str, written: Script) -> str:
        return in_script(text, written, self.script)


def next_stop(stops: Ints, here: int, way: int) -> int:
    """The stop after or before a place, going round at the ends. The stops are ascending."""
    place = stops.searchsorted(here, "right") if way > 0 else stops.searchsorted(here) - 1
    return int(stops[place % len(stops)])
