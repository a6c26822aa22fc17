"""A text with everything worked out that the store keeps for it."""

from dataclasses import dataclass
from hashlib import sha256

from engine.text.document import Document, TextInfo, structure
from engine.text.scripts import script_of
from engine.text.tokens import Tokens, tokenize


@dataclass(frozen=True)
class Prepared:
    info: TextInfo  # its id means nothing until it is stored
    document: Document
    tokens: Tokens
    chapter_pattern: str


def digest_of(body: str) -> str:
    return sha256(body.encode()).hexdigest()


def prepare(title: str, source: str, body: str, chapter_pattern: str = "") -> Prepared:
    document = structure(body, chapter_pattern)
    tokens = tokenize(body, document.paragraphs)
    chapters, count = document.chapters[-1].number, tokens.count_without_punctuation()
    info = TextInfo(0, title, source, digest_of(body), script_of(body), chapters, count)
    return Prepared(info, document, tokens, chapter_pattern)
