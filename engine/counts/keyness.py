"""The keyness analysis: which terms mark one selection against another."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

import numpy as np
import regex

from engine.analysis import Job, Option
from engine.counts.counting import count_units
from engine.counts.options import Counting
from engine.counts.significance import log_likelihood, log_ratio
from engine.counts.table import Counts, TermNames, open_term
from engine.errors import CallError
from engine.results.base import counted
from engine.results.table import Column, Table
from engine.store.selection import Finder
from engine.text.arrays import Floats, Ints, Mask
from engine.text.document import TextInfo

_SEGMENT, _FEWEST_SEGMENTS = 2000, 5


def keyness(
    job: Job,
    *,
    against: Annotated[
        tuple[str, ...], Option("The other side: texts, or FIELD=VALUE. If empty, the rest of the corpus.")
    ] = (),
    chapters: Annotated[str, Option("Only these chapters of the chosen texts, such as 1-80.")] = "",
    against_chapters: Annotated[
        str, Option("Only these chapters of the other side. With no other texts named, of the same ones.")
    ] = "",
    rank: Annotated[Literal["likelihood", "ratio", "zeta"], Option("The score that orders the terms.")] = "likelihood",
    min_count: Annotated[int, Option("Leave out terms that the sides together have less often.", least=1)] = 5,
    counting: Counting,
) -> Table:
    """Find the terms that mark the chosen texts against others.

    Those commoner in the chosen texts come first, and those commoner on the other side last. Zeta and the spread
    are over units, which are segments of 2,000 tokens unless you say otherwise.
    """
    ours, is_ranged = job.texts, bool(chapters or against_chapters)
    theirs = job.also_read = _named(job, against) if against else ours if is_ranged else job.corpus.texts()
    if job.is_whole_corpus and against:
        ours = [text for text in ours if text not in theirs]
    smaller = min(sum(text.tokens for text in side) for side in (ours, theirs))
    unit = counting.unit or ("chapter" if is_ranged else str(max(min(_SEGMENT, smaller // _FEWEST_SEGMENTS), 50)))
    if is_ranged and unit == "work":
        raise CallError("To compare chapters, choose a unit smaller than the work.")
    texts = list({text.id: text for text in ours + theirs}.values())
    counts = count_units(replace(job, texts=texts), replace(counting, unit=unit), with_front_matter=True)
    is_ours, is_theirs = _within(counts, ours, chapters), _within(counts, theirs, against_chapters)
    # What is named on both sides belongs to the one that named it more narrowly.
    if against_chapters and not chapters:
        is_ours &= ~is_theirs
    sides = np.flatnonzero(is_ours), np.flatnonzero(is_theirs & ~is_ours)
    if not all(map(len, sides)):
        raise CallError("One side is empty. Choose some texts or chapters, and leave others to compare them with.")
    counts = counts.commonest(counting.commonest) if counting.commonest else counts

    here, there = map(counts.total, sides)
    sizes = [int(counts.sizes[rows].sum()) for rows in sides]
    spreads = [_spread(counts, rows, unit) for rows in sides]
    scores = {
        "likelihood": log_likelihood(here, there, *sizes),
        "ratio": log_ratio(here, there, *sizes),
        "zeta": spreads[0] - spreads[1],
    }
    kept = np.flatnonzero(here + there >= min_count)
    kept = kept[np.lexsort((-scores["likelihood"][kept], -scores[rank][kept]))]
    layout = [
        Column("term", TermNames(counts, kept), is_source_text=True),
        Column("likelihood", scores["likelihood"][kept].round(3), "+,.1f"),
        Column("log_ratio", scores["ratio"][kept].round(3), "+.2f"),
        Column("zeta", scores["zeta"][kept].round(4), "+.2f"),
        Column("a_count", here[kept], ",d"),
        Column("b_count", there[kept], ",d"),
        Column("a_spread", spreads[0][kept].round(4), ".0%"),
        Column("b_spread", spreads[1][kept].round(4), ".0%"),
    ]
    a, b = (_described(counts, rows) for rows in sides)
    summary = f"A is {a}; B is {b}. Above zero marks A. Spread is the share of units that have the term."
    summary += "" if len(kept) else " No term is frequent enough; lower the minimum count."
    opener = partial(open_term, counts, kept, [None] * 4 + [*sides, None, None])
    return Table(title="Keyness", summary=summary, layout=layout, opener=opener)


def _named(job: Job, against: tuple[str, ...]) -> list[TextInfo]:
    finder = Finder(job.corpus.texts())
    conditions = [word for word in against if "=" in word.replace("＝", "=") and not finder.titled(word)]
    return finder.select([word for word in against if word not in conditions], conditions)


def _within(counts: Counts, texts: list[TextInfo], chapters: str) -> Mask:
    is_kept = np.isin([unit.text_id for unit in counts.units], [text.id for text in texts])
    if not chapters:
        return is_kept
    numbers, is_named = np.array([unit.chapter for unit in counts.units]), np.zeros(len(is_kept), bool)
    for piece in regex.split(r"[,，、]", chapters):
        if not (ends := regex.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", piece)):
            raise CallError(f"Write chapters as numbers or ranges, such as 1-7,12, not {chapters}.")
        is_named |= (int(ends[1]) <= numbers) & (numbers <= int(ends[2] or ends[1]))
    return is_kept & is_named


def _spread(counts: Counts, rows: Ints, unit: str) -> Floats:
    """The scrap at a text's end would lower every share, so it is left out if there are full segments."""
    if unit.isdecimal() and (is_full := 2 * counts.sizes[rows] >= int(unit)).any():
        rows = rows[is_full]
    return counts.only(rows).spread() / len(rows)


def _described(counts: Counts, rows: Ints) -> str:
    text_ids = {counts.units[row].text_id for row in rows}
    texts = counts.shelf.info(min(text_ids)).title if len(text_ids) == 1 else counted(len(text_ids), "text")
    return f"{texts} ({counted(int(counts.sizes[rows].sum()), 'token')} in {counted(len(rows), 'unit')})"
