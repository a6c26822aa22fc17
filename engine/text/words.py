"""A passage as words to compare. Punctuation goes with the word before it and is never a difference."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from engine.text.arrays import Ints, Mask
from engine.text.characters import Kind
from engine.text.folding import fold_forms
from engine.text.lexicon import Lexicon
from engine.text.tokens import tokenize


class Change(IntEnum):
    """How the other passages differ from the first."""

    SAME = 0
    VARIANT = 1
    SUBSTITUTION = 2
    INSERTION = 3
    OMISSION = 4
    MOVE = 5
    LACUNA = 6

    @property
    def label(self) -> str:
        return "graphic variant" if self == Change.VARIANT else self.name.lower()


@dataclass(frozen=True)
class Words:
    keys: Ints  # folded; a lacuna's is negative and peculiar to its passage, so that it matches nothing
    spellings: Ints  # as written, but for case
    edges: Ints  # word i and its punctuation are text[edges[i]:edges[i + 1]]

    def __len__(self) -> int:
        return len(self.keys)


def read_words(texts: list[str]) -> list[Words]:
    lexicon = Lexicon()
    tokenized = [tokenize(text) for text in texts]
    numbering = lexicon.number([tokens.distinct for tokens in tokenized])
    caseless = np.unique(np.array(fold_forms(lexicon.forms, "case"), object), return_inverse=True)[1]
    passages = []
    for place, (text, tokens, ids) in enumerate(zip(texts, tokenized, numbering, strict=True)):
        written = ids[tokens.ids]
        is_word = lexicon.kinds[written] != Kind.PUNCTUATION
        written = written[is_word]
        keys = np.where(lexicon.kinds[written] == Kind.LACUNA, -1 - place, lexicon.folded[written])
        passages.append(Words(keys, caseless[written], np.concatenate([[0], tokens.starts[is_word][1:], [len(text)]])))
    return passages


def column_edges(words: Words, is_present: Mask) -> Ints:
    """A passage's offset at each edge of the columns of an alignment, given the columns that hold its words."""
    edges: Ints = words.edges[np.append(0, np.cumsum(is_present))]
    edges[-1] = words.edges[-1]
    return edges
