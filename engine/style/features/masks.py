"""What must not pass for style: wording shared between works, and names."""

import zlib
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.text.arrays import Ints, Mask, covered, piece_of, run_heads, sort_order
from engine.text.characters import Kind
from engine.text.folding import fold_forms
from engine.text.grams import count_grams
from engine.text.stream import Stream

SHORTEST_SHARED = {"CJK": 12, "": 24}  # tokens; an alphabet's idioms and stock sentences run longer

_PROBE, _PROBED_WHOLE = 10, 3_000_000
_MIXERS = np.cumprod(np.full(_PROBE, 0x9E3779B97F4A7C15, np.uint64))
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

    def cover(self, length: int) -> Mask:
        is_covered = np.zeros(length, bool)
        for start, end in zip(self.starts.tolist(), self.ends.tolist(), strict=True):
            is_covered[start:end] = True
        return is_covered


def find_shared(stream: Stream, ids: Ints, shortest: Ints) -> Shared:
    """`shortest` goes by text.

    In a large corpus one place in four is probed. The wording alone picks them, so both sides pick the same.
    """
    codes = np.fromiter((zlib.crc32(key.encode()) for key in stream.lexicon.keys), np.uint32)
    nibbles = codes.astype(np.uint8)[ids[: max(len(ids) - _PROBE + 2, 0)]]
    probes = np.flatnonzero((nibbles[:-1] + (nibbles[1:] >> 2)) & (3 if len(ids) > _PROBED_WHOLE else 0) == 0)
    windows = sliding_window_view(ids, min(_PROBE, len(ids)))
    pieces = np.array_split(probes, len(probes) // 20_000 + 1)
    hashes = np.concatenate([windows[piece].astype(np.uint64) @ _MIXERS[: windows.shape[1]] for piece in pieces])
    order, keys = sort_order((hashes >> np.uint64(len(probes).bit_length() + 1)).astype(np.int64))
    repeats = np.flatnonzero(keys[1:] == keys[:-1])
    here, there = [np.arange(0)], [np.arange(0)]
    for distance in range(1, _MOST_COPIES):
        repeats = repeats[keys[repeats] == keys.take(repeats + distance, mode="clip")]
        repeats = repeats[repeats + distance < len(keys)]
        here.append(probes[order[repeats]])
        there.append(probes[order[repeats + distance]])
    return _runs(stream, ids, np.concatenate(here), np.concatenate(there), shortest)


def _runs(stream: Stream, ids: Ints, here: Ints, there: Ints, shortest: Ints) -> Shared:
    """Grow matching probes into whole runs."""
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
    for edge, way, limit, ahead in ((starts, -1, floor, -1), (ends, 1, ceiling, 0)):
        growing = np.arange(len(edge))
        for _ in range(4 * _PROBE):
            growing = growing[edge[growing] != limit[growing]]
            growing = growing[ids[edge[growing] + ahead] == ids[edge[growing] + ahead + shifts[growing]]]
            edge[growing] += way
    opens = run_heads(shifts) | run_heads(texts) | run_heads(others) | (starts > np.roll(ends, 1))
    runs = np.stack([starts[opens], ends[np.roll(opens, -1)], texts[opens], shifts[opens], others[opens]])
    starts, ends, texts, shifts, others = runs[:, runs[1] - runs[0] >= shortest[runs[2]]]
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


def names(stream: Stream, ids: Ints, authors: list[str]) -> Mask:
    """Words that are nearly always capitalised; pairs of characters peculiar to a text or two; authors' given names."""
    lexicon = stream.lexicon
    uses = np.bincount(stream.written, minlength=len(lexicon.forms))
    is_capitalised = np.array(
        [form[0].isupper() and len(form.replace("’", "'").split("'")[0]) > 1 for form in lexicon.forms]
    )
    totals = np.bincount(lexicon.folded, uses)
    is_name = np.bincount(lexicon.folded, uses * is_capitalised) >= 0.9 * np.maximum(totals, 1)
    given = [lexicon.folded_id(key) for author in authors for key in fold_forms(list(author[1:])) if key >= "\u2e80"]
    is_name[[i for i in given if i >= 0 and totals[i] * 1000 < len(stream)]] = True
    masked: Mask = is_name[ids]

    is_chinese = (lexicon.kinds == Kind.IDEOGRAPH)[stream.written]
    if is_chinese.any():
        grams = count_grams(stream, 2, "punctuation")
        counts = grams.by_unit(stream.bounds)
        spread = np.diff(counts.indptr)
        positions = grams.occurrences((grams.counts >= 3 * spread) & (spread <= max(len(stream.texts) // 20, 1)))
        positions = positions[is_chinese[positions]]
        masked[positions] = masked[positions + 1] = True
    return masked
