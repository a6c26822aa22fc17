"""A text as it is read and cited: the untouched original with its chapters and paragraphs."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from engine.text.arrays import Ints, piece_of
from engine.text.asides import Aside, blanked
from engine.text.languages import code_of
from engine.text.scripts import Script
from engine.text.tokens import Tokens


@dataclass(frozen=True)
class TextInfo:
    """A text's entry in the catalogue."""

    id: int
    title: str
    source: str
    digest: str
    script: Script
    chapters: int
    tokens: int
    detected_language: str = ""  # empty for a guest
    labels: dict[str, str] = field(default_factory=dict)
    selections: list[str] = field(default_factory=list)  # the saved ones that hold it

    @property
    def author(self) -> str | None:
        return self.labels.get("author")

    @property
    def language(self) -> str:
        return code_of(self.labels["language"]) if "language" in self.labels else self.detected_language

    @property
    def facts(self) -> dict[str, str]:
        """What it can be chosen by."""
        return self.labels if "language" in self.labels else self.labels | {"language": self.detected_language}


class Chapter(NamedTuple):
    number: int  # 0 for what stands before the first chapter
    title: str
    start: int

    @property
    def name(self) -> str:
        return self.title or ("" if self.number else "front matter")


@dataclass(frozen=True)
class Document:
    body: str
    chapters: list[Chapter]
    paragraphs: Ints  # rows of start, end and place in `chapters`; headings lie between them
    asides: list[Aside] = field(default_factory=list)  # in order

    @cached_property
    def searchable(self) -> str:
        """The body with line breaks in place of what is set aside in it."""
        return blanked(self.body, self.asides, "\n")

    @cached_property
    def _marks(self) -> tuple[Ints, list[str]]:
        marks = [aside for aside in self.asides if aside.kind == "mark"]
        return np.array([mark.start for mark in marks], np.int64), ["", *(mark.text for mark in marks)]

    def marks_at(self, offsets: Ints) -> list[str]:
        """The last page, line or paragraph mark before each offset."""
        starts, texts = self._marks
        return [texts[place] for place in starts.searchsorted(offsets, "right").tolist()]

    @cached_property
    def chapter_starts(self) -> Ints:
        return np.array([chapter.start for chapter in self.chapters])

    @cached_property
    def paragraph_starts(self) -> Ints:
        return np.ascontiguousarray(self.paragraphs[:, 0])

    def locate(self, offsets: Ints) -> tuple[Ints, Ints]:
        """For each offset, its chapter's place in `chapters` and its paragraph's number in that chapter."""
        places = piece_of(self.chapter_starts, offsets)
        first = np.searchsorted(self.paragraph_starts, self.chapter_starts[places])
        return places, np.maximum(piece_of(self.paragraph_starts, offsets) - first + 1, 1)

    def chapter_span(self, place: int) -> tuple[int, int]:
        is_last = place + 1 == len(self.chapters)
        return self.chapters[place].start, len(self.body) if is_last else self.chapters[place + 1].start


class Shelf(Protocol):
    """Where texts are fetched from, by id."""

    layer: str  # what its tokens are: "text", or the words, lemmas or classes of its tags

    def info(self, text_id: int) -> TextInfo: ...

    def document(self, text_id: int) -> Document: ...

    def tokens(self, text_id: int) -> tuple[Tokens, Ints]:
        """A text's tokens and its paragraphs, which come without the cost of its body."""
        ...


def distinct_titles(texts: list[TextInfo]) -> list[str]:
    """Titles, with the id added wherever two texts share one."""
    seen: dict[str, int] = {}
    for text in texts:
        seen[text.title] = seen.get(text.title, 0) + 1
    return [text.title if seen[text.title] == 1 else f"{text.title} #{text.id}" for text in texts]
