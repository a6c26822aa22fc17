"""What a reader gives, and the means of putting it together piece by piece."""

from dataclasses import dataclass, field

import regex

from engine.text.asides import Aside, AsideKind
from engine.text.tags import Word

_WIDE = r"[\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u303f\uff00-\uffef\p{Co}□]"
_IS_WIDE = regex.compile(_WIDE)
_SPACES = regex.compile(r"([ \t\r\n\xa0]+)")


@dataclass
class Extract:
    body: str
    asides: list[Aside] = field(default_factory=list)
    title: str = ""  # its own, for a text that has no file name to go by
    labels: dict[str, str] = field(default_factory=dict)
    format: str = ""
    encoding: str = ""
    has_chapters: bool = True
    words: list[Word] = field(default_factory=list)  # if it came tagged


class Composer:
    """Gathers a paragraph on each line, with headings as in Markdown."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._asides: list[Aside] = []
        self._length, self._last, self._space, self._opening = 0, "\n", "", ""

    def add(self, text: str | None) -> None:
        """White space becomes one space, but a line break beside a Chinese character becomes nothing."""
        for place, piece in enumerate(_SPACES.split(text or "")):
            if place % 2:
                self._space += piece
            elif piece:
                self._write(self._separator(piece[0]) + piece)

    def join(self) -> None:
        """What comes next is the rest of a word."""
        self._space = ""

    def end(self) -> None:
        """End the paragraph."""
        if self._last != "\n":
            self._write("\n")
        self._opening = ""

    def open_heading(self, level: int) -> None:
        """What is added from here to the paragraph's end is a heading."""
        self.end()
        self._opening = "#" * min(max(level, 1), 6) + " "

    def heading(self, text: str, level: int) -> None:
        self.open_heading(level)
        self.add(text)
        self.end()

    def aside(self, kind: AsideKind, text: str) -> None:
        if text := " ".join(text.split()):
            self._asides.append(Aside(self._length, self._length, kind, text))

    def finish(self, title: str = "") -> Extract:
        self.end()
        return Extract("".join(self._pieces), self._asides, " ".join(title.split()))

    def _separator(self, following: str) -> str:
        if self._last == "\n":
            return self._opening
        is_layout = "\n" in self._space and bool(_IS_WIDE.match(self._last) or _IS_WIDE.match(following))
        return " " * (bool(self._space) and not is_layout)

    def _write(self, text: str) -> None:
        self._pieces.append(text)
        self._length, self._last, self._space = self._length + len(text), text[-1], ""
