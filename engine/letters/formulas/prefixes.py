"""The quasi-stationarity length L(ε): how long a beginning must be before its distribution has settled."""

import numpy as np

from engine.compiled import compiled, inlined
from engine.text.arrays import Floats, Ints

_SLACK = 1e-12
_LEAST_STRIDE, _MOST_MARKS = 8, 100_000


def settling_lengths(letters: Ints, size: int, epsilons: Floats) -> Ints:
    """For ascending ε, the least L such that any two prefixes of at least L letters are within ε in L1."""
    stride = max(_LEAST_STRIDE, len(letters) // _MOST_MARKS)
    return _settling_lengths(letters, _marks(letters, size, stride), stride, epsilons + _SLACK)


@compiled
def _marks(letters: Ints, size: int, stride: int) -> Ints:
    """The counts of every prefix whose length is a multiple of the stride."""
    marks = np.zeros((len(letters) // stride + 1, size), np.int32)
    for mark in range(1, len(marks)):
        for letter in range(size):
            marks[mark, letter] = marks[mark - 1, letter]
        for place in range((mark - 1) * stride, mark * stride):
            marks[mark, letters[place]] += 1
    return marks


@compiled
def _settling_lengths(letters: Ints, marks: Ints, stride: int, epsilons: Floats) -> Ints:
    """Look for the longest prefix that is over ε from a longer one.

    Adding d letters to reach N moves a distribution by at most 2d/N. So one pair of prefixes can vouch for a whole box
    of pairs round it. A box for which it cannot is halved.
    """
    found, longest = np.ones(len(epsilons), np.int64), len(letters) - 1
    one, other = np.empty(marks.shape[1]), np.empty(marks.shape[1])
    for place in range(len(epsilons)):
        best, boxes = 0, [(1, longest, 1, len(letters))]
        while boxes:
            low, high, other_low, other_high = boxes.pop()
            low = max(low, best + 1)
            other_low = max(other_low, low)
            if low > high or other_low > other_high:
                continue
            short, long = (low + high) // 2, (other_low + other_high) // 2
            _distribution(letters, marks, stride, short, one)
            _distribution(letters, marks, stride, long, other)
            distance = 0.0
            for letter in range(len(one)):
                distance += abs(one[letter] - other[letter])
            if distance > epsilons[place]:
                best = max(best, min(short, long))
            reach, other_reach = 2 * (high - short) / short, 2 * (other_high - long) / long
            if distance + reach + other_reach <= epsilons[place]:
                continue
            if reach > other_reach:
                boxes.append((low, short, other_low, other_high))
                boxes.append((short + 1, high, other_low, other_high))
            elif other_reach:
                boxes.append((low, high, other_low, long))
                boxes.append((low, high, long + 1, other_high))
        found[place], longest = best + 1, best
    return found


@inlined
def _distribution(letters: Ints, marks: Ints, stride: int, length: int, shares: Floats) -> None:
    mark, share = length // stride, 1 / length
    for letter in range(len(shares)):
        shares[letter] = marks[mark, letter] * share
    for place in range(mark * stride, length):
        shares[letters[place]] += share
