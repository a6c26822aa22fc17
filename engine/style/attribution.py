"""The attribution analysis."""

from collections import Counter
from typing import Annotated

from engine.analysis import Analysis, FoldOption, Job, Option
from engine.errors import JianwenError
from engine.results.base import counted
from engine.results.ranking import Ranking
from engine.store.selection import Finder
from engine.text.units import check_unit


def attribute(
    job: Job,
    *,
    known: Annotated[tuple[str, ...], Option("Learn from these texts only, rather than all that have an author.")] = (),
    unit: Annotated[str, Option("Judge each work, chapter, paragraph, or N tokens.")] = "work",
    fold: FoldOption = "all",
) -> Ranking:
    """Rank the known authors as the writer of a text, and show the features behind the ranking.

    With nothing chosen, every text without an author is judged. A file is judged without being
    imported. A text that has an author is first held out of the known texts.
    """
    from engine.style.candidates import gather
    from engine.style.judging import judge_texts

    check_unit(unit)
    candidates = gather(Finder(job.corpus.texts()).select(known))
    questioned = [text for text in job.texts if not (job.is_whole_corpus and text.author)]
    if not questioned:
        raise JianwenError(
            "Every text has an author already. Choose the text to question, or evaluate the method on them all."
        )
    job.also_read = candidates.texts
    judgements = judge_texts(job.corpus, questioned, candidates, unit, fold, job.progress)
    verdicts = ", ".join(
        f"{number:,} {verdict}" for verdict, number in Counter(j.verdict for j in judgements).most_common()
    )
    subject = counted(len(judgements), "text" if unit == "work" else "part")
    return Ranking(title="Attribution", summary=f"{subject} judged: {verdicts}.", judgements=judgements)


ATTRIBUTE = Analysis("attribute", "Attribute", "a", "jianwen attribute disputed.txt", attribute, takes="texts or files")
