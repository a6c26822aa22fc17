"""Pairs of parallel passages, and one pair aligned."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.results.base import Columns, Passage, Pending, Result, counted
from engine.results.citations import citation, cite
from engine.text.arrays import Floats, Ints
from engine.text.diff import Change, Segment, align
from engine.text.document import Shelf
from engine.text.scripts import Script


@dataclass(frozen=True)
class Witness:
    passage: Passage
    title: str
    citation: str
    text: str
    script: Script


@dataclass(kw_only=True, eq=False)
class Alignment(Result):
    a: Witness
    b: Witness
    segments: list[Segment]

    def __len__(self) -> int:
        return len(self.segments)

    def columns(self, rows: Ints) -> Columns:
        segments = [self.segments[row] for row in rows]
        columns: Columns = {"change": [segment.change.value for segment in segments]}
        for side, witness, ranges in (
            ("a", self.a, [s[1:3] for s in segments]),
            ("b", self.b, [s[3:] for s in segments]),
        ):
            columns[f"{side}_doc"] = [witness.title] * len(ranges)
            columns[f"{side}_start"] = [witness.passage.start + start for start, _ in ranges]
            columns[f"{side}_end"] = [witness.passage.start + end for _, end in ranges]
            columns[f"{side}_text"] = [witness.text[start:end] for start, end in ranges]
        return columns


def compare(shelf: Shelf, spans: Ints) -> Alignment:
    """Align two spans (rows of text id, start, end)."""
    cited = cite(shelf, spans)
    a, b = (
        Witness(Passage(*span), cited["doc"][row], citation(cited, row), cited["text"][row], shelf.info(span[0]).script)
        for row, span in enumerate(spans.tolist())
    )
    segments = align(a.text, b.text)
    tally = Counter(segment.change for segment in segments if segment.change != Change.SAME)
    changes = [
        counted(number, change.value, "lacunae" * (change == Change.LACUNA)) for change, number in tally.most_common()
    ]
    summary = ", ".join(changes) + "." if changes else "The wording is the same."
    return Alignment(title="Alignment", summary=summary, a=a, b=b, segments=segments)


@dataclass(kw_only=True, eq=False)
class Pairs(Result):
    shelf: Shelf
    a: Ints  # rows of text id, start, end
    b: Ints
    scores: Floats
    shared: Ints  # tokens in common

    def __len__(self) -> int:
        return len(self.scores)

    def columns(self, rows: Ints) -> Columns:
        figures = {"score": self.scores[rows].astype(float).round(1).tolist(), "shared": self.shared[rows].tolist()}
        return cite(self.shelf, self.a[rows], "a_") | cite(self.shelf, self.b[rows], "b_") | figures

    def preview(self, row: int, characters: int) -> Alignment:
        """The alignment of the pair's opening, which is quick however long the pair is."""
        spans = np.stack([self.a[row], self.b[row]])
        spans[:, 2] = np.minimum(spans[:, 2], spans[:, 1] + characters)
        return compare(self.shelf, spans)

    def beneath(self, row: int) -> Pending:
        return Pending("Aligning", partial(compare, self.shelf, np.stack([self.a[row], self.b[row]])))
