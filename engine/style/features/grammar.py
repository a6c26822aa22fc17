"""Families that need a tagger: word classes, morphology, and the shapes of trees."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from scipy import sparse

from engine.progress import Progress
from engine.store.corpus import Corpus
from engine.style.features.family import Family, Feature, listed, per_token
from engine.tagging.layers import tag_all
from engine.tagging.tagged import require_models, words_of
from engine.text.arrays import Ints, piece_of
from engine.text.characters import Kind
from engine.text.stream import Stream
from engine.text.tags import Word, depths, sentences
from engine.text.units import Unit, token_bounds

Events = Iterator[tuple[Word, str]]

_DEEPEST, _MOST_REPEATS = 10, 4


def _classes(sentence: Sequence[Word]) -> Events:
    words = [word for word in sentence if word.word_class not in ("PUNCT", "")]
    for n in (1, 2, 3):
        for first in range(len(words) - n + 1):
            yield words[first], " ".join(word.word_class for word in words[first : first + n])


def _morphology(sentence: Sequence[Word]) -> Events:
    return ((word, f"{word.word_class} {own}") for word in sentence for own in word.features.split("|") if own)


def _repeats(sentence: Sequence[Word]) -> Events:
    for word_class, times in Counter(word.word_class for word in sentence).items():
        if times > 1 and word_class not in ("PUNCT", ""):
            yield (
                sentence[0],
                f"{word_class} {min(times, _MOST_REPEATS)}{'+' * (times >= _MOST_REPEATS)} times in a sentence",
            )


def _depths(sentence: Sequence[Word]) -> Events:
    if sentence[0].relation:
        levels = [min(level, _DEEPEST) for level in depths(sentence)]
        yield sentence[0], f"tree of depth {max(levels)}"
        yield from ((word, f"word at depth {level}") for word, level in zip(sentence, levels, strict=True))


def _relations(sentence: Sequence[Word]) -> Events:
    for word in sentence:
        if word.relation not in ("", "punct") and 0 < word.head <= len(sentence):
            head = sentence[word.head - 1]
            yield word, word.relation
            side = "before" if word.start < head.start else "after"
            yield word, f"{word.word_class} as {word.relation} {side} {head.word_class}"


EVENTS: dict[str, Callable[[Sequence[Word]], Events]] = {
    "classes": _classes,
    "morphology": _morphology,
    "repeated-classes": _repeats,
    "tree-depth": _depths,
    "relations": _relations,
}


def grammar_family(
    name: str, corpus: Corpus, stream: Stream, sizes: Callable[[Sequence[Unit]], Ints], progress: Progress
) -> Family:
    require_models(corpus, stream.texts)
    tag_all(corpus, stream.texts, progress)
    numbers: dict[str, int] = {}
    found = []
    for text, first, end in zip(stream.texts, stream.bounds, stream.bounds[1:], strict=False):
        events = (event for sentence in sentences(words_of(corpus, text)) for event in EVENTS[name](sentence))
        own = np.array(
            [(word.start, numbers.setdefault(kind, len(numbers))) for word, kind in events], np.int64
        ).reshape(-1, 2)
        own[:, 0] = first + piece_of(stream.starts[first:end], own[:, 0]).clip(0)
        found.append(own)
    places, columns = np.concatenate(found).T
    is_kept = stream.lexicon.kinds[stream.written[places]] != Kind.LACUNA  # masked passages are blanks
    places, columns = places[is_kept], columns[is_kept]

    def values(units: Sequence[Unit]) -> sparse.csc_array:
        cells = piece_of(token_bounds(stream, units), places), columns
        return per_token(
            sparse.csc_array((np.ones(len(places)), cells), shape=(len(units), len(numbers))), sizes(units)
        )

    features = [Feature(kind, {"query": kind, "layer": "classes"} if name == "classes" else None) for kind in numbers]
    return Family(name, values, listed(features), is_open=name in ("classes", "relations"))
