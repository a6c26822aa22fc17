"""The gaps analysis: how far apart a letter's repeats fall."""

from functools import partial
from typing import Annotated, Literal

import numpy as np

from engine.analysis import Job, Option
from engine.errors import CallError, JianwenError
from engine.letters.formulas.laws import Gamma
from engine.letters.sides import Reading, Side, read_sides
from engine.results.base import Evidence, Result, counted
from engine.results.concordance import Concordance
from engine.results.curves import Curves, Line
from engine.results.table import Column, Table
from engine.text.arrays import Ints
from engine.text.document import Shelf
from engine.text.folding import fold_forms

_BINS = 36
_LONGEST = 2  # its column


def gaps(
    job: Job,
    *,
    letter: Annotated[str, Option("Show this letter's gaps with their gamma fit, rather than all the letters.")] = "",
    by: Annotated[Literal["plot", "table"], Option("The plot, or its figures and fits.")] = "plot",
    reading: Reading,
) -> Result:
    """How far apart do a letter's repeats fall?

    Plots each letter's longest gap against its frequency. In the table, a letter opens its gaps with the fitted gamma
    density beside Orlov's prediction.
    """
    sides = read_sides(job, reading)
    side = next(sides)
    if next(sides, None):
        raise CallError("This works on one text, or on several that are pooled. Choose one.")
    names = side.entry.alphabet.names
    repeated = [place for place in np.argsort(side.frequencies).tolist() if len(_places(side, place)) > 1]
    keys = fold_forms([letter.strip(), *(names[place] for place in repeated)])
    if not repeated or (letter and keys[0] not in keys[1:]):
        raise JianwenError(
            f"{f'{letter} is not a letter that' if letter else 'No letter'} repeats in {side.entry.name}."
        )
    plot = (
        _histogram(job.corpus, side, repeated[keys.index(keys[0], 1) - 1])
        if letter
        else _all(job.corpus, side, repeated)
    )
    return plot if by == "plot" else plot.view(by)


def _places(side: Side, letter: int) -> Ints:
    return np.flatnonzero(side.letters == letter)


def _all(shelf: Shelf, side: Side, letters: list[int]) -> Curves:
    found, shares = [np.diff(_places(side, letter)) for letter in letters], side.frequencies[letters]
    fits, predictions = list(map(Gamma.fit, found)), list(map(Gamma.predicted, shares.tolist()))
    # The expected longest of so many gaps, were each letter drawn on its own.
    by_chance = (np.log(list(map(len, found))) + np.euler_gamma) / -np.log1p(-shares) + 0.5
    layout = [
        Column.of("letter", [side.entry.alphabet.names[letter] for letter in letters], is_source_text=True),
        Column.of_figures("frequency", shares, ".4f"),
        Column.of("longest", [int(own.max()) for own in found], ",d"),
        Column.of_figures("by_chance", by_chance, ",.0f"),
        Column.of_figures("lambda", [fit.rate if fit else None for fit in fits], ".4f"),
        Column.of_figures("predicted_lambda", [own.rate for own in predictions], ".4f"),
        Column.of_figures("nu", [fit.power if fit else None for fit in fits], "+.2f"),
        Column.of_figures("predicted_nu", [own.power for own in predictions], "+.2f"),
    ]
    return Curves(
        title=f"Gaps in {side.entry.name}",
        summary="Each letter's longest gap, which opens its passage; on the dots, a letter opens all its gaps. "
        "Far above the dots, a letter comes in bursts, as with a name.",
        shelf=shelf,
        table=Table(title="", layout=layout, opener=partial(_open_letter, shelf, side, letters)),
        x=1,
        lines=[Line(_LONGEST), Line(3, "dots")],
        measure="letters",
        log_x=True,
        log_y=True,
        label=0,
    )


def _open_letter(shelf: Shelf, side: Side, letters: list[int], row: int, column: int) -> Evidence:
    if column != _LONGEST:
        return _histogram(shelf, side, letters[row])
    places = _places(side, letters[row])
    longest = int(np.diff(places).argmax())
    return side.passage(*places[longest : longest + 2].tolist())


def _histogram(shelf: Shelf, side: Side, letter: int) -> Curves:
    found, name = np.diff(_places(side, letter)), side.entry.alphabet.names[letter]
    width = int(np.quantile(found, 0.99) // _BINS) + 1
    counts = np.bincount((found - 1) // width)[:_BINS]
    edges = np.arange(len(counts) + 1) * width + 0.5
    fit, predicted = Gamma.fit(found), Gamma.predicted(float(side.frequencies[letter]))
    layout = [
        Column("gap", np.arange(len(counts)) * width + 1, ",d"),
        Column.of_figures("share", counts / len(found), ".4f"),
        Column.of_figures("fitted", fit.shares(edges) if fit else [None] * len(counts), ".4f"),
        Column.of_figures("predicted", predicted.shares(edges), ".4f"),
        Column("count", counts, ",d"),
    ]
    summary = f"{counted(len(found), 'gap')} in bins of {width:,}; {len(found) - counts.sum():,} lie past the last. "
    summary += f"Fitted: λ = {fit.rate:.4f}, ν = {fit.power:+.2f}. " if fit else ""
    return Curves(
        title=f"Gaps between {name} and {name}",
        summary=f"{summary}Predicted: λ = {predicted.rate:.4f}, ν = {predicted.power:+.2f}.",
        shelf=shelf,
        table=Table(title="", layout=layout, opener=partial(_open_bin, shelf, side, letter, width)),
        lines=[Line(1, "bars"), Line(2, "dots"), Line(3, "dots")],
        measure="share",
    )


def _open_bin(shelf: Shelf, side: Side, letter: int, width: int, row: int, column: int) -> Concordance:
    places = _places(side, letter)
    chosen = np.flatnonzero((np.diff(places) - 1) // width == row)
    title = f"Gaps from {row * width + 1:,}"
    hits = side.spans(places[chosen], places[chosen + 1])
    return Concordance(title=title, summary=f"{counted(len(hits), 'gap')}.", shelf=shelf, hits=hits)
