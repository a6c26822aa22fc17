"""A scatter plot whose cursor goes from point to point."""

import numpy as np
from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

from engine.results.base import Evidence
from engine.results.scatter import Scatter
from engine.text.arrays import Floats, Ints, Mask, run_heads
from tui.render.canvas import SHADES, Canvas, Plot, clipped, colour, legend, mark
from tui.render.cells import fit
from tui.render.sheet import CURSOR, FAINT, HEADING

_MARGIN, _LABEL = 7, 14
_CELLS_FOR_A_LABEL = 10
_ZOOMS = (1, 3, 9)


class ScatterSheet(Plot[Scatter]):
    help = (
        "The arrows go to the nearest point that way, and ] and [ through the points in order. A point opens its text. "
        "An underlined mark stands for several points, and is that of most of them."
    )
    has_steps = can_zoom = True

    def __init__(self, result: Scatter) -> None:
        super().__init__(result)
        self.point = int(result.is_projected.argmax())
        self._zoom, self._centre = 0, result.points[0]
        self._height = self.height  # as last drawn

    @property
    def point_count(self) -> int:
        return len(self.result)

    @property
    def place(self) -> Floats:
        place: Floats = self.result.points[self.point]
        return place

    def nearest(self, place: Floats) -> int:
        return int(np.square(self.result.points - place).sum(axis=1).argmin())

    def header(self) -> list[Text]:
        colours, marks = self.result.colours, self.result.marks
        if colours.field == marks.field:
            entries = [(mark(place), colour(place), name) for place, name in enumerate(colours.names)]
            has_fitted = np.bincount(colours.places[~self.result.is_projected], minlength=len(entries)) > 0
            entries = [entry for entry, is_shown in zip(entries, has_fitted, strict=True) if is_shown]
            entries += [("?", HEADING, "projected")] * bool(self.result.is_projected.any())
            if ground := self.result.ground:
                shades = zip(reversed(SHADES), ground.levels, strict=True)
                entries += [(*shade, f"{ground.name} {level:g}") for shade, level in shades]
            return legend(entries, self.width, max(self.height // 8, 1))
        return [
            *legend([("█", colour(place), name) for place, name in enumerate(colours.names)], self.width, 1),
            *legend([(mark(place), "", name) for place, name in enumerate(marks.names)], self.width, 1),
        ]

    def draw(self, height: int, *, with_cursor: bool) -> list[Text]:
        plot, canvas = self.result, Canvas(height, self.width)
        self._height = height
        self._draw_axes(canvas, height)
        self._draw_ground(canvas, height)
        cells, is_seen = self._cells(plot.points)
        shown = self._representatives(cells, is_seen, with_cursor)
        for point, crowd in shown:
            style = "bold" if plot.is_projected[point] else colour(plot.colours.places[point])
            style += " underline" * (crowd > 1) + f" {CURSOR}" * (with_cursor and point == self.point)
            row, column = cells[point]
            canvas.put(row, column, "?" if plot.is_projected[point] else mark(plot.marks.places[point]), style)
        is_roomy = len(shown) * _CELLS_FOR_A_LABEL < height * self.width
        for point, _ in shown:
            is_current = with_cursor and point == self.point
            if plot.labels[point] and (is_roomy or is_current or plot.is_projected[point]):
                label, (row, column) = clipped(plot.labels[point], _LABEL), cells[point]
                length = cell_len(label)
                if canvas.is_free(row, column + 1, length + 1):
                    canvas.put(row, column + 1, label, HEADING if is_current else FAINT)
                elif canvas.is_free(row, column - length - 1, length + 1) and not label.isdecimal():
                    canvas.put(row, column - length, label, HEADING if is_current else FAINT)
        return canvas.lines()

    def detail_height(self, available: int) -> int:
        return 2

    def detail(self, height: int) -> list[RenderableType]:
        plot, (cells, _) = self.result, self._cells(self.result.points)
        others = int((cells == cells[self.point]).all(axis=1).sum()) - 1
        facts = [f"{axis} {value:+.2f}" for axis, value in zip(plot.axes, plot.points[self.point], strict=True)]
        facts += dict.fromkeys(own.names[own.places[self.point]] for own in (plot.colours, plot.marks))
        facts += ["projected"] * bool(plot.is_projected[self.point]) + [f"{others:,} more here"] * bool(others)
        return [Text(fit(plot.names[self.point], self.width), HEADING), Text(fit(" · ".join(facts), self.width), FAINT)]

    def across(self, way: int) -> None:
        self._move(1, way)

    def down(self, lines: int) -> None:
        for _ in range(min(abs(lines), 5)):
            self._move(0, 1 if lines > 0 else -1)

    def zoom(self) -> None:
        self._zoom, self._centre = (self._zoom + 1) % len(_ZOOMS), self.place

    def beneath(self) -> Evidence:
        return self.result.evidence[self.point]

    def _move(self, axis: int, way: int) -> None:
        cells, _ = self._cells(self.result.points)
        offsets = (cells - cells[self.point]) * [2, 1]  # a cell is twice as tall as it is wide
        ahead, aside = way * offsets[:, axis], np.abs(offsets[:, 1 - axis])
        if (ahead > 0).any():
            self.point = int(np.where(ahead > 0, ahead + 2 * aside, np.inf).argmin())

    def _limits(self) -> tuple[Floats, Floats]:
        ground = self.result.ground
        frame = np.column_stack([ground.xs[[0, -1]], ground.ys[[0, -1]]]) if ground else self.result.points
        spans = np.maximum(np.ptp(frame, axis=0), 1e-9) / _ZOOMS[self._zoom]
        if not self._zoom:
            return frame.min(axis=0), spans
        if (np.abs(self.place - self._centre) > spans / 2).any():
            self._centre = self.place
        return self._centre - spans / 2, spans

    def _cells(self, points: Floats) -> tuple[Ints, Mask]:
        """Each point's row and column, and whether that is in view."""
        lows, spans = self._limits()
        x, y = ((points - lows) / spans).T
        cells = np.rint(np.column_stack([(1 - y) * (self._height - 2), _MARGIN + x * (self.width - _MARGIN - 5)]))
        return cells.astype(np.int64), (np.minimum(x, y) >= -1e-6) & (np.maximum(x, y) <= 1 + 1e-6)

    def _representatives(self, cells: Ints, is_seen: Mask, with_cursor: bool) -> list[tuple[int, int]]:
        """For each cell with points, the one that is drawn and how many there are. The weightiest come first."""
        plot, seen = self.result, np.flatnonzero(is_seen)
        keys = cells[seen, 0] * self.width + cells[seen, 1]
        _, kinds, fellows = np.unique(
            keys * len(plot) + plot.colours.places[seen], return_inverse=True, return_counts=True
        )
        urgency = plot.is_projected[seen] + 2 * (with_cursor & (seen == self.point))
        order = np.lexsort((-fellows[kinds], -urgency, keys))
        heads = np.flatnonzero(run_heads(keys[order]))
        ranking = np.argsort(-urgency[order[heads]], kind="stable")
        return list(
            zip(seen[order[heads]][ranking].tolist(), np.diff(heads, append=len(seen))[ranking].tolist(), strict=True)
        )

    def _draw_ground(self, canvas: Canvas, height: int) -> None:
        if ground := self.result.ground:
            (left, bottom), (wide, tall) = self._limits()
            xs = np.linspace(left, left + wide, max(self.width - _MARGIN - 4, 1))
            depths = ground.depths(xs, np.linspace(bottom + tall, bottom, height - 1))
            for row, column in np.argwhere(depths).tolist():
                canvas.put(row, _MARGIN + column, *SHADES[depths[row, column] - 1])

    def _draw_axes(self, canvas: Canvas, height: int) -> None:
        (left, bottom), (wide, tall) = self._limits()
        (((zero_row, zero_column),), _), (x_name, y_name) = self._cells(np.zeros((1, 2))), self.result.axes
        for row in range(height - 1):
            canvas.put(row, _MARGIN - 1, "│", FAINT)
            if zero_column >= _MARGIN:
                canvas.put(row, zero_column, "·", FAINT)
        for column in range(_MARGIN, self.width, 2) if 0 <= zero_row < height - 1 else ():
            canvas.put(zero_row, column, "·", FAINT)
        for row, text in ((0, f"{bottom + tall:+.2g}"), (height - 2, f"{bottom:+.2g}")):
            canvas.put(row, 0, fit(text, _MARGIN - 1, right=True), FAINT)
        for row, word in enumerate(y_name.split(), height // 2 - 1):
            canvas.put(row, 0, fit(word, _MARGIN - 1), HEADING)
        name = f" {x_name}{f', zoomed {_ZOOMS[self._zoom]}×' * bool(self._zoom)} "
        low, high = f"{left:+.2g} ", f" {left + wide:+.2g}"
        ruler = name.center(self.width - _MARGIN - 4 - len(low + high), "─")
        canvas.put(height - 1, _MARGIN - 1, f"└{low}{ruler}{high}", FAINT)
