"""A text's words with their tags. It is tagged a stretch at a time and each is kept, so stopping loses little."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from engine.errors import JianwenError
from engine.progress import Progress, silent
from engine.store.corpus import OWN_TAGS, Corpus
from engine.tagging.models import Tagger, how_to_get, tagger_for
from engine.text.document import Document, TextInfo
from engine.text.languages import CLASSICAL, MODERN, NAMES, detect, is_mostly_han
from engine.text.scripts import in_script
from engine.text.tags import Word

MOST_TOKENS = 10_000_000  # at once, since a word takes nearly a kilobyte

_STRETCH, _LONGEST_PARAGRAPH = 5000, 10_000  # characters
_CHINESE = (CLASSICAL, MODERN, "ja")


def language_of(corpus: Corpus, text: TextInfo) -> str:
    return text.language or detect(corpus.document(text.id).searchable)


def tagger_name(corpus: Corpus, text: TextInfo) -> str:
    return OWN_TAGS if corpus.tags(text.id, OWN_TAGS, 0) else tagger_for(language_of(corpus, text)).name


def has_model(corpus: Corpus, text: TextInfo) -> bool:
    return bool(corpus.tags(text.id, OWN_TAGS, 0)) or tagger_for(language_of(corpus, text)).is_model


def require_models(corpus: Corpus, texts: Sequence[TextInfo]) -> None:
    for text in texts:
        if not has_model(corpus, text):
            language = language_of(corpus, text)
            raise JianwenError(
                f"{text.title} needs a tagger for {NAMES.get(language, language)}: {how_to_get(language)}."
            )


def words_of(
    corpus: Corpus, text: TextInfo, progress: Progress = silent, span: tuple[int, int] = (0, 2**31)
) -> list[Word]:
    """At least those in the span."""
    if own := corpus.tags(text.id, OWN_TAGS, 0):
        return own
    document, language, words = corpus.document(text.id), language_of(corpus, text), []
    if text.tokens * (min(span[1], len(document.body)) - span[0]) > MOST_TOKENS * len(document.body):
        raise JianwenError(f"{text.title} is past the limit of {MOST_TOKENS:,} tokens for tagging. Split its file.")
    tagger = tagger_for(language)

    @cache
    def other_tagger() -> Tagger:
        """For the paragraphs of a bilingual text that are in its other writing system."""
        pieces = (document.searchable[start:end] for start, end, _ in document.paragraphs.tolist())
        return tagger_for(detect(" ".join(p for p in pieces if is_mostly_han(p) != (language in _CHINESE))))

    for stretch in _stretches(document):
        first, last = stretch[0][0], stretch[-1][1]
        if last <= span[0] or first >= span[1]:
            continue
        if (found := corpus.tags(text.id, tagger.name, first)) is None:
            progress(f"Tagging {text.title}", first / len(document.body))
            found = []
            for start, end in stretch:
                paragraph = document.searchable[start:end]
                chosen = tagger if is_mostly_han(paragraph) == (language in _CHINESE) else other_tagger()
                # The Kyoto treebank is in traditional characters.
                tagged = chosen(in_script(paragraph, text.script, "traditional"))
                found += [word._replace(start=start + word.start, end=start + word.end) for word in tagged]
            corpus.keep_tags(text.id, tagger.name, first, found)
        words += found
    return words


def kept_words(corpus: Corpus, text: TextInfo) -> list[Word]:
    """Those that have been tagged already."""
    name = tagger_name(corpus, text)
    starts = corpus.db.execute("SELECT start FROM tags WHERE text_id = ? AND tagger = ?", [text.id, name]).fetchall()
    return [word for (start,) in sorted(starts) for word in corpus.tags(text.id, name, start) or ()]


def _stretches(document: Document) -> Iterator[list[tuple[int, int]]]:
    pieces = [piece for start, end, _ in document.paragraphs.tolist() for piece in _cut(document.body, start, end)]
    edges = np.flatnonzero(np.diff([start // _STRETCH for start, _ in pieces], prepend=-1, append=-1)).tolist()
    return (pieces[first:end] for first, end in pairwise(edges))


def _cut(body: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """An endless paragraph is cut at a sentence's end, or else at a space."""
    while end - start > _LONGEST_PARAGRAPH:
        limit = start + _LONGEST_PARAGRAPH
        cut = next(
            (at + 1 for sign in ("。", ". ", " ") if (at := body.rfind(sign, start + _STRETCH, limit)) > 0), limit
        )
        yield start, cut
        start = cut
    yield start, end
