"""Names, which must not pass for style."""

from collections import defaultdict

import numpy as np

from engine.store.corpus import Corpus
from engine.store.rulings import key_of, rulings_on
from engine.tagging.names import names_in
from engine.tagging.tagged import kept_words
from engine.text.arrays import Mask
from engine.text.characters import Kind
from engine.text.document import Shelf, TextInfo
from engine.text.folding import fold_forms
from engine.text.grams import count_grams, gram_keys
from engine.text.stream import Stream
from engine.text.tokens import tokenize


def find_names(shelf: Shelf, stream: Stream, authors: list[str]) -> Mask:
    """Words that are nearly always capitalised; pairs of characters peculiar to a text or two; authors' given names.

    Also, in all the texts, the names that have been found in any one that is tagged, unless they are marked wrong.
    """
    lexicon = stream.lexicon
    uses = np.bincount(stream.written, minlength=len(lexicon.forms))
    is_capitalised = np.array(
        [form[0].isupper() and len(form.replace("’", "'").split("'")[0]) > 1 for form in lexicon.forms]
    )
    totals = np.bincount(lexicon.folded, uses)
    is_name = np.bincount(lexicon.folded, uses * is_capitalised) >= 0.9 * np.maximum(totals, 1)
    given = [lexicon.folded_id(key) for author in authors for key in fold_forms(list(author[1:])) if key >= "\u2e80"]
    is_name[[i for i in given if i >= 0 and totals[i] * 1000 < len(stream)]] = True
    masked: Mask = is_name[stream.folded()]

    is_chinese = (lexicon.kinds == Kind.IDEOGRAPH)[stream.written]
    if is_chinese.any():
        grams = count_grams(stream, 2, "punctuation")
        counts = grams.by_unit(stream.bounds)
        spread = np.diff(counts.indptr)
        positions = grams.occurrences((grams.counts >= 3 * spread) & (spread <= max(len(stream.texts) // 20, 1)))
        positions = positions[is_chinese[positions]]
        masked[positions] = masked[positions + 1] = True
    assert isinstance(shelf, Corpus)
    _mask_listed(masked, stream, _tagged_names(shelf, stream.texts))
    return masked


def _tagged_names(corpus: Corpus, texts: list[TextInfo]) -> set[str]:
    """A name of one Chinese character is nearly always an ordinary word too, and counts only if it is marked right."""
    found = set()
    for text in texts:
        marks = rulings_on(corpus, text.source, "name")
        words = kept_words(corpus, text)
        for term in names_in(corpus.document(text.id).searchable, words, text.language).values() if words else ():
            if marks.get(key_of(term.name), len(term.name) > 1):
                found |= set(term.spellings)
        found |= {key for key, is_right in marks.items() if is_right}
    return found


def _mask_listed(masked: Mask, stream: Stream, names: set[str]) -> None:
    by_length = defaultdict[int, list[int]](list)
    for tokens in map(tokenize, names):
        ids = [stream.lexicon.folded_id(key) for key in fold_forms(tokens.forms, stream.lexicon.fold)]
        if min(ids, default=-1) >= 0:
            by_length[len(tokens.ids)] += [ids[token] for token in tokens.ids]
    for length, listed in by_length.items():
        both, count = np.append(listed, stream.folded()), max(len(stream) - length + 1, 0)
        keys = gram_keys(both, np.append(np.arange(0, len(listed), length), len(listed) + np.arange(count)), length)
        found = np.flatnonzero(np.isin(keys[len(keys) - count :], keys[: len(keys) - count]))
        masked[found[:, None] + np.arange(length)] = True
