"""Finding a word, phrase or pattern in texts."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.counts.phrases import hits_among
from engine.counts.query import Query
from engine.progress import Progress, silent
from engine.text.arrays import Ints, piece_of, run_heads
from engine.text.document import Shelf, TextInfo
from engine.text.patterns import compile_pattern, matches


def find(shelf: Shelf, texts: Sequence[TextInfo], query: Query, progress: Progress = silent) -> Ints:
    """Rows of text id, start and end, in the order of the texts."""
    found = (_by_pattern if query.regex else hits_among)(shelf, texts, query, progress)
    return np.concatenate([np.empty((0, 3), np.int64), *found])


def _by_pattern(shelf: Shelf, texts: Sequence[TextInfo], query: Query, progress: Progress) -> Iterator[Ints]:
    pattern = compile_pattern(query.text, query.fold)
    for done, text in enumerate(texts):
        progress(f"Searching {text.title}", done / len(texts))
        document = shelf.document(text.id)
        starts, ends, chapters = document.paragraphs.T
        opens = run_heads(chapters)
        bodies = zip(starts[opens].tolist(), ends[np.roll(opens, -1)].tolist(), strict=True)
        spans = np.array(
            [span for body in bodies for span in matches(pattern, document.searchable, *body, groups=query.groups)],
            np.int64,
        ).reshape(-1, 2)
        # Lesser headings lie between the paragraphs of a chapter.
        outside = spans[:, 0] > ends[piece_of(starts, spans[:, 0])]
        yield np.column_stack([np.full(len(spans), text.id), spans])[~outside]
