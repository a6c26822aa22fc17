"""A widget that asks for just the lines that it can show."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

from engine.errors import FAULTS, JianwenError, describe_fault
from tui.render.cells import prose


class Lines(Widget):
    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._strips: list[Strip] | None = None
        self._drawn_at = self.size

    def draw(self, width: int, height: int) -> Sequence[RenderableType]:
        raise NotImplementedError

    def redraw(self) -> None:
        self._strips = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        if self._strips is None or self._drawn_at != self.size:
            self._strips, self._drawn_at = self._draw_strips(), self.size
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        return strip.adjust_cell_length(self.size.width, Style()).apply_style(self.rich_style)

    def _draw_strips(self) -> list[Strip]:
        width, height = max(self.size.width, 8), self.size.height
        try:
            drawn = self.draw(width, height)
        except (JianwenError, *FAULTS) as error:
            # Texts are read as they scroll into view, and another program may have removed one since.
            drawn = prose(describe_fault(error), width, "red")
        console = self.app.console
        options = console.options.update(width=width, height=None, no_wrap=True, overflow="crop")
        return [
            Strip(line) for item in drawn[:height] for line in console.render_lines(item, options, pad=False) or [[]]
        ]
