"""The chosen texts as letters: each on its own, or pooled by a label."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Annotated, Any

import numpy as np

from engine.analysis import Job, Option
from engine.errors import CallError, JianwenError
from engine.results.base import Passage, Request
from engine.text.alphabets import CHINESE, Alphabet, alphabet_of, writings
from engine.text.arrays import Floats, Ints, piece_of
from engine.text.document import TextInfo, distinct_titles
from engine.text.folding import fold_text
from engine.text.lexicon import Lexicon
from engine.text.stream import Stream, read_stream

_MOST_CHARACTERS = 100


@dataclass(frozen=True)
class Reading:
    pool: Annotated[str, Option("Join the texts that share this label, such as author.")] = ""
    characters: Annotated[
        str,
        Option("For Chinese: how many of the commonest characters to tell apart, or which. The rest are one class."),
    ] = "50"
    transliterate: Annotated[bool, Option("First put everything into plain Latin letters.")] = False
    vowels: Annotated[bool, Option("Keep the vowels.")] = True

    @property
    def told_apart(self) -> int | set[str]:
        listed = set(fold_text(self.characters)) - {" "}
        count = int(self.characters[:9]) if self.characters.isdecimal() else len(listed)
        if not 1 <= count <= _MOST_CHARACTERS:
            raise CallError(f"From 1 to {_MOST_CHARACTERS} characters can be told apart.")
        return count if self.characters.isdecimal() else listed


@dataclass(frozen=True)
class Entry:
    """What a comparison keeps of a side: enough to open it on its own."""

    name: str
    text_ids: tuple[int, ...]
    alphabet: Alphabet
    reading: Reading

    def alone(self, analysis: str, **options: Any) -> Request:
        return Request(f"letters {analysis}", self.text_ids, asdict(self.reading) | options)

    def uses_of(self, letter: int) -> Request:
        return Request("search", self.text_ids, {"query": self.alphabet.patterns[letter], "regex": True})


@dataclass(frozen=True)
class Side:
    entry: Entry
    letters: Ints
    _firsts: Ints  # the letter at which each token starts
    _tokens: Ints  # rows of text id, start and end

    @cached_property
    def frequencies(self) -> Floats:
        return np.bincount(self.letters, minlength=len(self.entry.alphabet)) / len(self.letters)

    def spans(self, first: Ints, last: Ints) -> Ints:
        """The whole words that hold some runs of letters, as far as the end of the text in which each starts."""
        opening, closing = piece_of(self._firsts, first), piece_of(self._firsts, last)
        text_ends = np.append(np.flatnonzero(np.diff(self._tokens[:, 0])), len(self._tokens) - 1)
        closing = np.minimum(closing, text_ends[text_ends.searchsorted(opening)])
        return np.column_stack([self._tokens[opening, :2], self._tokens[closing, 2]]).astype(np.int64)

    def passage(self, first: int, last: int) -> Passage:
        return Passage(*self.spans(np.array([first]), np.array([last]))[0].tolist())


def read_sides(job: Job, reading: Reading) -> Iterator[Side]:
    """Those in one writing system share an alphabet. One without two different letters is passed over."""
    job.progress("Reading the texts", 0)
    stream = read_stream(job.corpus, job.texts, Lexicon())
    systems, pools, is_any = np.array(writings(stream)), _pools(job.texts, reading.pool), False
    options = {"transliterated": reading.transliterate, "with_vowels": reading.vowels}
    alphabets = {
        system: alphabet_of(stream, np.flatnonzero(systems == system), system, reading.told_apart, **options)
        for system in set(systems.tolist())
    }
    for done, (name, rows) in enumerate(pools.items()):
        job.progress(f"Measuring {name}", 0.1 + 0.9 * done / len(pools))
        system = systems[max(rows, key=lambda row: job.texts[row].tokens)]
        alphabet, own = alphabets[system], reading
        if system == CHINESE and not reading.transliterate:
            own = replace(reading, characters="".join(alphabet.names[: len(alphabet) - alphabet.has_rest]))
        side = _side(stream, rows, Entry(name, tuple(job.texts[row].id for row in rows), alphabet, own))
        if len(side.letters) and np.count_nonzero(side.frequencies) > 1:
            is_any = True
            yield side
    if not is_any:
        raise JianwenError("This needs a text with at least two different letters.")


def _pools(texts: list[TextInfo], field: str) -> dict[str, list[int]]:
    """A text without the label stands alone."""
    field = field.strip().casefold()
    if field and not any(field in text.labels for text in texts):
        raise CallError(f"None of these texts has the label {field}.")
    pools, spellings = defaultdict[str, list[int]](list), dict[str, str]()
    for row, (text, title) in enumerate(zip(texts, distinct_titles(texts), strict=True)):
        value = text.labels.get(field)
        pools[spellings.setdefault(fold_text(value), value) if value else title].append(row)
    return pools


def _side(stream: Stream, rows: list[int], entry: Entry) -> Side:
    places = np.concatenate([np.arange(*stream.bounds[row : row + 2]) for row in rows])
    letters, firsts = entry.alphabet.spell(stream.lexicon.folded[stream.written[places]])
    return Side(entry, letters, firsts[:-1].astype(np.int32), stream.spans(places, places).astype(np.int32))
