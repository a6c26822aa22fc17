"""Counting each kind of term in units: n-grams, runs of letters, listed words and patterns."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
import regex

from engine.analysis import Job
from engine.counts.finding import find
from engine.counts.options import FUNCTION_WORDS, Counting
from engine.counts.phrases import hits_in, wanted_tokens
from engine.counts.query import Query
from engine.counts.table import Terms, spans_of, starts_in
from engine.errors import CallError
from engine.results.citations import by_text
from engine.sources.wordlists import letter_runs, read_list, run_pattern
from engine.text.arrays import Ints, piece_of
from engine.text.document import Shelf, TextInfo
from engine.text.folding import fold_forms
from engine.text.grams import ShortGrams, Spellings, count_grams
from engine.text.patterns import on_whole_tokens
from engine.text.stream import Stream
from engine.text.tokens import tokenize
from engine.text.units import Unit

if TYPE_CHECKING:
    from scipy.sparse import sparray

Counted: TypeAlias = "tuple[Terms, sparray]"

_FEW_WORDS = 40


class Tallier:
    def __init__(
        self, job: Job, counting: Counting, stream: Stream, units: list[Unit], bounds: Ints, masked: Ints
    ) -> None:
        self._job, self._counting, self._stream, self._units, self._masked = job, counting, stream, units, masked
        self._bounds = bounds
        self._query = Query("", False, counting.fold, counting.breaks, counting.punctuation, counting.words, False)

    def grams(self, n: int) -> Counted:
        counting = self._counting
        if len(self._stream.lexicon.keys) ** n < 2**63:
            short = ShortGrams(self._stream, n, counting.breaks)
            keys, values = short.tally(self._bounds)
            spellings = short.spellings(keys, spaced=counting.words)
        else:
            grams = count_grams(self._stream, n, counting.breaks, spaced=counting.words)
            spellings, values = grams.spellings, grams.by_unit(self._bounds).T
        return Terms(spellings, partial(_find_gram, self._query, spellings)), values

    def letters(self) -> Counted:
        from scipy import sparse

        tokens, values = self.grams(1)
        words = tokens.names.take(np.arange(len(tokens.names))).tolist()
        runs, links = letter_runs([word if word[0].isalpha() and word[0] < "\u2e80" else "" for word in words])
        places = tuple(np.array(links, np.int64).reshape(-1, 2).T)
        sums = sparse.csc_array((np.ones(len(links), np.int32), places), (len(words), len(runs)))
        return Terms(np.array(runs, object), partial(_find_run, self._query, runs)), values @ sums

    def listed(self) -> list[Counted]:
        counting = self._counting
        if counting.terms.strip() == FUNCTION_WORDS:
            kinds, words, own_patterns = [self._among_tokens(read_list()[0])], list[str](), list[str]()
        else:
            kinds, (words, own_patterns) = [], _listed_terms(counting.terms.strip())
        if len(words) > _FEW_WORDS:
            # One count of all tokens is quicker than a search for each of many words.
            phrases = [word for word in words if len(tokenize(word, spaced_words=counting.words).ids) > 1]
            kinds, words = [self._among_tokens(words)], phrases
        distinct = dict(zip(fold_forms(words, counting.fold), words, strict=True)).values()
        kinds += [self._of_hits(list(distinct), list(map(self._hits_for, distinct)))] if distinct else []
        patterns = list(dict.fromkeys((*own_patterns, *counting.pattern)))
        found = [self._matches(pattern, counting.whole_tokens or pattern in own_patterns) for pattern in patterns]
        kinds += [self._of_hits(patterns, found, by_wording=counting.columns != "pattern")] if patterns else []
        if not kinds:
            raise CallError(f"{counting.terms} lists no terms.")
        return kinds

    def _among_tokens(self, words: list[str]) -> Counted:
        lexicon, short = self._stream.lexicon, ShortGrams(self._stream, 1)
        keys, values = short.tally(self._bounds)
        kept = np.flatnonzero(np.isin(keys, list(map(lexicon.folded_id, fold_forms(words, lexicon.fold)))))
        spellings = short.spellings(keys[kept], spaced=self._counting.words)
        return Terms(spellings, partial(_find_gram, self._query, spellings)), values[:, kept]

    def _hits_for(self, phrase: str) -> Ints:
        query = replace(self._query, text=phrase)
        wanted, punctuation = wanted_tokens(query)
        if punctuation == self._counting.punctuation:
            return hits_in(self._stream, wanted, query)
        return find(self._job.corpus, self._job.texts, query)

    def _matches(self, pattern: str, is_whole: bool) -> Ints:
        text = on_whole_tokens(pattern, spaced_words=self._counting.words) if is_whole else pattern
        query = replace(self._query, text=text, regex=True, groups=self._counting.columns == "group")
        return find(self._job.corpus, self._job.texts, query, self._job.progress)

    def _of_hits(self, names: list[str], found: list[Ints], *, by_wording: bool = False) -> Counted:
        from scipy import sparse

        hits = np.concatenate(found)
        columns: Ints = np.repeat(np.arange(len(found)), list(map(len, found)))
        if by_wording:
            hits = np.unique(hits, axis=0) if len(found) > 1 else hits  # two patterns may find one string
            names, columns = _by_wording(self._job.corpus, hits, self._counting)
        is_counted = ~starts_in(hits, self._masked)
        hits, columns = hits[is_counted], columns[is_counted]
        values = sparse.coo_array(
            (np.ones(len(hits), np.int32), (_rows_of(hits, self._units), columns)), (len(self._units), len(names))
        )
        return Terms(np.array(names, object), partial(_kept_hits, hits, columns)), values.tocsc()


def _listed_terms(terms: str) -> tuple[list[str], list[str]]:
    if Path(terms).suffix.lower() in (".txt", ".csv", ".tsv"):
        return read_list(terms)
    items = regex.split(r"[,，、]" if regex.search(r"[,，、]", terms) else r"\s+", terms)
    return [" ".join(item.split()) for item in items if item.strip()], []


def _by_wording(shelf: Shelf, hits: Ints, counting: Counting) -> tuple[list[str], Ints]:
    """Each different wording in its commonest spelling, and which of them each hit has."""
    wordings = np.empty(len(hits), object)
    for text_id, rows in by_text(hits):
        body = shelf.document(text_id).body
        wordings[rows] = [" ".join(body[start:end].split()) or "␣" for start, end in hits[rows, 1:].tolist()]
    spellings = [spelling for spelling, _ in Counter(wordings).most_common()]
    places: dict[str, int] = {}
    names: defaultdict[str, list[str]] = defaultdict(list)
    for spelling, key in zip(spellings, fold_forms(spellings, counting.fold), strict=True):
        names[key].append(spelling)
    for place, own in enumerate(names.values()):
        places |= dict.fromkeys(own, place)
    return [own[0] for own in names.values()], np.fromiter(map(places.__getitem__, wordings), np.int64, len(hits))


def _rows_of(hits: Ints, units: list[Unit]) -> Ints:
    spans = spans_of(units)
    starts = (spans[:, 0] << 32) + spans[:, 1]
    order = np.argsort(starts)
    return order[piece_of(starts[order], (hits[:, 0] << 32) + hits[:, 1])]


def _find_gram(query: Query, spellings: Spellings, shelf: Shelf, texts: list[TextInfo], term: int) -> Ints:
    return find(shelf, texts, replace(query, text=spellings.query(term)))


def _find_run(query: Query, runs: list[str], shelf: Shelf, texts: list[TextInfo], term: int) -> Ints:
    return find(shelf, texts, replace(query, text=run_pattern(runs[term]), regex=True))


def _kept_hits(hits: Ints, columns: Ints, shelf: Shelf, texts: list[TextInfo], term: int) -> Ints:
    own: Ints = hits[columns == term]
    return own
