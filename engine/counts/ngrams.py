"""N-gram tables."""

from functools import partial
from typing import Annotated

import numpy as np

from engine.analysis import FoldOption, Job, Option
from engine.blockwork.resources import Resources
from engine.counts.options import PER, BreaksOption, PunctuationOption, WordsOption
from engine.counts.tallying import Wanted, tally
from engine.results.base import Request, counted
from engine.results.table import Column, SparseColumn, Table
from engine.tagging.layers import LayerOption, read_by
from engine.text.grams import Spellings
from engine.text.units import Unit, check_unit


def ngrams(
    job: Job,
    *,
    n: Annotated[int, Option("How many characters or words.", short="-n", least=1, most=1_000_000)] = 2,
    min_count: Annotated[int, Option("Leave out n-grams that occur less often.", least=1, most=2**31)] = 1,
    unit: Annotated[str, Option("Add a column for each work, chapter, paragraph, or N tokens.")] = "",
    rates: Annotated[bool, Option(f"Give rates per {PER:,} tokens in those columns, and overall.")] = False,
    breaks: BreaksOption = "punctuation",
    punctuation: PunctuationOption = False,
    fold: FoldOption = "all",
    words: WordsOption = False,
    layer: LayerOption = "text",
) -> Table:
    """Count runs of characters or words, commonest first.

    Forms that differ only in script, variant or case are counted together and shown as the texts most
    often spell them.
    """
    if unit:
        check_unit(unit)
    read_by(job, layer)
    words |= layer != "text"
    found = tally(job, Wanted(n, min_count, unit, breaks, punctuation, fold, words), Resources.from_environment())
    spellings, counts, kept = found.spellings, found.counts, len(found.counts)
    layout = [Column("ngram", spellings, is_source_text=True), Column("count", counts, ",d")]
    if rates:
        layout.append(Column("rate", (counts * (PER / max(found.bounds[-1], 1))).round(3), ",.2f"))
    places: list[Unit | None] = [*[None] * len(layout), *found.units]
    if found.by_unit is not None:
        for place, (part, size) in enumerate(zip(found.units, np.diff(found.bounds).tolist(), strict=True)):
            values = SparseColumn(found.by_unit, place, PER / max(size, 1) if rates else None)
            layout.append(Column(part.name, values, ",.2f" if rates else ",d"))

    summary = f"{counted(kept, f'different {n}-gram')} in {counted(len(job.texts), 'text')}"
    summary += f", each at least {min_count:,} times." if min_count > 1 else "."
    summary += f" Rates are per {PER:,} tokens." if rates else ""
    if not kept:
        summary += " Try a lower minimum count." if found.has_any else " Try a smaller n, or fewer breaks."
    options = {"breaks": breaks, "punctuation": punctuation, "fold": fold, "words": words, "apostrophes": False}
    whole = Request(
        "search", () if job.is_whole_corpus else tuple(text.id for text in job.texts), options | {"layer": layer}
    )
    return Table(title=f"{n}-grams", summary=summary, layout=layout, opener=partial(_open, whole, spellings, places))


def _open(whole: Request, spellings: Spellings, places: list[Unit | None], row: int, column: int) -> Request:
    options = {**whole.options, "query": spellings.query(row)}
    unit = places[column]
    return (
        Request("search", (unit.text_id,), options | {"span": unit.span})
        if unit
        else Request("search", whole.text_ids, options)
    )
