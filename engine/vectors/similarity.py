"""The similarity analysis: a heatmap of cosines or of Burrows's Delta."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal, TypeAlias

import numpy as np

from engine.analysis import Job, Option
from engine.counts.counting import count_units
from engine.counts.options import Counting
from engine.counts.table import Counts, term_table
from engine.errors import JianwenError
from engine.results.base import Evidence, Result, View, back_to, counted
from engine.results.matrix import Axis, Matrix
from engine.results.table import Column, Table
from engine.text.arrays import Floats, Ints
from engine.text.units import Unit
from engine.vectors.weights import (
    EVERY_TERM,
    Vectors,
    Weighting,
    WeightingOption,
    chosen_terms,
    dense,
    is_dense,
    products,
    unit_length,
    weighted,
)

Measure: TypeAlias = Literal["cosine", "delta"]
MeasureOption: TypeAlias = Annotated[
    Measure, Option("The cosine between vectors, or Burrows's Delta: the mean difference in z-scores.")
]

MOST_UNITS = 3000
_DELTA_TERMS, _DENSE_TERMS = 150, 1000


@dataclass(frozen=True)
class Space:
    """Units as vectors, with a way of comparing them."""

    counts: Counts
    vectors: Vectors
    measure: Measure
    weighting: Weighting

    @classmethod
    def of(cls, job: Job, counting: Counting, measure: Measure, weighting: Weighting, fewest: int = 2) -> "Space":
        counts = count_units(job, counting)
        if len(counts.units) > MOST_UNITS:
            raise JianwenError(
                f"That makes {len(counts.units):,} units, and the limit here is {MOST_UNITS:,}. "
                "Choose fewer texts, a larger unit, or a higher minimum of tokens."
            )
        if weighting == "auto":
            # Between just two units, IDF would be zero for all that they share.
            weighting = "z-scores" if measure == "delta" else "tf-idf" if len(counts.units) > 2 else "tf"
        is_full = measure == "delta" or is_dense(weighting)
        usual = _DELTA_TERMS if measure == "delta" else _DENSE_TERMS if is_full else EVERY_TERM
        counts = chosen_terms(counts, counting, usual, dense=is_full, fewest_units=fewest)
        job.progress("Comparing", 0.6)
        vectors = weighted(counts, weighting)
        return cls(counts, dense(vectors) if measure == "delta" else unit_length(vectors), measure, weighting)

    @property
    def about(self) -> str:
        return f"{self.measure.capitalize()} on {self.weighting} of {counted(len(self.counts.terms), 'term')}."

    def compare(self, these: Ints, those: Ints) -> Floats:
        if self.measure == "cosine":
            return products(self.vectors[these], self.vectors[those])
        from scipy.spatial.distance import cdist

        deltas: Floats = cdist(self.vectors[these], self.vectors[those], "cityblock") / len(self.counts.terms)
        return deltas

    def explain(self, one: int, other: int) -> Table:
        a, b = dense(self.vectors[[one, other]]).astype(float)
        parts = a * b if self.measure == "cosine" else np.abs(a - b) / len(a)
        columns = np.argsort(-parts, kind="stable")
        columns = columns[parts[columns] != 0]
        first, second = self.counts.units[one].name, self.counts.units[other].name
        return term_table(
            self.counts,
            f"{first} × {second}",
            f"The terms' parts add up to the {self.measure} of {parts.sum():.3f}. A is {first}; B is {second}.",
            columns,
            [Column("part", parts[columns].round(6), ".4f")],
            {"a_rate": np.array([one]), "b_rate": np.array([other])},
        )


def similarity(
    job: Job,
    *,
    measure: MeasureOption = "cosine",
    weighting: WeightingOption = "auto",
    square: Annotated[bool, Option("With two texts, also compare each one's parts among themselves.")] = False,
    by: Annotated[Literal["heatmap", "pairs"], Option("The heatmap, or its cells with the nearest first.")] = "heatmap",
    counting: Counting,
) -> Result:
    """Compare every work or chapter with every other, as a heatmap.

    A cell opens the terms that make its value, and a term opens its spread over the units.
    """
    space = Space.of(job, counting, measure, weighting)
    units = space.counts.units
    owners = np.array([unit.row for unit in units])
    down = across = np.arange(len(units))
    if len(np.unique(owners)) == 2 < len(units) and not square:
        down, across = np.flatnonzero(owners == owners[0]), np.flatnonzero(owners != owners[0])
    cells = np.flatnonzero(down[:, None] != across)
    heatmap = Matrix(
        title="Similarity",
        summary=f"{space.about} Fuller shading is nearer.",
        shelf=job.corpus,
        views={"pairs": View("the nearest first", partial(_pairs, space, down, across))},
        down=axis_of([units[row] for row in down]),
        across=axis_of([units[row] for row in across]),
        cells=cells,
        values=space.compare(down, across).ravel()[cells].astype(float).round(6),
        measure=measure,
        scale="likeness" if measure == "cosine" else "distance",
        opener=partial(_open_cell, space, down, across),
    )
    return heatmap if by == "heatmap" else heatmap.view(by)


def axis_of(units: list[Unit]) -> Axis:
    """The chapters of one work go by their own numbers."""
    chapters = [unit.chapter for unit in units]
    are_chapters = len({unit.row for unit in units}) == 1 and len(set(chapters)) == len(units)
    numbers = chapters if are_chapters and units[0].end else list(range(1, len(units) + 1))
    names = [unit.part if are_chapters and unit.part else unit.name for unit in units]
    return Axis(
        [name.removeprefix(f"{n} ") for name, n in zip(names, numbers, strict=True)], numbers, bool(units[0].end)
    )


def _open_cell(space: Space, down: Ints, across: Ints, row: int, column: int) -> Table:
    return space.explain(int(down[row]), int(across[column]))


def _pairs(space: Space, down: Ints, across: Ints, heatmap: Matrix) -> Table:
    rows, columns = np.divmod(heatmap.cells, len(across))
    pairs = np.column_stack([down[rows], across[columns]])
    kept = np.flatnonzero(pairs[:, 0] < pairs[:, 1])
    kept = kept[np.argsort(heatmap.values[kept] * (1 if space.measure == "delta" else -1), kind="stable")]
    names = np.array([unit.name for unit in space.counts.units], object)
    return Table(
        title="Nearest pairs",
        summary=space.about,
        shelf=heatmap.shelf,
        views=back_to(heatmap, "heatmap"),
        layout=[
            Column(space.measure, heatmap.values[kept], ".3f"),
            Column("a", names[pairs[kept, 0]]),
            Column("b", names[pairs[kept, 1]]),
        ],
        opener=partial(_open_pair, space, pairs[kept]),
    )


def _open_pair(space: Space, pairs: Ints, row: int, column: int) -> Evidence:
    return space.counts.passage(pairs[row, column - 1]) if column else space.explain(*pairs[row].tolist())
