"""The plain alternative to scoring: every run of at least n tokens that two places share."""

import numpy as np

from engine.compiled import compiled
from engine.reuse.detection.blocks import BLANK, Block
from engine.reuse.detection.extend import A_END, A_START, B_END, B_START, SCORE, SHARED
from engine.reuse.detection.rarity import Side
from engine.text.arrays import Floats, Ints, sort_order

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def plain_side(block: Block, n: int) -> Side:
    """Seeds are all the n-grams, by a hash that is the same in every block."""
    count = max(len(block.ids) - n + 1, 0)
    hashes, is_whole = np.zeros(count, np.uint64), np.ones(count, bool)
    for step in range(n):
        tokens = block.ids[step : step + count]
        hashes = (hashes + tokens.astype(np.uint64)) * _MULTIPLIER
        is_whole &= tokens != BLANK
    seeded = np.flatnonzero(is_whole)
    order, keys = sort_order((hashes[seeded] >> np.uint64(26)).astype(np.int64))
    no_bits = np.zeros(0, np.float32)
    return Side(block.ids, block.gaps, no_bits, no_bits, keys, seeded[order].astype(np.int32), 0)


@compiled
def shared_runs(a: Side, b: Side, firsts: Ints, ends: Ints, start: int, stop: int, is_same: bool, n: int) -> Floats:
    """Runs that begin between two positions of a. A run's score is the number of n-grams in it."""
    found = np.empty((1024, 6))
    count = 0
    for p in range(start, stop):
        for place in range(ends[p] - 1, firsts[p] - 1, -1):
            q = b.seed_positions[place]
            if is_same and q <= p:
                break
            if a.ids[p - 1] == b.ids[q - 1] != BLANK:
                continue
            length = 0
            while a.ids[p + length] == b.ids[q + length] != BLANK and not (is_same and p + length == q):
                length += 1
            if length >= n:
                if count == len(found):
                    found = np.concatenate((found, found))
                row = found[count]
                row[A_START], row[A_END], row[B_START], row[B_END] = p, p + length, q, q + length
                row[SCORE], row[SHARED] = length - n + 1, length
                count += 1
    return found[:count]
