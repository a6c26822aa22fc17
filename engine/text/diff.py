"""Aligning two passages word by word, however long they are."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import Indel

from engine.text.arrays import Ints, bounds_of
from engine.text.grams import gram_keys
from engine.text.words import Change, column_edges, read_words

Run = tuple[int, int, int]  # where it starts in each passage, and its length
Hole = tuple[int, int, int, int]  # its start and end in each passage
Piece = tuple[Change, int, int]  # and how many words of each passage it takes

_MOST_CELLS = 200_000_000  # aligning exactly costs a bit of memory for each pair of words
_ANCHOR_LENGTH, _ANCHOR_SPACING = 6, 1500
_SHORTEST_MOVE, _SHORTEST_FAR_MOVE, _NEAR = 3, 12, 300


def align(a_text: str, b_text: str) -> tuple[Ints, Ints]:
    """The Change in each column, and each passage's offsets at the columns' edges. A column is a word wide."""
    a, b = read_words([a_text, b_text])
    a_keys, b_keys = a.keys.tolist(), b.keys.tolist()
    runs = _without_chance([*_common_runs(a.keys, b.keys, 0, 0), (len(a), len(b), 0)])
    holes = [(i + size, next_i, j + size, next_j) for (i, j, size), (next_i, next_j, _) in pairwise(runs)]
    a_moved, b_moved = _moves(a_keys, b_keys, holes)
    pieces: list[Piece] = []
    for (_, _, size), hole in zip(runs, holes, strict=False):
        pieces += [(Change.SAME, size, size), *_explain(a_keys, b_keys, a_moved, b_moved, *hole)]

    kinds, a_sizes, b_sizes = np.array(pieces, np.int64).T
    widths = np.maximum(a_sizes, b_sizes)
    widths[0] += not widths.any()  # punctuation alone still needs a column
    depth = np.arange(widths.sum()) - np.repeat(bounds_of(widths)[:-1], widths)
    changes, in_a, in_b = (
        np.repeat(kinds, widths),
        depth < np.repeat(a_sizes, widths),
        depth < np.repeat(b_sizes, widths),
    )
    same = np.flatnonzero((changes == Change.SAME) & in_a)
    changes[same[a.spellings[np.cumsum(in_a)[same] - 1] != b.spellings[np.cumsum(in_b)[same] - 1]]] = Change.VARIANT
    return changes.astype(np.uint8), np.stack([column_edges(a, in_a), column_edges(b, in_b)])


def _common_runs(a: Ints, b: Ints, a_offset: int, b_offset: int) -> Iterator[Run]:
    """The runs of a longest common subsequence; for long passages, of one between each two anchors."""
    if len(a) * len(b) <= _MOST_CELLS:
        # rapidfuzz compares by hash, and Python hashes -1 and -2 alike.
        for block in Indel.opcodes((a + 8).tolist(), (b + 8).tolist()).as_matching_blocks():
            if block.size:
                yield a_offset + block.a, b_offset + block.b, block.size
        return
    cuts = [(0, 0), *(_anchors(a, b) or [(len(a) // 2, len(b) // 2)]), (len(a), len(b))]
    for (i, j), (next_i, next_j) in pairwise(cuts):
        yield from _common_runs(a[i:next_i], b[j:next_j], a_offset + i, b_offset + j)


def _anchors(a: Ints, b: Ints) -> list[tuple[int, int]]:
    """Well-spaced places from the longest series of runs that occur once in each passage, in the same order."""
    both = np.concatenate([a, b]) + 8
    keys = gram_keys(both, np.arange(len(both) - _ANCHOR_LENGTH + 1), _ANCHOR_LENGTH)
    once = []
    for side in (keys[: len(a)], keys[len(a) :]):
        distinct, places, counts = np.unique(side, return_index=True, return_counts=True)
        once.append((distinct[counts == 1], places[counts == 1]))
    _, in_a, in_b = np.intersect1d(once[0][0], once[1][0], assume_unique=True, return_indices=True)
    points = sorted(zip(once[0][1][in_a].tolist(), once[1][1][in_b].tolist(), strict=True))

    tails: list[int] = []
    lengths = []
    for _, j in points:
        lengths.append(length := bisect_left(tails, j))
        tails[length : length + 1] = [j]
    wanted, anchors = len(tails) - 1, [(len(a), len(b))]
    for point, length in zip(reversed(points), reversed(lengths), strict=True):
        if length == wanted:
            wanted -= 1
            if anchors[-1][0] - point[0] >= _ANCHOR_SPACING and point[0] >= _ANCHOR_SPACING:
                anchors.append(point)
    return anchors[:0:-1]


def _without_chance(runs: list[Run]) -> list[Run]:
    """One word in common in the midst of different wording is chance, and only breaks up the reading."""
    kept = [(0, 0, 0)]
    for (i, j, size), (next_i, next_j, _) in pairwise(runs):
        last_i, last_j, last_size = kept[-1]
        apart = min(max(i - last_i, j - last_j) - last_size, max(next_i - i, next_j - j) - size)
        if size > 1 or apart < _SHORTEST_MOVE or i - j in (last_i - last_j, next_i - next_j):
            kept.append((i, j, size))
    return [*kept, runs[-1]]


def _moves(a: list[int], b: list[int], holes: list[Hole]) -> tuple[bytearray, bytearray]:
    """Which unaligned words the other passage has elsewhere: a few nearby, or many at any distance."""
    a_moved, b_moved = bytearray(len(a)), bytearray(len(b))
    for n, reach in ((_SHORTEST_FAR_MOVE, len(b)), (_SHORTEST_MOVE, _NEAR)):
        waiting = defaultdict(list)
        for _, _, first, end in holes:
            for j in range(first, end - n + 1):
                waiting[tuple(b[j : j + n])].append((j, end))
        for first, end, b_first, b_last in holes:
            for i in range(first, end - n + 1):
                places = () if a_moved[i] else waiting.get(tuple(a[i : i + n]), ())
                nearest = bisect_left(places, (b_first - reach,))
                for j, b_end in places[nearest : nearest + 8]:
                    size = 0
                    while (
                        i + size < end
                        and j + size < b_end
                        and a[i + size] == b[j + size]
                        and not (a_moved[i + size] or b_moved[j + size])
                    ):
                        size += 1
                    if size >= n and j <= b_last + reach:
                        a_moved[i : i + size] = b_moved[j : j + size] = b"\1" * size
    return a_moved, b_moved


def _explain(
    a: list[int], b: list[int], a_moved: bytearray, b_moved: bytearray, i: int, a_end: int, j: int, b_end: int
) -> Iterator[Piece]:
    while i < a_end or j < b_end:
        a_size = _span(a_moved, i, a_end, 1)
        b_size = 0 if a_size else _span(b_moved, j, b_end, 1)
        change = Change.MOVE
        if not a_size and not b_size:
            a_size, b_size = _span(a_moved, i, a_end, 0), _span(b_moved, j, b_end, 0)
            change = Change.SUBSTITUTION if a_size and b_size else Change.OMISSION if a_size else Change.INSERTION
            if max(a[i : i + a_size], default=0) < 0 or max(b[j : j + b_size], default=0) < 0:
                change = Change.LACUNA
        yield change, a_size, b_size
        i, j = i + a_size, j + b_size


def _span(flags: bytearray, first: int, end: int, value: int) -> int:
    """For how long the flags hold a value."""
    other = flags.find(1 - value, first, end)
    return (end if other < 0 else other) - first
