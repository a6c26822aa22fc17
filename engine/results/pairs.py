"""Pairs of passages, and what the scholar has said of them."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Literal, Protocol, Self, TypeAlias

import numpy as np

from engine.results.base import Columns, Pending, Result, counted, digest
from engine.results.citations import cite
from engine.text.arrays import Floats, Ints
from engine.text.document import Shelf

if TYPE_CHECKING:
    from engine.results.alignment import Alignment

Ruling: TypeAlias = Literal["accepted", "rejected", ""]


@dataclass(frozen=True)
class Judged:
    """Pairs that have been ruled on or annotated, at their places in the texts as these are now."""

    ids: list[int]
    a: Ints
    b: Ints
    rulings: list[Ruling]
    notes: list[str]


class JudgedShelf(Shelf, Protocol):
    def judged(self) -> Judged: ...


@dataclass(kw_only=True, eq=False)
class Pairs(Result):
    shelf: JudgedShelf
    a: Ints  # rows of text id, start, end
    b: Ints
    scores: Floats
    shared: Ints  # tokens in common

    def __len__(self) -> int:
        return len(self.scores)

    def columns(self, rows: Ints) -> Columns:
        judged = self.shelf.judged()
        found = matching(self.a[rows], self.b[rows], judged.a, judged.b).tolist()
        is_scored = self.shared[rows] >= 0
        return {
            **cite(self.shelf, self.a[rows], "a_"),
            **cite(self.shelf, self.b[rows], "b_"),
            "score": np.where(is_scored, self.scores[rows].astype(float).round(1), np.array(None)).tolist(),
            "shared": np.where(is_scored, self.shared[rows], np.array(None)).tolist(),
            "judgement": [judged.rulings[place] if place >= 0 else "" for place in found],
            "note": [judged.notes[place] if place >= 0 else "" for place in found],
        }

    def fingerprint(self) -> str:
        return digest(self.a, self.b, self.shared)

    def only(self, rows: Ints, title: str = "") -> Self:
        """Some of the pairs. With a title they are evidence in their own right, and no longer the run's result."""
        part = replace(self, a=self.a[rows], b=self.b[rows], scores=self.scores[rows], shared=self.shared[rows])
        summary = f"{counted(len(rows), 'pair')}: {title}."
        return replace(part, title=title, summary=summary, notes=[], request=None, views={}) if title else part

    def both_ways(self) -> Self:
        """Each pair, followed by its mirror image."""
        doubled = self.only(np.repeat(np.arange(len(self)), 2))
        doubled.a[1::2], doubled.b[1::2] = self.b, self.a
        return doubled

    def preview(self, row: int, characters: int) -> "Alignment":
        """The alignment of the pair's opening, which is quick however long the pair is."""
        from engine.results.alignment import compare

        spans = np.stack([self.a[row], self.b[row]])
        spans[:, 2] = np.minimum(spans[:, 2], spans[:, 1] + characters)
        return compare(self.shelf, spans)

    def beneath(self, row: int) -> Pending:
        from engine.results.alignment import compare

        return Pending("Aligning", partial(compare, self.shelf, np.stack([self.a[row], self.b[row]])))


def overlaps(spans: Ints, others: Ints) -> Ints:
    """Characters in common, row by row or with one span; not above zero if there are none."""
    common = np.minimum(spans[..., 2], others[..., 2]) - np.maximum(spans[..., 1], others[..., 1])
    return np.where(spans[..., 0] == others[..., 0], common, 0)


def matching(a: Ints, b: Ints, listed_a: Ints, listed_b: Ints) -> Ints:
    """For each pair, the listed pair that is most nearly the same one, or -1.

    Spans shift from run to run, so it is enough that half the shorter span is shared, on both sides.
    """
    best, closeness = np.full(len(a), -1), np.zeros(len(a))
    keys = a[:, 0].astype(np.int64) * 2**32 + b[:, 0]
    order = np.argsort(keys) if len(listed_a) else np.arange(0)
    ordered = keys[order]
    for place, (first, second) in enumerate(zip(listed_a, listed_b, strict=True)):
        for x, y in ((first, second), (second, first)):
            key = int(x[0]) * 2**32 + int(y[0])
            rows = order[ordered.searchsorted(key) : ordered.searchsorted(key, "right")]
            nearness = np.minimum(_nearness(a[rows], x), _nearness(b[rows], y))
            better = nearness > closeness[rows]
            best[rows[better]], closeness[rows[better]] = place, nearness[better]
    return best


def _nearness(spans: Ints, span: Ints) -> Floats:
    common, lengths, length = overlaps(spans, span), spans[:, 2] - spans[:, 1], span[2] - span[1]
    nearness: Floats = np.where(2 * common >= np.minimum(lengths, length), common / np.maximum(lengths, length), 0)
    return nearness


def unscored(shelf: JudgedShelf, a: Ints, b: Ints, title: str = "") -> Pairs:
    """Pairs that no search has found, and so have no figures."""
    pairs = Pairs(title=title, shelf=shelf, a=a, b=b, scores=np.full(len(a), np.nan), shared=np.full(len(a), -1))
    return pairs.only(np.arange(len(a)), title)
