"""The parallel-passages analysis."""

from functools import partial
from math import log2
from typing import Annotated, Literal

import numpy as np

from engine.analysis import Analysis, Job, Option
from engine.results.alignment import Pairs
from engine.results.base import Result, counted
from engine.reuse.heatmaps import by_chapter, by_work
from engine.store.selection import Finder
from engine.text.document import TextInfo

_BAR, _AT_TOKENS, _LOWEST_BAR = 39.0, 3_600_000, 34.0
_BITS_PER_STEP = 3.0


def reuse(
    job: Job,
    *,
    against: Annotated[
        tuple[str, ...], Option("Also compare the chosen texts with these, but these not with one another. * is all.")
    ] = (),
    scope: Annotated[
        Literal["all", "between", "within"], Option("Keep pairs between texts, within a text, or all.")
    ] = "all",
    sensitivity: Annotated[
        int, Option("Higher finds more parallels, and more chance likenesses.", least=1, most=9)
    ] = 5,
    by: Annotated[
        Literal["pair", "work", "chapter"], Option("A row for each pair, or a heatmap of works or chapters.")
    ] = "pair",
) -> Result:
    """Find parallel passages, between texts and within them.

    A pair's score is how unlikely its shared wording is, in bits, so a short distinctive line can
    outscore a long formula. Gaps, loan characters and reordered clauses are allowed.
    """
    from engine.reuse.detect import find_parallels

    chosen = {text.id for text in job.texts}
    named = Finder(job.corpus.texts()).select(against) if against else []
    job.also_read = others = [text for text in named if text.id not in chosen]
    found, too_common = find_parallels(
        job.corpus, job.texts, others, score_bar(job.texts + others, sensitivity), job.progress
    )

    a, b, scores, shared = (
        np.concatenate([getattr(part, name) for part in found]) for name in ("a", "b", "scores", "shared")
    )
    rows = np.lexsort((b[:, 1], b[:, 0], a[:, 1], a[:, 0], -scores))
    if scope != "all":
        rows = rows[(a[rows, 0] == b[rows, 0]) == (scope == "within")]
    subject = job.texts[0].title if len(job.texts) == 1 else counted(len(job.texts), "text")
    summary = f"{counted(len(rows), 'pair')} of parallel passages in {subject}"
    summary += f" and with {counted(len(others), 'other')}." if others else "."
    if not len(rows):
        summary += " A higher sensitivity, or more texts to compare against, may find some."

    down, across = [text.id for text in job.texts + others], [text.id for text in job.texts]
    overview = by_chapter if by == "chapter" else partial(by_work, down=down, across=across)
    pairs = Pairs(
        title="Parallels",
        summary=summary,
        shelf=job.corpus,
        a=a[rows],
        b=b[rows],
        scores=scores[rows],
        shared=shared[rows],
        view=overview,
    )
    if too_common:
        pairs.notes.append(
            f"{counted(too_common, 'token')} begin wording that recurs thousands of times, and were not searched from."
        )
    return pairs if by == "pair" else overview(pairs)


def score_bar(texts: list[TextInfo], sensitivity: int) -> float:
    """The least score to report. Each doubling of the corpus doubles a passage's chance matches, and costs a bit."""
    growth = log2(sum(text.tokens for text in texts) / _AT_TOKENS)
    return max(_BAR + growth, _LOWEST_BAR) + _BITS_PER_STEP * (5 - sensitivity)


REUSE = Analysis(
    "reuse",
    "Parallels",
    "p",
    "jianwen reuse 荀子 --against '*'",
    reuse,
    in_app=lambda chosen: {"by": "work", "against": ("*",) if chosen == 1 else ()},
)
