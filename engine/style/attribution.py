"""The attribution analysis."""

from collections import Counter
from dataclasses import replace
from typing import Annotated, Literal

import numpy as np

from engine.analysis import Job, Option
from engine.errors import CallError, JianwenError
from engine.results.base import Result, counted
from engine.results.pairs import unscored
from engine.results.ranking import Ranking
from engine.store.selection import Finder
from engine.style.recipe import Recipe
from engine.text.units import check_unit


def attribute(
    job: Job,
    *,
    known: Annotated[tuple[str, ...], Option("Learn from these texts only, rather than all that have the label.")] = (),
    unit: Annotated[str, Option("Judge each work, chapter, paragraph, or N tokens.")] = "work",
    by: Annotated[
        Literal["ranking", "features", "parts", "agreement", "shared"],
        Option("The ranking, or the evidence on one text."),
    ] = "ranking",
    recipe: Recipe,
) -> Result:
    """Rank the known authors as the writer of a text, and show the features behind the ranking.

    With nothing chosen, every text without an author is judged. A file is judged without being
    imported. A text that has an author is first held out of the known texts.
    """
    from engine.style.judging import judge_texts
    from engine.style.study import known_among, prepare

    check_unit(unit)
    job.also_read = known_among(Finder(job.corpus.texts()).select(known), recipe.target)
    questioned = [text for text in job.texts if not (job.is_whole_corpus and recipe.target in text.labels)]
    if not questioned:
        raise JianwenError(
            f"Every text has its {recipe.target} already. Choose one to question, or evaluate the method."
        )
    if by != "ranking" and (len(questioned) > 1 or unit != "work"):
        raise CallError(f"The {by} view is of one whole text. Choose one.")
    judgements = judge_texts(
        prepare(job.corpus, job.also_read, questioned, recipe, job.progress), unit, recipe, known, job.progress
    )
    verdicts = ", ".join(
        f"{number:,} {verdict}" for verdict, number in Counter(j.verdict for j in judgements).most_common()
    )
    summary = f"{counted(len(judgements), 'text' if unit == 'work' else 'part')} judged: {verdicts}."
    ranking = Ranking(title="Attribution", summary=summary, shelf=job.corpus, judgements=judgements)
    if len(judgements) == 1:
        ranking = replace(ranking, views=judgements[0].views)
    if by != "ranking" and not judgements[0].is_comparable:
        raise JianwenError(f"There is no evidence to show. {judgements[0].reason}")
    if by == "shared" and by not in ranking.views:
        nothing = np.empty((0, 3), np.int64)
        return unscored(job.corpus, nothing, nothing, "shared, and left out")
    return ranking if by == "ranking" else judgements[0].explain(0) if by == "features" else ranking.view(by)
