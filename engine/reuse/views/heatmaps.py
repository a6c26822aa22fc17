"""Pairs summed up by label, opening into works, opening into chapters, opening into the pairs themselves."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.results.base import Result, View, back_to
from engine.results.citations import by_text
from engine.results.graph import Graph
from engine.results.matrix import Axis, Matrix
from engine.results.pairs import Pairs
from engine.reuse.views.coverage import chapter_lengths
from engine.reuse.views.dots import DOTS_ABOUT, dot_plot
from engine.text.arrays import Floats, Ints, Mask, covered, piece_of
from engine.text.document import Shelf, distinct_titles
from engine.text.folding import fold_forms

UNLABELLED = "(none)"


@dataclass(frozen=True)
class Division:
    """An axis, the place on it of each span, and how many characters each place holds."""

    axis: Axis
    places: Ints
    lengths: Callable[[], Ints]


def heatmap(pairs: Pairs, down: list[int], across: list[int], by: str, *, by_length: bool = False) -> Matrix:
    """A heatmap of texts, given by their ids. `by` is work, chapter or a label's field."""
    both, rows, columns = _divide(pairs, down, across, by)
    cells = rows.places * len(columns.axis.names) + columns.places
    filled, places = np.unique(cells, return_inverse=True)
    summary = pairs.summary
    values: Ints | Floats
    if by_length:
        lengths = rows.lengths()[filled // max(len(columns.axis.names), 1)]
        values = (100 * covered(both.a, places, len(filled)) / np.maximum(lengths, 1)).round(3)
        summary += " A cell is the share of its row that has a parallel in its column."
    else:
        values = np.bincount(places[~_is_mirror(both, cells)], minlength=len(filled))
    return Matrix(
        title=pairs.title,
        summary=summary,
        notes=pairs.notes,
        shelf=pairs.shelf,
        views=back_to(pairs, "pairs"),
        down=rows.axis,
        across=columns.axis,
        cells=filled,
        values=values,
        measure="percent" if by_length else "pairs",
        opener=partial(_open, both, cells, rows.axis, columns.axis, by, by_length),
    )


def network(pairs: Pairs, text_ids: list[int], by: str) -> Graph:
    """Works or chapters, joined by as many pairs as they have."""
    matrix = heatmap(pairs, text_ids, text_ids, by)
    sources, targets = np.divmod(matrix.cells, max(len(matrix.across.names), 1))
    return Graph(
        title="Network",
        summary=pairs.summary,
        shelf=pairs.shelf,
        views=matrix.views,
        nodes=matrix.down.names,
        edges=np.column_stack([sources, targets, matrix.values.astype(int)])[sources < targets],
        opener=partial(_open_edge, matrix),
    )


def _open_edge(matrix: Matrix, source: int, target: int) -> Result:
    opened = matrix.beneath(source, target)
    assert isinstance(opened, Result)
    return opened.view("pairs") if isinstance(opened, Matrix) else opened


def _divide(pairs: Pairs, down: list[int], across: list[int], by: str) -> tuple[Pairs, Division, Division]:
    both = pairs.both_ways()
    both = both.only(np.flatnonzero(np.isin(both.a[:, 0], down) & np.isin(both.b[:, 0], across)))
    if by == "chapter":
        return both, _chapters(pairs.shelf, both.a), _chapters(pairs.shelf, both.b)
    if by == "work" and len(across) == 1:
        # A single column reads best as a ranking.
        totals = np.bincount(_places(down, both.a[:, 0]), minlength=len(down))
        down = [down[place] for place in np.argsort(-totals, kind="stable")]
    return both, _works(pairs.shelf, both.a, down, by), _works(pairs.shelf, both.b, across, by)


def _places(ids: list[int], wanted: Ints) -> Ints:
    order = np.argsort(ids)
    return order[np.searchsorted(ids, wanted, sorter=order)]


def _works(shelf: Shelf, spans: Ints, text_ids: list[int], by: str) -> Division:
    texts = [shelf.info(text_id) for text_id in text_ids]
    axis, groups = Axis(distinct_titles(texts), text_ids), np.arange(len(texts))
    if by != "work":
        labels = [text.labels.get(by, UNLABELLED) for text in texts]
        _, firsts, groups = np.unique(fold_forms(labels), return_index=True, return_inverse=True)
        axis = Axis([labels[first] for first in firsts], list(range(1, len(firsts) + 1)))

    def lengths() -> Ints:
        return np.bincount(groups, [chapter_lengths(shelf.document(i)).sum() for i in text_ids]).astype(np.int64)

    return Division(axis, groups[_places(text_ids, spans[:, 0])], lengths)


def _chapters(shelf: Shelf, spans: Ints) -> Division:
    """Only those chapters that have a parallel."""
    axis, places, lengths = Axis([], [], is_named_by_number=True), np.empty(len(spans), np.int64), []
    groups = list(by_text(spans))
    for (text_id, rows), title in zip(groups, distinct_titles([shelf.info(i) for i, _ in groups]), strict=True):
        document = shelf.document(text_id)
        used, inverse = np.unique(piece_of(document.chapter_starts, spans[rows, 1]), return_inverse=True)
        places[rows] = len(axis.names) + inverse
        lengths += chapter_lengths(document)[used].tolist()
        for chapter in (document.chapters[place] for place in used):
            axis.names.append(f"{title} {chapter.name}".strip() if len(groups) > 1 else chapter.name or title)
            axis.numbers.append(chapter.number)
    return Division(axis, places, lambda: np.array(lengths, np.int64))


def _is_mirror(both: Pairs, cells: Ints) -> Mask:
    """On the diagonal a pair and its mirror image, which follows it, fall in one cell. It counts once."""
    follows = (cells[1:] == cells[:-1]) & (both.a[1:] == both.b[:-1]).all(1) & (both.b[1:] == both.a[:-1]).all(1)
    return np.append(False, follows)[: len(cells)]


def _open(
    both: Pairs, cells: Ints, down: Axis, across: Axis, by: str, by_length: bool, row: int, column: int
) -> Result:
    rows = np.flatnonzero(cells == row * len(across.names) + column)
    pairs = both.only(rows[~_is_mirror(both.only(rows), cells[rows])], f"{down.names[row]} × {across.names[column]}")
    if by == "chapter":
        return pairs
    a_ids, b_ids = (np.unique(spans[:, 0]).tolist() for spans in (both.a[rows], both.b[rows]))
    finer = "chapter" if by == "work" else "work"
    pairs.views = {finer: View("heatmap", partial(heatmap, down=a_ids, across=b_ids, by=finer, by_length=by_length))}
    if by == "work":
        pairs.views["dots"] = View(DOTS_ABOUT, partial(dot_plot, text_ids=[a_ids[0], b_ids[0]]))
    below = pairs.view(finer)
    return below if len(below) > 1 else pairs
