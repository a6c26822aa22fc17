"""Names, which must not pass for style."""

import numpy as np

from engine.text.arrays import Mask
from engine.text.characters import Kind
from engine.text.folding import fold_forms
from engine.text.grams import count_grams
from engine.text.stream import Stream


def find_names(stream: Stream, authors: list[str]) -> Mask:
    """Words that are nearly always capitalised; pairs of characters peculiar to a text or two; authors' given names."""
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
    return masked
