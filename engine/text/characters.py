"""What part each character plays in a text."""

from enum import IntEnum

import numpy as np
import regex
from numpy.typing import NDArray

from engine.text.arrays import Ints, code_points, distinct_of, from_code_points


class Kind(IntEnum):
    UNSEEN = 0
    SPACE = 1
    MARK = 2
    PUNCTUATION = 3
    LACUNA = 4
    IDEOGRAPH = 5
    LETTER = 6


# `regex` knows a newer Unicode than Python does. Private-use and unassigned code points
# stand for rare characters in real editions, so they are text.
# A later line overrules an earlier one, and what none takes is punctuation.
_RUNS = {
    Kind.LETTER: regex.compile(r"[\p{L}\p{Nd}\p{Nl}]+"),
    Kind.IDEOGRAPH: regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Bopomofo}\p{Tangut}\p{Co}\p{Cn}ー〆]+"),
    Kind.LACUNA: regex.compile(r"[□■〓\ufffd]+"),
    Kind.MARK: regex.compile(r"[\p{M}\p{Cf}]+"),
    Kind.SPACE: regex.compile(r"[\s\p{Cc}\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]+"),
}
_table = np.zeros(0x110000, np.uint8)


def kinds(points: Ints) -> Ints:
    """The Kind of each code point. The table fills as characters are met."""
    found = _table.take(points)
    if found.all():
        return found
    unseen = distinct_of(points[found == Kind.UNSEEN])
    characters, found = from_code_points(unseen), np.full(len(unseen), Kind.PUNCTUATION, np.uint8)
    for kind, pattern in _RUNS.items():
        for run in pattern.finditer(characters):
            found[slice(*run.span())] = kind
    _table[unseen] = found
    return _table.take(points)


def kinds_of_forms(forms: list[str]) -> Ints:
    """The Kind of each token, which is that of its first character."""
    return kinds(code_points("".join([form[0] for form in forms])))


def join_forms(forms: list[str], rows: Ints, *, spaced: bool = False) -> NDArray[np.object_]:
    """Rows of tokens as one would write them: words apart, Chinese characters and punctuation close up."""
    plain = np.fromiter(forms, object, len(forms))
    after_space = " " + plain
    firsts = code_points("".join([form[0] for form in forms]))
    is_word = kinds(firsts) == Kind.LETTER
    is_narrow = is_word | (firsts < 0x2E80) & (kinds(firsts) == Kind.PUNCTUATION)
    joined: NDArray[np.object_] = plain[rows[:, 0]]
    for before, token in zip(rows.T, rows.T[1:], strict=False):
        joined += np.where(spaced | is_word[token] & is_narrow[before], after_space[token], plain[token])
    return joined
