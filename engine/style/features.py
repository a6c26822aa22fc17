"""Relative frequencies of tokens and token pairs, with the way back to each one's spelling."""

import unicodedata
from collections import Counter
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from engine.progress import Progress
from engine.text.arrays import Ints
from engine.text.document import Shelf, TextInfo
from engine.text.folding import Fold
from engine.text.grams import Spellings, count_grams
from engine.text.stream import Lexicon, read_stream
from engine.text.units import Unit, cut_units

_FEW_TEXTS = 6


@dataclass(frozen=True)
class Features:
    """Columns are single tokens, then pairs. Nothing here is fitted: a model picks and scales its own columns."""

    works: sparse.csr_array  # a row for each text
    parts: sparse.csr_array  # a row for each unit
    units: list[Unit]
    unit_sizes: Ints
    singles: Spellings
    pairs: Spellings
    writings: list[str]  # for each text: CJK, LATIN, CYRILLIC and so on
    fewest_texts: int  # in how many known texts a feature must occur

    def spell(self, columns: Ints) -> list[str]:
        names = np.empty(len(columns), object)
        is_single = columns < len(self.singles)
        names[is_single] = self.singles.take(columns[is_single])
        names[~is_single] = self.pairs.take(columns[~is_single] - len(self.singles))
        spelled: list[str] = names.tolist()
        return spelled


def measure(shelf: Shelf, texts: list[TextInfo], known: int, unit: str, fold: Fold, progress: Progress) -> Features:
    """Count the features of texts, of which the first `known` may be learned from."""
    progress("Reading the texts", 0)
    stream = read_stream(shelf, texts, Lexicon(fold))
    units, bounds = cut_units(shelf, stream, unit)
    fewest_texts = 2 if known >= _FEW_TEXTS else 1
    works, parts, spellings, writings = [], [], [], []
    for n in (1, 2):
        progress("Counting", 0.1 * n)
        # Pairs run through punctuation, which is more often an editor's than the author's.
        grams = count_grams(stream, n, "never")
        counts = grams.by_unit(stream.bounds)
        if n == 1:
            writings = _writings(counts.T.tocsr(), grams.spellings)
        usable = np.flatnonzero(np.diff(counts[:, :known].indptr) >= fewest_texts)
        works.append(_rates(counts[usable], stream.bounds))
        parts.append(works[-1] if unit == "work" else _rates(grams.by_unit(bounds)[usable], bounds))
        spellings.append(grams.spellings.only(usable))
    joined = sparse.hstack(works, format="csr")
    return Features(
        joined,
        joined if unit == "work" else sparse.hstack(parts, format="csr"),
        units,
        np.diff(bounds),
        spellings[0],
        spellings[1],
        writings,
        fewest_texts,
    )


def _rates(counts: sparse.csr_array, bounds: Ints) -> sparse.csr_array:
    rates = counts.T.tocsr().astype(np.float32)
    rates.data /= np.repeat(np.diff(bounds), np.diff(rates.indptr))
    return rates


def _writings(counts: sparse.csr_array, spellings: Spellings) -> list[str]:
    """The writing system of most of each text's commonest tokens."""
    writings = []
    for first, end in zip(counts.indptr, counts.indptr[1:], strict=False):
        commonest = counts.indices[first:end][np.argsort(-counts.data[first:end])[:15]]
        forms = [spellings.forms[form] for form in spellings.written[spellings.positions[commonest]]]
        names = Counter(unicodedata.name(form[0], "CJK").split()[0] for form in forms if not form.isdecimal())
        writings.append(names.most_common(1)[0][0] if names else "")
    return writings
