"""What counts as the same word in an allusion: the lemma or stem, or for Chinese the character and its loans."""

import numpy as np

from engine.text.arrays import Ints
from engine.text.characters import Kind
from engine.text.lemmas import language_of
from engine.text.lexicon import Lexicon

_STEM = 7


def concepts(lexicon: Lexicon, counts: Ints) -> Ints:
    """A number for each folded id, shared by the forms of one word."""
    keys = lexicon.keys
    words = np.unique(lexicon.folded[lexicon.kinds == Kind.LETTER]).tolist()
    if language := language_of(lexicon, counts):
        from simplemma import Lemmatizer

        lemmatizer = Lemmatizer(cache_max_size=0)
        for word in words:
            form = keys[word]
            if language == "la" and lexicon.folded_id(bare := form.removesuffix("que")) >= 0 and len(bare) > 3:
                form = bare
            keys[word] = lemmatizer.lemmatize(form or "-", language).casefold()
    for word in words:
        keys[word] = keys[word][:_STEM]
    _, firsts, kinds = np.unique(np.array(keys, object), return_index=True, return_inverse=True)
    return firsts[kinds].astype(np.int32)
