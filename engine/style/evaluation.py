"""The evaluation analysis."""

from typing import Annotated, Literal

from engine.analysis import Job, Option
from engine.errors import CallError
from engine.results.base import Result
from engine.store.selection import Finder
from engine.style.recipe import Recipe
from engine.text.units import check_unit


def evaluate(
    job: Job,
    *,
    unit: Annotated[str, Option("Judge the held-out work whole, or by chapter, paragraph, or N tokens.")] = "work",
    folds: Annotated[
        int, Option("Hold out works in so many groups; 0 is one at a time, or ten groups past 500 works.", least=0)
    ] = 0,
    test: Annotated[str, Option("A fixed split instead: hold out the texts with this FIELD=VALUE.")] = "",
    by: Annotated[
        Literal["texts", "authors", "confusion", "length", "seeds", "grid"], Option("Each prediction, or a summary.")
    ] = "texts",
    recipe: Recipe,
) -> Result:
    """Test attribution on the texts that have an author, holding out one work at a time.

    Features are chosen, scaled and weighed afresh without each held-out work. For any other target,
    whole authors are held out.
    """
    from engine.style.holdout import Plan
    from engine.style.scoreboard import scoreboard
    from engine.style.study import known_among

    if folds == 1:
        raise CallError("There must be at least two folds.")
    known = known_among(job.texts, recipe.target)
    tested = frozenset(text.id for text in Finder(known).select([], [test])) if test else frozenset()
    plan = Plan(job.corpus, known, recipe, check_unit(unit), folds, tested, job.is_whole_corpus)
    board = scoreboard(plan, job.progress)
    return board if by == "texts" else board.view(by)
