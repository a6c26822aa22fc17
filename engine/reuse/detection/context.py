"""What the surroundings of a chain say about it: whether it ends with its clauses, and what else both sides share."""

import numpy as np

from engine.compiled import compiled, inlined
from engine.reuse.detection.extend import A_END, A_START, B_END, B_START, LONGEST_CLAUSE, SCORE
from engine.reuse.detection.rarity import Side
from engine.text.arrays import Floats, Ints
from engine.text.stream import Gap

MOST_ECHO = 12.0

_ROUNDING = 3  # an end this close to the edge of its clause is carried on to it
_RAGGED_END = 2.5
_AROUND = 22
_CHANCE_ECHO = 8.8  # bits that a token must exceed before meeting it twice in such a window is news
_CHAPTER = int(Gap.CHAPTER)


@compiled
def weigh_context(chains: Floats, a: Side, b: Side, is_same: bool) -> None:
    """Round off the ends of each chain and adjust its score, in place."""
    near_a = np.full(max(a.vocabulary, b.vocabulary) + 1, -1, np.int32)
    for place in range(len(chains)):
        row = chains[place]
        a_start, a_end, b_start, b_end = int(row[A_START]), int(row[A_END]), int(row[B_START]), int(row[B_END])
        # Within one block, neither passage nor its surroundings may pass the point midway between them.
        a_limit = (a_end + b_start) // 2 if is_same else len(a.ids)
        b_limit = a_limit if is_same else 0

        row[A_START], first = _rounded(a.gaps, a_start, -1, 0)
        row[A_END], second = _rounded(a.gaps, a_end, 1, a_limit)
        row[B_START], third = _rounded(b.gaps, b_start, -1, b_limit)
        row[B_END], fourth = _rounded(b.gaps, b_end, 1, len(b.ids))
        row[SCORE] -= _RAGGED_END * (first + second + third + fourth)

        for i in range(_reach(a.gaps, a_start, -1, 0), _reach(a.gaps, a_end, 1, a_limit)):
            near_a[a.ids[i]] = 2 * place
        for i in range(a_start, a_end):
            near_a[a.ids[i]] = 2 * place + 1
        for j in range(b_start, b_end):
            if near_a[b.ids[j]] == 2 * place + 1:
                near_a[b.ids[j]] = -1  # the alignment has had this one
        echo = 0.0
        for j in range(_reach(b.gaps, b_start, -1, b_limit), _reach(b.gaps, b_end, 1, len(b.ids))):
            if near_a[b.ids[j]] >= 2 * place:
                near_a[b.ids[j]] = -1
                echo += max(b.alone[j] - _CHANCE_ECHO, 0)
        row[SCORE] += min(echo, MOST_ECHO)


@inlined
def _rounded(gaps: Ints, edge: int, way: int, limit: int) -> tuple[int, int]:
    """An edge carried on to its clause's, and 1 if it is left in the middle of a clause instead."""
    for distance in range(LONGEST_CLAUSE):
        position = edge + way * distance
        if gaps[position]:
            return (position, 0) if distance <= _ROUNDING and way * (limit - position) >= 0 else (edge, 1)
    return edge, 0


@inlined
def _reach(gaps: Ints, edge: int, way: int, limit: int) -> int:
    position = edge
    while abs(position - edge) < _AROUND and position != limit and gaps[position] != _CHAPTER:
        position += way
    return position
