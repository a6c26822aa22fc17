"""Some of a result's rows, or all in another order."""

from dataclasses import replace

import numpy as np

from engine.results.base import Result
from engine.results.concordance import Concordance
from engine.results.pairs import Pairs
from engine.results.table import Table
from engine.text.arrays import Ints
from engine.text.folding import fold_forms, fold_text

LISTS = (Table, Pairs, Concordance)


def rows_of(result: Result, rows: Ints) -> Result:
    if isinstance(result, Concordance):
        return replace(result, hits=result.hits[rows])
    assert isinstance(result, Table | Pairs)
    return result.only(rows)


def filtered(result: Result, query: str) -> Result:
    """The rows whose text holds every word of the query, in either script."""
    words, is_kept = fold_text(query).split(), list[bool]()
    for batch in result.batches():
        texts = [values for name, values in batch.items() if name != "source" and any(type(v) is str for v in values)]
        lines = [" ".join(filter(None, cells)).replace("\n", " ") for cells in zip(*texts, strict=True)]
        is_kept += [
            all(word in line for word in words) for line in fold_forms(lines or [""] * len(next(iter(batch.values()))))
        ]
    part = rows_of(result, np.flatnonzero(is_kept))
    summary = f"{len(part):,} of {len(result):,} rows hold {query}."
    return replace(part, title=query, summary=summary, request=None, run_id=0, views={})
