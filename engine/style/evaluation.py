"""The evaluation analysis."""

from typing import Annotated

from engine.analysis import Analysis, FoldOption, Job, Option
from engine.results.table import Table
from engine.text.units import check_unit


def evaluate(
    job: Job,
    *,
    unit: Annotated[str, Option("Judge the held-out work whole, or by chapter, paragraph, or N tokens.")] = "work",
    most_works: Annotated[
        int, Option("Past this many works, hold out a tenth of them at a time.", least=2, most=100_000)
    ] = 500,
    fold: FoldOption = "all",
) -> Table:
    """Test attribution on the texts that have an author, holding out one work at a time.

    Features are chosen, scaled and weighed afresh without each held-out work.
    """
    from engine.style.candidates import gather
    from engine.style.scoreboard import scoreboard

    return scoreboard(job, gather(job.texts), check_unit(unit), most_works, fold)


EVALUATE = Analysis("evaluate", "Evaluate", "A", "jianwen evaluate --where genre=essay", evaluate)
