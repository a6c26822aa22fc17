"""A word with its tags, as Universal Dependencies has them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple


class Word(NamedTuple):
    start: int
    end: int
    number: int  # in its sentence, from 1
    lemma: str
    word_class: str = ""
    features: str = ""  # as in Case=Nom|Number=Sing
    head: int = 0  # the number of the word on which it depends; 0 for the root
    relation: str = ""
    name: str = ""  # person, place, group or name; with + before it where a name runs on from the word before


def sentences(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    firsts = [place for place, word in enumerate(words) if word.number == 1 or not place]
    return (words[first:end] for first, end in pairwise([*firsts, len(words)]))


def depths(sentence: Sequence[Word]) -> list[int]:
    """Each word's steps from the root. A damaged tree, with a loop or a missing head, still gets an answer."""
    found: dict[int, int] = {}
    for word in range(1, len(sentence) + 1):
        path: dict[int, None] = {}
        while 0 < word <= len(sentence) and word not in found and word not in path:
            path[word] = None
            word = sentence[word - 1].head
        for steps, below in enumerate(reversed(path), found.get(word, -1) + 1):
            found[below] = steps
    return [found[word] for word in range(1, len(sentence) + 1)]
