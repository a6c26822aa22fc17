"""Wording that texts share word for word, which must not pass for likeness of style."""

import zlib
from dataclasses import dataclass

import numpy as np

from engine.text.arrays import Ints, Mask, covered, piece_of, run_heads
from engine.text.characters import Kind
from engine.text.stream import Stream
from engine.text.threads import BATCH, ahead

_SHORTEST_CHINESE, _SHORTEST_OTHER = 12, 24  # tokens; an alphabet's idioms and stock sentences run longer

_PROBE, _PROBED_WHOLE = 10, 3_000_000
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_MOST_COPIES = 12


@dataclass(frozen=True)
class Shared:
    """Runs of tokens that two texts both have. Each is listed from both sides."""

    starts: Ints
    ends: Ints
    texts: Ints
    other_starts: Ints
    other_texts: Ints

    def only(self, kept: Mask) -> "Shared":
        return Shared(*(values[kept] for values in vars(self).values()))

    def places(self) -> Ints:
        runs = np.unique(np.column_stack([self.starts, self.ends]), axis=0).tolist()
        return np.concatenate([np.arange(0), *(np.arange(start, end) for start, end in runs)])


def find_shared(stream: Stream) -> Shared:
    """Runs that stand in two of the stream's texts.

    In a large corpus one place in four is probed. The wording alone picks them, so both sides pick the same.
    """
    lexicon, place_bits = stream.lexicon, len(stream).bit_length()
    codes = np.fromiter((zlib.crc32(key.encode()) for key in lexicon.keys), np.uint32)[lexicon.folded]

    def probes_from(first: int) -> Ints:
        """Each probe's hash in the high bits, and its place in the low."""
        own = codes.take(stream.written[first : first + BATCH + _PROBE - 1])
        picks = own[: max(len(own) - _PROBE + 2, 0)].astype(np.uint8)
        places = np.flatnonzero((picks[:-1] + (picks[1:] >> 2)) & (3 if len(stream) > _PROBED_WHOLE else 0) == 0)
        hashes = np.zeros(len(places), np.uint64)
        for step in range(_PROBE):
            hashes += own[step:].take(places)
            hashes *= _MIXER
        probes: Ints = (hashes >> np.uint64(place_bits + 1)).view(np.int64) << place_bits | places + first
        return probes

    probes = np.concatenate(list(ahead(probes_from, range(0, len(stream) + 1, BATCH))))
    probes.sort()
    low_bits = (1 << place_bits) - 1
    pieces = range(0, len(probes) + 1, BATCH)
    # Two probes are of one hash if they differ in the low bits only.
    neighbours = ((first, probes[first : first + BATCH + 1]) for first in pieces)
    repeats = np.concatenate([first + np.flatnonzero(own[1:] ^ own[:-1] <= low_bits) for first, own in neighbours])
    here, there = [np.arange(0)], [np.arange(0)]
    for distance in range(1, _MOST_COPIES):
        repeats = repeats[repeats + distance < len(probes)]
        repeats = repeats[probes[repeats] ^ probes[repeats + distance] <= low_bits]
        here.append(probes[repeats] & low_bits)
        there.append(probes[repeats + distance] & low_bits)
    return _runs(stream, np.concatenate(here), np.concatenate(there))


def _runs(stream: Stream, here: Ints, there: Ints) -> Shared:
    """Grow matching probes into whole runs."""
    folded, written = stream.lexicon.folded, stream.written
    for step in range(_PROBE):  # as hashes can agree by chance
        is_same = folded[written[here + step]] == folded[written[there + step]]
        here, there = here[is_same], there[is_same]
    # A probe that runs on into the next text would claim that text's run for the one before.
    first, last = (piece_of(stream.bounds, np.stack([here, there]) + step) for step in (0, _PROBE - 1))
    apart = (first[0] != first[1]) & (first == last).all(axis=0)
    here, shifts = here[apart], (there - here)[apart]
    order = np.lexsort((here, shifts))
    here, shifts = here[order], shifts[order]
    opens = run_heads(shifts) | (np.diff(here, prepend=0) >= _PROBE)
    starts, ends, shifts = here[opens], here[np.roll(opens, -1)], shifts[opens]
    texts, others = piece_of(stream.bounds, starts), piece_of(stream.bounds, starts + shifts)
    floor = np.maximum(stream.bounds[texts], stream.bounds[others] - shifts)
    ceiling = np.minimum(stream.bounds[texts + 1], stream.bounds[others + 1] - shifts)
    ends = np.minimum(ends, ceiling)
    for edge, way, limit, beyond in ((starts, -1, floor, -1), (ends, 1, ceiling, 0)):
        growing = np.arange(len(edge))
        for _ in range(4 * _PROBE):
            growing = growing[edge[growing] != limit[growing]]
            places = edge[growing] + beyond
            growing = growing[folded[written[places]] == folded[written[places + shifts[growing]]]]
            edge[growing] += way
    opens = run_heads(shifts) | run_heads(texts) | run_heads(others) | (starts > np.roll(ends, 1))
    runs = np.stack([starts[opens], ends[np.roll(opens, -1)], texts[opens], shifts[opens], others[opens]])
    is_chinese = stream.lexicon.kinds[written[(runs[0] + runs[1]) // 2]] == Kind.IDEOGRAPH
    is_long = runs[1] - runs[0] >= np.where(is_chinese, _SHORTEST_CHINESE, _SHORTEST_OTHER)
    starts, ends, texts, shifts, others = runs[:, is_long]
    sides = (
        (starts, starts + shifts),
        (ends, ends + shifts),
        (texts, others),
        (starts + shifts, starts),
        (others, texts),
    )
    return Shared(*map(np.concatenate, sides))


def editions(shared: Shared, stream: Stream) -> Ints:
    """Rows of two texts, the first of which stands at least half in the second."""
    keys, kinds = np.unique(shared.texts * len(stream.texts) + shared.other_texts, return_inverse=True)
    lengths = covered(np.column_stack([shared.texts, shared.starts, shared.ends]), kinds, len(keys))
    texts, others = np.divmod(keys, len(stream.texts))
    return np.column_stack([texts, others])[2 * lengths >= np.diff(stream.bounds)[texts]]
