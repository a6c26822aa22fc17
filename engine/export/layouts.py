"""Tables in the layouts that stylo and Gephi read."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from engine.errors import CallError
from engine.export.rows import csv_rows
from engine.export.xml import clean
from engine.results.graph import Graph
from engine.results.matrix import Matrix
from engine.results.table import Column, Frequencies, Table


def stylo(result: Frequencies | Matrix) -> Iterator[bytes]:
    """As R's write.table gives them: percentages with a row for each term, or a square of distances."""
    if isinstance(result, Frequencies):
        rows = zip(result.terms, result.counts.T.tocsr(), strict=True)
        return _r_table(result.samples, ((term, 100 * row.toarray().ravel() / result.sizes) for term, row in rows))
    if result.down != result.across or result.scale == "amount":
        raise CallError(
            "stylo reads a square table of distances. Make one with similarity, and --square for two texts."
        )
    square = np.zeros(len(result.down.names) ** 2)
    square[result.cells] = result.values if result.scale == "distance" else 1 - result.values
    return _r_table(result.down.names, zip(result.down.names, square.reshape(len(result.down.names), -1), strict=True))


def gephi(result: Matrix | Graph) -> Iterator[bytes]:
    """A table of edges. Gephi draws a heavier edge closer, so a distance d weighs 1 / (1 + d)."""
    sources, targets, weights = result.columns(np.arange(len(result))).values()
    is_mirrored = isinstance(result, Matrix) and result.down == result.across and result.scale != "amount"
    is_distance = isinstance(result, Matrix) and result.scale == "distance"
    is_directed = result.is_directed if isinstance(result, Graph) else result.scale == "amount"
    edges = [
        (
            source,
            target,
            round(1 / (1 + weight), 6) if is_distance else weight,
            "Directed" if is_directed else "Undirected",
        )
        for source, target, weight in zip(sources, targets, weights, strict=True)
        if (weight > 0 or is_distance) and not (is_mirrored and source > target)
    ]
    layout = [
        Column.of(name, [edge[p] for edge in edges]) for p, name in enumerate(("Source", "Target", "Weight", "Type"))
    ]
    return csv_rows(Table(title="", layout=layout))


def _r_table(names: Sequence[str], rows: Any) -> Iterator[bytes]:
    yield " ".join(map(_quoted, names)).encode() + b"\n"
    for name, values in rows:
        yield " ".join([_quoted(name), *(f"{value:.7g}" for value in values)]).encode() + b"\n"


def _quoted(text: str) -> str:
    return '"' + " ".join(clean(text).split()).replace('"', '\\"') + '"'
