"""Orlov's families: single letters, their pairs, the vector S, and the simple invariants."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse
from scipy.special import entr

from engine.letters.formulas.operator import Operator, pair_counts
from engine.sources.wordlists import read_list
from engine.style.features.family import Family, Feature, listed
from engine.text.alphabets import Alphabet, alphabet_of
from engine.text.arrays import Floats, Ints, bounds_of, piece_of
from engine.text.characters import Kind
from engine.text.document import Shelf
from engine.text.folding import fold_forms
from engine.text.lengths import stretches
from engine.text.stream import Stream
from engine.text.threads import ahead
from engine.text.units import Unit, token_bounds


class Lettering:
    """Each writing system has columns of its own.

    In Chinese the function characters are told apart, since the commonest would be chosen on held-out texts too.
    """

    def __init__(self, stream: Stream, writings: list[str], function_words: str) -> None:
        self._stream, self._function_words = stream, function_words
        self._systems, self._kinds = np.unique(writings, return_inverse=True)

    @cached_property
    def _listed(self) -> set[str]:
        return set(fold_forms(read_list(self._function_words)[0]))

    @cached_property
    def _alphabets(self) -> list[Alphabet]:
        return [
            alphabet_of(self._stream, np.flatnonzero(self._kinds == kind), system, self._listed)
            for kind, system in enumerate(self._systems.tolist())
        ]

    def singles(self) -> Family:
        return self._family("alphabet", _letter_features, lambda _, pairs: _shares(pairs.sum(axis=1)))

    def pairs(self) -> Family:
        def features(alphabet: Alphabet) -> list[Feature]:
            letters = list(enumerate(alphabet.names))
            gap = " " * alphabet.has_rest
            return [Feature(a + gap + b, _search(alphabet.pair_pattern(i, j))) for i, a in letters for j, b in letters]

        return self._family("letter-pairs", features, lambda _, pairs: _shares(pairs.ravel()))

    def subconscious(self) -> Family:
        """No feature may be negative, so each letter has one for S above zero and one for S below."""

        def features(alphabet: Alphabet) -> list[Feature]:
            return [Feature(f"S{sign} {own.name}", own.search) for sign in "+−" for own in _letter_features(alphabet)]

        def measure(alphabet: Alphabet, pairs: Ints) -> Floats:
            vector = Operator.of(pairs).subconscious(len(alphabet))
            return np.append(vector, -vector).clip(0)

        return self._family("subconscious", features, measure)

    def entropy(self) -> Family:
        return self._family(
            "pair-entropy",
            lambda _: [Feature("bits in a pair of letters")],
            lambda _, pairs: entr(_shares(pairs.ravel())).sum(keepdims=True) / np.log(2),
        )

    def vowel_share(self) -> Family:
        return self._family(
            "vowel-share",
            lambda _: [Feature("vowels")],
            lambda alphabet, pairs: _shares(pairs.sum(axis=1))[alphabet.vowels()].sum(keepdims=True),
        )

    def function_share(self) -> Family:
        lexicon, written = self._stream.lexicon, self._stream.written
        is_listed = np.array([key in self._listed for key in fold_forms(lexicon.forms)])
        words = np.flatnonzero((lexicon.kinds > Kind.LACUNA)[written])
        return _mean("function-share", "function words", self._stream, words, is_listed[written[words]])

    def _family(
        self, name: str, features: Callable[[Alphabet], list[Feature]], measure: Callable[[Alphabet, Ints], Floats]
    ) -> Family:
        named = list(map(features, self._alphabets))
        firsts = bounds_of(list(map(len, named)))

        def row(unit: tuple[Unit, tuple[int, int]]) -> tuple[Ints, Floats]:
            kind, (first, end) = self._kinds[unit[0].row], unit[1]
            alphabet = self._alphabets[kind]
            letters = alphabet.spell(self._stream.lexicon.folded[self._stream.written[first:end]])[0]
            values = measure(alphabet, pair_counts(letters, len(alphabet))) if len(letters) else np.zeros(0)
            return firsts[kind] + np.flatnonzero(values), values[values != 0]

        def values(units: Sequence[Unit]) -> sparse.csr_array:
            spans: Iterator[tuple[int, int]] = pairwise(token_bounds(self._stream, units).tolist())
            columns, cells = zip(*ahead(row, zip(units, spans, strict=True)), strict=True)
            parts = np.concatenate(cells).astype(np.float32), np.concatenate(columns), bounds_of(list(map(len, cells)))
            return sparse.csr_array(parts, shape=(len(units), firsts[-1]))

        return Family(name, values, listed([feature for own in named for feature in own]), is_open=False)


def mean_sentence_family(shelf: Shelf, stream: Stream) -> Family:
    firsts, _, lengths = stretches(shelf, stream, "sentence")
    return _mean("mean-sentence", "words in a sentence", stream, firsts, lengths)


def _mean(name: str, feature: str, stream: Stream, places: Ints, amounts: Ints) -> Family:
    def values(units: Sequence[Unit]) -> sparse.csr_array:
        owners = piece_of(token_bounds(stream, units), places)
        means = np.bincount(owners, amounts, len(units)) / np.maximum(np.bincount(owners, minlength=len(units)), 1)
        return sparse.csr_array(means.astype(np.float32)[:, None])

    return Family(name, values, listed([Feature(feature)]), is_open=False)


def _letter_features(alphabet: Alphabet) -> list[Feature]:
    return [Feature(name, _search(pattern)) for name, pattern in zip(alphabet.names, alphabet.patterns, strict=True)]


def _search(pattern: str) -> dict[str, object]:
    return {"query": pattern, "regex": True}


def _shares(counts: Ints) -> Floats:
    shares: Floats = counts / counts.sum()
    return shares
