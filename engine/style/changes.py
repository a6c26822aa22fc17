"""The changes analysis: where the style of one text shifts."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

import numpy as np

from engine.analysis import Job, Option
from engine.counts.counting import count_units
from engine.counts.options import FUNCTION_WORDS, Counting
from engine.counts.table import Counts, term_table
from engine.errors import JianwenError
from engine.results.base import Evidence, Result, View, counted
from engine.results.series import Series
from engine.results.table import Column, Table
from engine.text.document import TextInfo
from engine.vectors.weights import chosen_terms, dense, unit_length, weighted

if TYPE_CHECKING:
    from engine.style.change_points import Steps

_USUAL_TERMS, _LEAST_FUNCTION_SHARE = 150, 0.15
_CHAPTERS, _WINDOWS, _SHORTEST_WINDOW, _SCRAP = range(16, 401), 120, 200, 0.1
_NAMED = 3


@dataclass(frozen=True)
class _Change:
    first: int  # the stretch of units within which it was found
    end: int
    steps: "Steps"

    @property
    def unit(self) -> int:
        return self.first + self.steps.best


def changes(
    job: Job,
    *,
    level: Annotated[float, Option("Report changes with a p-value up to this.", least=0.001, most=1)] = 0.05,
    seed: Annotated[int, Option("For the shuffling.", least=0, most=2**31)] = 0,
    by: Annotated[Literal["plot", "changes"], Option("The strength all along the text, or the list.")] = "plot",
    counting: Counting,
) -> Result:
    """Find where the style of one text changes, without any candidates.

    By default it follows the commonest function words from chapter to chapter. A change counts only if it is more
    abrupt than the text's own drift would explain.
    """
    from engine.style.change_points import FEWEST_UNITS, find_steps

    text = job.only_text()
    counts = _counts(job, text, counting, FEWEST_UNITS)

    def strongest(first: int, end: int) -> _Change:
        job.progress("Testing for changes", 0.5 + 0.5 * first / len(counts.units))
        vectors = unit_length(weighted(counts.only(np.arange(first, end)), "style"))
        return _Change(first, end, find_steps(vectors, seed))

    found, whole = [], strongest(0, len(counts.units))
    waiting = [whole]
    while waiting:
        if (change := waiting.pop()).steps.p_value <= level:
            found.append(change)
            sides = (change.first, change.unit), (change.unit, change.end)
            waiting += [strongest(first, end) for first, end in sides if end - first >= FEWEST_UNITS]
    # The others were found within its sides, so their strengths are on other scales.
    found[1:] = sorted(found[1:], key=lambda change: (change.steps.p_value, -change.steps.strengths.max()))

    table, units = _table(counts, text, found, whole), counts.units[whole.steps.first :][: len(whole.steps.strengths)]
    plot = Series(
        title=table.title,
        summary=table.summary,
        shelf=job.corpus,
        views={"changes": View("the changes and their terms", Series.listed)},
        table=table,
        lines=["strength of a change before this unit"],
        values=whole.steps.strengths[:, None],
        measure="strength",
        names=[unit.part for unit in units],
        chapters=[unit.chapter for unit in units],
        passages=[counts.passage(whole.steps.first + place) for place in range(len(units))],
        marked=[place for change in found if 0 <= (place := change.unit - whole.steps.first) < len(units)],
        bar=whole.steps.bar(level),
    )
    return plot if by == "plot" else plot.view(by)


def _counts(job: Job, text: TextInfo, counting: Counting, fewest: int) -> Counts:
    window = str(max(-(-text.tokens // _WINDOWS), _SHORTEST_WINDOW))
    counting = replace(counting, unit=counting.unit or ("chapter" if text.chapters in _CHAPTERS else window))
    if counting.is_listed or counting.n:
        counts = count_units(job, counting)
    else:
        counts = count_units(job, replace(counting, terms=FUNCTION_WORDS))
        # A language that has no list falls back on its commonest words.
        if counts.values.sum() < _LEAST_FUNCTION_SHARE * counts.sizes.sum():
            counts = count_units(job, counting)
    counts = counts.only(np.flatnonzero(counts.sizes >= _SCRAP * np.median(counts.sizes)))
    if not fewest <= len(counts.units) < _CHAPTERS.stop:
        raise JianwenError(
            f"{text.title} gives {counted(len(counts.units), 'unit')}; this takes {fewest} to {_CHAPTERS[-1]}. "
            + ("Choose a larger unit." if len(counts.units) > fewest else "Choose a smaller unit, or a longer text.")
        )
    return chosen_terms(counts, counting, _USUAL_TERMS, dense=True)


def _table(counts: Counts, text: TextInfo, found: list[_Change], whole: _Change) -> Table:
    units = [counts.units[change.unit] for change in found]

    def named(change: _Change) -> str:
        unit = counts.units[change.unit]
        place = f"chapter {unit.chapter}" if text.chapters > 1 else f"offset {unit.start:,}"
        return f"{place} (p = {change.steps.p_value:.2g})"

    summary = f"{counted(len(found), 'change')} in {text.title}: at {', '.join(map(named, found[:_NAMED]))}"
    summary += ", …" if len(found) > _NAMED else "."
    summary += " The first is the strongest in the whole; the rest were then found in its parts." * (len(found) > 1)
    summary += " A change of narrator, genre or edition can look like a change of author."
    if not found:
        summary = f"No change in {text.title} stands out from its drift. The nearest is at {named(whole)}."
    layout = [
        Column.of("chapter", [unit.chapter for unit in units], "d"),
        Column.of("start", [unit.start for unit in units], ",d"),
        Column.of("p_value", [change.steps.p_value for change in found], ".4f"),
        Column.of("strength", [round(float(change.steps.strengths.max()), 4) for change in found], ".2f"),
        Column.of("unit", [unit.part for unit in units]),
    ]
    opener = partial(_open, counts, found)
    return Table(title=f"Changes in {text.title}", summary=summary, shelf=counts.shelf, layout=layout, opener=opener)


def _open(counts: Counts, found: list[_Change], row: int, column: int) -> Evidence:
    change = found[row]
    if column in (1, 4):
        return counts.passage(change.unit)
    before, after = np.arange(change.first, change.unit), np.arange(change.unit, change.end)
    scores = dense(weighted(counts.only(np.arange(change.first, change.end)), "style"))
    shifts = scores[len(before) :].mean(axis=0) - scores[: len(before)].mean(axis=0)
    order = np.argsort(-np.abs(shifts), kind="stable")
    unit = counts.units[change.unit]
    summary = f"What shifts, in standard deviations, between the {len(before):,} units before and {len(after):,} after."
    figures = [Column("shift", shifts[order].astype(float).round(4), "+.2f")]
    return term_table(counts, f"At {unit.part}", summary, order, figures, {"before": before, "after": after})
