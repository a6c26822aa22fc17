"""Counting each kind of term in units: n-grams, runs of letters, listed words and patterns."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
import regex

from engine.analysis import Job
from engine.counts.finding import Query, find
from engine.counts.options import FUNCTION_WORDS, Counting
from engine.counts.table import Terms, spans_of, starts_in
from engine.results.citations import by_text
from engine.sources.wordlists import letter_runs, read_list, run_pattern
from engine.text.arrays import Ints, piece_of
from engine.text.characters import Kind, kinds_of_forms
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
        counting, (words, patterns) = self._counting, _listed_terms(self._counting.terms.strip())
        keys = dict(zip(fold_forms(words, counting.fold), words, strict=True))
        tokens, values = self.grams(1)
        places = {key: place for place, key in enumerate(_folded(tokens, counting))}
        found = np.array([places[key] for key in keys if key in places], np.int64)
        assert isinstance(tokens.names, Spellings)
        spellings = tokens.names.only(found)
        kinds = [(Terms(spellings, partial(_find_gram, self._query, spellings)), values[:, found])]

        is_own = counting.terms.strip() != FUNCTION_WORDS
        phrases = [word for key, word in keys.items() if is_own and key not in places and _may_occur(word, counting)]
        queries = {phrase: replace(self._query, text=phrase) for phrase in phrases}
        for pattern in (*patterns, *counting.pattern):
            is_whole = counting.whole_tokens or pattern in patterns
            text = on_whole_tokens(pattern, spaced_words=counting.words) if is_whole else pattern
            queries[pattern] = replace(self._query, text=text, regex=True, groups=counting.columns == "group")
        return [*kinds, self._matched(queries)] if queries else kinds

    def _matched(self, queries: dict[str, Query]) -> Counted:
        from scipy import sparse

        job, counting = self._job, self._counting
        found = [find(job.corpus, job.texts, query, job.progress) for query in queries.values()]
        hits = np.concatenate(found)
        columns: Ints = np.repeat(np.arange(len(found)), list(map(len, found)))
        names = list(queries)
        if counting.columns != "pattern":
            hits = np.unique(hits, axis=0)  # two patterns may find one string
            names, columns = _by_wording(job.corpus, hits, counting)
        is_counted = ~starts_in(hits, self._masked)
        hits, columns = hits[is_counted], columns[is_counted]
        values = sparse.coo_array(
            (np.ones(len(hits), np.int32), (_rows_of(hits, self._units), columns)), (len(self._units), len(names))
        )
        return Terms(np.array(names, object), partial(_kept_hits, hits, columns)), values.tocsc()


def _listed_terms(terms: str) -> tuple[list[str], list[str]]:
    if terms == FUNCTION_WORDS or Path(terms).suffix.lower() in (".txt", ".csv", ".tsv"):
        return read_list("" if terms == FUNCTION_WORDS else terms)
    items = regex.split(r"[,，、]" if regex.search(r"[,，、]", terms) else r"\s+", terms)
    return [" ".join(item.split()) for item in items if item.strip()], []


def _may_occur(word: str, counting: Counting) -> bool:
    """Whether something that is no token of the texts is worth a search."""
    tokens = tokenize(word, spaced_words=counting.words)
    return len(tokens.ids) > 1 or Kind.PUNCTUATION in kinds_of_forms(tokens.forms)


def _folded(terms: Terms, counting: Counting) -> list[str]:
    return fold_forms(terms.names.take(np.arange(len(terms.names))).tolist(), counting.fold)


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
