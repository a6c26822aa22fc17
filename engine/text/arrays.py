"""Array types and small array operations that several analyses share."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Mask: TypeAlias = NDArray[np.bool_]


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def from_code_points(points: Ints) -> str:
    return points.astype(np.uint32, copy=False).tobytes().decode("utf-32-le", "surrogatepass")


def run_heads(values: Ints) -> Mask:
    """True wherever a value differs from the one before it."""
    heads = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=heads[1:])
    return heads


def distinct_of(points: Ints) -> Ints:
    """The different code points, in order. Counting them pays only if they are many."""
    if len(points) > 20_000:
        return np.flatnonzero(np.bincount(points))
    ordered = np.sort(points)
    return ordered[run_heads(ordered)]


def bounds_of(sizes: Ints | list[int]) -> Ints:
    """Where each of some consecutive pieces starts, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def piece_of(bounds: Ints, positions: Ints) -> Ints:
    """The piece in which each position lies, given where the pieces start."""
    return np.searchsorted(bounds, positions, side="right") - 1


def sort_order(keys: Ints) -> tuple[Ints, Ints]:
    """The stable sorting order of non-negative keys, and the keys in that order."""
    index_bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + index_bits > 63:
        order = np.argsort(keys, kind="stable")
        return order, keys[order]
    # Sorting values is several times faster than sorting indices, so the index rides in the low bits.
    packed = keys.astype(np.int64)
    packed <<= index_bits
    packed |= np.arange(len(keys), dtype=np.uint32)
    packed.sort()
    order = packed & ((1 << index_bits) - 1)
    packed >>= index_bits
    return order, packed


def dense_ranks(keys: Ints) -> Ints:
    """Renumber keys 0, 1, 2, ... in their own order."""
    order, ordered = sort_order(keys)
    ranks = np.empty(len(keys), np.int64)
    ranks[order] = np.cumsum(run_heads(ordered)) - 1
    return ranks


def covered(spans: Ints, groups: Ints, count: int) -> Ints:
    """For each group, how many places lie in at least one of its spans (rows of text, start, end)."""
    order = np.lexsort((spans[:, 1], spans[:, 0], groups))
    spans, groups = spans[order], groups[order]
    # Laying the groups and texts end to end lets one running maximum serve them all.
    shifts = np.cumsum(run_heads(groups) | run_heads(spans[:, 0])).astype(np.int64) << 32
    starts, ends = spans[:, 1] + shifts, spans[:, 2] + shifts
    reached = np.append(0, np.maximum.accumulate(ends)[:-1])[: len(ends)]
    return np.bincount(groups, np.maximum(ends - np.maximum(starts, reached), 0), count).astype(np.int64)
