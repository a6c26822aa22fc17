"""The length analysis: from what length a text's letter frequencies have settled."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

import numpy as np

from engine.analysis import Job, Option
from engine.letters.formulas.samples import sufficient_length
from engine.letters.sides import Entry, Reading, Side, read_sides
from engine.results.base import Passage, Result, View, back_to
from engine.results.curves import Curves, Line
from engine.results.table import Column, Table, by_row
from engine.text.arrays import Floats, Ints

_EPSILONS = (0.01, 0.015, 0.02, 0.025, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.125, 0.15, 0.2)
_TRUST = "That is about knowing its frequencies, not its author."


@dataclass(frozen=True)
class _Settling:
    entry: Entry
    letters: int
    frequency: float
    lengths: Ints  # for each ε
    passages: list[Passage]  # where each of those is reached


def length(
    job: Job,
    *,
    epsilon: Annotated[float, Option("The accuracy wanted.", least=0.005, most=0.9)] = 0.05,
    frequency: Annotated[
        float, Option("The frequency to be known that well; 0 is that of the text's median letter.", least=0, most=1)
    ] = 0,
    by: Annotated[Literal["plot", "table", "texts"], Option("The curve L(ε), or a row for each text.")] = "plot",
    reading: Reading,
) -> Result:
    """Is the text long enough?

    Plots L(ε), the length from which any two beginnings of the text are within ε of each other, beside the least
    length that would be enough if the text were stationary.
    """
    epsilons = np.union1d(_EPSILONS, [epsilon])
    found = [_settling(side, epsilons, frequency) for side in read_sides(job, reading)]
    first, place = found[0], int(epsilons.searchsorted(epsilon))
    layout = [Column("epsilon", epsilons, "g")]
    layout += [Column("settles_at" if len(found) == 1 else own.entry.name, own.lengths, ",d") for own in found]
    enough = [round(sufficient_length(first.frequency, own)) for own in epsilons.tolist()]
    layout.append(Column.of("sufficient", enough, ",d"))
    summary = f"{first.entry.name} has {first.letters:,} letters, and {enough[place]:,} are needed to know a frequency "
    summary += f"of {first.frequency:.3f} within {epsilon:.1%}. {_TRUST} Its beginnings agree within {epsilon:g} from "
    summary += f"{first.lengths[place]:,} letters ({first.lengths[place] / first.letters:.0%})."
    plot = Curves(
        title="Settling length",
        summary=summary,
        shelf=job.corpus,
        views={"texts": View("each text at the chosen ε", partial(_by_text, found, place, epsilon, frequency))},
        table=Table(title="", layout=layout, opener=partial(_open, found)),
        lines=[*(Line(column + 1) for column in range(len(found))), Line(len(found) + 1, "dots")],
        measure="letters",
        log_x=True,
        log_y=True,
    )
    return plot if by == "plot" else plot.view(by)


def _settling(side: Side, epsilons: Floats, frequency: float) -> _Settling:
    from engine.letters.formulas.prefixes import settling_lengths

    alphabet = side.entry.alphabet
    lengths = settling_lengths(side.letters, len(alphabet), epsilons)
    # Half of the running text is in letters at least this common.
    shares = np.sort(side.frequencies[: len(alphabet) - alphabet.has_rest])
    median = float(shares[shares.cumsum().searchsorted(shares.sum() / 2)])
    passages = [side.passage(own - 1, own - 1) for own in lengths.tolist()]
    return _Settling(side.entry, len(side.letters), max(frequency or median, 1e-9), lengths, passages)


def _open(found: list[_Settling], row: int, column: int) -> Passage | None:
    return found[max(column - 1, 0)].passages[row] if column <= len(found) else None


def _by_text(found: list[_Settling], place: int, epsilon: float, frequency: float, plot: Result) -> Table:
    enough = [round(sufficient_length(own.frequency, epsilon)) for own in found]
    layout = [
        Column.of("doc", [own.entry.name for own in found]),
        Column.of("letters", [own.letters for own in found], ",d"),
        Column.of("sufficient", enough, ",d"),
        Column.of("enough", [own.letters >= least for own, least in zip(found, enough, strict=True)]),
        Column.of("settles_at", [int(own.lengths[place]) for own in found], ",d"),
        Column.of_figures("share", [own.lengths[place] / own.letters for own in found], ".0%"),
    ]
    return Table(
        title="Long enough",
        summary=f"At ε = {epsilon:g}. {_TRUST} Every text settles by its own end, so a high share means it has not.",
        views=back_to(plot, "plot"),
        layout=layout,
        opener=by_row([own.entry.alone("length", epsilon=epsilon, frequency=frequency) for own in found]),
    )
