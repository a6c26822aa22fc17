"""Families that count wording: tokens and their n-grams, runs of letters, and function words."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from engine.sources.wordlists import letter_runs, read_list, run_pattern
from engine.style.features.family import Family, Feature, listed, per_token, spread_in
from engine.text.arrays import Floats, Ints
from engine.text.folding import fold_forms
from engine.text.grams import ShortGrams
from engine.text.patterns import compile_pattern, matches
from engine.text.stream import Stream
from engine.text.units import Unit, token_bounds

Sizes = Callable[[Sequence[Unit]], Ints]

FEW_TEXTS = 6  # below this, a feature need not occur in two of them

_NAMES = {1: "tokens", 2: "pairs", 3: "triples"}
_WEIGHTS = {1: 1.0, 2: 0.8, 3: 0.6}
_SPELLED_OUT = 40_000


def grams_family(
    stream: Stream, n: int, sizes: Sizes, whole: Sequence[Unit], known: int, is_punctuated: bool
) -> Family:
    """Its columns are the n-grams that the known texts have; for n above 1 and many texts, that two of them have."""
    grams = ShortGrams(stream, n)
    fewest = 2 if n > 1 and known >= FEW_TEXTS else 1
    keys, counts = grams.tally(stream.bounds, fewest)
    kept = np.flatnonzero(spread_in(counts, known) >= fewest)
    keys, of_whole = keys[kept], per_token(counts[:, kept], sizes(whole))

    def describe(columns: Ints) -> list[Feature]:
        options = {"punctuation": is_punctuated, "apostrophes": False, "fold": stream.lexicon.fold}
        return [Feature(name, options | {"query": name}) for name in grams.spell(keys[columns])]

    def values(units: Sequence[Unit]) -> sparse.csc_array:
        if units is whole:
            return of_whole
        # Cutting texts anywhere loses no n-gram, since each belongs to the unit in which it starts.
        found, counts = grams.tally(token_bounds(stream, units), fewest)
        return per_token(counts[:, found.searchsorted(keys)], sizes(units))

    return Family(_NAMES[n], values, describe, _WEIGHTS[n])


def letters_family(tokens: Family, totals: Floats) -> Family:
    """Runs of three and four letters within the commonest words, _ standing for a word's edge."""
    rows = np.sort(np.argsort(-totals, kind="stable")[:_SPELLED_OUT])
    runs, links = letter_runs([word.name for word in tokens.describe(rows)])
    features = [Feature(run, {"query": run_pattern(run), "regex": True}) for run in runs]
    return _summed("letters", tokens, len(totals), [(rows[word], run) for word, run in links], features, 0.7)


def function_family(tokens: Family, vocabulary: int, own_list: str) -> Family:
    """A listed word is one token. A /regex/ sums all the tokens that it matches whole."""
    words, patterns = read_list(own_list)
    wanted = set(fold_forms(words))
    found = tokens.describe(np.arange(vocabulary))
    rows = [row for row, key in enumerate(fold_forms([feature.name for feature in found])) if key in wanted]
    links, features = [(row, column) for column, row in enumerate(rows)], [found[row] for row in rows]
    for pattern in patterns:
        compiled = compile_pattern(f"^(?:{pattern})$", "all")
        links += [(row, len(features)) for row, feature in enumerate(found) if matches(compiled, feature.name)]
        features.append(
            Feature(
                f"/{pattern}/", {"query": rf"(?<![\p{{Ll}}\p{{Lu}}])(?:{pattern})(?![\p{{Ll}}\p{{Lu}}])", "regex": True}
            )
        )
    return _summed("function", tokens, vocabulary, links, features, 1)


def _summed(
    name: str, tokens: Family, vocabulary: int, links: list[tuple[int, int]], features: list[Feature], weight: float
) -> Family:
    rows, columns = np.array(links, np.int64).reshape(-1, 2).T
    sums = sparse.csr_array((np.ones(len(links), np.float32), (rows, columns)), shape=(vocabulary, len(features)))
    return Family(name, lambda units: tokens.values(units) @ sums, listed(features), weight)
