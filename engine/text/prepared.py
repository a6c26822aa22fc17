"""A text with everything worked out that the store keeps for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

import orjson

from engine.text.asides import Aside
from engine.text.document import Document, TextInfo, structure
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


def digest_of(body: str, asides: Sequence[Aside] = ()) -> str:
    return sha256(body.encode() + (orjson.dumps(sorted(map(tuple, asides))) if asides else b"")).hexdigest()


def prepare(title: str, source: str, body: str, chapter_pattern: str = "", asides: Sequence[Aside] = ()) -> Prepared:
    document = structure(body, chapter_pattern, asides)
    tokens = tokenize(document.searchable, document.paragraphs)
    chapters, count = document.chapters[-1].number, tokens.count_without_punctuation()
    info = TextInfo(0, title, source, digest_of(body, asides), script_of(document.searchable), chapters, count)
    return Prepared(info, document, tokens, chapter_pattern)
