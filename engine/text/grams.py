"""Counting n-grams. Every analysis that counts them does it here."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import getitem
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from engine.text.arrays import Ints, Mask, bounds_of, dense_ranks, piece_of, run_heads, sort_order
from engine.text.characters import Kind, join_forms
from engine.text.stream import STOPS, Breaks, Stream
from engine.text.threads import BATCH, ahead, batches
from engine.text.tokens import tokenize

if TYPE_CHECKING:
    from scipy.sparse import csc_array, csr_array

_SAMPLED, _MOST_SLICES = 100, 20_000


@dataclass(frozen=True)
class Spellings:
    """N-grams as text, put together only when asked for."""

    forms: list[str]
    written: Ints
    positions: Ints
    n: int
    spaced: bool

    def __len__(self) -> int:
        return len(self.positions)

    def only(self, rows: Ints | slice) -> "Spellings":
        return replace(self, positions=self.positions[rows])

    def take(self, rows: Ints) -> NDArray[np.object_]:
        grams = self.written[self.positions[rows][:, None] + np.arange(self.n)]
        used, places = np.unique(grams, return_inverse=True)
        forms = [self.forms[form] for form in used.tolist()]
        return join_forms(forms, places.reshape(grams.shape), spaced=self.spaced)

    def query(self, row: int) -> str:
        """Text that reads back as exactly this n-gram's tokens."""
        first = int(self.positions[row])
        forms = [self.forms[form] for form in self.written[first : first + self.n]]
        shown: str = self.take(np.array([row]))[0]
        return shown if len(tokenize(shown, spaced_words=self.spaced).ids) == self.n else " ".join(forms)


@dataclass(frozen=True)
class Grams:
    """The distinct folded n-grams of a stream, commonest first."""

    spellings: Spellings
    counts: Ints
    _positions: Ints  # every occurrence, grouped by spelling and in order within each
    _spelling_counts: Ints
    _spelling_rows: Ints

    def occurrences(self, wanted: Mask) -> Ints:
        """Where the wanted n-grams start."""
        return self._positions[np.repeat(wanted[self._spelling_rows], self._spelling_counts)]

    def by_unit(self, bounds: Ints) -> "csr_array":
        """Counts with a row for each n-gram and a column for each unit."""
        from scipy.sparse import csr_array

        rows = np.repeat(self._spelling_rows.astype(np.int32), self._spelling_counts)
        columns = piece_of(bounds, self._positions).astype(np.int32)
        heads = np.flatnonzero(run_heads(rows) | run_heads(columns))
        counts = np.diff(heads, append=len(rows)).astype(np.int32)
        return csr_array((counts, (rows[heads], columns[heads])), shape=(len(self.counts), len(bounds) - 1))


def count_grams(stream: Stream, n: int, breaks: Breaks, *, spaced: bool = False) -> Grams:
    positions = np.flatnonzero(stream.unbroken(n, breaks))
    return count_among(Spellings(stream.lexicon.forms, stream.written, positions, n, spaced), stream.lexicon.folded)


def count_among(occurrences: Spellings, folded: Ints) -> Grams:
    """Count by written form first, then fold the far fewer distinct spellings."""
    written, n, size = occurrences.written, occurrences.n, len(occurrences.written)
    order, keys = sort_order(gram_keys(written, occurrences.positions, n, len(folded)))
    positions = occurrences.positions[order]
    heads = np.flatnonzero(run_heads(keys))
    firsts, spelling_counts = positions[heads], np.diff(heads, append=len(keys))

    order, keys = sort_order(gram_keys(written, firsts, n, len(folded), folded))
    is_head = run_heads(keys)
    heads, groups = np.flatnonzero(is_head), np.cumsum(is_head) - 1
    counts = np.add.reduceat(spelling_counts[order], heads)
    # The commonest spelling, and of equals the earliest, found by one maximum.
    merit = spelling_counts[order] * size + (size - 1 - firsts[order])
    examples = size - 1 - np.maximum.reduceat(merit, heads) % max(size, 1)

    ranking = sort_order((counts.max(initial=0) - counts) * size + examples)[0]
    ranks = np.empty_like(ranking)
    ranks[ranking] = np.arange(len(ranking))
    spelling_rows = np.empty_like(order)
    spelling_rows[order] = ranks[groups]
    spellings = replace(occurrences, positions=examples[ranking])
    return Grams(spellings, counts[ranking], positions, spelling_counts, spelling_rows)


def gram_keys(ids: Ints, positions: Ints, n: int, bound: int = 0, renamed: Ints | None = None) -> Ints:
    """For each position a number, equal for two positions exactly when their next n ids are.

    `renamed` is a table to pass the ids through first. `bound`, if known, is above them all.
    """
    if not len(positions):
        return positions
    bound = bound or int(ids.max())
    if n * (bits := bound.bit_length()) > 63:
        # Too long for one integer: number the two halves, which may overlap, and pair those numbers.
        half = (n + 1) // 2
        both = np.concatenate([positions, positions + n - half])
        places = dense_ranks(both)
        needed = np.empty(int(places.max()) + 1, np.int64)
        needed[places] = both
        first, second = dense_ranks(gram_keys(ids, needed, half, bound, renamed))[places].reshape(2, -1)
        paired: Ints = first * len(needed) + second
        return paired
    keys = np.zeros(len(positions), np.int64)
    for step in range(n):
        keys <<= bits
        keys |= ids[step:].take(positions) if renamed is None else renamed.take(ids[step:].take(positions))
    return keys


class ShortGrams:
    """Counts of folded n-grams in each of many units, for n up to 3.

    Where `count_grams` ranks and spells every n-gram of a stream, this only tallies them, a few units at a time and
    so within the processor's cache. That is several times faster, and is all that feature vectors need.
    """

    def __init__(self, stream: Stream, n: int, breaks: Breaks = "never") -> None:
        self._stop = STOPS[breaks]
        self._stream, self._n, self._size = stream, n, len(stream.lexicon.keys)
        self._ids = np.where(stream.lexicon.kinds == Kind.LACUNA, -1, stream.lexicon.folded)

    def tally(self, bounds: Ints, fewest_units: int = 1) -> "tuple[Ints, csc_array]":
        """The keys that occur in enough units, in ascending order, and their counts with a row for each unit."""
        from scipy.sparse import csc_array

        most = max((2**63 - 1) // max(self._size**self._n, 1), 1)  # units whose numbers fit beside a key
        groups = [batch[first : first + most] for batch in batches(bounds) for first in range(0, len(batch), most)]
        found, places, counts = zip(
            *ahead(lambda own: self._tally(bounds[own.start : own.stop + 1]), groups), strict=True
        )
        first_rows = np.array([own.start for own in groups], np.int32)
        # Each group's keys are in order, so the merging can go by ranges of keys, each small enough for the cache.
        sample = np.sort(np.concatenate([own[::_SAMPLED] for own in found]))
        step = max(BATCH // _SAMPLED, len(sample) * len(found) // _MOST_SLICES)
        cuts = sample[step::step]
        edges = np.array([[0, *own.searchsorted(cuts), len(own)] for own in found])

        def merged(part: int) -> tuple[Ints, Ints, Ints, Ints]:
            slices = list(map(slice, *edges[:, part : part + 2].T.tolist()))
            order, keys = sort_order(np.concatenate(list(map(getitem, found, slices))))
            rows = np.repeat(first_rows, edges[:, part + 1] - edges[:, part])
            rows += np.concatenate(list(map(getitem, places, slices)))
            heads = np.flatnonzero(run_heads(keys))
            spread = np.diff(heads, append=len(keys))
            is_kept = spread >= fewest_units
            cells = order[np.repeat(is_kept, spread)]
            own_counts = np.concatenate(list(map(getitem, counts, slices))).take(cells)
            return keys[heads[is_kept]], spread[is_kept], rows.take(cells), own_counts

        pieces = list(zip(*ahead(merged, range(len(cuts) + 1)), strict=True))
        found = places = counts = ()  # to make room
        keys, spread, rows, cells = (np.concatenate(pieces.pop(0)) for _ in range(4))
        return keys, csc_array((cells, rows, bounds_of(spread).astype(np.int32)), (len(bounds) - 1, len(keys)))

    def spellings(self, keys: Ints, *, spaced: bool = False) -> Spellings:
        """With each token in its commonest spelling."""
        ids = np.column_stack([keys // self._size**place % self._size for place in reversed(range(self._n))])
        written = self._commonest_forms[ids.ravel()]
        return Spellings(self._stream.lexicon.forms, written, np.arange(len(keys)) * self._n, self._n, spaced)

    def spell(self, keys: Ints) -> list[str]:
        spelled: list[str] = self.spellings(keys).take(np.arange(len(keys))).tolist()
        return spelled

    @cached_property
    def _commonest_forms(self) -> Ints:
        lexicon = self._stream.lexicon
        pieces = np.array_split(self._stream.written, len(self._stream) // (5 * BATCH) + 1)
        uses = reduce(np.add, ahead(lambda piece: np.bincount(piece, minlength=len(lexicon.forms)), pieces))
        order = np.lexsort((-uses, lexicon.folded))
        return order[run_heads(lexicon.folded[order])]

    def _tally(self, bounds: Ints) -> tuple[Ints, Ints, Ints]:
        """For some units in a row: each key with each unit that has it, by its place among them, and the count."""
        stream, n, first, end, units = self._stream, self._n, bounds[0], bounds[-1], len(bounds) - 1
        written = stream.written[first : end + n - 1]
        count = max(len(written) - n + 1, 0)
        ids = self._ids.take(written)
        keys: Ints = ids[:count].astype(np.int32 if self._size**n * units < 2**31 else np.int64)
        is_broken = keys < 0
        for step in range(1, n):
            keys *= self._size
            keys += ids[step : step + count]
            is_broken |= ids[step : step + count] < 0
            is_broken |= stream.gaps[first + step : first + step + count] >= self._stop
        if units > 1:
            keys *= units
            keys += np.repeat(np.arange(units, dtype=keys.dtype), np.diff(bounds))[:count]
        found, counts = np.unique(keys[~is_broken], return_counts=True)
        own = found // units
        return own, (found - own * units).astype(np.min_scalar_type(units)), counts.astype(np.int32)
