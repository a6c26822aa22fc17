"""A result's page, with the keys that act on the passages under the cursor: read, collect and judge."""

from functools import partial
from typing import Any, ClassVar

from textual.binding import BindingType

from engine.analysis import Option, Parameter
from engine.results.pairs import Ruling
from engine.results.terms import Terms
from engine.store.corpus import Corpus
from engine.store.judgements import judge
from engine.store.rulings import precision, rule, rulings_on
from engine.vectors.keywords.wikipedia import look_up
from tui.render.pairs import PairsSheet
from tui.render.table import TableSheet
from tui.screens.form import Form
from tui.screens.keys import bound
from tui.screens.result import ResultPage

_NOTE = [
    Parameter(
        "note", str, Option("Kept with this pair through reruns and re-imports. Leave it empty to delete it."), ""
    )
]


class FindingsPage(ResultPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        bound("y", "rule('accepted')", "accept", tooltip="Accept this pair, keyword or name, and go to the next."),
        bound("x", "rule('rejected')", "reject", tooltip="Reject it, and go to the next."),
        bound("u", "rule('')", "unjudge", tooltip="Take back your ruling on it."),
        bound("m", "annotate", "note", tooltip="Write a note on this pair."),
        bound("at", "look_up", "Wikipedia", tooltip="Send this term to Wikipedia, and list its articles."),
        bound("1", "read(0)", "A", tooltip="Read passage A in its place."),
        bound("2", "read(1)", "B", tooltip="Read passage B in its place."),
        bound("plus", "collect", "collect", tooltip="Collect what is under the cursor, to diff or collate."),
    ]
    HINTS: ClassVar[tuple[str, ...]] = (
        *("open", "back", "view", "accept", "reject", "export", "views", "Wikipedia", "note", "next", "zoom"),
        *("options", "sort", "filter", "bars", "repeat", "script", "search"),
    )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "look_up" or (action == "rule" and isinstance(self.result, Terms)):
            return isinstance(self.result, Terms) and self.sheet.row_count > 0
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
            if isinstance(terms := self.result, Terms):
                corpus, row = self._term()
                rule(corpus, terms.text.source, *terms.terms[row], ruling == "accepted" if ruling else None)
                terms.set_mark(row, {"accepted": "right", "rejected": "wrong"}.get(ruling, ""))
                self.app.say(precision(list(rulings_on(corpus, terms.text.source, terms.terms[row][0]).values())))
            else:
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

    def action_look_up(self) -> None:
        terms = self.result
        assert isinstance(terms, Terms)
        corpus, row = self._term()
        self.app.perform("Looking up", partial(look_up, corpus, terms.text, terms.terms[row][1]), self.app.open)

    def _term(self) -> tuple[Corpus, int]:
        assert isinstance(self.sheet, TableSheet) and isinstance(self.result.shelf, Corpus)
        return self.result.shelf, self.sheet.current

    def _judge(self, **judgement: Any) -> None:
        sheet = self.sheet
        assert isinstance(sheet, PairsSheet) and isinstance(sheet.result.shelf, Corpus)
        judge(sheet.result.shelf, sheet.result.a[sheet.row], sheet.result.b[sheet.row], **judgement)
