"""A few million tokens at a time, laid out for the inner loops."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from engine.text.arrays import Ints, piece_of
from engine.text.characters import Kind
from engine.text.document import Shelf, TextInfo
from engine.text.lexicon import Lexicon
from engine.text.stream import Gap, read_stream, without
from engine.text.tokens import Forms

# Blanks between chapters: more than an alignment can step over, so the loops need no other bounds.
PADDING = 8
BLANK = -1

_STRETCH_TOKENS = 100_000


@dataclass(frozen=True)
class Block:
    ids: Ints  # folded; BLANK for padding and lacunae
    gaps: Ints
    starts: Ints
    lengths: Ints
    chapter_starts: Ints
    chapter_texts: Ints

    def stretches(self) -> list[tuple[int, int]]:
        """The block in pieces of whole chapters, to share out among the cores."""
        _, heads = np.unique(self.chapter_starts // _STRETCH_TOKENS, return_index=True)
        return list(pairwise([0, *self.chapter_starts[heads[1:]].tolist(), len(self.ids)]))

    def chapter_range(self, place: int) -> tuple[int, int]:
        following = self.chapter_starts[place + 1] if place + 1 < len(self.chapter_starts) else len(self.ids)
        return int(self.chapter_starts[place]), int(following) - PADDING

    def spans(self, first: Ints, end: Ints) -> Ints:
        """Rows of text id, start offset and end offset for ranges of tokens."""
        texts = self.chapter_texts[piece_of(self.chapter_starts, first)]
        return np.column_stack([texts, self.starts[first], self.starts[end - 1] + self.lengths[end - 1]]).astype(
            np.int32
        )


class BlockReader:
    """Reads blocks with one numbering of tokens, in which loan characters count as one."""

    def __init__(self, shelf: Shelf, *, with_loans: bool = True) -> None:
        self._shelf = shelf
        self._last: tuple[list[TextInfo], Block] | None = None
        self.lexicon = Lexicon()
        lines = Path(__file__).with_name("loans.txt").read_text(encoding="utf-8").splitlines()
        groups = [
            Forms(group, []) for line in lines if with_loans and not line.startswith("#") for group in line.split()
        ]
        numbered = self.lexicon.number(groups)
        self._loans = np.arange(len(self.lexicon.folded), dtype=np.int32)
        for forms in numbered:
            group = self.lexicon.folded[forms]
            self._loans[group] = self._loans[group[0]]

    def read(self, texts: list[TextInfo]) -> Block:
        """A small corpus is one block, which is asked for twice."""
        if self._last is None or self._last[0] != texts:
            self._last = None
            self._last = texts, self._read(texts)
        return self._last[1]

    def _read(self, texts: list[TextInfo]) -> Block:
        marked = read_stream(self._shelf, texts, self.lexicon, punctuation=True)
        is_mark = (self.lexicon.kinds == Kind.PUNCTUATION)[marked.written]
        stream = without(marked, is_mark)
        classes = self.lexicon.folded.copy()
        may_be_loan = classes < len(self._loans)
        classes[may_be_loan] = self._loans[classes[may_be_loan]]
        ids = classes[stream.written]
        ids[stream.lacunae()] = BLANK

        openings = np.flatnonzero(stream.gaps == Gap.CHAPTER)
        chapter_starts = openings + PADDING * np.arange(1, len(openings) + 1)
        is_token = np.ones(len(stream) + PADDING * (len(openings) + 1), bool)
        is_token[np.append(chapter_starts, len(is_token))[:, None] - np.arange(1, PADDING + 1)] = False

        def padded(values: Ints, blank: int) -> Ints:
            spread = np.full(len(is_token), blank, values.dtype)
            spread[is_token] = values
            return spread

        lengths = self.lexicon.lengths.astype(np.min_scalar_type(self.lexicon.lengths.max() + 2))[stream.written]
        # A title's brackets go with its first and last tokens, so that no passage begins 詩》曰.
        for bracket, way in (("《", 1), ("》", -1)):
            places = np.flatnonzero((self.lexicon.folded == self.lexicon.folded_id(bracket))[marked.written][1:-1]) + 1
            inner = places[~is_mark[places + way] & (marked.starts[places + way] == marked.starts[places] + way)] + way
            if len(inner):
                inner -= np.flatnonzero(is_mark).searchsorted(inner)
                lengths[inner] += 1
                stream.starts[inner] -= way > 0
        text_ids = np.array([text.id for text in texts])[piece_of(stream.bounds, openings)]
        return Block(
            padded(ids, BLANK),
            padded(stream.gaps, Gap.CHAPTER),
            padded(stream.starts, 0),
            padded(lengths, 0),
            chapter_starts,
            text_ids,
        )
