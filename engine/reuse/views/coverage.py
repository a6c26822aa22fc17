"""How much of each chapter has a parallel."""

from functools import partial

import numpy as np

from engine.results.base import back_to
from engine.results.citations import by_text
from engine.results.pairs import Pairs
from engine.results.table import Column, Table
from engine.text.arrays import Ints, covered, piece_of, run_heads
from engine.text.document import Document


def chapter_lengths(document: Document) -> Ints:
    """In characters, from each chapter's first paragraph to its last."""
    starts, ends, places = document.paragraphs.T
    opens = run_heads(places)
    lengths = np.zeros(len(document.chapters), np.int64)
    lengths[places[opens]] = ends[np.roll(opens, -1)] - starts[opens]
    return lengths


def coverage(pairs: Pairs, text_ids: list[int]) -> Table:
    both = pairs.both_ways()
    both = both.only(np.flatnonzero(np.isin(both.a[:, 0], text_ids)))
    rows_of, places = dict(by_text(both.a)), np.zeros(len(both), np.int64)
    names: list[str] = []
    lengths = []
    for text_id in text_ids:
        document, rows = pairs.shelf.document(text_id), rows_of.get(text_id, np.arange(0))
        places[rows] = len(names) + piece_of(document.chapter_starts, both.a[rows, 1])
        title = pairs.shelf.info(text_id).title
        names += [f"{title} {chapter.number} {chapter.name}".strip() for chapter in document.chapters]
        lengths.append(chapter_lengths(document))
    characters = np.concatenate(lengths)
    is_between = both.a[:, 0] != both.b[:, 0]
    elsewhere, anywhere = (
        (100 * covered(both.a[kept], places[kept], len(names)) / np.maximum(characters, 1)).round(2)
        for kept in (is_between, slice(None))
    )
    layout = [
        Column.of("chapter", names),
        Column("in_other_works", elsewhere, ".1f"),
        Column("anywhere", anywhere, ".1f"),
        Column("pairs", np.bincount(places, minlength=len(names)), ",d"),
        Column("characters", characters, ",d"),
    ]
    summary = "The percentage of each chapter that has a parallel in other works, and anywhere."
    opener = partial(_open, both, places, names)
    return Table(
        title="Coverage",
        summary=summary,
        shelf=pairs.shelf,
        views=back_to(pairs, "pairs"),
        layout=layout,
        opener=opener,
    )


def _open(both: Pairs, places: Ints, names: list[str], row: int, column: int) -> Pairs | None:
    rows = np.flatnonzero((places == row) & ((both.a[:, 0] != both.b[:, 0]) | (column != 1)))
    return both.only(rows[np.argsort(both.a[rows, 1], kind="stable")], names[row]) if len(rows) else None
