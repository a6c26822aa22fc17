"""How surprising each token is, and where a search for its parallels should start.

Both come from counts over all the texts of a run, so neither depends on how they are cut into blocks.
The counts are kept by hash in tables of bounded size, where the odd collision does no harm.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from engine.compiled import compiled, inlined
from engine.reuse.detection.blocks import Block
from engine.text.arrays import Floats, Ints
from engine.text.threads import ahead

# The seed at a position is the shortest run that starts there and is rare enough. So every seed has few
# partners, yet a line quoted hundreds of times is still reached through its longer runs.
SEED_LENGTHS = (2, 3, 4, 8)
MOST_OCCURRENCES = (12, 30, 100, 2000)
_WITHIN_A_CLAUSE = 3  # a run this short across punctuation is chance, and nearly half of all runs

# The two occurrences under comparison are themselves in the counts, and must not make each other look common.
_THE_PAIR_ITSELF = 2
# Nor may a much-quoted line come to pass for ordinary language: later copies of a long run are not learned from.
_COPIES_LEARNED = 12
_UNSEEN_FORMS = 3000
_BIGRAM_PRIOR = 200
_KEY_BITS, _POSITION_BITS = 35, 28
_FORMULA_LENGTH, _FORMULA_COUNT = 4, 10


class Side(NamedTuple):
    """What the inner loops know of a block."""

    ids: Ints
    gaps: Ints
    alone: Floats  # bits of surprise at a token by itself
    following: Floats  # bits, given the token before it
    seed_keys: Ints  # ascending
    seed_positions: Ints
    vocabulary: int


class Sought:
    """A bit for each of some seeds, by its key. Other seeds seldom share one."""

    def __init__(self, tokens: int) -> None:
        self.marks: Ints = np.zeros(1 << min((8 * tokens + 1024).bit_length(), 24), np.uint8)

    def add(self, side: Side) -> None:
        keys = side.seed_keys
        np.bitwise_or.at(self.marks, (keys >> 3) & (len(self.marks) - 1), (1 << (keys & 7)).astype(np.uint8))


class Rarity:
    def __init__(self, tokens: int) -> None:
        self.unigrams: Ints = np.zeros(0, np.int64)
        self.bigrams: Ints = np.zeros(1 << min((tokens + 2**20).bit_length(), 24), np.uint32)
        self.runs: Ints = np.zeros(1 << min((2 * tokens + 1024).bit_length(), 27), np.uint16)

    @property
    def megabytes(self) -> float:
        return (self.bigrams.nbytes + self.runs.nbytes) / 2**20

    def count(self, block: Block) -> None:
        self.unigrams = np.pad(self.unigrams, (0, max(int(block.ids.max()) + 1 - len(self.unigrams), 0)))
        _count_runs(block.ids, self.unigrams, self.bigrams, self.runs)

    def side(self, block: Block, sought: Sought | None = None) -> Side:
        """With `sought`, it is fit only to be compared with those seeds' blocks, and is far quicker to make."""
        others = np.maximum(self.unigrams - _THE_PAIR_ITSELF, 0)
        chances = (others + 1) / (self.unigrams.sum() + _UNSEEN_FORMS)
        alone = np.append(-np.log2(chances), 0).astype(np.float32).take(block.ids)
        following = np.zeros(0 if sought else len(block.ids), np.float32)
        marks = sought.marks if sought else np.zeros(0, np.uint8)
        describe = partial(_describe, block.ids, block.gaps, others, chances, self.bigrams, self.runs, marks, following)
        keys = np.concatenate(list(ahead(describe, block.stretches())))
        keys.sort()
        positions = keys.astype(np.int32)
        positions &= (1 << _POSITION_BITS) - 1
        keys >>= _POSITION_BITS
        return Side(block.ids, block.gaps, alone, following, keys, positions, len(others))

    def formulas(self, block: Block, side: Side, bar: float) -> Ints:
        """Stock phrases that cannot make a pair by themselves, as rows of start, end and key."""
        return np.concatenate(list(ahead(partial(_formulas, side, self.runs, bar), block.stretches())))


@inlined
def _extend_hash(hashed: np.uint64, token: int) -> np.uint64:
    hashed = (hashed + np.uint64(token + 1)) * np.uint64(0x9E3779B97F4A7C15)
    return hashed ^ (hashed >> np.uint64(29))


@inlined
def _slot(hashed: np.uint64, table: Ints) -> np.uint64:
    return (hashed >> np.uint64(8)) & np.uint64(len(table) - 1)


@compiled
def _count_runs(ids: Ints, unigrams: Ints, bigrams: Ints, runs: Ints) -> None:
    quoted_until = 0
    for position in range(len(ids)):
        hashed = bigram = np.uint64(0)
        level = 0
        for length in range(1, SEED_LENGTHS[-1] + 1):
            if ids[position + length - 1] < 0:
                break
            hashed = _extend_hash(hashed, ids[position + length - 1])
            if length == SEED_LENGTHS[level]:
                level += 1
                if length == 2:
                    bigram = hashed
                    continue
                count = runs[_slot(hashed, runs)] = min(runs[_slot(hashed, runs)] + 1, 0xFFFF)
                if length == SEED_LENGTHS[-1] and count > _COPIES_LEARNED:
                    quoted_until = position + length
        if ids[position] >= 0 and position >= quoted_until:
            unigrams[ids[position]] += 1
            if level:
                bigrams[_slot(bigram, bigrams)] += 1


@compiled
def _describe(
    ids: Ints,
    gaps: Ints,
    others: Ints,
    chances: Floats,
    bigrams: Ints,
    runs: Ints,
    sought: Ints,
    following: Floats,
    stretch: tuple[int, int],
) -> Ints:
    """A stretch's seeds, each packing its key with its position. Also fills in `following`, unless that is empty."""
    seeds, found = np.empty(stretch[1] - stretch[0], np.int64), 0
    for position in range(stretch[0], stretch[1]):
        token = ids[position]
        if token < 0 or (len(sought) and not _may_be_sought(ids, position, sought)):
            continue
        hashed, level, straddles = _extend_hash(np.uint64(0), token), 0, False
        for length in range(2, SEED_LENGTHS[-1] + 1):
            last = ids[position + length - 1]
            if last < 0:
                break
            hashed = _extend_hash(hashed, last)
            straddles = length <= _WITHIN_A_CLAUSE and (straddles or gaps[position + length - 1] > 0)
            if length != SEED_LENGTHS[level]:
                continue
            if length == 2:
                count = np.int64(bigrams[_slot(hashed, bigrams)])
                if len(following):
                    seen = min(max(count - _THE_PAIR_ITSELF, 0), others[token], others[last])
                    chance = (seen + _BIGRAM_PRIOR * chances[last]) / (others[token] + _BIGRAM_PRIOR)
                    following[position + 1] = -np.log2(np.float32(chance))
                # The bigram counts leave out copies, so the true count may be far higher.
                is_quoted = runs[_slot(_extend_hash(hashed, ids[position + 2]), runs)] > MOST_OCCURRENCES[1]
                count += is_quoted * (MOST_OCCURRENCES[0] + 1)
            else:
                count = np.int64(runs[_slot(hashed, runs)])
            if count <= MOST_OCCURRENCES[level] and not straddles:
                if count > 1:
                    seeds[found] = _key_of(hashed) << _POSITION_BITS | position
                    found += 1
                break
            level += 1
    return seeds[:found].copy()


@inlined
def _key_of(hashed: np.uint64) -> np.int64:
    return np.int64(hashed >> np.uint64(64 - _KEY_BITS))


@inlined
def _may_be_sought(ids: Ints, position: int, sought: Ints) -> bool:
    """Whether any run that could be the seed here is marked. That needs no look at the large tables."""
    hashed, marks, place = np.uint64(0), 0, position
    for length in SEED_LENGTHS:
        while place < position + length:
            hashed, place = _extend_hash(hashed, ids[place]), place + 1
        key = _key_of(hashed)
        marks |= sought[(key >> 3) & (len(sought) - 1)] >> (key & 7)
    return bool(marks & 1)


@inlined
def _hash_of(ids: Ints, start: int, end: int) -> np.uint64:
    hashed = np.uint64(0)
    for position in range(start, end):
        hashed = _extend_hash(hashed, ids[position])
    return hashed


@inlined
def _is_stock(side: Side, runs: Ints, start: int) -> bool:
    """Whether a short run within one clause is frequent."""
    for position in range(start, start + _FORMULA_LENGTH):
        if side.ids[position] < 0 or (position > start and side.gaps[position]):
            return False
    return bool(runs[_slot(_hash_of(side.ids, start, start + _FORMULA_LENGTH), runs)] >= _FORMULA_COUNT)


@compiled
def _formulas(side: Side, runs: Ints, bar: float, stretch: tuple[int, int]) -> Ints:
    count, (start, stop) = 0, stretch
    found = np.empty(((stop - start) // _FORMULA_LENGTH + 1, 3), np.int64)
    while start < stop:
        last = start
        while _is_stock(side, runs, last):
            last += 1
        if last == start:
            start += 1
            continue
        end = last - 1 + _FORMULA_LENGTH
        opening = _hash_of(side.ids, start, min(end, start + SEED_LENGTHS[-1]))
        is_past_cap = runs[_slot(opening, runs)] > MOST_OCCURRENCES[-1]
        bits = side.alone[start]
        for position in range(start + 1, end):
            bits += side.following[position]
        if is_past_cap or bits < bar:
            found[count, 0], found[count, 1] = start, end
            found[count, 2] = _key_of(_hash_of(side.ids, start, end))
            count += 1
        start = end
    return found[:count]
