"""The one page for every kind of result."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from engine.analysis import Option, Parameter
from engine.catalogue import ANALYSES
from engine.errors import CallError
from engine.export.formats import endings, format_of, save
from engine.results.base import Result
from engine.results.chart import ChartKind, chart_of
from engine.results.table import Table
from engine.text.arrays import Ints
from tui.render import sheet_for
from tui.render.cells import fit, prose
from tui.render.sheet import Sheet
from tui.render.table import TableSheet
from tui.screens.form import Form
from tui.screens.menu import Menu
from tui.screens.page import Page
from tui.widgets.grid import Detail, Grid
from tui.widgets.lines import Lines
from tui.worker import unwatched

_SUMMARY_LINES = 3
_OVERWRITE = Parameter("overwrite", bool, Option("Replace the file if it exists."), False)


class ResultPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "open", tooltip="Open the evidence under the cursor."),
        Binding("right_square_bracket", "step(1)", "next", tooltip="Go to the next filled cell, point or difference."),
        Binding("left_square_bracket", "step(-1)", "previous", tooltip="Go to the one before."),
        Binding("v", "other_view", "view", tooltip="Switch to another view of these findings, and back."),
        Binding("V", "choose_view", "views", tooltip="Choose among all the views of these findings."),
        Binding("o", "options", "options", tooltip="Change the options and run again."),
        Binding("s", "sort", "sort", tooltip="Sort by the cursor's column; again to reverse."),
        Binding("b", "chart('bars')", "bars", tooltip="Draw the cursor's column as bars."),
        Binding("w", "chart('cloud')", "cloud", tooltip="Draw the cursor's column as a word cloud."),
        Binding("z", "zoom", "zoom", tooltip="Look closer round the cursor, twice, and then at all again."),
        Binding("e", "export", "export", tooltip="Save all of this in a file."),
    ]
    HINTS: ClassVar[tuple[str, ...]] = ("open", "back", "view", "next", "options", "sort", "export", "script", "search")

    def __init__(self, sheet: Sheet[Any]) -> None:
        super().__init__()
        self.grid = Grid(sheet)
        self._detail, self._summary = Detail(self.grid), _Summary(self)
        self._other_sheet: Sheet[Any] | None = None
        self.crumb = sheet.result.title

    @property
    def sheet(self) -> Sheet[Any]:
        return self.grid.sheet

    @property
    def result(self) -> Result:
        result: Result = self.sheet.result
        return result

    def body(self) -> ComposeResult:
        yield from (self._summary, self.grid, self._detail)

    def about(self) -> str:
        return " ".join([self.summary(), self.sheet.help])

    def summary(self) -> str:
        return " ".join([self.result.summary, *self.result.notes])

    def position(self) -> str:
        return self.sheet.position()

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self.sheet.script, self.sheet.usual_script = self.app.script, self.app.usual_script
        width, height = self.app.size
        self._summary.styles.height = min(len(prose(self.summary(), max(width - 2, 8))), _SUMMARY_LINES)
        detail_height = min(self.sheet.detail_height(height - 3), height - 8)
        self._detail.display = detail_height > 0 and self.sheet.row_count > 0
        self._detail.styles.height = max(detail_height, 0) + 1
        super().redraw()

    def show(self, sheet: Sheet[Any], other: Sheet[Any] | None = None) -> None:
        self.grid.sheet, self._other_sheet, self.crumb = sheet, other, sheet.result.title
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        has_rows = bool(self.sheet.row_count)
        return {
            "open": has_rows,
            "export": has_rows,
            "step": has_rows and self.sheet.has_steps,
            "sort": has_rows and isinstance(self.sheet, TableSheet),
            "chart": has_rows and isinstance(self.result, Table) and any(c.format for c in self.result.layout),
            "zoom": self.sheet.can_zoom,
            "options": self.result.request is not None,
            "other_view": bool(self.result.views),
            # Once v leads back, even a lone view needs the menu.
            "choose_view": len(self.result.views) > (self._other_sheet is None),
        }.get(action, True)

    def action_open(self) -> None:
        with self.app.complaining():
            if (evidence := self.sheet.beneath()) is self.result:
                self.redraw()
            else:
                self.app.open(evidence, self.result.shelf)

    def action_step(self, way: int) -> None:
        self.sheet.step(way)
        self.redraw()

    def action_other_view(self) -> None:
        if self._other_sheet:
            self.show(self._other_sheet, self.sheet)
        else:
            self._switch(next(iter(self.result.views)))

    def action_choose_view(self) -> None:
        self.app.push_screen(
            Menu("Views", {name: view.about for name, view in self.result.views.items()}), self._switch
        )

    def _switch(self, view: str | None) -> None:
        if view:
            task = partial(unwatched, partial(self.result.view, view))
            self.app.perform("Summing up", task, lambda result: self.show(sheet_for(result), self.sheet))

    def action_options(self) -> None:
        request = self.result.request
        assert request
        analysis = ANALYSES[request.analysis]

        def rerun(options: dict[str, Any]) -> None:
            self.app.run_request(replace(request, options=options), lambda result: self.show(sheet_for(result)))

        self.app.push_screen(Form(f"{analysis.title}: options", analysis.parameters, request.options, rerun))

    def action_sort(self) -> None:
        sheet = self.sheet
        assert isinstance(sheet, TableSheet)
        column, reverse = sheet.column, sheet.sorted_by == (sheet.column, False)

        def reorder(order: Ints) -> None:
            sheet.order, sheet.sorted_by, sheet.row = order, (column, reverse), 0
            self.redraw()

        self.app.perform(
            "Sorting", partial(unwatched, partial(sheet.result.order_by, column, reverse=reverse)), reorder
        )

    def action_chart(self, kind: ChartKind) -> None:
        sheet = self.sheet
        assert isinstance(sheet, TableSheet)
        task = partial(unwatched, partial(chart_of, sheet.result, kind, sheet.column, sheet.order))
        self.app.perform("Drawing", task, self.app.open)

    def action_zoom(self) -> None:
        self.sheet.zoom()
        self.redraw()

    def action_export(self) -> None:
        def export(values: dict[str, Any]) -> None:
            path = Path(values["path"].strip()).expanduser().absolute()
            format_of(self.result, path)
            if path.exists() and not values["overwrite"]:
                raise CallError(f"{path.name} exists. Choose another name, or turn on overwrite.")
            self.app.perform(
                "Exporting", partial(save, self.result, path), lambda saved: self.app.say(f"Saved {saved}")
            )

        name = "-".join("".join(c if c.isalnum() else " " for c in self.result.title.lower()).split())
        where = Parameter("path", str, Option(f"The name's ending sets the format: {endings(self.result)}."))
        self.app.push_screen(Form("Export", [where, _OVERWRITE], {"path": f"{fit(name, 60).rstrip()}.csv"}, export))


class _Summary(Lines):
    def __init__(self, page: ResultPage) -> None:
        super().__init__(id="summary")
        self._page = page

    def draw(self, width: int, height: int) -> Sequence[RenderableType]:
        return prose(self._page.summary(), width)
