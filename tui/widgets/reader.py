"""A text to read. Lines are wrapped from the top of the screen, so length costs nothing."""

from collections.abc import Sequence

import numpy as np
from rich.console import RenderableType
from rich.text import Text

from engine.results.base import Passage
from engine.text.arrays import Ints, piece_of
from engine.text.document import Document
from engine.text.scripts import Script, in_script
from tui.render.cells import line_end, safe
from tui.render.sheet import FAINT, MATCH
from tui.widgets.grid import Scrolling

_MARGIN = 6
_RECURRENCES = (1, 2, 4, 10)
_FAVOURED = [(" ", ""), ("A", "cyan"), ("B", "yellow"), ("C", "magenta"), ("D", "green"), ("E", "red"), ("…", "blue")]
_RECURRING = [(" ", ""), ("░", "cyan"), ("▒", "green"), ("▓", "magenta"), ("█", "bold red")]
_WIDEST = 110
_LOOK_BACK = 3000  # in an endless line, wrapping starts afresh at multiples of this
_CONVERSION_CONTEXT = 8


class Reader(Scrolling):
    def __init__(self, document: Document, written: Script, passage: Passage) -> None:
        super().__init__()
        self.document, self.written, self.passage = document, written, passage
        self.script: Script = ""
        self.top = 0
        # What is cited as the current place: the passage at first, and the top line once the reader moves.
        self.place = passage.start if passage.focus is None else passage.focus
        self.bottom = 0
        self._has_moved = False
        self._asides = np.array([aside[:2] for aside in document.asides]).reshape(-1, 2)
        self._levels: Ints | None = None  # for each character, a place in `_shades`
        self._shades = _RECURRING
        if passage.shades:
            self._levels, self._shades = np.zeros(len(document.body), np.uint8), _FAVOURED
            for start, end, place in passage.shades:
                self._levels[start:end] = min(place + 1, len(_FAVOURED) - 1)

    @property
    def is_passage_in_view(self) -> bool:
        return (
            self.passage.start < self.passage.end and self.passage.start < self.bottom and self.top < self.passage.end
        )

    @property
    def _text_width(self) -> int:
        return max(min(self.size.width - _MARGIN - 1, _WIDEST), 4)

    def draw(self, width: int, height: int) -> Sequence[RenderableType]:
        if not self._has_moved:
            self.top = self._line_at(self.place)
            for _ in range(height // 4 if self.passage.end > self.passage.start else 0):
                self.top = self._line_at(self.top - 1)
        lines: list[Text] = []
        start = self.top
        while len(lines) < height and start < len(self.document.body):
            end = self._next_line(start)
            lines.append(self._line(start, end))
            start = end
        self.bottom = start
        return lines

    def highlight(self, passage: Passage) -> None:
        self._has_moved = self.top <= passage.start and passage.end <= self.bottom
        self.passage, self.place = passage, passage.start
        self.moved()

    def shade(self, spans: Ints | None) -> None:
        """Shade each character by how many of these spans (rows of start and end) cover it."""
        self._levels, self._shades = None, _RECURRING
        if spans is not None:
            opened, closed = (np.bincount(edge, minlength=len(self.document.body) + 1) for edge in spans.T)
            self._levels = np.digitize(np.cumsum(opened - closed), _RECURRENCES).astype(np.uint8)
        self.moved()

    def legend(self) -> Text:
        """Which candidate each letter in the margin stands for."""
        named = zip(_FAVOURED[1:-1], self.passage.shade_names, strict=False)
        return Text("  ").join(Text(f" {letter} {safe(name)}", style) for (letter, style), name in named)

    def go_to(self, offset: int) -> None:
        self._has_moved = True
        self.top = self.place = self._line_at(offset)
        self.moved()

    def action_move(self, lines: int) -> None:
        top = self.top
        for _ in range(abs(lines)):
            top = self._next_line(top) if lines > 0 else self._line_at(top - 1)
        self.go_to(top)

    def action_jump(self, to_end: bool) -> None:
        self.go_to(len(self.document.body) if to_end else 0)
        if to_end:
            self.action_page(-1)

    def _next_line(self, start: int) -> int:
        body = self.document.body
        limit = min(len(body), start + 4 * self._text_width + 2)
        fresh_start = (start // _LOOK_BACK + 1) * _LOOK_BACK
        if fresh_start < limit and body.find("\n", fresh_start - _LOOK_BACK, fresh_start) < 0:
            limit = fresh_start
        newline = body.find("\n", start, limit)
        end = line_end(body, start, limit if newline < 0 else newline, self._text_width)
        return end + 1 if end == newline else end

    def _line_at(self, offset: int) -> int:
        """The start of the screen line that holds an offset."""
        body = self.document.body
        offset = max(min(offset, len(body) - 1), 0)
        floor = offset // _LOOK_BACK * _LOOK_BACK
        start = body.rfind("\n", max(floor - _LOOK_BACK, 0), offset) + 1 or floor
        while (following := self._next_line(start)) <= offset:
            start = following
        return start

    def _line(self, start: int, end: int) -> Text:
        document = self.document
        # Conversion goes by words, which may straddle the line's ends.
        before = min(start, _CONVERSION_CONTEXT)
        wider = safe(document.body[start - before : end + _CONVERSION_CONTEXT])
        line = Text(in_script(wider, self.written, self.script)[before : before + end - start])
        first, last, _ = document.paragraphs[
            max(int(piece_of(document.paragraph_starts, np.array(end - 1))), 0)
        ].tolist()
        if not (first < end and start < last):
            line.stylize("bold cyan")
        touching = np.flatnonzero((self._asides[:, 0] <= end) & (start < self._asides[:, 1]))
        asides = [document.asides[place] for place in touching.tolist()]
        for aside in asides:
            line.stylize(f"not bold default {FAINT}", max(aside.start - start, 0), aside.end - start)
        levels = [0] if self._levels is None else self._levels[start:end].tolist()
        for place, level in enumerate(levels):
            line.stylize(self._shades[level][1], place, place + 1)
        if start < self.passage.end and self.passage.start < end:
            line.stylize(MATCH, max(self.passage.start - start, 0), self.passage.end - start)
        line.rstrip()
        number = str(document.locate(np.array([first]))[1][0]) if start <= first < end else ""
        return Text.assemble(
            (f"{number:>{_MARGIN - 2}}", FAINT),
            self._shades[max(levels) if self._shades is _RECURRING else levels[0]],
            ("*" if any(aside.kind == "note" for aside in asides) else " ", FAINT),
            line,
        )
