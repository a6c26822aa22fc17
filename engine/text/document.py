"""A text as it is read and cited: the untouched original with its chapters and paragraphs."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from engine.text.arrays import Ints, piece_of
from engine.text.chapters import find_headings
from engine.text.paragraphs import find_paragraphs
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
    labels: dict[str, str] = field(default_factory=dict)

    @property
    def author(self) -> str | None:
        return self.labels.get("author")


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

    def info(self, text_id: int) -> TextInfo: ...

    def document(self, text_id: int) -> Document: ...

    def tokens(self, text_id: int) -> tuple[Tokens, Ints]:
        """A text's tokens and its paragraphs, which come without the cost of its body."""
        ...


def structure(body: str, chapter_pattern: str = "") -> Document:
    """Find the chapters and paragraphs of a text. A text without headings is one chapter."""
    headings = find_headings(body, chapter_pattern)
    opening = [heading for heading in headings if heading.opens_chapter]
    chapters = [Chapter(number, h.title, h.start) for number, h in enumerate(opening, 1)] or [Chapter(1, "", 0)]
    if body[: chapters[0].start].strip():
        chapters.insert(0, Chapter(0, "", 0))
    chapters[0] = chapters[0]._replace(start=0)
    spans = find_paragraphs(body, [(heading.start, heading.end) for heading in headings])
    places = piece_of(np.array([chapter.start for chapter in chapters]), spans[:, 0])
    return Document(body, chapters, np.column_stack([spans, places]).astype(np.int32))


def distinct_titles(texts: list[TextInfo]) -> list[str]:
    """Titles, with the id added wherever two texts share one."""
    seen: dict[str, int] = {}
    for text in texts:
        seen[text.title] = seen.get(text.title, 0) + 1
    return [text.title if seen[text.title] == 1 else f"{text.title} #{text.id}" for text in texts]
