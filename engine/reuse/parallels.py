"""The analyses that find parallel passages: among texts, and for one pasted passage."""

from dataclasses import replace
from functools import partial
from math import log2
from typing import Annotated, Literal, TypeAlias

import numpy as np

from engine.analysis import Job, Option
from engine.errors import CallError
from engine.results.base import Result, counted
from engine.results.pairs import Pairs, matching
from engine.reuse.views import formulas
from engine.reuse.views.menu import views_of_pairs
from engine.store.selection import Finder
from engine.text.arrays import Mask
from engine.text.document import TextInfo
from engine.text.prepared import prepare

_BAR, _AT_TOKENS, _LOWEST_BAR = 39.5, 3_600_000, 37.0
_BITS_PER_STEP = 3.0
_PASTED_ALLOWANCE = 9.0  # one passage has few chance matches, and its reader wants even the short ones

SensitivityOption: TypeAlias = Annotated[
    int, Option("Higher finds more parallels, and more chance likenesses.", least=1, most=9)
]
_BY_HELP = (
    "The view: pair, group, coverage, dots, network, chapter-network, substitution, formula, accuracy; "
    "or a heatmap by work, chapter or any label."
)


def reuse(
    job: Job,
    *,
    against: Annotated[
        tuple[str, ...], Option("Also compare the chosen texts with these, but these not with one another. * is all.")
    ] = (),
    scope: Annotated[
        Literal["all", "between", "within"], Option("Keep pairs between texts, within a text, or all.")
    ] = "all",
    sensitivity: SensitivityOption = 5,
    by: Annotated[str, Option(_BY_HELP)] = "pair",
    by_length: Annotated[bool, Option("In a heatmap, give the share of each row that has a parallel.")] = False,
    keep: Annotated[
        Literal["all", "accepted", "unrejected", "unjudged"], Option("Which pairs to keep, by your judgements.")
    ] = "all",
    n: Annotated[
        int, Option("If above 0, skip the scoring and list every shared run of at least n tokens.", "-n", 0, 200)
    ] = 0,
    gold: Annotated[str, Option("For the accuracy view: a JSON Lines or CSV file of labelled pairs.")] = "",
) -> Result:
    """Find parallel passages, between texts and within them.

    A pair's score is how unlikely its shared wording is, in bits, so a short distinctive line can
    outscore a long formula. Gaps, loan characters and reordered clauses are allowed.
    """
    from engine.reuse.detection.detect import Method, find_parallels

    chosen = {text.id for text in job.texts}
    named = Finder(job.corpus.texts()).select(against) if against else []
    job.also_read = others = [text for text in named if text.id not in chosen]
    views = views_of_pairs(job.texts, others, by_length, gold)
    by = "accuracy" if gold else by.strip().casefold()
    if by not in ("pair", *views):
        raise CallError(
            f"There is no view called {by} for these texts. Choose from pair, {', '.join(views)}."
            + " A dot plot needs one text or two." * (by == "dots")
        )
    method = Method(score_bar(job.texts + others, sensitivity), n)
    found, set_aside = find_parallels(job.corpus, job.texts, others, method, job.progress)

    pairs = Pairs(title="Parallels", shelf=job.corpus, views=views, **vars(found))
    if not (is_kept := _is_kept(pairs, scope, keep)).all():
        pairs = pairs.only(np.flatnonzero(is_kept))
    subject = job.texts[0].title if len(job.texts) == 1 else counted(len(job.texts), "text")
    pairs.summary = f"{counted(len(pairs), 'shared run' if n else 'pair')} in {subject}"
    pairs.summary += f" and with {counted(len(others), 'other')}." if others else "."
    if not len(pairs):
        pairs.summary += (
            f" A {'lower n' if n else 'higher sensitivity'}, or more texts to compare against, may find some."
        )
    set_aside = formulas.recurring(set_aside)
    views["formula"] = replace(views["formula"], make=partial(formulas.formula_table, formulas=set_aside))
    if len(set_aside):
        pairs.notes.append(formulas.describe(set_aside))
    if by != "pair":
        job.progress("Summing up", 1)
    return pairs if by == "pair" else pairs.view(by)


def trace(
    job: Job,
    *,
    passage: Annotated[str, Option("Type or paste any passage, in either script.")],
    sensitivity: SensitivityOption = 5,
) -> Pairs:
    """Find the parallels of a passage that you paste in."""
    from engine.reuse.detection.detect import Method, find_parallels

    pasted = host_passage(job, passage)
    method = Method(score_bar(job.texts, sensitivity) - _PASTED_ALLOWANCE)
    found, _ = find_parallels(job.corpus, [pasted], job.texts, method, job.progress)
    pairs = Pairs(title="Trace", shelf=job.corpus, **vars(found))
    pairs = pairs.only(np.flatnonzero(pairs.b[:, 0] != pasted.id))
    pairs.summary = f"{counted(len(pairs), 'parallel')} of the passage in {counted(len(job.texts), 'text')}."
    if not len(pairs):
        pairs.summary += " For a few words or a stock phrase, search; for a loose echo, look for allusions."
    return pairs


def host_passage(job: Job, passage: str) -> TextInfo:
    pasted = prepare("pasted", "", passage)
    if not pasted.info.tokens:
        raise CallError("The passage has no words.")
    return job.corpus.host(pasted)


def score_bar(texts: list[TextInfo], sensitivity: int) -> float:
    """The least score to report. Each doubling of the corpus doubles a passage's chance matches, and costs a bit."""
    growth = log2(sum(text.tokens for text in texts) / _AT_TOKENS)
    return max(_BAR + growth, _LOWEST_BAR) + _BITS_PER_STEP * (5 - sensitivity)


def _is_kept(pairs: Pairs, scope: str, keep: str) -> Mask:
    kept: Mask = ((pairs.a[:, 0] == pairs.b[:, 0]) == (scope == "within")) | (scope == "all")
    if keep != "all":
        judged = pairs.shelf.judged()
        rulings = np.array([*judged.rulings, ""])[matching(pairs.a, pairs.b, judged.a, judged.b)]
        kept &= {"accepted": rulings == "accepted", "unrejected": rulings != "rejected", "unjudged": rulings == ""}[
            keep
        ]
    return kept
