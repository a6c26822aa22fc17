"""Joining the fragments of one parallel, in whatever order they stand."""

import numpy as np

from engine.compiled import compiled, inlined
from engine.reuse.detection.blocks import Block
from engine.reuse.detection.extend import A_END, A_START, B_END, B_START, SCORE, SHARED
from engine.text.arrays import Floats, Ints, piece_of, sort_order

_LINK, _PER_TOKEN_BETWEEN, _LEAST_GAIN = 7.0, 0.25, 8.0
_LEAST_REACH, _FURTHEST_LINK = 6, 150  # beyond the least, a link may span as many tokens as its parts share


def chain(found: Floats, a: Block, b: Block, is_same: bool) -> Floats:
    # The second pass joins chains that the first has brought within reach of each other.
    for _ in range(2):
        chapters = piece_of(a.chapter_starts, found[:, A_START].astype(int)) * len(b.chapter_starts)
        chapters += piece_of(b.chapter_starts, found[:, B_START].astype(int))
        by_start, _ = sort_order(found[:, A_START].astype(np.int64))
        order, chapters = sort_order(chapters[by_start])
        found = _sweep(found.take(by_start[order], axis=0), chapters, is_same)
    return found


@inlined
def _overlap(x: Floats, y: Floats, start: int) -> float:
    """Tokens in common on one side; below zero, the tokens between."""
    common: float = min(x[start + 1], y[start + 1]) - max(x[start], y[start])
    return common


@inlined
def _joining(x: Floats, y: Floats) -> tuple[float, float]:
    """What the weaker would add to the stronger's score (below zero if they stay apart), and its new share."""
    weaker = x if x[SCORE] < y[SCORE] else y
    in_a, in_b = _overlap(x, y, A_START), _overlap(x, y, B_START)
    old_a = max(in_a, 0) / (weaker[A_END] - weaker[A_START])
    old_b = max(in_b, 0) / (weaker[B_END] - weaker[B_START])
    new = 1 - max(old_a, old_b)
    if min(old_a, old_b) >= 0.3:
        return max(new * weaker[SCORE] - _LINK - _LEAST_GAIN, 0.0), new
    # A moved clause lies within the other's reach on one side, but where that has a hole.
    stronger = y if x[SCORE] < y[SCORE] else x
    side = A_START if old_a > old_b else B_START
    if stronger[side + 1] - stronger[side] - stronger[SHARED] >= weaker[SHARED]:
        new = 1 - min(old_a, old_b)
    between = max(-in_a, -in_b, 0)
    gain = new * weaker[SCORE] - _LINK - _PER_TOKEN_BETWEEN * between
    reach = min(_LEAST_REACH + x[SHARED] + y[SHARED], _FURTHEST_LINK)
    return (gain if new >= 0.5 and between <= reach and gain >= _LEAST_GAIN else -1.0), new


@compiled
def _sweep(found: Floats, chapters: Ints, is_same: bool) -> Floats:
    """Go through fragments in the order of a, adding each to the open chain that gains most."""
    is_head = np.zeros(len(found), np.bool_)
    open_chains = np.empty(len(found), np.int64)
    open_count = 0
    for place in range(len(found)):
        fragment = found[place]
        best, best_gain, best_new, kept = -1, -0.5, 0.0, 0
        for slot in range(open_count):
            head = open_chains[slot]
            if chapters[head] != chapters[place] or found[head, A_END] + _FURTHEST_LINK < fragment[A_START]:
                continue
            open_chains[kept] = head
            kept += 1
            if _overlap(found[head], fragment, B_START) < -_FURTHEST_LINK:
                continue
            if is_same and max(found[head, A_END], fragment[A_END]) > min(found[head, B_START], fragment[B_START]):
                continue
            gain, new = _joining(found[head], fragment)
            if gain > best_gain:
                best, best_gain, best_new = head, gain, new
        open_count = kept
        if best < 0:
            is_head[place] = True
            open_chains[open_count] = place
            open_count += 1
            continue
        joined = found[best]
        stronger, weaker = (joined, fragment) if joined[SCORE] >= fragment[SCORE] else (fragment, joined)
        for start in (A_START, B_START):
            joined[start] = min(joined[start], fragment[start]) if best_gain else stronger[start]
            joined[start + 1] = max(joined[start + 1], fragment[start + 1]) if best_gain else stronger[start + 1]
        joined[SHARED] = stronger[SHARED] + (np.floor(best_new * weaker[SHARED]) if best_gain else 0)
        joined[SCORE] = stronger[SCORE] + best_gain
    return found[is_head]
