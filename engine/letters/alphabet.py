"""The alphabet analysis: letters by rank, and the laws that they follow."""

from functools import partial
from typing import Annotated, Literal

import numpy as np

from engine.analysis import Job, Option
from engine.errors import JianwenError
from engine.letters.comparing import Aligned, distances
from engine.letters.formulas.laws import Logarithm, RankLaw
from engine.letters.sides import Reading, read_sides
from engine.results.base import Request, Result, View, back_to, counted
from engine.results.curves import Curves, Line
from engine.results.table import Column, Table, by_row
from engine.text.arrays import Floats

_TRUST = "As o moves with n, it is weak evidence of spare or missing letters."


def alphabet(
    job: Job,
    *,
    by: Annotated[
        Literal["plot", "table", "fits", "letters", "ranks"],
        Option("Frequency by rank; each text's fits; or distances between texts by letter or by rank."),
    ] = "plot",
    reading: Reading,
) -> Result:
    """How are the letters ranked?

    Plots frequency against rank, with the logarithmic fit and Orlov's rank law. Chinese characters outside those that
    are told apart are left out.
    """
    entries, shares = [], []
    for side in read_sides(job, reading):
        own = side.frequencies.copy()
        own[-1] *= not side.entry.alphabet.has_rest
        if np.count_nonzero(own) > 1:
            entries.append(side.entry)
            shares.append(own / own.sum())
    if not entries:
        raise JianwenError("Fewer than two of these characters occur. Tell more of them apart.")
    ranked, lettered = Aligned.by_rank(entries, shares), Aligned.by_letter(entries, shares)
    views = {"fits": View("each text's a, b, n and o", partial(_fits, ranked))}
    if len(entries) > 1 or by in ("letters", "ranks"):
        by_letter = partial(distances, "Distances by letter", "L1 between each letter's frequencies.", lettered)
        by_rank = partial(distances, "Distances by rank", "L1 between the frequencies at each rank.", ranked)
        views |= {"letters": View("distances by letter", by_letter), "ranks": View("distances by rank", by_rank)}
    plot = _plot(ranked, views)
    return plot if by == "plot" else plot.view(by)


def _plot(ranked: Aligned, views: dict[str, View]) -> Curves:
    ranks, is_single = np.arange(1, len(ranked.names) + 1), len(ranked.entries) == 1
    layout = [Column("rank", ranks, "d")]
    for entry, own in zip(ranked.entries, ranked.values, strict=True):
        layout.append(Column.of_figures("frequency" if is_single else entry.name, np.where(own, own, np.nan), ".4f"))
    lines = [Line(column) for column in range(1, len(layout))]
    summary = f"{counted(len(ranked.entries), 'text')}, each with its own letters in falling order."
    if is_single:
        (entry,), (shares,) = ranked.entries, ranked.values
        line, law = Logarithm.fit(shares), RankLaw.fit(shares)
        layout += [
            Column.of_figures("logarithm", line.at(ranks), ".4f"),
            Column.of_figures("rank law", law.at(ranks), ".4f"),
            Column.of("letter", [entry.alphabet.names[place] for place in ranked.letters[0]], is_source_text=True),
        ]
        lines += [Line(2, "dots"), Line(3, "dots")]
        summary = f"{counted(len(ranks), 'letter')} in {entry.name}. f = {line.a:.3f} − {line.b:.3f} ln k has R² "
        summary += f"{line.r_squared:.2f}. The rank law fits best with n = {law.n} and o = {law.o:+d}"
        summary += f"; with all the letters, o = {RankLaw.fit(shares, len(shares)).o:+d}. {_TRUST}"
    return Curves(
        title="Letters by rank",
        summary=summary,
        views=views,
        table=Table(title="", layout=layout, opener=partial(_open, ranked)),
        lines=lines,
        measure="frequency",
        log_x=True,
        label=4 if is_single else None,
    )


def _open(ranked: Aligned, row: int, column: int) -> Request | None:
    return ranked.uses(column - 1 if 0 < column <= len(ranked.entries) else 0, row)


def _fits(ranked: Aligned, plot: Result) -> Table:
    shares: list[Floats] = [own[own > 0] for own in ranked.values]
    lines, laws = list(map(Logarithm.fit, shares)), list(map(RankLaw.fit, shares))
    wholes = [RankLaw.fit(own, len(own)) for own in shares]
    layout = [
        Column.of("doc", [entry.name for entry in ranked.entries]),
        Column.of("letters", list(map(len, shares)), "d"),
        *(Column.of_figures(name, [getattr(line, name) for line in lines], ".3f") for name in ("a", "b", "r_squared")),
        Column.of("n", [law.n for law in laws], "d"),
        Column.of("o", [law.o for law in laws], "+d"),
        Column.of_figures("error", [law.error for law in laws], ".3f"),
        Column.of("o_with_all", [law.o for law in wholes], "+d"),
        Column.of_figures("error_with_all", [law.error for law in wholes], ".3f"),
    ]
    return Table(
        title="Fits",
        summary=f"f = a − b ln k; then the rank law at its best n, and with all the letters. {_TRUST}",
        views=back_to(plot, "plot"),
        layout=layout,
        opener=by_row([entry.alone("alphabet") for entry in ranked.entries]),
    )
