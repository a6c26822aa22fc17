"""The verification analysis."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import numpy as np

from engine.analysis import Job, Option
from engine.errors import CallError
from engine.results.base import counted
from engine.results.table import Column, Table
from engine.store.selection import Finder
from engine.style.recipe import Measuring

if TYPE_CHECKING:
    from engine.style.impostors import Explanation, Problem

_SURE = 0.8
_NO_ANSWER = 0.05  # this close to even odds, PAN's "I do not know" is the honest answer
_FEWEST_TOKENS = 100


def verify(
    job: Job,
    *,
    against: Annotated[tuple[str, ...], Option("The known texts.")] = (),
    author: Annotated[str, Option("Or all the texts with this author, or with this value of the target.")] = "",
    pan: Annotated[str, Option("Or a folder of PAN problems to answer.")] = "",
    train: Annotated[str, Option("A folder of PAN problems with a truth.txt, to calibrate on.")] = "",
    recipe: Measuring,
) -> Table:
    """Ask whether a text is by the same hand as some known ones, when it may well be by no one known.

    Its likeness to them is ranked among that of impostors from the corpus. The probability assumes
    that, beforehand, it was as likely as not.
    """
    from engine.style.impostors import FEWEST_IMPOSTORS, Verifier, calibrated
    from engine.style.problems import from_corpus, from_pan

    if pan:
        job.texts = []
        examination = from_pan(job, Path(pan).expanduser(), Path(train).expanduser() if train else None, recipe)
    elif job.is_whole_corpus or train or not (against or author):
        raise CallError("Choose the text to question and what to verify it against, or give a folder of PAN problems.")
    elif against and author:
        raise CallError("Give the known texts or an author, not both.")
    else:
        known = Finder(job.corpus.texts()).select(against, [f"{recipe.target}={author}"] if author else [])
        examination = from_corpus(job, known, job.texts, recipe)
    job.progress("Comparing with impostors", 0.6)
    verifier, problems = Verifier(examination.features), examination.problems
    measures, trials = (np.array(list(map(verifier.measure, p))).reshape(-1, 4) for p in (problems, examination.trials))
    chances = calibrated(trials, examination.answers, measures)
    sizes = examination.features.whole.sizes

    summary = f"{counted(len(problems), 'problem')}, calibrated on {counted(len(trials), 'trial')}."
    can_tell = (measures[:, 3] >= FEWEST_IMPOSTORS) & (chances is not None)
    if chances is None:
        summary = (
            "There are too few known works to calibrate on, so the probability is a guess from the impostors alone."
        )
        chances = np.where(measures[:, 3] >= FEWEST_IMPOSTORS, 0.25 + 0.5 * measures[:, 1] ** 2, 0.5)
    if pan:
        chances[np.abs(chances - 0.5) < _NO_ANSWER] = 0.5
    is_short = np.array([min(sizes[p.questioned], sizes[p.known].sum()) < _FEWEST_TOKENS for p in problems])
    verdicts = np.select(
        [is_short, ~can_tell, chances >= _SURE, chances <= 1 - _SURE],
        ["too short", "uncertain", "same", "different"],
        "uncertain",
    )
    layout = [
        Column.of("problem", [problem.name for problem in problems]),
        Column("probability", chances, ".2f"),
        Column("verdict", verdicts.astype(object)),
        Column("likeness", measures[:, 0].round(4), ".2f"),
        Column("beats", measures[:, 1].round(4), ".0%"),
        Column("impostors", measures[:, 3].astype(int), ",d"),
    ]
    return Table(
        title="Verification", summary=summary, layout=layout, opener=partial(_open, verifier.explainer(), problems)
    )


def _open(explanation: "Explanation", problems: "list[Problem]", row: int, column: int) -> Table:
    return explanation.table(problems[row])
