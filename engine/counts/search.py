"""The search analysis: a concordance, and the other views of its hits."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

import numpy as np

from engine.analysis import FoldOption, Job, Option
from engine.counts.finding import find
from engine.counts.options import BreaksOption, PunctuationOption, WordsOption
from engine.counts.query import Query
from engine.counts.surroundings import Company
from engine.results.base import Result, View, counted
from engine.results.concordance import Concordance
from engine.tagging.layers import LayerOption, read_by
from engine.text.arrays import run_heads
from engine.text.units import span_of

_VIEWS = {
    "work": "counts and rates",
    "chapter": "counts and rates",
    "left": "sorted by what comes before",
    "right": "sorted by what follows",
    "match": "sorted by the hit's own wording",
    "dispersion": "where in each text the hits fall",
    "collocates": "what stands near more than by chance",
    "network": "how those stand with each other",
}
_ON_LAYERS = {
    "words": "Put spaces between the words, as jianwen tags divides them.",
    "lemmas": "Give each word as its lemma, as jianwen tags shows it.",
    "classes": "The classes are ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN SCONJ SYM VERB X.",
}


def search(
    job: Job,
    *,
    query: Annotated[str, Option("The words or pattern to find, in either script.")],
    regex: Annotated[bool, Option("Read the query as a regular expression.")] = False,
    by: Annotated[
        Literal["hit", "work", "chapter", "left", "right", "match", "dispersion", "collocates", "network"],
        Option("Each hit in order; counts by work or chapter; hits sorted by left, right or match; or a summary."),
    ] = "hit",
    fold: FoldOption = "all",
    breaks: BreaksOption = "never",
    punctuation: PunctuationOption = False,
    words: WordsOption = False,
    layer: LayerOption = "text",
    apostrophes: Annotated[bool, Option("Also find a word beside an apostrophe, as Alice in Alice's.")] = True,
    span: Annotated[str, Option("Only hits that start between these offsets, as START:END.")] = "",
    window: Annotated[int, Option("Collocates stand within so many tokens of a hit.", least=1, most=50)] = 5,
) -> Result:
    """Find a word, phrase or pattern, and show it in context.

    Plain search looks through punctuation and matches whole words. A regular expression runs on the
    text as written, punctuation included. Both match across scripts and variant forms.
    """
    first, end = span_of(span)
    read_by(job, layer)
    words |= layer != "text"
    hits = find(job.corpus, job.texts, Query(query, regex, fold, breaks, punctuation, words, apostrophes), job.progress)
    hits = hits[(hits[:, 1] >= first) & (hits[:, 1] < end)]
    where = f"{np.count_nonzero(run_heads(hits[:, 0])):,} of {counted(len(job.texts), 'text')}"
    summary = f"{counted(len(hits), 'hit')} for {query} in {where}."
    if not len(hits) and not regex and layer != "text":
        summary += f" {_ON_LAYERS[layer]}"
    elif not len(hits) and not regex:
        summary += " Plain search matches whole words; for part of a word or a pattern, turn on regex."
    concordance = Concordance(title=f"Search {query}", summary=summary, shelf=job.corpus, hits=hits)
    concordance = with_views(concordance, Company(job.texts, query, fold, words, window))
    return concordance if by == "hit" else concordance.view(by)


def with_views(concordance: Concordance, company: Company) -> Concordance:
    """For hits that are in the order of the texts."""
    return replace(
        concordance, views={name: View(about, partial(_view, name, company)) for name, about in _VIEWS.items()}
    )


def _view(name: str, company: Company, concordance: Concordance) -> Result:
    from engine.counts.collocates import collocate_network, collocate_table
    from engine.counts.sorting import sorted_by
    from engine.counts.spread import dispersion, spread_table

    match name:
        case "work" | "chapter":
            return spread_table(concordance, texts=company.texts, by=name)
        case "dispersion":
            return dispersion(concordance, texts=company.texts)
        case "collocates":
            return collocate_table(company, concordance)
        case "network":
            return collocate_network(company, concordance)
    return sorted_by(name, company, concordance)
