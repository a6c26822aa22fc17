"""The stock phrases that were set aside."""

from functools import partial

import numpy as np

from engine.results.base import back_to, counted
from engine.results.citations import Cited
from engine.results.concordance import Concordance
from engine.results.pairs import Pairs
from engine.results.table import Column, Table
from engine.text.arrays import Ints
from engine.text.document import Shelf

_FEWEST = 5


def recurring(formulas: Ints) -> Ints:
    """Of rows of text id, start, end and key, those whose key recurs enough to call a formula."""
    _, kinds, counts = np.unique(formulas[:, 3], return_inverse=True, return_counts=True)
    kept: Ints = formulas[counts[kinds] >= _FEWEST]
    return kept


def describe(formulas: Ints) -> str:
    distinct = counted(len(np.unique(formulas[:, 3])), "formula")
    return f"Set aside as too predictable: {distinct}, in {counted(len(formulas), 'place')}."


def formula_table(pairs: Pairs, formulas: Ints) -> Table:
    keys, firsts, counts = np.unique(formulas[:, 3], return_index=True, return_counts=True)
    order = np.lexsort((firsts, -counts))
    layout = [
        Column("formula", Cited(pairs.shelf, formulas[firsts[order], :3], "text"), is_source_text=True),
        Column("count", counts[order], ",d"),
    ]
    summary = f"{describe(formulas)} Sharing one of these makes no pair, though it may be part of one."
    opener = partial(_open, pairs.shelf, formulas, keys[order])
    return Table(
        title="Formulas",
        summary=summary,
        shelf=pairs.shelf,
        views=back_to(pairs, "pairs"),
        layout=layout,
        opener=opener,
    )


def _open(shelf: Shelf, formulas: Ints, keys: Ints, row: int, column: int) -> Concordance:
    hits = formulas[formulas[:, 3] == keys[row], :3]
    return Concordance(title="Formula", summary=f"{counted(len(hits), 'place')}.", shelf=shelf, hits=hits)
