"""Heatmaps of the L1 distances between sides, each given as a figure for every letter or rank."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.errors import JianwenError
from engine.letters.sides import Entry
from engine.results.base import Request, Result, back_to
from engine.results.matrix import Axis, Matrix
from engine.results.table import Column, Table
from engine.text.arrays import Floats, Ints

_MOST_SIDES = 3000


@dataclass(frozen=True)
class Aligned:
    entries: list[Entry]
    names: list[str]
    values: Floats  # side by name
    letters: Ints  # likewise: a place in the side's own alphabet, or -1

    @classmethod
    def by_letter(cls, entries: list[Entry], figures: list[Floats]) -> "Aligned":
        names = list(dict.fromkeys(name for entry in entries for name in entry.alphabet.names))
        places = [{name: place for place, name in enumerate(entry.alphabet.names)} for entry in entries]
        return cls._of(entries, names, figures, np.array([[own.get(name, -1) for name in names] for own in places]))

    @classmethod
    def by_rank(cls, entries: list[Entry], figures: list[Floats]) -> "Aligned":
        size = int(max(map(np.count_nonzero, figures)))
        orders = [np.argsort(-own, kind="stable")[: np.count_nonzero(own)] for own in figures]
        letters = np.array([np.pad(order, (0, size - len(order)), constant_values=-1) for order in orders])
        return cls._of(entries, [str(rank + 1) for rank in range(size)], figures, letters)

    @classmethod
    def _of(cls, entries: list[Entry], names: list[str], figures: list[Floats], letters: Ints) -> "Aligned":
        values = np.array([np.append(own, 0)[row] for own, row in zip(figures, letters, strict=True)])
        return cls(entries, names, values, letters)

    def uses(self, side: int, place: int) -> Request | None:
        return self.entries[side].uses_of(self.letters[side, place]) if self.letters[side, place] >= 0 else None


def distances(title: str, summary: str, aligned: Aligned, origin: Result) -> Matrix:
    from scipy.spatial.distance import cdist

    if not 1 < (count := len(aligned.entries)) <= _MOST_SIDES:
        raise JianwenError(f"Choose from 2 to {_MOST_SIDES:,} texts to compare.")
    axis = Axis([entry.name for entry in aligned.entries], list(range(1, count + 1)))
    cells = np.flatnonzero(~np.eye(count, dtype=bool))
    return Matrix(
        title=title,
        summary=summary,
        views=back_to(origin, "plot"),
        down=axis,
        across=axis,
        cells=cells,
        values=cdist(aligned.values, aligned.values, "cityblock").ravel()[cells].round(6),
        measure="distance",
        scale="distance",
        opener=partial(_differences, aligned),
    )


def _differences(aligned: Aligned, one: int, other: int) -> Table:
    a, b = aligned.values[[one, other]]
    order = np.argsort(-np.abs(a - b), kind="stable")
    first, second = aligned.entries[one].name, aligned.entries[other].name
    layout = [
        Column.of("letter or rank", [aligned.names[place] for place in order], is_source_text=True),
        *(Column.of_figures(name, own[order], ".4f") for name, own in (("part", np.abs(a - b)), ("a", a), ("b", b))),
    ]
    return Table(
        title=f"{first} × {second}",
        summary=f"The parts add up to the distance of {np.abs(a - b).sum():.3f}. A is {first}; B is {second}.",
        layout=layout,
        opener=partial(_open, aligned, one, other, order),
    )


def _open(aligned: Aligned, one: int, other: int, order: Ints, row: int, column: int) -> Request | None:
    return aligned.uses(other if column == 3 else one, order[row])
