"""The reader's page."""

from bisect import bisect_left
from dataclasses import replace
from functools import partial
from typing import ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from engine import running
from engine.results.base import Passage, Request, Result, counted
from engine.results.citations import quoted
from engine.results.pairs import Pairs, overlaps
from engine.store.corpus import Corpus
from engine.store.listings import list_asides, list_chapters
from engine.store.passages import chapter_body
from engine.text.document import Shelf
from engine.text.scripts import Script
from tui.render.cells import fit
from tui.render.table import TableSheet
from tui.screens.keys import bound
from tui.screens.page import Page
from tui.screens.result import ResultPage
from tui.widgets.bars import Bar
from tui.widgets.reader import Reader


class ReadingPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        bound("c", "contents", "chapters", tooltip="List the chapters, and go to one."),
        bound("right_square_bracket,right,l", "chapter(1)", "next", tooltip="Go to the next chapter."),
        bound(
            "left_square_bracket,left,h",
            "chapter(-1)",
            "previous",
            tooltip="Go to the chapter's start, then to the one before.",
        ),
        bound("p", "shade", "parallels", tooltip="Shade each passage by how often it recurs in the corpus."),
        bound("tab", "recurring(1)", "passage", tooltip="Highlight the next passage that recurs."),
        bound("shift+tab", "recurring(-1)", "earlier", tooltip="Highlight the one before."),
        bound(
            "enter", "parallels", "list", tooltip="List the parallels of the highlighted passage, or of all on screen."
        ),
        bound(
            "plus",
            "collect",
            "collect",
            tooltip="Collect the highlighted passage, or else this chapter, to diff or collate.",
        ),
        bound("w", "tags", "tags", tooltip="List the sentences on screen with their tags; each opens its tree."),
        bound("s", "asides", "notes", tooltip="List what is set aside: notes, licences, furniture and marks."),
        Binding("space", "turn", show=False),
    ]
    HINTS: ClassVar[tuple[str, ...]] = (
        "back",
        "passage",
        "list",
        "parallels",
        "chapters",
        "previous",
        "next",
        "tags",
        "notes",
        "script",
        "search",
    )

    def __init__(self, shelf: Shelf, passage: Passage) -> None:
        super().__init__()
        self._shelf, self.text = shelf, shelf.info(passage.text_id)
        self.reader = Reader(shelf.document(passage.text_id), self.text.script, passage)
        self.crumb = self.text.title
        self._pairs: Pairs | None = None

    def body(self) -> ComposeResult:
        if self.reader.passage.shades:
            yield Bar(lambda width: self.reader.legend(), id="legend")
        yield self.reader

    def about(self) -> str:
        return (
            f"Imported from {self.text.source}. The margin numbers each chapter's paragraphs, as citations do, and "
            "has * where a note is set aside. Faint text is not counted. "
            "With parallels on, it also shows how often the line recurs: ░ once, ▒ up to 3 times, ▓ up to 9, █ more."
        )

    def written_script(self) -> Script:
        return self.text.script

    def bookmark(self) -> list[int]:
        return [self.text.id, int(self.reader.place)] if self.text.id > 0 else []

    def position(self) -> str:
        place, paragraph = self._location()
        return f"{fit(self.reader.document.chapters[place].name, 28).rstrip()} ¶{paragraph}".lstrip()

    def redraw(self) -> None:
        self.reader.script = self.app.script
        super().redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("recurring", "parallels"):
            return self._pairs is not None
        if action == "asides":
            return bool(self.reader.document.asides)
        return self.text.id > 0 or action not in ("shade", "collect")

    def copied(self) -> str:
        reader = self.reader
        return quoted(
            self._shelf,
            [reader.passage if reader.is_passage_in_view else Passage(self.text.id, reader.top, reader.bottom)],
        )

    def action_turn(self) -> None:
        self.reader.action_page(1)

    def action_chapter(self, way: int) -> None:
        chapters, place = self.reader.document.chapters, self._location()[0]
        if way > 0 or self.reader.place <= chapters[place].start:
            place += way
        if 0 <= place < len(chapters):
            self.reader.go_to(chapters[place].start)

    def action_contents(self) -> None:
        sheet = TableSheet(list_chapters(self._shelf, self.text))
        sheet.row = self._location()[0]
        self.app.push_screen(_Contents(sheet, self.reader))

    def action_tags(self) -> None:
        options = {"span": f"{self.reader.top}:{self.reader.bottom}", "by": "sentences"}
        assert isinstance(self._shelf, Corpus)
        self.app.perform(
            "Tagging", partial(running.run, self._shelf, Request("tags", (self.text.id,), options)), self.app.open
        )

    def action_asides(self) -> None:
        sheet = TableSheet(list_asides(self._shelf, self.text))
        sheet.row = bisect_left([aside.start for aside in self.reader.document.asides], self.reader.top)
        sheet.column = 2
        self.app.push_screen(_Contents(sheet, self.reader))

    def action_shade(self) -> None:
        def shade(pairs: Result) -> None:
            assert isinstance(pairs, Pairs)
            both = pairs.both_ways()
            self._pairs = both.only(np.flatnonzero(both.a[:, 0] == self.text.id))
            self.reader.shade(self._pairs.a[:, 1:])
            self.app.say(
                f"{counted(len(pairs), 'parallel')}. Tab goes to the next passage, and enter lists its parallels."
            )

        if self._pairs is None:
            self.app.run_request(Request("reuse", (self.text.id,), {"against": ("*",), "keep": "unrejected"}), shade)
        else:
            self._pairs = None
            self.reader.shade(None)

    def action_recurring(self, way: int) -> None:
        assert self._pairs is not None
        spans, reader = self._pairs.a[:, 1:], self.reader
        here = reader.passage if reader.is_passage_in_view else Passage(self.text.id, reader.top, reader.top)
        # Many pairs share much the same span; going past the middle skips them together.
        ahead = spans[spans[:, 0] >= (here.start + here.end + 1) // 2] if way > 0 else spans[spans[:, 0] < here.start]
        if len(ahead):
            start = ahead[:, 0].min() if way > 0 else ahead[:, 0].max()
            reader.highlight(Passage(self.text.id, int(start), int(ahead[ahead[:, 0] == start, 1].min())))

    def action_parallels(self) -> None:
        assert self._pairs is not None
        reader = self.reader
        start, end = (
            (reader.passage.start, reader.passage.end) if reader.is_passage_in_view else (reader.top, reader.bottom)
        )
        rows = np.flatnonzero(overlaps(self._pairs.a, np.array([self.text.id, start, end])) > 0)
        self.app.open(self._pairs.only(rows, "parallels here") if len(rows) else None)

    def action_collect(self) -> None:
        chapter = Passage(self.text.id, *chapter_body(self.reader.document, self._location()[0]))
        self.app.collect([replace(self.reader.passage, focus=None) if self.reader.is_passage_in_view else chapter])

    def _location(self) -> tuple[int, int]:
        places, paragraphs = self.reader.document.locate(np.array([self.reader.place]))
        return int(places[0]), int(paragraphs[0])


class _Contents(ResultPage):
    def __init__(self, sheet: TableSheet, reader: Reader) -> None:
        super().__init__(sheet)
        self._reader = reader

    def written_script(self) -> Script:
        return self._reader.written

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("filter", "chart") and super().check_action(action, parameters)

    def action_open(self) -> None:
        passage = self.sheet.beneath()
        assert isinstance(passage, Passage)
        self._reader.go_to(passage.start)
        self.leave()
