"""Which words stand for one another across parallels."""

from functools import partial

import numpy as np
from rapidfuzz.distance import Levenshtein

from engine.results.base import back_to, counted
from engine.results.pairs import Pairs, unscored
from engine.results.table import Column, Table
from engine.text.arrays import Ints, piece_of
from engine.text.lexicon import Lexicon
from engine.text.stream import Gap, Stream, read_stream

_FLANK = 4  # tokens either side, of which
_AGREEING = 5  # so many must be the same, the nearest two among them
_LONGEST = 20_000
_SHOWN = 6


def substitutions(pairs: Pairs) -> Table:
    texts = [pairs.shelf.info(text_id) for text_id in np.union1d(pairs.a[:, 0], pairs.b[:, 0]).tolist()]
    stream = read_stream(pairs.shelf, texts, Lexicon())
    ids = stream.folded()
    places = _instances(ids, _token_ranges(stream, pairs.a), _token_ranges(stream, pairs.b))
    places = places[~stream.lacunae()[places].any(axis=1)]
    places = np.where((ids[places[:, 0]] < ids[places[:, 1]])[:, None], places, places[:, ::-1])
    # Twenty copies of a formula against twenty of its variant are twenty instances, not four hundred.
    for side in (0, 1):
        places = places[
            np.unique(places[:, side] * len(stream.lexicon.forms) + ids[places[:, 1 - side]], return_index=True)[1]
        ]
    _, firsts, kinds, counts = np.unique(
        ids[places], axis=0, return_index=True, return_inverse=True, return_counts=True
    )
    # One number for another is a different date or sum, not a variant, and would crowd the top.
    is_number = np.array([form.isnumeric() for form in stream.lexicon.forms])
    order = np.lexsort((-counts, is_number[stream.written[places[firsts]]].all(axis=1)))
    order = order[counts[order] > 1]

    one, other = (
        [stream.lexicon.forms[form] for form in stream.written[places[firsts[order], side]]] for side in (0, 1)
    )
    layout = [
        Column.of("one", one, is_source_text=True),
        Column.of("other", other, is_source_text=True),
        Column("count", counts[order], ",d"),
    ]
    a, b = (_around(stream, places[:, side]) for side in (0, 1))
    instances = unscored(pairs.shelf, a, b)
    opener = partial(_open, instances, kinds.ravel(), order, [f"{x}/{y}" for x, y in zip(one, other, strict=True)])
    summary = f"{counted(len(order), 'substitution')} recur where the wording around them agrees. Numbers come last."
    return Table(
        title="Substitutions",
        summary=summary,
        shelf=pairs.shelf,
        views=back_to(pairs, "pairs"),
        layout=layout,
        opener=opener,
    )


def _token_ranges(stream: Stream, spans: Ints) -> Ints:
    keys = (
        np.repeat(np.array([text.id for text in stream.texts], np.int64), np.diff(stream.bounds)) * 2**32
        + stream.starts
    )
    return np.searchsorted(keys, spans[:, :1].astype(np.int64) * 2**32 + spans[:, 1:])


def _instances(ids: Ints, a: Ints, b: Ints) -> Ints:
    """Distinct pairs of positions at which one token replaces another."""
    found = []
    for (a_start, a_end), (b_start, b_end) in zip(a.tolist(), b.tolist(), strict=True):
        parts = (a_end - a_start) // _LONGEST + 1
        for part in range(parts):
            i, next_i = (a_start + (a_end - a_start) * edge // parts for edge in (part, part + 1))
            j, next_j = (b_start + (b_end - b_start) * edge // parts for edge in (part, part + 1))
            edits = Levenshtein.editops(ids[i:next_i].tolist(), ids[j:next_j].tolist())
            found += [(i + edit.src_pos, j + edit.dest_pos) for edit in edits if edit.tag == "replace"]
    places = np.unique(np.array(found, np.int64).reshape(-1, 2), axis=0)
    steps = np.arange(-_FLANK, _FLANK + 1)
    agree = ids.take(places[:, :1] + steps, mode="clip") == ids.take(places[:, 1:] + steps, mode="clip")
    kept: Ints = places[agree[:, _FLANK - 1] & agree[:, _FLANK + 1] & (agree.sum(axis=1) >= _AGREEING)]
    return kept


def _around(stream: Stream, positions: Ints) -> Ints:
    chapters = np.append(np.flatnonzero(stream.gaps == Gap.CHAPTER), len(stream))
    places = piece_of(chapters, positions)
    return stream.spans(
        np.maximum(positions - _SHOWN, chapters[places]), np.minimum(positions + _SHOWN, chapters[places + 1] - 1)
    )


def _open(instances: Pairs, kinds: Ints, order: Ints, names: list[str], row: int, column: int) -> Pairs:
    return instances.only(np.flatnonzero(kinds == order[row]), names[row])
