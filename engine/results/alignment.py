"""Two or more witnesses, aligned in columns."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Literal, TypeAlias

import numpy as np
import regex

from engine.results.base import Columns, Passage, Result, View, counted
from engine.results.citations import citation, cite
from engine.text.arrays import Ints, run_heads
from engine.text.diff import align
from engine.text.document import Document, Shelf
from engine.text.scripts import Script
from engine.text.words import Change

Layout: TypeAlias = Literal["stacked", "side", "inline", "graph"]

_LAYOUT_NAMES: dict[Layout, str] = {
    "stacked": "one above the other",
    "side": "side by side",
    "inline": "the changes in brackets",
    "graph": "variant graph",
}
_NOT_WORDING = regex.compile(r"[\p{P}\s]+")


@dataclass(frozen=True)
class Witness:
    siglum: str
    passage: Passage
    title: str
    citation: str
    text: str
    script: Script


@dataclass(frozen=True)
class Reading:
    """What one or more witnesses have in a segment."""

    wording: str  # without punctuation; empty where they have nothing
    witnesses: list[int]


@dataclass(kw_only=True, eq=False)
class Alignment(Result):
    witnesses: list[Witness]
    changes: Ints  # the Change in each column
    edges: Ints  # for each witness, its offset at the edges of the columns; together they are its whole text
    layout: Layout = "stacked"

    @cached_property
    def segments(self) -> Ints:
        """The column at which each stretch of one kind of agreement starts, and where the last ends."""
        heads = run_heads(self.changes)
        if len(self.witnesses) > 2:
            parties = {
                c: [r.witnesses for r in self._readings(c, c + 1)] for c in np.flatnonzero(self.changes).tolist()
            }
            heads[[column for column in parties if parties[column] != parties.get(column - 1)]] = True
        return np.append(np.flatnonzero(heads), len(self.changes))

    def change(self, segment: int) -> Change:
        return Change(self.changes[self.segments[segment]])

    def texts(self, segment: int) -> list[str]:
        return self._texts(*self.segments[segment : segment + 2])

    def readings(self, segment: int) -> list[Reading]:
        """The different readings, the first witness's first."""
        return self._readings(*self.segments[segment : segment + 2])

    def tally(self) -> str:
        counts = Counter(map(Change, self.changes[self.segments[:-1]].tolist()))
        del counts[Change.SAME]
        parts = [counted(n, change.label, "lacunae" * (change == Change.LACUNA)) for change, n in counts.most_common()]
        return ", ".join(parts) + "." if parts else "The wording is the same."

    def __len__(self) -> int:
        return len(self.segments) - 1

    def columns(self, rows: Ints) -> Columns:
        columns: Columns = {"change": [self.change(row).label for row in rows.tolist()]}
        for witness, edges in zip(self.witnesses, self.edges, strict=True):
            starts, ends, side = edges[self.segments[rows]], edges[self.segments[rows + 1]], witness.siglum.lower()
            columns[f"{side}_doc"] = [witness.title] * len(rows)
            columns[f"{side}_start"] = (witness.passage.start + starts).tolist()
            columns[f"{side}_end"] = (witness.passage.start + ends).tolist()
            columns[f"{side}_text"] = [witness.text[start:end] for start, end in zip(starts, ends, strict=True)]
        return columns

    def _texts(self, first: int, end: int) -> list[str]:
        return [w.text[edges[first] : edges[end]] for w, edges in zip(self.witnesses, self.edges, strict=True)]

    def _readings(self, first: int, end: int) -> list[Reading]:
        readings: dict[str, Reading] = {}
        for place, text in enumerate(self._texts(first, end)):
            wording = regex.sub(r"(?<=\p{Han}) | (?=\p{Han})", "", _NOT_WORDING.sub(" ", text).strip())
            readings.setdefault(wording.casefold(), Reading(wording, [])).witnesses.append(place)
        return list(readings.values())


def witnesses_at(shelf: Shelf, spans: Ints) -> list[Witness]:
    cited = cite(shelf, spans)
    return [
        Witness(
            _siglum(row),
            Passage(*span),
            cited["doc"][row],
            citation(cited, row),
            _without_headings(shelf.document(span[0]), *span[1:]),
            shelf.info(span[0]).script,
        )
        for row, span in enumerate(spans.tolist())
    ]


def _without_headings(document: Document, start: int, end: int) -> str:
    """Headings are not wording. They turn to spaces, so that offsets hold."""
    first, last = document.paragraphs[:, 1].searchsorted(start, "right"), document.paragraph_starts.searchsorted(end)
    edges = [start, *np.clip(document.paragraphs[first:last, :2], start, end).ravel().tolist(), end]
    pieces = (document.body[left:right] for left, right in pairwise(edges))
    return "".join(
        piece if place % 2 or piece.isspace() else regex.sub(r"\S", " ", piece) for place, piece in enumerate(pieces)
    )


def alignment_of(
    title: str, shelf: Shelf, witnesses: list[Witness], changes: Ints, edges: Ints, layout: Layout = "stacked"
) -> Alignment:
    alignment = Alignment(title=title, shelf=shelf, witnesses=witnesses, changes=changes, edges=edges)
    alignment.summary = alignment.tally()
    return _laid_out(layout, alignment)


def compare(shelf: Shelf, spans: Ints, layout: Layout = "stacked") -> Alignment:
    """Align two spans (rows of text id, start, end)."""
    a, b = witnesses = witnesses_at(shelf, spans)
    return alignment_of("Diff", shelf, witnesses, *align(a.text, b.text), layout)


def _laid_out(layout: Layout, alignment: Alignment) -> Alignment:
    suited = [name for name in _LAYOUT_NAMES if len(alignment.witnesses) == 2 or name in ("stacked", "graph")]
    views: dict[str, View] = {
        other: View(_LAYOUT_NAMES[other], partial(_laid_out, other)) for other in suited if other != layout
    }
    return replace(alignment, layout=layout, views=views)


def _siglum(place: int) -> str:
    return (_siglum(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
