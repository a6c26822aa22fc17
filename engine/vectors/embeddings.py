"""word2vec trained on the chosen texts: the neighbours analysis, and vectors for units."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Annotated

import numpy as np

from engine.analysis import FoldOption, Job, Option
from engine.counts.counting import count_units
from engine.counts.options import Counting, WordsOption
from engine.counts.table import Counts, term_table
from engine.errors import JianwenError
from engine.extras import extra
from engine.progress import Progress
from engine.results.base import Evidence, counted
from engine.results.table import Column, Table
from engine.text.arrays import Floats, Ints
from engine.text.folding import fold_forms
from engine.text.lexicon import Lexicon
from engine.text.stream import Gap, read_stream
from engine.vectors.weights import unit_length, weighted

FEWEST_USES = 5

_DIMENSIONS, _WINDOW, _NEAREST = 100, 5, 100
_LONGEST_SENTENCE = 5000  # gensim drops what lies past 10,000 tokens
_TOKENS_SEEN, _EPOCHS = 5_000_000, (5, 50)  # a small corpus is gone through more often


@dataclass
class _Sentences:
    ids: Ints
    bounds: list[int]
    progress: Progress
    passes: int
    done: int = 0

    def __iter__(self) -> Iterator[list[int]]:
        self.progress("Training word2vec", 0.3 + 0.7 * self.done / self.passes)
        self.done += 1
        return (self.ids[first:end].tolist() for first, end in pairwise(self.bounds))


def embed(job: Job, counting: Counting, seed: int) -> tuple[Counts, Floats]:
    """The counts of single tokens that are used often enough, and a vector of unit length for each."""
    models = extra("gensim.models", "word2vec")
    counts = count_units(job, replace(counting, n="1", terms="", pattern=(), letters=False))
    uses = counts.total(np.arange(len(counts.units)))
    counts = counts.of_columns(np.flatnonzero(uses >= FEWEST_USES))
    if len(counts.terms) < 2:
        raise JianwenError(f"Too few tokens occur {FEWEST_USES} times to train word2vec. Choose more texts.")
    lexicon = Lexicon(counting.fold)
    stream = read_stream(job.corpus, job.texts, lexicon, punctuation=counting.punctuation, words=counting.words)
    cuts = np.union1d(np.flatnonzero(stream.gaps >= Gap.PARAGRAPH), np.arange(0, len(stream), _LONGEST_SENTENCE))
    epochs = int(np.clip(_TOKENS_SEEN // len(stream), *_EPOCHS))
    sentences = _Sentences(stream.folded(), [*cuts.tolist(), len(stream)], job.progress, epochs)
    names = fold_forms(counts.names(np.arange(len(counts.terms))).tolist(), counting.fold)
    ids = list(map(lexicon.folded_id, names))
    # One worker, since with more the same seed would give other vectors.
    model = models.Word2Vec(vector_size=_DIMENSIONS, window=_WINDOW, min_count=1, workers=1, seed=seed)
    model.build_vocab_from_freq(dict(zip(ids, uses[uses >= FEWEST_USES].tolist(), strict=True)))
    model.train(sentences, total_words=len(stream), epochs=epochs)
    vectors = model.wv.vectors[[model.wv.key_to_index[token] for token in ids]]
    return counts, unit_length(vectors - vectors.mean(axis=0))


def unit_vectors(counts: Counts, word_vectors: Floats) -> Floats:
    """The sum of each unit's word vectors, weighted by log TF-IDF, and centred."""
    vectors: Floats = unit_length(weighted(counts, "log-tf-idf") @ word_vectors)
    vectors -= vectors.mean(axis=0)
    return vectors


def neighbours(
    job: Job,
    *,
    word: Annotated[str, Option("The word or character whose neighbours are wanted.")],
    seed: Annotated[int, Option("For whatever is random.", least=0, most=2**31)] = 0,
    fold: FoldOption = "all",
    words: WordsOption = False,
) -> Table:
    """List the words used most like a given one, by word2vec trained on the chosen texts.

    It needs the word2vec extra. A cosine opens that word's own neighbours, without training again.
    """
    counting, key = Counting("work", fold=fold, words=words), fold_forms([word.strip()], fold)[0]
    known = count_units(job, counting)
    uses = known.total(np.arange(len(known.units)))
    if key not in fold_forms(known.names(np.flatnonzero(uses >= FEWEST_USES)).tolist(), fold):
        raise JianwenError(f"{word} is not a single token that these texts use at least {FEWEST_USES} times.")
    counts, vectors = embed(job, counting, seed)
    return _nearest(counts, vectors, fold_forms(counts.names(np.arange(len(vectors))).tolist(), fold).index(key))


def _nearest(counts: Counts, vectors: Floats, term: int) -> Table:
    cosines, everywhere = vectors @ vectors[term], np.arange(len(counts.units))
    order = np.argsort(-cosines, kind="stable")
    order = order[order != term][:_NEAREST]
    summary = f"Used most like {counts.name(term)} in {counted(int(counts.sizes.sum()), 'token')}."
    summary += " Under a million tokens, try other seeds before trusting it." * int(counts.sizes.sum() < 10**6)
    figures = [Column("cosine", cosines[order].astype(float).round(4), ".3f")]
    table = term_table(counts, f"Neighbours of {counts.name(term)}", summary, order, figures, {"rate": everywhere})
    table.opener = partial(_open, replace(table), counts, vectors, order)
    return table


def _open(table: Table, counts: Counts, vectors: Floats, order: Ints, row: int, column: int) -> Evidence | None:
    return _nearest(counts, vectors, int(order[row])) if column == 1 else table.beneath(row, column)
