"""The one page for every kind of result."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from engine.analysis import Option, Parameter
from engine.catalogue import ANALYSES
from engine.results.base import Result, counted
from engine.results.chart import ChartKind, chart_of
from engine.results.citations import quoted
from engine.results.narrowing import LISTS, filtered, rows_of
from engine.results.pairs import Pairs
from engine.results.table import Frequencies, Table
from engine.text.arrays import Ints
from tui.render import sheet_for
from tui.render.cells import prose
from tui.render.sheet import Sheet
from tui.render.table import TableSheet
from tui.screens.form import Form
from tui.screens.keys import bound
from tui.screens.menu import Menu
from tui.screens.notice import Notice
from tui.screens.page import Page
from tui.widgets.grid import Detail, Grid
from tui.widgets.lines import Lines
from tui.wording import worded
from tui.worker import unwatched

_SUMMARY_LINES = 3
_WORDS = Parameter("words", str, Option("Keep the rows that hold all of these, in either script."))


class ResultPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        bound("enter", "open", "open", tooltip="Open the evidence under the cursor."),
        bound("right_square_bracket", "step(1)", "next", tooltip="Go to the next filled cell, point or difference."),
        bound("left_square_bracket", "step(-1)", "previous", tooltip="Go to the one before."),
        bound("v", "other_view", "view", tooltip="Switch to another view of these findings, and back."),
        bound("V", "choose_view", "views", tooltip="Choose among all the views of these findings."),
        bound("o", "options", "options", tooltip="Change the options and run again."),
        bound("s", "sort", "sort", tooltip="Sort by this column, place or context; again for the other way."),
        bound("b", "chart('bars')", "bars", tooltip="Draw the cursor's column as bars."),
        bound("w", "chart('cloud')", "cloud", tooltip="Draw the cursor's column as a word cloud."),
        bound("z", "zoom", "zoom", tooltip="Look closer round the cursor, twice, and then at all again."),
        bound("e", "export", "export", tooltip="Save all of this in a file."),
        bound("f", "filter", "filter", tooltip="Keep only the rows that hold some words."),
        bound("ampersand", "keep", "add to report", tooltip="Add this result to the report."),
        bound(
            "exclamation_mark",
            "repeat",
            "repeat",
            tooltip="Show the command that repeats this, and a methods paragraph.",
        ),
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

    def summary_lines(self, width: int) -> list[Text]:
        """With the sentence on how to read it, where there is room."""
        most, summary = max(_SUMMARY_LINES, self.app.size.height // 8), worded(self.summary())
        reading = worded(self.sheet.help.partition(". ")[0].rstrip(".") + ".") * bool(self.sheet.row_count)
        lines = prose(f"{summary} {reading}".strip(), width)
        return (lines if len(lines) <= most else prose(summary, width))[:most]

    def position(self) -> str:
        return self.sheet.position()

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self.sheet.script, self.sheet.usual_script = self.app.script, self.app.usual_script
        width, height = self.app.size
        self._summary.styles.height = len(self.summary_lines(max(width - 2, 8)))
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
            "sort": has_rows and (isinstance(self.result, Table | Pairs) or "right" in self.result.views),
            "filter": has_rows and isinstance(self.result, LISTS),
            "keep": has_rows,
            "repeat": self._made() is not None,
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
        sheet, result = self.sheet, self.result
        if isinstance(result, Pairs):
            is_by_score = bool((np.diff(result.scores) <= 0).all())
            order = np.lexsort(result.a.T[::-1]) if is_by_score else np.argsort(-result.scores, kind="stable")
            self.show(sheet_for(result.only(order)), self._other_sheet)
            return
        if not isinstance(sheet, TableSheet):
            self._switch("left" if result.view_name == "right" else "right")
            return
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
        from engine.export.formats import endings, format_of, save
        from tui.screens.exporting import export_form

        order = self.sheet.order if isinstance(self.sheet, TableSheet) else None
        result = self.result if order is None or isinstance(self.result, Frequencies) else rows_of(self.result, order)

        def export(path: Path) -> None:
            task = partial(save, result, path, format_of(result, path))
            self.app.perform("Exporting", task, lambda saved: self.app.say(f"Saved {saved}"))

        self.app.push_screen(export_form(result.title, ".csv", endings(result), export))

    def action_filter(self) -> None:
        def narrow(values: dict[str, Any]) -> None:
            self.app.perform(
                "Filtering", partial(unwatched, partial(filtered, self.result, values["words"])), self.app.open
            )

        self.app.push_screen(Form("Filter", [_WORDS], {}, narrow))

    def action_keep(self) -> None:
        self.app.reported += [self.result] * (self.result not in self.app.reported)
        self.app.say(f"{counted(len(self.app.reported), 'result')} in the report. % saves it.")

    def action_repeat(self) -> None:
        from engine.export.repeating import command_line, methods

        with self.app.complaining():
            made = self._made()
            assert made is not None
            paragraphs = [command_line(made), *["This page was opened from its result."] * (made is not self.result)]
            self.app.push_screen(Notice("To repeat this", "\n\n".join([*paragraphs, methods(made)])))

    def copied(self) -> str:
        from engine.export.rows import readable

        if self.sheet.row_count and self.result.shelf and (passages := self.sheet.passages()):
            return quoted(self.result.shelf, passages)
        if isinstance(self.sheet, TableSheet) and self.sheet.row_count:
            cells = self.result.columns(np.array([self.sheet.current]))
            return "\n".join(f"{name}: {readable(value)}" for name, (value,) in cells.items())
        return self.summary()

    def _made(self) -> Result | None:
        """The run's result on this page, or the one from which this was opened."""
        results = (page.result for page in reversed(self.app.screen_stack) if isinstance(page, ResultPage))
        return next((result for result in results if result.request and result.shelf), None)


class _Summary(Lines):
    def __init__(self, page: ResultPage) -> None:
        super().__init__(id="summary")
        self._page = page

    def draw(self, width: int, height: int) -> Sequence[RenderableType]:
        return self._page.summary_lines(width)
