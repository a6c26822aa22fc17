"""The allusions analysis."""

from typing import Annotated

import numpy as np

from engine.analysis import Job, Option
from engine.counts.finding import find
from engine.counts.query import Query
from engine.errors import CallError
from engine.results.base import counted
from engine.results.pairs import Pairs
from engine.reuse.parallels import host_passage
from engine.store.selection import Finder
from engine.tagging.layers import LayerOption, read_by
from engine.text.units import span_of

_AROUND_A_FEW_WORDS = 20  # characters in all


def allusions(
    job: Job,
    *,
    passage: Annotated[str, Option("Only this wording: where the chosen texts have it, or else as pasted.")] = "",
    span: Annotated[str, Option("Only what lies between these offsets of the chosen text, as START:END.")] = "",
    against: Annotated[tuple[str, ...], Option("The possible sources.")] = ("*",),
    each: Annotated[
        int, Option("How many sources to keep for each line; 0 is 20 for a passage, 3 for a text.", least=0, most=100)
    ] = 0,
    layer: LayerOption = "text",
) -> Pairs:
    """Rank the passages that a text may be echoing, though they share only a few words.

    Rare words count in any order and any inflection, and more where they stand close or alike. Where
    texts have a date label, only earlier ones are sources.
    """
    from engine.reuse.allusion.search import find_allusions

    if job.is_whole_corpus and not passage.strip():
        raise CallError("Choose the text that alludes, or give a passage.")
    passages = np.array([(text.id, *span_of(span)) for text in job.texts])
    if passage.strip():
        hits = np.empty((0, 3), np.int64) if job.is_whole_corpus else find(job.corpus, job.texts, Query(passage))
        margins = np.maximum(_AROUND_A_FEW_WORDS - (hits[:, 2] - hits[:, 1]), 0) // 2
        hits += margins[:, None] * [0, -1, 1]
        passages = hits if len(hits) else np.array([(host_passage(job, passage).id, 0, len(passage))])
    job.also_read = sources = Finder(job.corpus.texts()).select(against)
    read_by(job, layer, [*map(job.corpus.info, set(passages[:, 0].tolist())), *sources])
    found = find_allusions(job.corpus, passages, sources, each or (20 if passage or span else 3), job.progress)
    pairs = Pairs(title="Allusions", shelf=job.corpus, **vars(found))
    pairs.summary = f"{counted(len(pairs), 'possible echo', 'possible echoes')}, likeliest first. "
    pairs.summary += (
        "These are leads to read, not findings."
        if len(pairs)
        else "A source must be another text, and not dated later."
    )
    return pairs
