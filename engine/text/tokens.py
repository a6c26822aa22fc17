"""Cutting a text into tokens: Chinese by character, alphabets by word, punctuation mark by mark."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import count

import numpy as np

from engine.text.arrays import Ints, Mask, code_points, from_code_points
from engine.text.characters import Kind, kinds, kinds_of_forms

_APOSTROPHES = (ord("'"), ord("’"))


@dataclass(frozen=True)
class Tokens:
    """A text's tokens as written. Token i is `forms[ids[i]]` and begins at offset `starts[i]`."""

    forms: list[str]
    ids: Ints
    starts: Ints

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
    distinct = np.flatnonzero(np.bincount(singles))
    single_ids = np.zeros(int(distinct.max(initial=0)) + 1, np.int32)
    single_ids[distinct] = np.arange(len(distinct))
    ids = np.empty(len(starts), np.int32)
    ids[~long] = single_ids.take(singles)

    word_ids: defaultdict[str, int] = defaultdict(count(len(distinct)).__next__)
    words = _words(points, continues, continued)
    ids[long] = np.fromiter(map(word_ids.__getitem__, words), np.int32, len(words))
    return Tokens([*from_code_points(distinct), *word_ids], ids, starts.astype(np.int32))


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


def _words(points: Ints, continues: Mask, continued: Mask) -> list[str]:
    """The tokens of several characters, cut out by one `split` rather than a slice each."""
    inside = continues | continued
    ends = np.flatnonzero(~continued[inside]) + 1
    return from_code_points(np.insert(points[inside], ends, ord("\n"))).split("\n")[:-1]
