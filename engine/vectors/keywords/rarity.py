"""The IDF of a text's terms: from the rest of the corpus, from a list of frequencies, or from the text alone."""

from collections import defaultdict
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import regex

from engine.errors import JianwenError
from engine.extras import extra
from engine.sources.files import file_at
from engine.store.corpus import Corpus
from engine.tagging.names import Term
from engine.text.arrays import Floats
from engine.text.document import TextInfo
from engine.text.folding import fold_forms, fold_text
from engine.text.languages import CLASSICAL, MODERN

_FEWEST_OTHERS, _MOST_OTHERS = 10, 500
_PASSAGES, _PASSAGE = 500, {True: 1500, False: 6000}  # characters, in Chinese and in an alphabet
_WORD = regex.compile(r"[\w']+")
_DOCUMENT = 1000  # words, for turning a frequency into the share of documents that have it
_RAREST = 1e-7
_PARTS, _SHORTEST_PART = 40, 1000  # characters
_UNSPACED = (CLASSICAL, MODERN, "ja")
_NO_LIST = (*_UNSPACED, "la")  # wordfreq has none, or needs another segmenter


def rarities(corpus: Corpus, text: TextInfo, language: str, terms: list[Term], against: str) -> tuple[Floats, str]:
    """And what they were measured against, in words."""
    others = [other for other in corpus.texts() if other.digest != text.digest and other.language == language]
    if against == "auto":
        has_list = language not in _NO_LIST and find_spec("wordfreq") is not None
        has_list = has_list and language in extra("wordfreq", "keywords").available_languages()
        against = "corpus" if len(others) >= _FEWEST_OTHERS else "reference" if has_list else "itself"
    if against == "corpus":
        if not others:
            raise JianwenError("The corpus has no other text in this language. Weigh against itself, or a list.")
        others = others[:: len(others) // _MOST_OTHERS + 1]
        return _in_corpus(corpus, text, others, terms), f"{len(others):,} other texts"
    if against == "itself":
        return _in_itself(len(corpus.document(text.id).body), terms), "the text's own parts"
    if against == "reference":
        return _by_frequency(_reference(language), terms), "wordfreq's list"
    return _by_frequency(_listed(Path(against).expanduser()), terms), Path(against).name


def _in_corpus(corpus: Corpus, text: TextInfo, others: list[TextInfo], terms: list[Term]) -> Floats:
    """Over passages of one length, since nearly every long book has every ordinary word somewhere.

    A passage has a term if it has any of the forms in which this text writes it; in an alphabet, all of its words.
    """
    body, is_chinese = corpus.document(text.id).body, text.language in _UNSPACED or bool(text.script)
    forms = [set(fold_forms([" ".join(body[start:end].split()) for start, end in term.spans[:200]])) for term in terms]
    size, each, passages = _PASSAGE[is_chinese], _PASSAGES // len(others) + 1, list[str]()
    for other in others:
        wording = corpus.document(other.id).searchable
        starts = range(0, max(len(wording) - size, 0) + 1, max(len(wording) // each, size))
        passages += [fold_text(wording[start : start + size]) for start in starts]
    if is_chinese:
        found = [sum(any(form in passage for form in own) for passage in passages) for own in forms]
    else:
        having = defaultdict(set)
        for place, passage in enumerate(passages):
            for word in set(_WORD.findall(passage)):
                having[word].add(place)
        split = ([_WORD.findall(form) or [form] for form in own] for own in forms)
        found = [
            len(set().union(*(set.intersection(*map(having.__getitem__, words)) for words in own))) for own in split
        ]
    idf: Floats = np.log((len(passages) + 1.5) / (np.array(found) + 1))
    return idf


def _by_frequency(frequency: Callable[[str], float], terms: list[Term]) -> Floats:
    """A phrase is taken to be as rare as its rarest word."""
    shares = np.array([max(min(map(frequency, term.name.split())), _RAREST) for term in terms])
    idf: Floats = -np.log(-np.expm1(-_DOCUMENT * shares))
    return idf


def _in_itself(length: int, terms: list[Term]) -> Floats:
    """Residual IDF: how many fewer parts have a term than would by chance. One spread evenly still counts a little."""
    parts = int(np.clip(length // _SHORTEST_PART, 1, _PARTS))
    spread = np.array([len({start * parts // length for start, _ in term.spans}) for term in terms])
    expected = parts * (1 - (1 - 1 / parts) ** np.array([len(term.spans) for term in terms]))
    residual: Floats = 1 + 2 * np.log(expected / spread).clip(0)
    return residual


def _reference(language: str) -> Callable[[str], float]:
    wordfreq = extra("wordfreq", "keywords")
    if language in _NO_LIST or language not in wordfreq.available_languages():
        raise JianwenError(f"wordfreq has no usable list for {language}. Give a file of your own.")
    return lambda word: float(wordfreq.word_frequency(word, language))


def _listed(path: Path) -> Callable[[str], float]:
    try:
        rows = regex.findall(
            r'(?m)^[ "]*([^\s,;"]+)"?[ \t,;]+"?(\d+(?:\.\d+)?(?:[eE]-?\d+)?)"?[ \t,;]*$', file_at(path).read()
        )
        if not (total := sum(float(count) for _, count in rows)):
            raise JianwenError("it needs a word and its count on each line")
    except JianwenError as error:
        raise JianwenError(f"{path}: {error}. Or weigh against auto, corpus, reference or itself.") from None
    shares: dict[str, float] = {}
    for key, (_, count) in zip(fold_forms([word for word, _ in rows]), rows, strict=True):
        shares[key] = shares.get(key, 0) + float(count) / total
    return lambda word: shares.get(fold_forms([word])[0], 0)
