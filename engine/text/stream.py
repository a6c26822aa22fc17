"""Several texts as one array of tokens, folded and filtered through lookup tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, TypeAlias

import numpy as np

from engine.text.arrays import Ints, Mask, bounds_of, piece_of, run_heads
from engine.text.characters import Kind
from engine.text.document import Shelf, TextInfo
from engine.text.lexicon import Lexicon
from engine.text.threads import by_size
from engine.text.tokens import Tokens, is_spaced, tokenize

Breaks: TypeAlias = Literal["punctuation", "paragraph", "never"]


class Gap(IntEnum):
    """The strongest boundary between a token and the one before it."""

    NONE = 0
    PUNCTUATION = 1
    PARAGRAPH = 2
    CHAPTER = 3


STOPS = {"punctuation": Gap.PUNCTUATION, "paragraph": Gap.PARAGRAPH, "never": Gap.CHAPTER}


@dataclass(frozen=True)
class Stream:
    lexicon: Lexicon
    texts: list[TextInfo]
    bounds: Ints  # text i holds tokens bounds[i] to bounds[i + 1]
    written: Ints
    starts: Ints  # offsets, each in its own text
    gaps: Ints

    def __len__(self) -> int:
        return len(self.written)

    def folded(self) -> Ints:
        return self.lexicon.folded[self.written]

    def lacunae(self) -> Mask:
        lacunae: Mask = (self.lexicon.kinds == Kind.LACUNA).take(self.written)
        return lacunae

    def spans(self, first: Ints, last: Ints) -> Ints:
        """Rows of text id, start offset and end offset, for runs of tokens given by both their ends."""
        text_ids = np.array([text.id for text in self.texts], np.int64)[piece_of(self.bounds, first)]
        ends = self.starts[last] + self.lexicon.lengths[self.written[last]]
        return np.column_stack([text_ids, self.starts[first], ends])

    def runs_on(self, positions: Ints, breaks: Breaks) -> Mask:
        """Whether each of these tokens follows the one before it without a break."""
        runs_on: Mask = self.gaps[positions] < STOPS[breaks]
        return runs_on

    def unbroken(self, n: int, breaks: Breaks) -> Mask:
        """True at each token that begins n tokens with no break or lacuna among them."""
        whole = np.zeros(len(self), bool)
        if n <= len(self):
            is_token = ~self.lacunae()
            runs_on = (self.gaps < int(STOPS[breaks])) & is_token
            reach, covered = len(self) - n + 1, 1
            while covered < n - 1:  # each pass up to doubles how many tokens an entry speaks for
                step = min(covered, n - 1 - covered)
                runs_on, covered = runs_on[:-step] & runs_on[step:], covered + step
            whole[:reach] = is_token[:reach] & runs_on[1 : reach + 1] if n > 1 else is_token
        return whole


def read_stream(
    shelf: Shelf, texts: Sequence[TextInfo], lexicon: Lexicon, *, punctuation: bool = False, words: bool = False
) -> Stream:
    """Read texts, with punctuation as tokens or only as gaps.

    With `words`, a Chinese text whose owner segmented it with spaces is read by those words.
    """
    loaded = [read_tokens(shelf, text, words=words) for text in texts]
    numbering = lexicon.number([tokens.distinct for tokens, _ in loaded])
    bounds = bounds_of([len(tokens.ids) for tokens, _ in loaded])
    written, starts = np.empty((2, bounds[-1]), np.int32)
    gaps = np.zeros(bounds[-1], np.uint8)

    def fill(row: int) -> None:
        (tokens, paragraphs), (first, end) = loaded[row], bounds[row : row + 2]
        written[first:end] = numbering[row].take(tokens.ids)
        np.cumsum(tokens.each_step(), dtype=np.int32, out=starts[first:end])
        openings = starts[first:end].searchsorted(paragraphs[:, 0])
        is_inside = openings < end - first
        gaps[first + openings[is_inside]] = np.where(run_heads(paragraphs[:, 2]), Gap.CHAPTER, Gap.PARAGRAPH)[is_inside]

    by_size(fill, bounds)
    stream = Stream(lexicon, list(texts), bounds, written, starts, gaps)
    return stream if punctuation else without(stream, (lexicon.kinds == Kind.PUNCTUATION).take(written))


def read_tokens(shelf: Shelf, text: TextInfo, *, words: bool) -> tuple[Tokens, Ints]:
    if not words or shelf.layer != "text" or not is_spaced((document := shelf.document(text.id)).body):
        return shelf.tokens(text.id)
    return tokenize(document.searchable, document.paragraphs, spaced_words=True), document.paragraphs


def without(stream: Stream, is_punctuation: Mask) -> Stream:
    """The stream with these marks turned from tokens into gaps."""
    kept = np.flatnonzero(~is_punctuation)  # taking by position is several times faster than by mask
    gaps = np.append(np.roll(is_punctuation, 1).take(kept).view(np.uint8), np.uint8(0))
    # A paragraph may open with a quotation mark; its boundary then passes to the first word.
    openings = np.flatnonzero(stream.gaps > 0)
    np.maximum.at(gaps, kept.searchsorted(openings), stream.gaps[openings])
    written, starts = stream.written.take(kept), stream.starts.take(kept)
    return Stream(stream.lexicon, stream.texts, kept.searchsorted(stream.bounds), written, starts, gaps[:-1])


def blocks(texts: Sequence[TextInfo], most_tokens: int) -> Iterator[list[TextInfo]]:
    """Consecutive groups of whole texts, small enough to hold in memory one or two at a time."""
    block: list[TextInfo] = []
    size = 0
    for text in texts:
        if block and size + text.tokens > most_tokens:
            yield block
            block, size = [], 0
        block.append(text)
        size += text.tokens
    if block:
        yield block
