"""A text with everything worked out that the store keeps for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

import numpy as np
import orjson

from engine.text.arrays import piece_of
from engine.text.asides import Aside, blanked
from engine.text.chapters import find_headings
from engine.text.document import Chapter, Document, TextInfo
from engine.text.paragraphs import find_paragraphs
from engine.text.scripts import script_of
from engine.text.tags import Word
from engine.text.tokens import Tokens, tokenize


@dataclass(frozen=True)
class Prepared:
    info: TextInfo  # its id means nothing until it is stored
    document: Document
    tokens: Tokens
    chapter_pattern: str
    words: Sequence[Word] = ()  # if it came tagged


def structure(whole: str, chapter_pattern: str = "", asides: Sequence[Aside] = ()) -> Document:
    """Find the chapters and paragraphs of a text. A text without headings is one chapter."""
    asides = sorted(asides, key=lambda aside: aside.start)
    body = blanked(whole, asides)
    headings = find_headings(body, chapter_pattern)
    opening = [heading for heading in headings if heading.opens_chapter]
    chapters = [Chapter(number, h.title, h.start) for number, h in enumerate(opening, 1)] or [Chapter(1, "", 0)]
    if body[: chapters[0].start].strip():
        chapters.insert(0, Chapter(0, "", 0))
    chapters[0] = chapters[0]._replace(start=0)
    spans = find_paragraphs(body, [(heading.start, heading.end) for heading in headings])
    places = piece_of(np.array([chapter.start for chapter in chapters]), spans[:, 0])
    return Document(whole, chapters, np.column_stack([spans, places]).astype(np.int32), asides)


def digest_of(body: str, asides: Sequence[Aside] = ()) -> str:
    return sha256(body.encode() + (orjson.dumps(sorted(map(tuple, asides))) if asides else b"")).hexdigest()


def prepare(title: str, source: str, body: str, chapter_pattern: str = "", asides: Sequence[Aside] = ()) -> Prepared:
    document = structure(body, chapter_pattern, asides)
    tokens = tokenize(document.searchable, document.paragraphs)
    chapters, count = document.chapters[-1].number, tokens.count_without_punctuation()
    info = TextInfo(0, title, source, digest_of(body, asides), script_of(document.searchable), chapters, count)
    return Prepared(info, document, tokens, chapter_pattern)
