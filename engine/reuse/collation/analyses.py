"""The diff and collate analyses."""

from typing import Annotated, Literal, TypeAlias

import numpy as np

from engine.analysis import Job, Option
from engine.errors import CallError
from engine.results.alignment import Alignment, Layout, alignment_of, compare, witnesses_at
from engine.store.passages import PASSAGE_HELP, find_passage
from engine.text.arrays import Ints
from engine.text.dates import by_date
from engine.text.document import Shelf

PassagesOption: TypeAlias = Annotated[tuple[str, ...], Option(PASSAGE_HELP)]


def diff(
    job: Job,
    *,
    passages: PassagesOption,
    layout: Annotated[Layout, Option("One above the other, side by side, inline, or as a variant graph.")] = "stacked",
) -> Alignment:
    """Compare two passages, chapters or whole works, word by word.

    Each is TEXT, TEXT@CHAPTER (a number, or part of its heading) or TEXT@START:END.
    """
    if len(passages) != 2:
        raise CallError("A diff takes two passages. For more, collate them.")
    job.progress("Aligning", 0)
    return compare(job.corpus, _spans(job, passages), layout)


def collate(
    job: Job,
    *,
    passages: PassagesOption,
    layout: Annotated[Literal["stacked", "graph"], Option("An alignment table, or a variant graph.")] = "stacked",
) -> Alignment:
    """Collate several witnesses of one passage into a table, a variant graph or an apparatus.

    Each is TEXT, TEXT@CHAPTER (a number, or part of its heading) or TEXT@START:END. The base is the
    earliest by its date label, else the first by title; the order in which they are given does not matter.
    """
    if len(passages) < 2:
        raise CallError("Name at least two witnesses to collate.")
    job.progress("Aligning", 0)
    return collation(job.corpus, _spans(job, passages), layout)


def collation(shelf: Shelf, spans: Ints, layout: Layout = "stacked") -> Alignment:
    from engine.reuse.collation import progressive

    witnesses = witnesses_at(shelf, in_date_order(shelf, spans))
    result = alignment_of("Collation", shelf, witnesses, *progressive.collate([w.text for w in witnesses]), layout)
    result.notes += ["A is the base: the earliest by date label, or else the first by title."]
    return result


def in_date_order(shelf: Shelf, spans: Ints) -> Ints:
    return np.array(sorted(spans.tolist(), key=lambda span: (by_date(shelf.info(span[0])), span[1:])))


def _spans(job: Job, names: tuple[str, ...]) -> Ints:
    passages = [find_passage(job.corpus, name) for name in names]
    job.texts = [job.corpus.info(passage.text_id) for passage in passages]
    return np.array([(passage.text_id, passage.start, passage.end) for passage in passages])


_FORMATS = ("apparatus", "tei", "collatex", "dot", "gexf")
