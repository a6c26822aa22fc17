"""The horizon series."""

import numpy as np

from engine.compiled import compiled, inlined
from engine.text.arrays import Ints
from engine.text.threads import ahead

_SLACK = 1e-9  # 0.05 × 40 must count as exactly 2
_PIECE = 20_000


def ceiling(tau: int, epsilon: float) -> int:
    """Sliding a window of N by τ moves its distribution by at most 2τ/N, so no horizon is above 2τ/ε."""
    return int(np.ceil(2 * tau / epsilon - _SLACK))


def horizons(series: Ints, tau: int, epsilon: float) -> Ints:
    """h(t) for every t that ends a window as long as the ceiling, and has τ values ahead."""
    top = ceiling(tau, epsilon)
    values = (np.cumsum(np.bincount(series) > 0) - 1)[series].astype(np.uint32)
    # For each window size, how many values a slide must exchange for others to move it by more than ε.
    needed = (np.floor(epsilon * np.arange(top) / 2 + _SLACK) + 1).astype(np.int64)
    end, kinds = len(values) - tau, int(values.max(initial=0)) + 1
    pieces = ahead(
        lambda first: _horizons(values, kinds, tau, needed, first, min(first + _PIECE, end)),
        range(top - 1, end, _PIECE),
    )
    return np.concatenate([np.empty(0, np.int32), *pieces])


@compiled
def _horizons(values: Ints, kinds: int, tau: int, needed: Ints, first: int, end: int) -> Ints:
    """A slide takes some values in and lets as many go, and only their unmatched ones move the distribution.

    Windows are tried from the longest down, until one fails. Those that come in stay the same, and those that go shift
    by one, so each window costs one update; shorter slides are looked at only when they could be enough.
    """
    found, surplus = np.ones(end - first, np.int32), np.zeros(kinds, np.int64)
    for t in range(first, end):
        size, unmatched = len(needed) - 1, 0
        for k in range(1, tau + 1):
            unmatched += _exchange(surplus, values[t + k], values[t + k - size])
        while size:
            if unmatched + tau >= 2 * needed[size] and _fails(values, surplus, t, size, tau, unmatched, needed[size]):
                found[t - first] = size + 1
                break
            size -= 1
            unmatched += _exchange(surplus, values[t - size], values[t + tau - size])
        for k in range(1, tau + 1):
            surplus[values[t + k]] = surplus[values[t + k - size]] = 0
    return found


@inlined
def _fails(values: Ints, surplus: Ints, t: int, size: int, tau: int, unmatched: int, needed: int) -> bool:
    """Shorten the slide for as long as enough could yet be unmatched, and then put the surplus back as it was."""
    k = tau
    while unmatched < needed and unmatched + k >= 2 * needed:
        unmatched += _exchange(surplus, values[t + k - size], values[t + k])
        k -= 1
    for undone in range(k + 1, tau + 1):
        surplus[values[t + undone]] += 1
        surplus[values[t + undone - size]] -= 1
    return unmatched >= needed


@inlined
def _exchange(surplus: Ints, coming: int, going: int) -> int:
    """By how much the number of unmatched values changes."""
    surplus[coming] += 1
    gained = surplus[coming] > 0
    lost = surplus[going] > 0
    surplus[going] -= 1
    return int(gained) - int(lost)
