"""Families that measure form: lengths, typography, richness, repetition and spelling."""

import itertools
from collections.abc import Callable, Sequence

import numpy as np
import regex
from scipy import sparse

from engine.style.features.family import Family, Feature, listed
from engine.text.arrays import Floats, Ints, piece_of
from engine.text.characters import Kind
from engine.text.document import Shelf
from engine.text.lemmas import language_of
from engine.text.lengths import BINS, Stretch, histograms, stretches
from engine.text.stream import Stream
from engine.text.units import Unit, token_bounds

_RICHNESS_WINDOW = 200
_TYPOGRAPHY = {
    "blank line": r"\n[^\S\n]*\n",
    "indented line": r"^[^\S\n]+(?=\S)",
    "two spaces": r"(?<=\S)  +(?=\S)",
    "space before a mark": r"(?<=\w) [,.;:!?]",
    "no space after a mark": r"(?<=\p{Ll}{2})[,.;:!?](?=\p{L}{2})",
    "sentence in lower case": r"(?<=\w{3}[.!?] +)(?-i:\p{Ll})",
    "capitals": r"\b(?-i:\p{Lu}{2,})\b",
    "figure": r"\d+",
    "ellipsis": r"\.{3}|…+",
    "dash": r"--|[—–]+| - ",
    "repeated mark": r"[!?！？]{2,}",
    "hyphenated word": r"(?<=\w)-(?=\w)",
    "straight quote": r"[\"']",
    "curled quote": r"[“”„‘’«»「」『』]",
    **{
        name: f"[{marks}]"
        for name, marks in {"comma": ",，", "full stop": ".。．", "semicolon": ";；", "colon": ":："}.items()
    },
    **{
        name: f"[{marks}]"
        for name, marks in {"question": "?？", "exclamation": "!！", "bracket": "(（", "list comma": "、"}.items()
    },
}


def _fixed(name: str, features: list[Feature], values: Callable[[Sequence[Unit]], Floats]) -> Family:
    return Family(
        name, lambda units: sparse.csr_array(values(units).astype(np.float32)), listed(features), is_open=False
    )


def length_family(shelf: Shelf, stream: Stream, of: Stretch) -> Family:
    firsts, _, lengths = stretches(shelf, stream, of)
    features = [Feature(f"{of} of {low}+") for low in BINS[of]]
    return _fixed(f"{of}-length", features, lambda units: histograms(of, firsts, lengths, token_bounds(stream, units)))


def typography_family(shelf: Shelf) -> Family:
    patterns = [regex.compile(pattern, regex.MULTILINE) for pattern in _TYPOGRAPHY.values()]

    def values(units: Sequence[Unit]) -> Floats:
        texts = (shelf.document(unit.text_id).searchable[unit.start : unit.end] for unit in units)
        return np.array([[len(pattern.findall(text)) / max(len(text), 1) for pattern in patterns] for text in texts])

    return _fixed("typography", [Feature(name, {"query": p, "regex": True}) for name, p in _TYPOGRAPHY.items()], values)


def _words(stream: Stream, units: Sequence[Unit]) -> list[Ints]:
    is_word, ids = (stream.lexicon.kinds > Kind.LACUNA)[stream.written], stream.folded()
    bounds = token_bounds(stream, units)
    return [ids[first:end][is_word[first:end]] for first, end in itertools.pairwise(bounds)]


def richness(words: Ints) -> list[float]:
    """Types, once-words and twice-words per token, over windows so that length does not tell; and Yule's K / 10,000."""
    if not len(words):
        return [0, 0, 0, 0]
    size = min(_RICHNESS_WINDOW, len(words))
    used = words[: len(words) // size * size].astype(np.int64)
    counts = np.unique(np.arange(len(used)) // size << 32 | used, return_counts=True)[1]
    yule = (np.square(np.bincount(words), dtype=float).sum() - len(words)) / len(words) ** 2
    return [
        len(counts) / len(used),
        float((counts == 1).sum() / len(used)),
        float((counts == 2).sum() / len(used)),
        yule,
    ]


def richness_family(stream: Stream) -> Family:
    features = [Feature(name) for name in ("different words", "words used once", "words used twice", "Yule's K")]
    return _fixed("richness", features, lambda units: np.array([richness(words) for words in _words(stream, units)]))


def repetition_family(shelf: Shelf, stream: Stream) -> Family:
    sentence_starts, _, _ = stretches(shelf, stream, "sentence")
    positions = np.flatnonzero((stream.lexicon.kinds > Kind.LACUNA)[stream.written])
    ids = stream.folded()[positions]
    _, firsts, counts = np.unique(
        piece_of(sentence_starts, positions) << 32 | ids, return_index=True, return_counts=True
    )
    events = [
        *(positions[firsts[np.minimum(counts, 4) == times]] for times in (2, 3, 4)),
        positions[1:][ids[1:] == ids[:-1]],
    ]

    def values(units: Sequence[Unit]) -> Floats:
        bounds = token_bounds(stream, units)
        found = np.column_stack([np.bincount(piece_of(bounds, places), minlength=len(units)) for places in events])
        rates: Floats = found / np.maximum(np.diff(positions.searchsorted(bounds)), 1)[:, None]
        return rates

    features = [Feature(f"word {times} in a sentence") for times in ("twice", "thrice", "four times or more")]
    return _fixed(
        "repetition",
        [*features, Feature("word doubled", {"query": r"(\p{Han})\1|\b(\w+) \2\b", "regex": True})],
        values,
    )


def spelling_family(stream: Stream, tokens: Family, vocabulary: int) -> Family:
    """Each lower-case word that the language's dictionary lacks, and all of them together."""
    from simplemma import is_known

    language = language_of(stream.lexicon, np.bincount(stream.folded()))
    found = tokens.describe(np.arange(vocabulary))
    odd = [
        row
        for row, f in enumerate(found)
        if language and f.name.isalpha() and f.name.islower() and not is_known(f.name, language)
    ]

    def values(units: Sequence[Unit]) -> sparse.csr_array:
        each = tokens.values(units)[:, odd]
        return sparse.hstack([sparse.csr_array(each.sum(axis=1)[:, None]), each], format="csr")

    return Family("spelling", values, listed([Feature("any unknown word"), *(found[row] for row in odd)]))
