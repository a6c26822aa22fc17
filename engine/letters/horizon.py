"""The horizon analysis: Orlov's indicator of co-authorship."""

from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Annotated, Any, Literal

import numpy as np

from engine.analysis import Job, Option
from engine.errors import CallError, JianwenError
from engine.letters.sides import Reading, Side, read_sides
from engine.results.base import Evidence, Result, View, back_to, counted
from engine.results.concordance import Concordance
from engine.results.curves import Curves, Line
from engine.results.table import Column, Table, by_row
from engine.text.arrays import Ints
from engine.text.document import Shelf
from engine.text.folding import fold_text

_STRETCHES, _BINS, _HIGHEST_CEILING = 64, 40, 5000
_TRUST = "Novels by one hand reach it no less often, so it is no sign of co-authors."


@dataclass(frozen=True)
class _Horizons:
    side: Side
    tau: int
    top: int
    values: Ints
    letters: Ints  # at which each value stands, and then those of the last slide
    shuffled: Ints  # the values for the same gaps in a random order

    def places(self, values: Ints) -> Ints:
        """Where the top band is reached. What lies within τ of the last such value is the same place."""
        reached = np.flatnonzero(values > self.top - self.tau)
        return reached[np.diff(reached, prepend=-self.tau - 1) > self.tau]

    def spans(self, rows: Ints) -> Ints:
        """What each slide takes in."""
        return self.side.spans(self.letters[rows], self.letters[rows + self.tau])


def horizon(
    job: Job,
    *,
    of: Annotated[
        str, Option("Take the gaps between these letters. If empty, vowels; in Chinese, the characters told apart.")
    ] = "",
    tau: Annotated[int, Option("How far the window slides.", least=1, most=100)] = 10,
    epsilon: Annotated[float, Option("How far its distribution may move, in L1.", least=0.001, most=1)] = 0.05,
    by: Annotated[
        Literal["plot", "table", "series", "distribution", "places", "texts"],
        Option("Along the text; every value; their histogram; the top band; or a row for each text."),
    ] = "plot",
    reading: Reading,
) -> Result:
    """One author or several?

    Plots the horizon series of the gaps between vowels, and lists the places that reach its top band. Orlov takes
    those for a mark of co-authors; measured here, they are not. Several texts are compared in a table.
    """
    if 2 * tau / epsilon > _HIGHEST_CEILING:
        raise CallError(f"2τ/ε may be at most {_HIGHEST_CEILING:,}. Lower tau or raise epsilon.")
    sides = read_sides(job, reading)
    held = list(islice(sides, 2))
    found = (_horizons(side, of, tau, epsilon) for side in chain(held, sides))
    if len(held) > 1 and by not in ("plot", "texts"):
        raise CallError(f"The {by} view is of one text. Choose one.")
    if len(held) > 1 or by == "texts":
        rows = [_row(own, {"of": of, "tau": tau, "epsilon": epsilon}) for own in found]
        return _by_text(rows)
    own = next(found)
    if not len(own.values):
        needed = own.top + tau
        raise JianwenError(f"This needs {needed:,} gaps between those letters. Use a longer text, or a larger epsilon.")
    plot = _along(job.corpus, own, 0, len(own.values))
    plot.views |= {
        "places": View("where the top band is reached", partial(_places, job.corpus, own)),
        "distribution": View("how often each horizon occurs", partial(_distribution, job.corpus, own)),
        "series": View("every value", partial(_series, job.corpus, own)),
    }
    return plot if by == "plot" else plot.view(by)


def _horizons(side: Side, of: str, tau: int, epsilon: float) -> _Horizons:
    from engine.letters.formulas.horizon import ceiling, horizons

    alphabet = side.entry.alphabet
    is_real = np.arange(len(alphabet)) < len(alphabet) - alphabet.has_rest
    if of.strip():
        is_mark = is_real & [fold_text(name) in fold_text(of) for name in alphabet.names]
    else:
        is_mark = is_real if alphabet.has_rest else alphabet.vowels()
        is_mark = is_mark if is_mark.any() else np.arange(len(alphabet)) == 0
    marks, top = np.flatnonzero(is_mark[side.letters]), ceiling(tau, epsilon)
    gaps = np.diff(marks)
    shuffled = horizons(np.random.default_rng(0).permutation(gaps), tau, epsilon)
    return _Horizons(side, tau, top, horizons(gaps, tau, epsilon), marks[top:].astype(np.int32), shuffled)


def _along(shelf: Shelf, own: _Horizons, first: int, end: int) -> Curves:
    edges = np.linspace(first, end, min(end - first, _STRETCHES) + 1).astype(np.int64)
    stretches = np.split(own.values[first:end], edges[1:-1] - first)
    layout = [
        Column("letter", own.letters[edges[:-1]] + 1, ",d"),
        Column.of("highest", [int(values.max()) for values in stretches], "d"),
        Column.of("median", [int(np.median(values)) for values in stretches], "d"),
        Column.of("top band", [own.top - own.tau + 1] * len(stretches), "d"),
    ]
    real, chance = (len(own.places(values[first:end])) for values in (own.values, own.shuffled))
    return Curves(
        title=f"Horizon of {own.side.entry.name}" if end - first == len(own.values) else "Closer",
        summary=f"The top band is reached in {counted(real, 'place')}, and in {chance:,} with the gaps shuffled. "
        f"{_TRUST} A highest value opens its passage, and a median a closer look.",
        shelf=shelf,
        table=Table(title="", layout=layout, opener=partial(_open_stretch, shelf, own, edges)),
        lines=[Line(1), Line(2), Line(3, "dots")],
        measure="horizon",
    )


def _open_stretch(shelf: Shelf, own: _Horizons, edges: Ints, row: int, column: int) -> Evidence:
    first, end = edges[row : row + 2].tolist()
    if column != 1 and end - first > 1:
        return _along(shelf, own, first, end)
    return _open_value(own, first + int(own.values[first:end].argmax()), column)


def _open_value(own: _Horizons, row: int, column: int) -> Evidence:
    return own.side.passage(*own.letters[[row, row + own.tau]].tolist())


def _series(shelf: Shelf, own: _Horizons, plot: Result) -> Table:
    layout = [Column("letter", own.letters[: -own.tau] + 1, ",d"), Column("horizon", own.values, "d")]
    return Table(
        title="Horizon series",
        summary=f"{counted(len(own.values), 'value')}, from the first that has {own.top:,} gaps behind it.",
        shelf=shelf,
        views=back_to(plot, "plot"),
        layout=layout,
        opener=partial(_open_value, own),
    )


def _places(shelf: Shelf, own: _Horizons, plot: Result) -> Concordance:
    hits = own.spans(own.places(own.values))
    summary = f"{counted(len(hits), 'place')} in the top band, over {own.top - own.tau:,}. {_TRUST}"
    return Concordance(title="Top band", summary=summary, shelf=shelf, views=back_to(plot, "plot"), hits=hits)


def _distribution(shelf: Shelf, own: _Horizons, plot: Result) -> Curves:
    width = -(-own.top // _BINS)
    count = -(-own.top // width)
    real, chance = (np.bincount((values - 1) // width, minlength=count) for values in (own.values, own.shuffled))
    layout = [Column("horizon", np.arange(count) * width + 1, "d"), Column("text", real, ",d")]
    return Curves(
        title="Horizons",
        summary=f"How many values fall in each {width}. They come in steps, as more of a slide's gaps go unmatched.",
        shelf=shelf,
        views=back_to(plot, "plot"),
        table=Table(
            title="", layout=[*layout, Column("shuffled", chance, ",d")], opener=partial(_open_bin, shelf, own, width)
        ),
        lines=[Line(1, "bars"), Line(2)],
        measure="values",
    )


def _open_bin(shelf: Shelf, own: _Horizons, width: int, row: int, column: int) -> Concordance:
    hits = own.spans(np.flatnonzero((own.values - 1) // width == row))
    summary = f"{counted(len(hits), 'value')}."
    return Concordance(title=f"Horizons from {row * width + 1}", summary=summary, shelf=shelf, hits=hits)


def _row(own: _Horizons, options: dict[str, Any]) -> tuple[Any, ...]:
    entry, letters, places = own.side.entry, len(own.side.letters), len(own.places(own.values))
    highest = int(own.values.max()) if len(own.values) else None
    figures = letters, highest, places, len(own.places(own.shuffled)), round(places * 1e6 / letters, 2)
    return entry.name, *figures, entry.alone("horizon", **options)


def _by_text(rows: list[tuple[Any, ...]]) -> Table:
    *values, requests = zip(*rows, strict=True)
    formats = {"doc": "", "letters": ",d", "highest": "d", "places": ",d", "shuffled": ",d", "per_million": ",.1f"}
    return Table(
        title="Horizons",
        summary=f"The places where each text reaches the top band, and would with its gaps shuffled. {_TRUST}",
        layout=[Column.of(name, own, format) for (name, format), own in zip(formats.items(), values, strict=True)],
        opener=by_row(requests),
    )
