"""The tokens on either side of hits."""

from dataclasses import dataclass

import numpy as np

from engine.results.citations import by_text
from engine.results.concordance import Concordance
from engine.text.arrays import Ints, piece_of
from engine.text.document import TextInfo
from engine.text.folding import Fold
from engine.text.lexicon import Lexicon
from engine.text.stream import Gap, Stream, read_stream


@dataclass(frozen=True)
class Company:
    """How to read what surrounds the hits of one search."""

    texts: list[TextInfo]
    node: str  # what was searched for
    fold: Fold = "all"
    words: bool = False
    window: int = 5


@dataclass(frozen=True)
class Surroundings:
    stream: Stream
    firsts: Ints  # each hit's first token
    ends: Ints  # the token after its last

    @classmethod
    def of(cls, concordance: Concordance, company: Company) -> "Surroundings":
        stream = read_stream(concordance.shelf, company.texts, Lexicon(company.fold), words=company.words)
        hits, rows = concordance.hits, {text.id: row for row, text in enumerate(company.texts)}
        firsts, ends = np.empty((2, len(hits)), np.int64)
        for text_id, own in by_text(hits):
            first, end = stream.bounds[rows[text_id] : rows[text_id] + 2]
            starts = stream.starts[first:end]
            stops = starts + stream.lexicon.lengths[stream.written[first:end]]
            firsts[own] = first + stops.searchsorted(hits[own, 1], "right")
            ends[own] = first + starts.searchsorted(hits[own, 2])
        return cls(stream, firsts, ends)

    def beside(self, way: int, reach: int, stop: Gap) -> Ints:
        """For each hit, the places of the tokens to one side, nearest first; -1 past a boundary."""
        edges = np.append(np.flatnonzero(self.stream.gaps >= stop), len(self.stream))
        if way < 0:
            places = self.firsts[:, None] - 1 - np.arange(reach)
            return np.where(places >= edges[piece_of(edges, self.firsts)][:, None], places, -1)
        places = self.ends[:, None] + np.arange(reach)
        return np.where(places < edges[edges.searchsorted(self.ends)][:, None], places, -1)
