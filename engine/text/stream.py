"""Several texts as one array of tokens, folded and filtered through lookup tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import Literal, TypeAlias

import numpy as np

from engine.text.arrays import Ints, Mask, bounds_of, piece_of, run_heads
from engine.text.characters import Kind
from engine.text.document import Shelf, TextInfo
from engine.text.lexicon import Lexicon
from engine.text.threads import BATCH, ahead, batches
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
    numbering, form_bounds = lexicon.number_together([tokens.distinct for tokens, _ in loaded])
    sizes = bounds_of([len(tokens.ids) for tokens, _ in loaded])
    is_mark = lexicon.kinds == Kind.PUNCTUATION

    def read(rows: range) -> Stream:
        bounds = sizes[rows.start : rows.stop + 1] - sizes[rows.start]
        ids, starts, gaps = _laid_out(loaded[rows.start : rows.stop], bounds, form_bounds[rows.start : rows.stop])
        piece = Stream(lexicon, [], bounds, numbering[form_bounds[rows.start] :].take(ids), starts, gaps)
        return piece if punctuation else without(piece, is_mark.take(piece.written))

    # Room is made for the punctuation too, but what is never written to takes no memory.
    whole, ends = [np.empty(sizes[-1], kind) for kind in (np.int32, np.int32, np.uint8)], [np.zeros(1, np.int64)]
    for piece in ahead(read, batches(sizes), depth=1):
        for into, values in zip(whole, (piece.written, piece.starts, piece.gaps), strict=True):
            into[ends[-1][-1] :][: len(values)] = values
        ends.append(ends[-1][-1] + piece.bounds[1:])
    return Stream(lexicon, list(texts), np.concatenate(ends), *(values[: ends[-1][-1]] for values in whole))


def _laid_out(loaded: list[tuple[Tokens, Ints]], bounds: Ints, form_bounds: Ints) -> tuple[Ints, Ints, Ints]:
    """Some texts end to end: each token's place among all their forms, its offset, and its gap."""
    ids, sizes = np.concatenate([tokens.ids for tokens, _ in loaded]), np.diff(bounds)
    starts = np.cumsum(
        np.concatenate([[0], *(tokens.each_step() for tokens, _ in loaded)], dtype=np.int32), dtype=np.int32
    )
    reached, starts = starts[bounds[:-1]], starts[1:]
    paragraphs = np.concatenate([own for _, own in loaded])
    owners = np.repeat(np.arange(len(loaded)), [len(own) for _, own in loaded])
    # A text's first token may stand at offset 0, and so level with the last of the text before.
    openings = np.maximum(starts.searchsorted((paragraphs[:, 0] + reached[owners]).astype(np.int32)), bounds[owners])
    strengths = np.where(run_heads(owners) | run_heads(paragraphs[:, 2]), Gap.CHAPTER, Gap.PARAGRAPH)
    gaps, is_inside = np.zeros(len(ids), np.uint8), openings < bounds[owners + 1]
    gaps[openings[is_inside]] = strengths[is_inside]
    if len(loaded) > 1:
        starts -= np.repeat(reached, sizes)
        ids = ids + np.repeat((form_bounds - form_bounds[0]).astype(np.int32), sizes)
    return ids, starts, gaps


def read_tokens(shelf: Shelf, text: TextInfo, *, words: bool) -> tuple[Tokens, Ints]:
    if not words or shelf.layer != "text" or not is_spaced((document := shelf.document(text.id)).body):
        return shelf.tokens(text.id)
    return tokenize(document.searchable, document.paragraphs, spaced_words=True), document.paragraphs


def without(stream: Stream, is_punctuation: Mask) -> Stream:
    """The stream with these marks turned from tokens into gaps."""
    firsts = range(0, len(stream), BATCH)
    ends = bounds_of([int(np.count_nonzero(~is_punctuation[first : first + BATCH])) for first in firsts])
    written, starts = np.empty(ends[-1], np.int32), np.empty(ends[-1], np.int32)
    gaps, openings = np.zeros(ends[-1] + 1, np.uint8), np.flatnonzero(stream.gaps > 0)
    # Each of these becomes the place of the first token from it on that is kept.
    places = [stream.bounds, openings]
    moved = [np.full(len(own), ends[-1]) for own in places]
    for first, (start, end) in zip(firsts, pairwise(ends), strict=True):  # in pieces that fit the processor's cache
        kept = np.flatnonzero(~is_punctuation[first : first + BATCH]) + first  # several times faster than by mask
        written[start:end], starts[start:end] = stream.written.take(kept), stream.starts.take(kept)
        gaps[start:end] = is_punctuation.take(kept - 1)
        for old, new in zip(places, moved, strict=True):
            within = slice(*old.searchsorted([first, first + BATCH]))
            new[within] = start + kept.searchsorted(old[within])
    # A paragraph may open with a quotation mark; its boundary then passes to the first word.
    np.maximum.at(gaps, moved[1], stream.gaps[openings])
    return Stream(stream.lexicon, stream.texts, moved[0], written, starts, gaps[:-1])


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
