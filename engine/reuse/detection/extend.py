"""Growing each pair of equal seeds into a gapped alignment, and scoring it in bits."""

import numpy as np

from engine.compiled import compiled, inlined
from engine.reuse.detection.rarity import Side
from engine.text.arrays import Floats, Ints

# The columns of a fragment, and of a chain of them.
A_START, A_END, B_START, B_END, SCORE, SHARED = range(6)

WEAKEST_FRAGMENT = 22.0

_LONGEST_SKIP = 4
_GIVE_UP = 14.0  # bits below the best so far
_EDIT, _PER_SUBSTITUTION, _PER_INSERTION, _SHIFT = 2.0, 2.0, 1.5, 2.0
# In a very long parallel many stray seeds lead back to the same alignment. Each follows it for only so many steps.
_RETRACED = 20_000
_RUN_BONUS = 6.0  # in choosing where to resume, two tokens in a row beat one rarer token

# Parallels fill whole clauses, whereas chance matches straddle their ends. So a token earns only part of its
# bits unless its clause is matched too, and the stock ways of closing one clause and opening the next earn little.
_UNCONDITIONAL = 0.67
_NEW_CLAUSE = 5.5
_PUNCTUATED_APART = 5.5
LONGEST_CLAUSE = 24  # anything longer is taken to be unpunctuated
_STRAY = 0.4  # a last clause filled less than this on both sides is cut off


@compiled
def partners(a: Side, b: Side) -> tuple[Ints, Ints]:
    """For each position of a, the range of b's seeds that equal its own."""
    firsts, ends = np.zeros(len(a.ids), np.int32), np.zeros(len(a.ids), np.int32)
    first = end = 0
    for place in range(len(a.seed_keys)):
        key = a.seed_keys[place]
        if place == 0 or key != a.seed_keys[place - 1]:
            first = end
            while first < len(b.seed_keys) and b.seed_keys[first] < key:
                first += 1
            end = first
            while end < len(b.seed_keys) and b.seed_keys[end] == key:
                end += 1
        firsts[a.seed_positions[place]], ends[a.seed_positions[place]] = first, end
    return firsts, ends


@compiled
def fragments(
    a: Side, b: Side, firsts: Ints, ends: Ints, start: int, stop: int, is_same: bool, covered: Ints
) -> Floats:
    """Alignments from the seeds between two positions of a, which must not cut a chapter.

    `covered` remembers how far each diagonal has been aligned, so that a long parallel is walked only once.
    """
    found = np.empty((1024, 6))
    count = 0
    room = stop - start + 1
    path_a, path_b, fills = (np.empty(2 * room, np.int32), np.empty(2 * room, np.int32), np.empty(2 * room, np.float32))
    a_ids, b_ids, alone, following, positions = a.ids, b.ids, a.alone, a.following, b.seed_positions
    for p in range(start, stop):
        for place in range(ends[p] - 1, firsts[p] - 1, -1):
            q = positions[place]
            if is_same and q <= p:
                break
            if b_ids[q] != a_ids[p] or covered[q - p + len(a_ids)] >= p:
                continue
            # Within one block the two passages must not run into each other.
            path_a[room], path_b[room] = p, q
            left, first = _walk(
                a_ids, b_ids, alone, following, covered, path_a, path_b, room, -1, q - p - 1 if is_same else len(b_ids)
            )
            reach = path_b[first] - p - 1 if is_same else len(a_ids)
            right, last = _walk(a_ids, b_ids, alone, following, covered, path_a, path_b, room, 1, reach)
            if last - first < 2 or alone[p] + left + right < WEAKEST_FRAGMENT + 2:
                continue
            for step in range(first, last + 1):
                diagonal = path_b[step] - path_a[step] + len(a_ids)
                covered[diagonal] = max(covered[diagonal], path_a[step])
            score, first, last = _score(a.gaps, b.gaps, alone, following, path_a, path_b, fills, first, last)
            if score >= WEAKEST_FRAGMENT:
                if count == len(found):
                    found = np.concatenate((found, found))
                row = found[count]
                row[A_START], row[A_END], row[B_START], row[B_END] = (
                    path_a[first],
                    path_a[last] + 1,
                    path_b[first],
                    path_b[last] + 1,
                )
                row[SCORE], row[SHARED] = score, last - first + 1
                count += 1
    return found[:count]


@inlined
def _edit_cost(skipped_a: int, skipped_b: int) -> float:
    shift = abs(skipped_a - skipped_b)
    return _EDIT + _PER_SUBSTITUTION * min(skipped_a, skipped_b) + _PER_INSERTION * shift + _SHIFT * (shift > 0)


@inlined
def _walk(
    a_ids: Ints,
    b_ids: Ints,
    alone: Floats,
    following: Floats,
    covered: Ints,
    path_a: Ints,
    path_b: Ints,
    origin: int,
    way: int,
    reach: int,
) -> tuple[float, int]:
    """Extend the path one way from its origin. Gives the best gain, and the step at which it is reached."""
    i, j = path_a[origin], path_b[origin]
    step = best_step = origin
    gain = best = 0.0
    while gain > best - _GIVE_UP:
        if a_ids[i + way] == b_ids[j + way] and a_ids[i + way] >= 0:
            gain += following[i + 1] if way > 0 else alone[i - 1] + following[i] - alone[i]
            i, j = i + way, j + way
        else:
            best_promise, next_i, next_j, earned = -np.inf, -1, -1, 0.0
            # Most tokens are nowhere near on the other side, and one bit of a small set says so.
            near = 0
            for skipped_b in range(_LONGEST_SKIP + 1):
                near |= 1 << (b_ids[j + way * (skipped_b + 1)] & 63)
            for skipped_a in range(_LONGEST_SKIP + 1):
                x = i + way * (skipped_a + 1)
                token = a_ids[x]
                if not (near >> (token & 63)) & 1:
                    continue
                for skipped_b in range(_LONGEST_SKIP + 1):
                    y = j + way * (skipped_b + 1)
                    if b_ids[y] == token and token >= 0:
                        worth = alone[x] - _edit_cost(skipped_a, skipped_b)
                        promise = worth + _RUN_BONUS * (a_ids[x + way] == b_ids[y + way])
                        if promise > best_promise:
                            best_promise, next_i, next_j, earned = promise, x, y, worth
            if next_i < 0:
                break
            i, j, gain = next_i, next_j, gain + earned
        if (i - path_a[origin] if way > 0 else path_b[origin] - j) > reach:
            break
        step += way
        if step - origin == way * _RETRACED and covered[j - i + len(a_ids)] >= i:
            break
        path_a[step], path_b[step] = i, j
        if gain > best:
            best, best_step = gain, step
    return best, best_step


@inlined
def _clause(gaps: Ints, position: int) -> tuple[int, int]:
    """The clause around a position, as far as one can reach."""
    start, end = position, position + 1
    while not gaps[start] and position - start < LONGEST_CLAUSE:
        start -= 1
    while not gaps[end] and end - position < LONGEST_CLAUSE:
        end += 1
    return start, end


@inlined
def _raise_fills(gaps: Ints, path: Ints, fills: Floats, first: int, last: int) -> bool:
    """Raise each step's fill to the matched share of its clause. Tells whether this side is punctuated."""
    is_punctuated = False
    step = first
    while step <= last:
        start, end = _clause(gaps, path[step])
        after = step
        while after <= last and path[after] < end:
            after += 1
        if end - start < LONGEST_CLAUSE:
            is_punctuated = True
            for inside in range(step, after):
                fills[inside] = max(fills[inside], (after - step) / (end - start))
        step = after
    return is_punctuated


@inlined
def _score(
    a_gaps: Ints,
    b_gaps: Ints,
    alone: Floats,
    following: Floats,
    path_a: Ints,
    path_b: Ints,
    fills: Floats,
    first: int,
    last: int,
) -> tuple[float, int, int]:
    """The score of a path, and its ends once stray tokens are cut off."""
    for step in range(first, last + 1):
        fills[step] = 0
    a_is_punctuated = _raise_fills(a_gaps, path_a, fills, first, last)
    b_is_punctuated = _raise_fills(b_gaps, path_b, fills, first, last)
    for step in range(first + 1, min(first + 3, last)):
        if 0 < fills[first] < _STRAY and (a_gaps[path_a[step]] or b_gaps[path_b[step]]):
            first = step
    for step in range(last, max(last - 2, first), -1):
        if 0 < fills[last] < _STRAY and (a_gaps[path_a[step]] or b_gaps[path_b[step]]):
            last = step - 1

    score = 0.0
    for step in range(first, last + 1):
        i, j = path_a[step], path_b[step]
        weight = _UNCONDITIONAL + (1 - _UNCONDITIONAL) * (fills[step] if fills[step] else 0.5)
        if step > first and path_a[step - 1] == i - 1 and path_b[step - 1] == j - 1:
            earned = weight * following[i]
            if a_gaps[i] or b_gaps[j]:
                earned -= _NEW_CLAUSE
            if a_is_punctuated and b_is_punctuated and (a_gaps[i] > 0) != (b_gaps[j] > 0):
                earned -= _PUNCTUATED_APART / 2
            score += earned
        else:
            score += weight * alone[i]
            if step > first:
                score -= _UNCONDITIONAL * _edit_cost(i - path_a[step - 1] - 1, j - path_b[step - 1] - 1)
    return score, first, last
