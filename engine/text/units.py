"""Units of analysis: works, chapters, paragraphs, or windows of so many tokens."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.errors import CallError
from engine.text.arrays import Ints, piece_of
from engine.text.document import Shelf, distinct_titles
from engine.text.stream import Stream


@dataclass(frozen=True)
class Unit:
    text_id: int
    name: str
    start: int
    end: int | None  # None for a whole work
    row: int = 0  # its text's place in the stream
    chapter: int = 0  # the number of the one in which it starts
    part: str = ""  # its name within the work

    @property
    def span(self) -> str:
        return "" if self.end is None else f"{self.start}:{self.end}"


def span_of(span: str) -> tuple[int, int]:
    """The offsets in START:END, either of which may be left out."""
    start, colon, end = span.partition(":")
    if span and not (colon and (start + end).isdecimal() and len(span) < 24):
        raise CallError(f"Write a span as START:END, such as 120:480, not {span}.")
    if int(start or 0) > int(end or 2**31):
        raise CallError(f"The span {span} ends before it starts.")
    return int(start or 0), int(end or 2**31)


def check_unit(unit: str) -> str:
    if unit not in ("work", "chapter", "paragraph") and not (unit.isdecimal() and 0 < int(unit) < 2**31):
        raise CallError(f"The unit is work, chapter, paragraph or a number of tokens, not {unit}.")
    return unit


def cut_units(shelf: Shelf, stream: Stream, unit: str, titles: Sequence[str] = ()) -> tuple[list[Unit], Ints]:
    """The units of a stream, and the token at which each starts followed by where the last ends."""
    titles = titles or distinct_titles(stream.texts)
    if check_unit(unit) == "work":
        return [Unit(t.id, titles[row], 0, None, row) for row, t in enumerate(stream.texts)], stream.bounds
    units: list[Unit] = []
    bounds: list[int] = []
    for row, (text, title) in enumerate(zip(stream.texts, titles, strict=True)):
        first, end = stream.bounds[row : row + 2]
        document, starts = shelf.document(text.id), stream.starts[first:end]
        if unit.isdecimal():
            openings = np.arange(0, len(starts), int(unit))
            names = [f"{opening + 1}–{min(opening + int(unit), len(starts))}" for opening in openings.tolist()]
            offsets = starts[openings]
        else:
            offsets = document.chapter_starts if unit == "chapter" else document.paragraph_starts
            filled, openings = np.unique(piece_of(offsets, starts), return_index=True)
            offsets = offsets[filled]
            places, numbers = document.locate(offsets)
            chapters = [document.chapters[place] for place in places]
            names = [f"{chapter.number} {chapter.name}".strip() for chapter in chapters]
            if unit == "paragraph":
                names = [f"{name} ¶{number}" for name, number in zip(names, numbers, strict=True)]
        edges = [*offsets.tolist(), len(document.body)]
        starting_in = [document.chapters[place].number for place in piece_of(document.chapter_starts, offsets).tolist()]
        cuts = zip(names, edges, edges[1:], starting_in, strict=False)
        units += [
            Unit(text.id, f"{title} {name}", start, stop, row, number, name) for name, start, stop, number in cuts
        ]
        bounds += (first + openings).tolist()
    return units, np.array([*bounds, len(stream)])


def token_bounds(stream: Stream, units: Sequence[Unit]) -> Ints:
    """The bounds of units that were cut from another reading of the same texts."""
    bounds, row = [], -1
    for unit in units:
        first, end = stream.bounds[unit.row : unit.row + 2]
        bounds.append(first + (stream.starts[first:end].searchsorted(unit.start) if unit.row == row else 0))
        row = unit.row
    return np.array([*bounds, len(stream)])
