"""N-gram tables."""

from functools import partial
from typing import Annotated

import numpy as np

from engine.analysis import Analysis, FoldOption, Job, Option
from engine.counts.options import PER, BreaksOption, PunctuationOption, WordsOption
from engine.results.base import Request, counted
from engine.results.table import Column, SparseColumn, Table
from engine.tagging.layers import LayerOption, read_by
from engine.text.grams import Spellings, count_grams
from engine.text.stream import Lexicon, read_stream
from engine.text.units import Unit, check_unit, cut_units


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
    job.progress("Reading the texts", 0)
    stream = read_stream(job.corpus, job.texts, Lexicon(fold), punctuation=punctuation, words=words)
    job.progress("Counting", 0.2)
    grams = count_grams(stream, n, breaks, spaced=words)
    kept = int(np.count_nonzero(grams.counts >= min_count))
    spellings, counts = grams.spellings.only(slice(kept)), grams.counts[:kept]
    layout = [Column("ngram", spellings, is_source_text=True), Column("count", counts, ",d")]
    if rates:
        layout.append(Column("rate", (PER * counts / max(len(stream), 1)).round(3), ",.2f"))
    places: list[Unit | None] = [None] * len(layout)
    if unit:
        job.progress(f"Counting by {unit}", 0.7)
        units, bounds = cut_units(job.corpus, stream, unit)
        matrix = grams.by_unit(bounds)[:kept].tocsc()
        for place, (part, size) in enumerate(zip(units, np.diff(bounds).tolist(), strict=True)):
            values = SparseColumn(matrix, place, PER / max(size, 1) if rates else None)
            layout.append(Column(part.name, values, ",.2f" if rates else ",d"))
        places += units

    summary = f"{counted(kept, f'different {n}-gram')} in {counted(len(job.texts), 'text')}"
    summary += f", each at least {min_count:,} times." if min_count > 1 else "."
    summary += f" Rates are per {PER:,} tokens." if rates else ""
    if not kept:
        summary += " Try a lower minimum count." if len(grams.counts) else " Try a smaller n, or fewer breaks."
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


NGRAMS = Analysis(
    "ngrams",
    "N-grams",
    "n",
    "jianwen ngrams 論語 孟子 -n 2 --unit work --rates",
    ngrams,
    in_app=lambda chosen: {"unit": "work"},
)
