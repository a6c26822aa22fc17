"""Telling languages apart, Classical from modern Chinese among them."""

import threading
from functools import cache
from typing import Any

import regex

from engine.text.folding import fold_characters

CLASSICAL, MODERN = "lzh", "zh"
NAMES = {
    CLASSICAL: "Classical Chinese",
    MODERN: "modern Chinese",
    **{"cs": "Czech", "da": "Danish", "de": "German", "en": "English", "es": "Spanish", "fr": "French"},
    **{"hu": "Hungarian", "it": "Italian", "ja": "Japanese", "la": "Latin", "pl": "Polish", "ru": "Russian"},
    **{"sk": "Slovak", "uk": "Ukrainian", "vi": "Vietnamese"},
}

_CODES = {name.casefold(): code for code, name in NAMES.items()}
_CODES |= {"chinese": MODERN, "literary chinese": CLASSICAL, "文言": CLASSICAL, "白話": MODERN, "白话": MODERN}
_HAN, _KANA, _WORD = map(regex.compile, (r"\p{Han}", r"[\p{Hiragana}\p{Katakana}]", r"[^\P{L}\p{Han}]+"))
_CLASSICAL_PARTICLES = regex.compile("[之乎者矣焉哉曰其而于以则吾弗汝]")
_MODERN_PARTICLES = regex.compile("[的了这那吗呢们么你她个吧很]")
_SLICES, _SLICE = 20, 150
_LOADING = threading.Lock()


def code_of(language: str) -> str:
    """From what a user may write: en, en-GB or English."""
    written = " ".join(language.casefold().split())
    return _CODES.get(written) or regex.split("[-_]", written)[0]


def is_mostly_han(text: str) -> bool:
    return len(_HAN.findall(text)) > len(_WORD.findall(text))


def sample_of(text: str) -> str:
    """Slices from all through a text, so that a foreign preface does not decide."""
    if len(text) <= _SLICES * _SLICE:
        return text
    return " ".join(text[(first := part * len(text) // _SLICES) : first + _SLICE] for part in range(_SLICES))


def detect(text: str) -> str:
    """An ISO 639 code, or "" for a text without letters."""
    sample = sample_of(text)
    han = len(_HAN.findall(sample))
    if 5 * len(_KANA.findall(sample)) > han > 0:
        return "ja"
    if is_mostly_han(sample):
        # No general detector tells these apart, and their particles do.
        folded = fold_characters(sample)
        return (
            MODERN if len(_MODERN_PARTICLES.findall(folded)) > len(_CLASSICAL_PARTICLES.findall(folded)) else CLASSICAL
        )
    if not (words := _WORD.findall(sample)):
        return ""
    with _LOADING:
        identifier = _identifier()
    return str(identifier.classify(" ".join(words).lower())[0])


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
