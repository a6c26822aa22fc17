"""Pairs summed up by work, opening into chapters, opening into the pairs themselves."""

from dataclasses import replace
from functools import partial

import numpy as np

from engine.results.alignment import Pairs
from engine.results.base import Result, back_to, counted
from engine.results.citations import by_text
from engine.results.matrix import Axis, Matrix
from engine.text.arrays import Ints, piece_of
from engine.text.document import Shelf, distinct_titles


def by_work(pairs: Pairs, down: list[int], across: list[int]) -> Matrix:
    """A heatmap of the given texts, by their ids."""
    both = _both_ways(pairs, down, across)
    if len(across) == 1:
        # A single column reads best as a ranking.
        totals = np.bincount(_places(down, both.a[:, 0]), minlength=len(down))
        down = [down[place] for place in np.argsort(-totals, kind="stable")]
    axes = [Axis(distinct_titles([pairs.shelf.info(i) for i in ids]), ids) for ids in (down, across)]
    rows, columns = _places(down, both.a[:, 0]), _places(across, both.b[:, 0])
    return _matrix(pairs, both, axes[0], axes[1], rows, columns, is_last_level=False)


def by_chapter(pairs: Pairs) -> Matrix:
    """A heatmap of those chapters that have a parallel."""
    both = _both_ways(pairs, np.unique(pairs.a[:, 0]).tolist(), np.unique(pairs.b[:, 0]).tolist())
    (down, rows), (across, columns) = _chapter_axis(pairs.shelf, both.a), _chapter_axis(pairs.shelf, both.b)
    return _matrix(pairs, both, down, across, rows, columns, is_last_level=True)


def _both_ways(pairs: Pairs, down: list[int], across: list[int]) -> Pairs:
    """Each pair facing every way that fits the axes: twice in a symmetric heatmap."""
    a, b = np.concatenate([pairs.a, pairs.b]), np.concatenate([pairs.b, pairs.a])
    fits = np.flatnonzero(np.isin(a[:, 0], down) & np.isin(b[:, 0], across))
    fits = fits[np.argsort(fits % max(len(pairs), 1), kind="stable")]
    rows = fits % max(len(pairs), 1)
    return replace(pairs, a=a[fits], b=b[fits], scores=pairs.scores[rows], shared=pairs.shared[rows])


def _places(ids: list[int], wanted: Ints) -> Ints:
    order = np.argsort(ids)
    return order[np.searchsorted(ids, wanted, sorter=order)]


def _chapter_axis(shelf: Shelf, spans: Ints) -> tuple[Axis, Ints]:
    axis, places = Axis([], [], is_named_by_number=True), np.empty(len(spans), np.int64)
    groups = list(by_text(spans))
    for text_id, rows in groups:
        document = shelf.document(text_id)
        used, inverse = np.unique(piece_of(document.chapter_starts, spans[rows, 1]), return_inverse=True)
        places[rows] = len(axis.names) + inverse
        title = shelf.info(text_id).title
        for chapter in (document.chapters[place] for place in used):
            axis.names.append(f"{title} {chapter.name}".strip() if len(groups) > 1 else chapter.name or title)
            axis.numbers.append(chapter.number)
    return axis, places


def _matrix(
    pairs: Pairs, both: Pairs, down: Axis, across: Axis, rows: Ints, columns: Ints, *, is_last_level: bool
) -> Matrix:
    cells = rows * len(across.names) + columns
    # On the diagonal a pair and its mirror image, which follows it, fall in one cell. It counts once.
    is_mirror = np.append(
        False, (cells[1:] == cells[:-1]) & (both.a[1:] == both.b[:-1]).all(1) & (both.b[1:] == both.a[:-1]).all(1)
    )
    cells = np.where(is_mirror[: len(cells)], -1, cells)
    filled, counts = np.unique(cells[cells >= 0], return_counts=True)
    return Matrix(
        title=pairs.title,
        summary=pairs.summary,
        notes=pairs.notes,
        request=pairs.request,
        down=down,
        across=across,
        cells=filled,
        values=counts,
        measure="pairs",
        opener=partial(_open, both, cells, down, across, is_last_level),
        view=back_to(pairs),
    )


def _open(both: Pairs, cells: Ints, down: Axis, across: Axis, is_last_level: bool, row: int, column: int) -> Result:
    rows = np.flatnonzero(cells == row * len(across.names) + column)
    title = f"{down.names[row]} × {across.names[column]}"
    pairs = Pairs(
        title=title,
        summary=f"{counted(len(rows), 'pair')} in {title}.",
        shelf=both.shelf,
        a=both.a[rows],
        b=both.b[rows],
        scores=both.scores[rows],
        shared=both.shared[rows],
        view=None if is_last_level else by_chapter,
    )
    if is_last_level:
        return pairs
    chapters = by_chapter(pairs)
    return chapters if len(chapters) > 1 else pairs
