"""A result's page, with the keys that act on the passages under the cursor: read, collect and judge."""

from typing import Any, ClassVar

from textual.binding import Binding, BindingType

from engine.analysis import Option, Parameter
from engine.results.pairs import Ruling
from engine.store.corpus import Corpus
from engine.store.judgements import judge
from tui.render.pairs import PairsSheet
from tui.screens.form import Form
from tui.screens.result import ResultPage

_NOTE = [
    Parameter(
        "note", str, Option("Kept with this pair through reruns and re-imports. Leave it empty to delete it."), ""
    )
]


class FindingsPage(ResultPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "rule('accepted')", "accept", tooltip="Accept this pair, and go to the next."),
        Binding("x", "rule('rejected')", "reject", tooltip="Reject this pair, and go to the next."),
        Binding("u", "rule('')", "unjudge", tooltip="Take back your ruling on this pair."),
        Binding("m", "annotate", "note", tooltip="Write a note on this pair."),
        Binding("1", "read(0)", "A", tooltip="Read passage A in its place."),
        Binding("2", "read(1)", "B", tooltip="Read passage B in its place."),
        Binding("plus", "collect", "collect", tooltip="Collect what is under the cursor, to diff or collate."),
    ]
    HINTS = "open back view views accept reject note next zoom options sort bars export script search"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("rule", "annotate"):
            # A pasted passage is in no text, so there is nothing to keep a judgement with.
            return (
                isinstance(self.sheet, PairsSheet) and self.sheet.row_count > 0 and self.sheet.passages()[0].text_id > 0
            )
        if action in ("read", "collect"):
            return self.sheet.row_count > 0 and len(self.sheet.passages()) > (action == "read")
        return super().check_action(action, parameters)

    def action_read(self, place: int) -> None:
        self.app.open(self.sheet.passages()[place], self.result.shelf)

    def action_collect(self) -> None:
        self.app.collect(self.sheet.passages())

    def action_rule(self, ruling: Ruling) -> None:
        with self.app.complaining():
            self._judge(ruling=ruling)
            self.grid.action_move(int(bool(ruling)))

    def action_annotate(self) -> None:
        assert isinstance(self.sheet, PairsSheet)
        self.app.push_screen(
            Form(
                "Note",
                _NOTE,
                {"note": self.sheet.note(self.sheet.row)},
                lambda values: self._judge(note=values["note"].strip()),
            )
        )

    def _judge(self, **judgement: Any) -> None:
        sheet = self.sheet
        assert isinstance(sheet, PairsSheet) and isinstance(sheet.result.shelf, Corpus)
        judge(sheet.result.shelf, sheet.result.a[sheet.row], sheet.result.b[sheet.row], **judgement)
