"""The reader's page."""

from typing import ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from engine.results.base import Passage
from engine.store.corpus import Corpus
from engine.store.listings import list_chapters
from engine.text.scripts import Script
from tui.render.cells import fit
from tui.render.table import TableSheet
from tui.screens.page import Page
from tui.screens.result import ResultPage
from tui.widgets.reader import Reader


class ReadingPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "contents", "chapters", tooltip="List the chapters, and go to one."),
        Binding("right_square_bracket,right,l", "chapter(1)", "next", tooltip="Go to the next chapter."),
        Binding(
            "left_square_bracket,left,h",
            "chapter(-1)",
            "previous",
            tooltip="Go to the chapter's start, then to the one before.",
        ),
        Binding("space", "turn", show=False),
    ]
    HINTS = "back chapters previous next script search"

    def __init__(self, corpus: Corpus, passage: Passage) -> None:
        super().__init__()
        self._corpus, self.text = corpus, corpus.info(passage.text_id)
        self.reader = Reader(corpus.document(passage.text_id), self.text.script, passage)
        self.crumb = self.text.title

    def body(self) -> ComposeResult:
        yield self.reader

    def about(self) -> str:
        return f"Imported from {self.text.source}. The margin numbers each chapter's paragraphs, as citations do."

    def written_script(self) -> Script:
        return self.text.script

    def position(self) -> str:
        place, paragraph = self._location()
        return f"{fit(self.reader.document.chapters[place].name, 28).rstrip()} ¶{paragraph}".lstrip()

    def redraw(self) -> None:
        self.reader.script = self.app.script
        super().redraw()

    def action_turn(self) -> None:
        self.reader.action_page(1)

    def action_chapter(self, way: int) -> None:
        chapters, place = self.reader.document.chapters, self._location()[0]
        if way > 0 or self.reader.place <= chapters[place].start:
            place += way
        if 0 <= place < len(chapters):
            self.reader.go_to(chapters[place].start)

    def action_contents(self) -> None:
        sheet = TableSheet(list_chapters(self._corpus, self.text))
        sheet.row = self._location()[0]
        self.app.push_screen(_Contents(sheet, self.reader))

    def _location(self) -> tuple[int, int]:
        places, paragraphs = self.reader.document.locate(np.array([self.reader.place]))
        return int(places[0]), int(paragraphs[0])


class _Contents(ResultPage):
    def __init__(self, sheet: TableSheet, reader: Reader) -> None:
        super().__init__(sheet)
        self._reader = reader

    def written_script(self) -> Script:
        return self._reader.written

    def action_open(self) -> None:
        passage = self.sheet.beneath()
        assert isinstance(passage, Passage)
        self._reader.go_to(passage.start)
        self.leave()
