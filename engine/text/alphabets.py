"""Reading tokens as letters."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache

import numpy as np
import regex

from engine.text.arrays import Ints, Mask, bounds_of, code_points
from engine.text.folding import fold_forms
from engine.text.grams import ShortGrams
from engine.text.stream import Stream

CHINESE, REST = "CJK", "other"

_LARGEST_ALPHABET = 100
# Under these shares, accents are those of borrowed words, and a letter is a stray.
_FEWEST_ACCENTS, _RAREST = 0.003, 0.00005
_VOWELS = frozenset("aeiouyæœøıаеиоуыэюяіїєѣѵѫѧαεηιουω")


@dataclass(frozen=True)
class Alphabet:
    """Letters, commonest first, and how each folded token is spelled with them."""

    names: list[str]  # the last is REST if only the commonest are told apart
    patterns: list[str]  # the regular expression that finds each in a text as written
    _spellings: Ints
    _bounds: Ints  # in `_spellings`, for each folded id

    def __len__(self) -> int:
        return len(self.names)

    @property
    def has_rest(self) -> bool:
        return self.names[-1:] == [REST]

    def vowels(self) -> Mask:
        return np.array([is_vowel(name) for name in self.names], bool)

    def pair_pattern(self, first: int, second: int, lag: int = 1) -> str:
        """It looks ahead, so that pairs may overlap."""
        between = rf"(?:\P{{L}}*\p{{L}}){{{lag - 1}}}" * (lag > 1)
        return rf"{self.patterns[first]}(?={between}\P{{L}}*{self.patterns[second]})"

    def spell(self, tokens: Ints) -> tuple[Ints, Ints]:
        """The letters of some folded tokens; and the letter at which each token starts, then where the last ends."""
        lengths = np.diff(self._bounds).take(tokens)
        firsts = bounds_of(lengths)
        places = np.repeat(self._bounds.take(tokens) - firsts[:-1], lengths)
        places += np.arange(len(places))
        return self._spellings.take(places), firsts


def writings(stream: Stream) -> list[str]:
    """The writing system of most of each text, from a few tokens spread through it: CJK, LATIN, CYRILLIC and so on."""
    found = []
    for first, end in zip(stream.bounds, stream.bounds[1:], strict=False):
        forms = [stream.lexicon.forms[form] for form in stream.written[first : end : (end - first) // 64 + 1].tolist()]
        names = Counter(_writing(form[0]) for form in forms if form[0].isalpha())
        found.append(names.most_common(1)[0][0] if names else "")
    return found


def is_vowel(letter: str) -> bool:
    return letter not in ("й", "ў", REST) and (letter in _VOWELS or _bare(letter) in _VOWELS)


def alphabet_of(
    stream: Stream,
    rows: Ints,
    writing: str,
    told_apart: int | Collection[str],
    *,
    transliterated: bool = False,
    with_vowels: bool = True,
) -> Alphabet:
    """The letters that some texts use in one writing system. Figures, and words in another, have none.

    Of Chinese characters only the commonest so many, or the listed ones, are `told_apart`.
    """
    lexicon, keys = stream.lexicon, stream.lexicon.keys
    uses = np.zeros(len(lexicon.forms))
    for row in rows.tolist():
        uses += np.bincount(stream.written[stream.bounds[row] : stream.bounds[row + 1]], minlength=len(uses))
    lengths = np.fromiter(map(len, keys), np.int64, len(keys))
    points, places = np.unique(code_points("".join(keys)), return_inverse=True)
    counts = np.bincount(places, np.repeat(np.bincount(lexicon.folded, uses, len(keys)), lengths), len(points))
    signs = dict(zip(map(chr, points.tolist()), counts.tolist(), strict=True))

    letters_of = _reading(signs, writing, transliterated, with_vowels)
    totals: defaultdict[str, float] = defaultdict(float)
    for sign, count in signs.items():
        for letter in letters_of(sign) if count else "":
            totals[letter] += count
    names = sorted(totals, key=lambda letter: (-totals[letter], letter))
    has_rest = len(names) > _LARGEST_ALPHABET or (writing == CHINESE and not transliterated)
    if has_rest:
        kept = names[:told_apart] if isinstance(told_apart, int) else [name for name in names if name in told_apart]
        has_rest, names = len(kept) < len(names), kept
    else:
        names = [name for name in names if totals[name] >= _RAREST * sum(totals.values())]

    numbers = {name: number for number, name in enumerate(names)}
    spelled = [[numbers.get(c, len(names)) for c in letters_of(sign) if has_rest or c in numbers] for sign in signs]
    flat = np.array([number for own in spelled for number in own], np.uint8)
    by_sign = Alphabet([], [], flat, bounds_of([len(own) for own in spelled]))
    spellings, firsts = by_sign.spell(places)
    patterns = _patterns(lexicon.forms, names, letters_of, has_rest)
    if writing == CHINESE and not transliterated and names:
        ids = np.array([lexicon.folded_id(name) for name in names])
        names = [
            own if i >= 0 else name for name, own, i in zip(names, ShortGrams(stream, 1).spell(ids), ids, strict=True)
        ]
    return Alphabet(names + [REST] * has_rest, patterns, spellings, firsts[bounds_of(lengths)])


def _reading(signs: dict[str, float], writing: str, transliterated: bool, with_vowels: bool) -> Callable[[str], str]:
    """From a folded character to the letters, if any, that it stands for."""
    own = {sign: count for sign, count in signs.items() if _is_letter(sign, writing)}
    accents = sum(count for sign, count in own.items() if _bare(sign) != sign)
    keeps_accents = writing != "LATIN" or accents >= _FEWEST_ACCENTS * sum(own.values())

    def letters_of(sign: str) -> str:
        if sign not in own:
            return ""
        if transliterated:
            from anyascii import anyascii

            letters = "".join(filter(str.isalpha, anyascii(sign).lower()))
        else:
            letters = sign if keeps_accents else _bare(sign)
        return letters if with_vowels else "".join(letter for letter in letters if not is_vowel(letter))

    return cache(letters_of)


def _patterns(forms: list[str], names: list[str], letters_of: Callable[[str], str], has_rest: bool) -> list[str]:
    written = sorted(set("".join(forms)))
    sources: defaultdict[str, str] = defaultdict(str)
    for sign, folded in zip(written, fold_forms(written), strict=True):
        for letter in set("".join(map(letters_of, folded))):
            sources[letter] += sign
    classes = [regex.escape(sources[name] or name) for name in names]
    return [f"[{own}]" for own in classes] + [rf"[^\P{{L}}{''.join(classes)}]"] * has_rest


def _is_letter(sign: str, writing: str) -> bool:
    return unicodedata.category(sign) in ("Ll", "Lu", "Lo", "Mn", "Mc", "Co", "Cn") and _writing(sign) == writing


def _writing(sign: str) -> str:
    return unicodedata.name(sign, CHINESE).split()[0]


def _bare(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0]
