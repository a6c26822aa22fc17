"""Scatter plots side by side, with one cursor."""

from rich.console import RenderableType
from rich.text import Text

from engine.results.base import Evidence
from engine.results.panels import Panels
from tui.render.canvas import Plot
from tui.render.cells import fit
from tui.render.scatter import ScatterSheet
from tui.render.sheet import HEADING


class PanelsSheet(Plot[Panels]):
    help = (
        "The arrows go to the nearest point that way, and on into the other plot. ] and [ go through the points in "
        "order, and a point opens its evidence."
    )
    has_steps = can_zoom = True

    def __init__(self, result: Panels) -> None:
        super().__init__(result)
        self._sheets, self._side = [ScatterSheet(plot) for plot in result.plots], 0

    @property
    def point_count(self) -> int:
        return self._current.point_count

    @property
    def _current(self) -> ScatterSheet:
        return self._sheets[self._side]

    def position(self) -> str:
        return self._current.position()

    def header(self) -> list[Text]:
        first = self._sheets[0]
        first.width, first.height = self.width, self.height
        titles = "".join(fit(" " * 7 + plot.title, self.width // len(self._sheets)) for plot in self.result.plots)
        return first.header() + [Text(titles, HEADING)] * (len(self._sheets) > 1)

    def draw(self, height: int, *, with_cursor: bool) -> list[Text]:
        for sheet in self._sheets:
            sheet.width = self.width // len(self._sheets)
        drawn = [sheet.draw(height, with_cursor=with_cursor and sheet is self._current) for sheet in self._sheets]
        return [Text().join(parts) for parts in zip(*drawn, strict=True)]

    def detail_height(self, available: int) -> int:
        return 2

    def detail(self, height: int) -> list[RenderableType]:
        self._current.width = self.width
        return self._current.detail(height)

    def across(self, way: int) -> None:
        before = self._current.point
        self._current.across(way)
        if self._current.point == before and 0 <= self._side + way < len(self._sheets):
            self._side += way
            self._current.point = int((way * self._current.result.points[:, 0]).argmin())

    def down(self, lines: int) -> None:
        self._current.down(lines)

    def step(self, way: int) -> None:
        self._current.step(way)

    def jump(self, to_end: bool) -> None:
        self._current.jump(to_end)

    def zoom(self) -> None:
        for sheet in self._sheets:
            sheet.point = self._current.point if sheet is self._current else sheet.nearest(self._current.place)
            sheet.zoom()

    def beneath(self) -> Evidence:
        return self._current.beneath()
