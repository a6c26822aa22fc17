"""Aligning several witnesses, by adding one at a time to the columns so far."""

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from engine.errors import CallError
from engine.text.arrays import Ints, Mask
from engine.text.words import Change, Words, column_edges, read_words

MOST_WORDS, MOST_WITNESSES = 15_000, 200

# A substitution costs less than an omission and an insertion, so differing readings share a column.
_MATCH, _MAJORITY, _MISMATCH, _GAP = 5, 1, -2, -2
_ABSENT = -1
_DIAGONAL, _DOWN, _ACROSS = range(3)


def collate(texts: list[str]) -> tuple[Ints, Ints]:
    """The Change in each column, and each text's offsets at the columns' edges."""
    if len(texts) > MOST_WITNESSES:
        raise CallError(f"At most {MOST_WITNESSES} witnesses can be collated at once.")
    witnesses = read_words(texts)
    if (longest := max(map(len, witnesses))) > MOST_WORDS:
        raise CallError(
            f"A witness has {longest:,} tokens, and the limit is {MOST_WORDS:,}. Collate chapter by chapter."
        )
    # The most typical witness goes first. Ties go by wording, so the order given decides nothing.
    sequences = [(words.keys + MOST_WITNESSES + 1).tolist() for words in witnesses]
    distances = cdist(sequences, sequences, scorer=Indel.distance).sum(axis=1)
    order = sorted(range(len(texts)), key=lambda place: (distances[place], texts[place]))

    table: Ints = np.empty((0, 0), np.int64)  # witness by column: which of its words is there
    for added in order:
        table = _add(table, [witnesses[place] for place in order[: len(table)]], witnesses[added].keys)
    table = table[np.argsort(order)]
    if not table.size:
        table = np.full((len(texts), 1), _ABSENT)
    edges = np.stack([column_edges(words, row != _ABSENT) for words, row in zip(witnesses, table, strict=True)])
    return _changes(table, witnesses), edges


def _add(table: Ints, earlier: list[Words], keys: Ints) -> Ints:
    """Needleman and Wunsch's alignment of one witness with the columns, a row at a time."""
    width = table.shape[1]
    columns = _cells(table, [words.keys for words in earlier], np.iinfo(np.int64).max)
    is_lost = ((columns < 0) | (table == _ABSENT)).all(axis=0)
    slope = _GAP * np.arange(width + 1)
    best, steps = slope, np.full((len(keys) + 1, width + 1), _ACROSS, np.uint8)
    for row, key in enumerate(keys.tolist(), 1):
        agreeing = (columns == key).sum(axis=0)
        gains = np.where(
            agreeing > 0, _MATCH + _MAJORITY * (2 * agreeing > len(table)), np.where(is_lost | (key < 0), 0, _MISMATCH)
        )
        down = best + _GAP
        reached = np.append(down[0], np.maximum(best[:-1] + gains, down[1:]))
        best = np.maximum.accumulate(reached - slope) + slope
        steps[row] = np.where(best > reached, _ACROSS, np.where(reached > down, _DIAGONAL, _DOWN))

    path, row, column = [], len(keys), width
    while row or column:
        step = int(steps[row, column])
        row, column = row - (step != _ACROSS), column - (step != _DOWN)
        path.append((_ABSENT if step == _DOWN else column, _ABSENT if step == _ACROSS else row))
    old, new = np.array(path[::-1], np.int64).reshape(-1, 2).T
    return np.vstack([np.column_stack([table, np.full(len(table), _ABSENT)])[:, old], new])


def _cells(table: Ints, values: list[Ints], absent: int) -> Ints:
    rows = [np.append(own.astype(np.int64), absent)[row] for own, row in zip(values, table, strict=True)]
    return np.array(rows, np.int64).reshape(table.shape)


def _changes(table: Ints, witnesses: list[Words]) -> Ints:
    is_present = table != _ABSENT
    keys = _cells(table, [words.keys for words in witnesses], 0)
    is_legible = is_present & (keys >= 0)

    def differ(values: Ints) -> Mask:
        highest = values.max(axis=0, where=is_legible, initial=0)
        differs: Mask = ((values != highest) & is_legible).any(axis=0)
        return differs

    is_incomplete = is_present.any(axis=0) & ~is_present.all(axis=0)
    kinds = {
        Change.SUBSTITUTION: differ(keys),
        Change.LACUNA: (keys < 0).any(axis=0),
        Change.OMISSION: is_incomplete & is_present[0],
        Change.INSERTION: is_incomplete,
        Change.VARIANT: differ(_cells(table, [words.spellings for words in witnesses], 0)),
    }
    return np.select(list(kinds.values()), list(kinds), Change.SAME).astype(np.uint8)
