"""The dot plot of two texts, or of one against itself."""

import numpy as np

from engine.results.base import back_to
from engine.results.dots import DotPlot, Extent
from engine.results.pairs import Pairs
from engine.text.document import Shelf

DOTS_ABOUT = "a dot plot of order and rearrangement"


def dot_plot(pairs: Pairs, text_ids: list[int]) -> DotPlot:
    down, across = (_extent(pairs.shelf, text_id) for text_id in (text_ids[0], text_ids[-1]))
    both = pairs.both_ways()
    facing = both.only(np.flatnonzero((both.a[:, 0] == text_ids[0]) & (both.b[:, 0] == text_ids[-1])))
    summary = f"{down.title} runs down and {across.title} across. A falling line is shared order."
    return DotPlot(
        title="Dot plot",
        summary=summary,
        shelf=pairs.shelf,
        views=back_to(pairs, "pairs"),
        pairs=facing,
        down=down,
        across=across,
    )


def _extent(shelf: Shelf, text_id: int) -> Extent:
    document = shelf.document(text_id)
    names, numbers = [chapter.name for chapter in document.chapters], [chapter.number for chapter in document.chapters]
    return Extent(shelf.info(text_id).title, len(document.body), document.chapter_starts, names, numbers)
