"""The words and phrases that could be keywords."""

from collections import Counter
from collections.abc import Sequence

import regex

from engine.sources.wordlists import read_list
from engine.tagging.names import Term, undeclined
from engine.text.folding import fold_forms
from engine.text.languages import CLASSICAL, MODERN
from engine.text.tags import Word

_NOUNS, _IN_PHRASES = ("NOUN", "PROPN"), ("NOUN", "PROPN", "ADJ")
_LONGEST_PHRASE = {True: 4, False: 3}  # words, where they are Chinese characters and elsewhere
_BOUND = 0.75  # of its uses, past which a word is only part of a longer term
_COHESION = 0.1


def candidates(body: str, words: Sequence[Word], language: str) -> dict[str, Term]:
    """By folded lemma. With word classes they are nouns and noun phrases; without, whatever is no stop word."""
    from stopwordsiso import stopwords

    is_chinese, has_classes = language in (CLASSICAL, MODERN), any(word.word_class for word in words)
    listed = [
        word for word in read_list()[0] if (word >= "\u2e80") == is_chinese and language in (CLASSICAL, MODERN, "en")
    ]
    stop_words = set(fold_forms([*listed, *stopwords(language), *"曰云有謂"]))
    forms = [" ".join(body[word.start : word.end].split()) for word in words]
    written, keys = fold_forms(forms), fold_forms([regex.sub(r"['’]s$|\s+", "", word.lemma) for word in words])
    is_content = [
        key[:1].isalpha()
        and (len(key) > 2 or is_chinese or language == "vi")
        and not {key, form} & stop_words
        and (word.word_class in _IN_PHRASES or not has_classes)
        for word, key, form in zip(words, keys, written, strict=True)
    ]
    places: dict[tuple[str, ...], list[int]] = {}
    for first in (place for place, is_kept in enumerate(is_content) if is_kept):
        for last in range(first, min(first + _LONGEST_PHRASE[is_chinese], len(words))):
            if not is_content[last] or (last > first and body[words[last - 1].end : words[last].start].strip(" \n-")):
                break
            places.setdefault(tuple(keys[first : last + 1]), []).append(first)

    counts = {key: len(own) for key, own in places.items()}
    kept = {key for key in counts if len(key) == 1 or _holds_together(key, counts, is_chinese and not has_classes)}
    inside = Counter[tuple[str, ...]]()
    for key in kept:
        for part in (key[1:], key[:-1]):
            inside[part] = max(inside[part], counts[key])
    terms = {}
    for key, firsts in places.items():
        ends_in_noun = not has_classes or any(words[first + len(key) - 1].word_class in _NOUNS for first in firsts)
        if key in kept and ends_in_noun and inside[key] < _BOUND * counts[key]:
            spans = [(words[first].start, words[first + len(key) - 1].end) for first in firsts]
            spellings = Counter(" ".join(body[start:end].split()) for start, end in spans)
            is_word = len(key) == 1 or (is_chinese and not has_classes)
            joined = ("" if is_chinese else " ").join(key)
            terms[joined] = Term(joined, "word" if is_word else "phrase", spellings, spans)
    return undeclined(terms, language)


def _holds_together(key: tuple[str, ...], counts: dict[tuple[str, ...], int], is_unsegmented: bool) -> bool:
    """It recurs, and its two sides keep each other's company (by Dice's coefficient) wherever it is cut."""
    if is_unsegmented and len(key) == 2 and counts[key] >= max(3, _BOUND * min(counts[key[:1]], counts[key[1:]])):
        return True  # 張 seldom stands without 子, however often 子 stands without 張
    sums = (counts.get(key[:cut], 0) + counts.get(key[cut:], 0) for cut in range(1, len(key)))
    return counts[key] > 1 and 2 * counts[key] >= _COHESION * max(sums)
