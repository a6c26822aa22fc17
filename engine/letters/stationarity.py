"""The stationarity analysis: whether samples of a text differ more than chance allows."""

from functools import partial
from itertools import islice
from typing import Annotated, Literal

import numpy as np

from engine.analysis import Job, Option
from engine.errors import JianwenError
from engine.letters.formulas.samples import consistent_level, cumulative, deviations
from engine.letters.sides import Entry, Reading, Side, read_sides
from engine.results.base import Evidence, Result, counted
from engine.results.curves import Curves, Line
from engine.results.table import Column, Table, by_row
from engine.text.arrays import Floats, Ints

_SIZES = (30, 100, 300, 1000, 3000, 10_000, 30_000, 50_000, 100_000)
_MOST_SAMPLES = 1000


def stationarity(
    job: Job,
    *,
    size: Annotated[int, Option("Letters in a sample; 0 tries several sizes.", least=0, most=10**8)] = 0,
    by: Annotated[Literal["plot", "table"], Option("The plot, or its figures.")] = "plot",
    reading: Reading,
) -> Result:
    """Is the text uniform?

    Cuts it into samples and compares every two by Kolmogorov and Smirnov's D. Plots the share of pairs within the
    self-consistent level, beside what a stationary text would give. Two texts are also compared with each other.
    """
    sizes, sides = [size] if size else list(_SIZES), read_sides(job, reading)
    levels, held = list(map(consistent_level, sizes)), list(islice(sides, 3))
    shares: dict[str, list[float]] = {}
    entries: list[Entry] = []
    for side in (own for some in (held, sides) for own in some):
        entries.append(side.entry)
        shares["explained" if len(held) == 1 else side.entry.name] = _explained(side, side.letters, sizes, levels)
    if len(held) == 1:
        shuffled = np.random.default_rng(0).permutation(held[0].letters)
        shares["shuffled"] = _explained(held[0], shuffled, sizes, levels)
    elif len(held) == 2 and entries[0].alphabet is entries[1].alphabet:
        between = (deviations(*(_samples(side, side.letters, own)[1] for side in held)) for own in sizes)
        shares["one with the other"] = [_share(own.ravel(), level) for own, level in zip(between, levels, strict=True)]
    rows = np.flatnonzero(np.isfinite(list(shares.values())).any(axis=0))
    if not len(rows):
        raise JianwenError(f"Two samples of {sizes[0]:,} letters do not fit in this. Choose a smaller size.")
    kept, epsilons = np.array(sizes)[rows], np.array(levels)[rows]
    layout = [
        Column("size", kept, ",d"),
        *(Column.of_figures(name, np.array(own)[rows], ".3f") for name, own in shares.items()),
        Column.of_figures("stationary", 1 - epsilons, ".3f"),
        Column.of_figures("epsilon", epsilons, ".4f"),
    ]
    plot = Curves(
        title="Stationarity",
        summary="The share of sample pairs that differ no more than by chance. Below the dots, the text drifts. "
        "Nearly every long text does, with its subject and names, so that is no sign of a second author.",
        shelf=job.corpus,
        table=Table(title="", layout=layout, opener=partial(_open, held[0] if len(held) == 1 else entries, kept)),
        lines=[*(Line(column + 1) for column in range(len(shares))), Line(len(shares) + 1, "dots")],
        measure="share",
        log_x=True,
    )
    return plot if by == "plot" else plot.view(by)


def _samples(side: Side, letters: Ints, size: int) -> tuple[Ints, Floats]:
    """Where each starts, and its distribution function over the letters in Unicode's order."""
    count = len(letters) // size
    chosen = np.linspace(0, count - 1, min(count, _MOST_SAMPLES)).astype(np.int64)
    samples = letters[: count * size].reshape(count, size)[chosen]
    return chosen * size, cumulative(samples, np.argsort(side.entry.alphabet.names))


def _share(found: Floats, level: float) -> float:
    return float(np.mean(found <= level)) if len(found) else np.nan


def _explained(side: Side, letters: Ints, sizes: list[int], levels: list[float]) -> list[float]:
    tables = (deviations(*[_samples(side, letters, size)[1]] * 2) for size in sizes)
    return [_share(own[np.triu_indices(len(own), 1)], level) for own, level in zip(tables, levels, strict=True)]


def _open(sides: Side | list[Entry], sizes: Ints, row: int, column: int) -> Evidence | None:
    size = int(sizes[row])
    if isinstance(sides, list):
        return sides[max(column - 1, 0)].alone("stationarity", size=size) if column <= len(sides) else None
    firsts, functions = _samples(sides, sides.letters, size)
    table, level, others = deviations(functions, functions), consistent_level(size), len(firsts) - 1
    layout = [
        Column("first_letter", firsts + 1, ",d"),
        Column.of_figures("mean_d", table.sum(axis=1) / others, ".4f"),
        Column.of_figures("epsilon", [level] * len(firsts), ".4f"),
        Column.of_figures("differs_from", (table > level).sum(axis=1) / others, ".0%"),
    ]
    passages = [sides.passage(first, first + min(size, 100) - 1) for first in firsts.tolist()]
    return Curves(
        title=f"Samples of {size:,}",
        summary=f"{counted(len(firsts), 'sample')} of {sides.entry.name}, each with its mean D from the others.",
        table=Table(title="", layout=layout, opener=by_row(passages)),
        lines=[Line(1), Line(2, "dots")],
        measure="D",
    )
