"""Choosing a dictionary of lemmas."""

from engine.text.arrays import Ints
from engine.text.lexicon import Lexicon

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


def language_of(lexicon: Lexicon, counts: Ints) -> str | None:
    """From the count of each folded id."""

    def share(language: str) -> float:
        ids = [lexicon.folded_id(word) for word in _TELLTALES[language].split()]
        return float(sum(counts[i] for i in ids if 0 <= i < len(counts)) / max(counts.sum(), 1))

    likeliest = max(_TELLTALES, key=share)
    return likeliest if share(likeliest) > 0.01 else None
