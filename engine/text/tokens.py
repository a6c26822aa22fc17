"""Cutting a text into tokens: Chinese by character, alphabets by word, punctuation mark by mark."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.text.arrays import Ints, Mask, bounds_of, code_points, distinct_of, from_code_points, run_heads, sort_order
from engine.text.characters import Kind, kinds, kinds_of_forms

_APOSTROPHES = (ord("'"), ord("’"))


class Forms(NamedTuple):
    """A list of forms. Those of one character at its head are held as one string, which is far quicker to number."""

    characters: str
    words: list[str]

    @classmethod
    def of(cls, forms: list[str]) -> "Forms":
        singles = next((place for place, form in enumerate(forms) if len(form) > 1), len(forms))
        return cls("".join(forms[:singles]), forms[singles:])


@dataclass(frozen=True)
class Tokens:
    """A text's tokens as written. Token i is `forms[ids[i]]` and begins at offset `starts[i]`."""

    distinct: Forms
    ids: Ints
    steps: Ints  # from each token's offset to the next one's
    repeats: Ints | None = None  # how many tokens in a row take each step, if not one

    @cached_property
    def forms(self) -> list[str]:
        return [*self.distinct.characters, *self.distinct.words]

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum(self.each_step(), dtype=np.int32)

    def each_step(self) -> Ints:
        return self.steps if self.repeats is None else np.repeat(self.steps, self.repeats)

    def starts_at(self, places: Ints) -> Ints:
        """The offsets of a few tokens, if possible without working out all the others."""
        if self.repeats is None:
            return self.starts.take(places)
        repeats = self.repeats.astype(np.int64)
        runs = (ends := np.cumsum(repeats)).searchsorted(places, "right")
        starts: Ints = np.cumsum(repeats * self.steps)[runs] - (ends[runs] - 1 - places) * self.steps[runs]
        return starts

    def count_without_punctuation(self) -> int:
        return int(np.count_nonzero((kinds_of_forms(self.forms) != Kind.PUNCTUATION).take(self.ids)))


def tokenize(text: str, spans: Ints | None = None, *, spaced_words: bool = False) -> Tokens:
    """Tokenize the `spans` (rows that begin start, end) of a text, by default all of it.

    With `spaced_words`, Chinese characters join into words up to the next space or punctuation.
    """
    points = code_points(text)
    kind = kinds(points)
    if spans is not None:
        kind[~_covered(spans, len(points))] = Kind.SPACE
    if spaced_words:
        kind[kind == Kind.IDEOGRAPH] = Kind.LETTER
    continues = _continues_token(points, kind)
    inked = kind != Kind.SPACE
    starts = np.flatnonzero(inked & ~continues)
    continued = np.append(continues[1:], False)
    long = continued[starts]

    singles = points[starts[~long]]
    distinct = distinct_of(singles)
    single_ids = np.zeros(int(distinct.max(initial=0)) + 1, np.int32)
    single_ids[distinct] = np.arange(len(distinct))
    ids = np.empty(len(starts), np.int32)
    ids[~long] = single_ids.take(singles)

    word_starts, lengths = starts[long], np.flatnonzero(continues & ~continued) + 1 - starts[long]
    examples, word_ids = _distinct_words(points, word_starts, lengths)
    ids[long] = len(distinct) + word_ids
    words = [
        text[start : start + length]
        for start, length in zip(word_starts[examples].tolist(), lengths[examples].tolist(), strict=True)
    ]
    return Tokens(Forms(from_code_points(distinct), words), ids, np.diff(starts, prepend=0).astype(np.int32))


def is_spaced(text: str) -> bool:
    """Whether the owner of a Chinese text has put spaces between its words."""
    kind = kinds(code_points(text[:20_000]))
    ideograph = kind == Kind.IDEOGRAPH
    spaces = ideograph[:-2] & (code_points(text[:20_000])[1:-1] == ord(" ")) & ideograph[2:]
    return bool(spaces.sum() * 5 > ideograph.sum())


def _covered(spans: Ints, length: int) -> Mask:
    edges = np.concatenate([[0], spans[:, :2].ravel(), [length]])
    return np.repeat(np.arange(len(edges) - 1) % 2 == 1, np.diff(edges))


def _continues_token(points: Ints, kind: Ints) -> Mask:
    """True at each character that belongs to the token of the character before it."""
    in_word = kind == Kind.LETTER
    mark = kind == Kind.MARK
    marks = np.flatnonzero(mark)
    if len(marks):
        # A combining mark or variation selector takes the part of the character that it sits on.
        run_start = np.maximum.accumulate(np.where(np.diff(marks, prepend=-2) > 1, marks, 0))
        in_word[marks] = kind[np.maximum(run_start - 1, 0)] == Kind.LETTER
    apostrophe = (points == _APOSTROPHES[0]) | (points == _APOSTROPHES[1])
    in_word[1:-1] |= apostrophe[1:-1] & in_word[:-2] & in_word[2:]
    continues = np.zeros(len(points), bool)
    continues[1:] = (in_word[1:] & in_word[:-1]) | (mark[1:] & (kind[:-1] != Kind.SPACE))
    return continues


def _distinct_words(points: Ints, starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """One example of each different word, and which of those each word is.

    Words are told apart by a random 64-bit hash, which spares making a string of each. Even among a million
    different words, a collision has under one chance in a million.
    """
    if not len(lengths):
        return lengths, lengths
    # Letters are read eight bytes at a time, as many as their widest allows.
    letters = np.pad(points.astype(f"<u{np.min_scalar_type(int(points.max())).itemsize}"), (0, 8))
    per_read = 8 // letters.itemsize
    reads = np.ndarray(len(points), "<u8", letters, strides=(letters.itemsize,))
    counts = (lengths + per_read - 1) // per_read
    bounds = bounds_of(counts)
    depths = np.arange(bounds[-1]) - np.repeat(bounds[:-1], counts)
    terms = reads[np.repeat(starts, counts) + per_read * depths]
    terms[bounds[1:] - 1] <<= ((counts * per_read - lengths) * 8 * letters.itemsize).view(np.uint64)
    weights = np.random.default_rng(0).integers(0, 2**64, int(counts.max()), np.uint64) | np.uint64(1)
    for factor in (weights.take(depths), weights[0]):
        terms *= factor
        terms ^= terms >> np.uint64(32)
    hashes = np.diff(np.cumsum(terms).take(bounds[1:] - 1), prepend=np.uint64(0))
    # The high bits alone sort several times faster. Should two words share them, one is merely listed twice.
    order = sort_order((hashes >> np.uint64(len(hashes).bit_length() + 1)).view(np.int64))[0]
    is_new = run_heads(hashes[order])
    kinds = np.empty(len(order), np.int32)
    kinds[order] = np.cumsum(is_new) - 1
    return order[is_new], kinds
