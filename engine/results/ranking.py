"""Candidates ranked for questioned texts."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from engine.results.base import Columns, Result, View
from engine.results.table import Table
from engine.text.arrays import Ints, bounds_of, piece_of


class Verdict(StrEnum):
    ATTRIBUTED = "attributed"
    UNCERTAIN = "uncertain"
    NONE = "none of these"
    TOO_SHORT = "too short"


@dataclass(frozen=True)
class Judgement:
    """One questioned text's candidates, best first."""

    name: str
    source: str
    tokens: int
    verdict: Verdict
    reason: str
    trust: str
    authors: list[str]
    probabilities: list[float]
    explain: Callable[[int], Table]  # the features behind the candidate at a place in `authors`
    views: dict[str, View]
    is_comparable: bool  # not if no candidate writes as it is written; the ranking then means nothing


@dataclass(kw_only=True, eq=False)
class Ranking(Result):
    judgements: list[Judgement]

    @cached_property
    def _bounds(self) -> Ints:
        return bounds_of([len(judgement.authors) for judgement in self.judgements])

    def __len__(self) -> int:
        return int(self._bounds[-1])

    def columns(self, rows: Ints) -> Columns:
        owners = piece_of(self._bounds, rows)
        places = (rows - self._bounds[owners]).tolist()
        judgements = [self.judgements[owner] for owner in owners]
        return {
            "doc": [judgement.name for judgement in judgements],
            "source": [judgement.source for judgement in judgements],
            "rank": [place + 1 for place in places],
            "author": [j.authors[place] for j, place in zip(judgements, places, strict=True)],
            "probability": [j.probabilities[place] for j, place in zip(judgements, places, strict=True)],
            "verdict": [judgement.verdict.value for judgement in judgements],
        }

    def only(self, place: int) -> "Ranking":
        judgement = self.judgements[place]
        return Ranking(
            title=judgement.name,
            summary=judgement.trust,
            judgements=[judgement],
            shelf=self.shelf,
            views=judgement.views,
        )
