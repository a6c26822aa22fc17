"""From spans (rows of text id, start, end) to their wording and their place in a work."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.results.base import Columns, Passage
from engine.text.arrays import Ints, run_heads
from engine.text.document import Shelf


def by_text(spans: Ints) -> Iterator[tuple[int, Ints]]:
    """Each text id among the spans, with the rows that belong to it."""
    order = np.argsort(spans[:, 0], kind="stable")
    heads = np.flatnonzero(run_heads(spans[order, 0]))
    return zip(spans[order[heads], 0].tolist(), np.split(order, heads[1:]), strict=False)


def cite(shelf: Shelf, spans: Ints, prefix: str = "", context: int = 0) -> Columns:
    """Where each span stands and what it says, with `context` characters either side if asked."""
    titles, headings, texts, lefts, rights, marks = np.empty((6, len(spans)), object)
    chapters, paragraphs = np.empty((2, len(spans)), np.int64)
    for text_id, rows in by_text(spans):
        document = shelf.document(text_id)
        body, ranges = document.body, list(zip(spans[rows, 1].tolist(), spans[rows, 2].tolist(), strict=True))
        places, paragraphs[rows] = document.locate(spans[rows, 1])
        used, places = np.unique(places, return_inverse=True)
        found = [document.chapters[place] for place in used.tolist()]
        titles[rows] = shelf.info(text_id).title
        chapters[rows] = np.array([chapter.number for chapter in found])[places]
        headings[rows] = _objects([chapter.name for chapter in found])[places]
        texts[rows] = _objects([body[start:end] for start, end in ranges])
        marks[rows] = _objects(document.marks_at(spans[rows, 1]))
        if context:
            lefts[rows] = _objects([body[max(start - context, 0) : start] for start, _ in ranges])
            rights[rows] = _objects([body[end : end + context] for _, end in ranges])
    columns = {"doc": titles, "start": spans[:, 1], "end": spans[:, 2], "id": spans[:, 0]}
    columns |= {"chapter": chapters, "heading": headings, "paragraph": paragraphs}
    columns |= {"left": lefts, "text": texts, "right": rights} if context else {"text": texts}
    columns["mark"] = marks
    return {prefix + name: values.tolist() for name, values in columns.items()}


def citation(columns: Columns, row: int, prefix: str = "") -> str:
    """As in 荀子 · 勸學 ¶3, or with the edition's own mark, 荀子 · 勸學 ¶3 [001-2a]."""
    names = ("doc", "heading", "paragraph", "mark")
    title, heading, paragraph, mark = (columns[prefix + name][row] for name in names)
    return f"{title}{f' · {heading}' * bool(heading)} ¶{paragraph}{f' [{mark}]' * bool(mark)}"


def quoted(shelf: Shelf, passages: list[Passage]) -> str:
    cited = cite(shelf, np.array([(own.text_id, own.start, own.end) for own in passages]))
    return "\n".join(f"{text} ({citation(cited, row)})" for row, text in enumerate(cited["text"]))


def _objects(strings: list[str]) -> NDArray[np.object_]:
    # Left to itself numpy would pad every string to the longest.
    return np.fromiter(strings, object, len(strings))


@dataclass(frozen=True)
class Cited:
    """One field of `cite` as a table's column, read only for the rows that are asked for."""

    shelf: Shelf
    spans: Ints
    field: str

    def __len__(self) -> int:
        return len(self.spans)

    def take(self, rows: Ints) -> NDArray[np.object_]:
        return _objects(cite(self.shelf, self.spans[rows])[self.field])
