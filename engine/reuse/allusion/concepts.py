"""What counts as the same word in an allusion: the lemma or stem, or for Chinese the character and its loans."""

import numpy as np

from engine.text.arrays import Ints
from engine.text.characters import Kind
from engine.text.stream import Lexicon

_STEM = 7
# A few of each language's commonest words: enough to choose a lemma dictionary.
_TELLTALES = {
    "en": "the and of that with",
    "la": "et non atque quae cum",
    "ru": "и не что на как",
    "cs": "se že jsem jako byl",
    "sk": "sa že som ako bol",
    "de": "und der die nicht das",
    "fr": "le les des est dans",
    "it": "che di non il per",
    "es": "que el los las por",
    "pl": "się nie że jest jak",
}


def concepts(lexicon: Lexicon, counts: Ints) -> Ints:
    """A number for each folded id, shared by the forms of one word."""
    keys = lexicon.keys
    words = np.unique(lexicon.folded[lexicon.kinds == Kind.LETTER]).tolist()
    if language := _language(lexicon, counts):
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


def _language(lexicon: Lexicon, counts: Ints) -> str | None:
    def share(language: str) -> float:
        ids = [lexicon.folded_id(word) for word in _TELLTALES[language].split()]
        return float(sum(counts[i] for i in ids if 0 <= i < len(counts)) / max(counts.sum(), 1))

    likeliest = max(_TELLTALES, key=share)
    return likeliest if share(likeliest) > 0.01 else None
