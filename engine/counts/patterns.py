"""The count analysis: patterns or listed terms, by work, chapter or paragraph."""

from functools import partial
from typing import Annotated, Literal

import numpy as np

from engine.analysis import Job, Option
from engine.counts.counting import count_units
from engine.counts.options import PER, Counting
from engine.counts.table import Counts, TermNames, open_term
from engine.results.base import Evidence, Result, View, back_to, counted
from engine.results.graph import Graph
from engine.results.table import Column, Frequencies, SparseColumn, Table

_USUAL_TERMS, _NODES = 100, 200
_LEADING = 2  # columns before the terms'


def count(
    job: Job,
    *,
    counting: Counting,
    min_distinct: Annotated[int, Option("Leave out rows with fewer different columns filled.", least=0)] = 0,
    rates: Annotated[bool, Option(f"Give rates per {PER:,} tokens.")] = False,
    by: Annotated[
        Literal["unit", "term", "network"], Option("A row for each unit or each term, or which terms share units.")
    ] = "unit",
) -> Result:
    """Count several patterns or terms at once, by work, chapter or paragraph.

    With neither, it counts the commonest n-grams. The same options feed similarity, pca, mds, topics and cluster.
    """
    counts = count_units(job, counting, with_front_matter=True)
    # The user's own terms keep their order, and show even if they never occur.
    if not counting.is_listed or counting.commonest or counting.columns != "pattern":
        counts = counts.commonest(counting.most(_USUAL_TERMS))
    every = len(counts.units)
    counts = counts.only(np.flatnonzero(np.diff(counts.values.indptr) >= min_distinct))
    totals, matrix = counts.values.sum(axis=1).astype(np.int64), counts.values.tocsc()
    rate_of_one, format = (PER / counts.sizes, ",.2f") if rates else (None, ",d")
    layout = [
        Column.of("unit", [unit.name for unit in counts.units]),
        Column("total", totals if rate_of_one is None else (totals * rate_of_one).round(3), format),
        *(
            Column(name, SparseColumn(matrix, column, rate_of_one), format)
            for column, name in enumerate(counts.names(np.arange(len(counts.terms))))
        ),
        Column("tokens", counts.sizes, ",d"),
    ]
    summary = f"{counted(int(totals.sum()), 'hit')} for {counted(len(counts.terms), 'term')}"
    summary += f" in {np.count_nonzero(totals):,} of {counted(every, 'unit')}."
    summary += f" Rates are per {PER:,} tokens." * rates
    summary += " Ask for fewer different columns." * (not len(totals))
    views = {
        "term": View("each term's total and spread", partial(_by_term, counts)),
        "network": View("which terms occur in the same units", partial(_network, counts)),
    }
    samples = [
        "_".join(filter(None, pair))
        for pair in zip(counts.labels("author"), (u.name for u in counts.units), strict=True)
    ]
    table = Frequencies(
        title="Counts",
        summary=summary,
        shelf=job.corpus,
        views=views,
        layout=layout,
        opener=partial(_open, counts),
        samples=samples,
        terms=[column.name for column in layout[_LEADING:-1]],
        counts=matrix,
        sizes=counts.sizes,
    )
    return table if by == "unit" else table.view(by)


def _open(counts: Counts, row: int, column: int) -> Evidence:
    present = counts.values[[row]].indices.tolist()
    terms = present if column == 1 else [term for term in present if term == column - _LEADING]
    return counts.hits(terms, np.array([row])) if terms else counts.passage(row)


def _by_term(counts: Counts, table: Result) -> Table:
    everywhere = np.arange(len(counts.units))
    totals = counts.total(everywhere)
    columns = np.argsort(-totals, kind="stable")
    layout = [
        Column("term", TermNames(counts, columns), is_source_text=True),
        Column("count", totals[columns], ",d"),
        Column("rate", (PER * totals[columns] / max(counts.sizes.sum(), 1)).round(3), ",.2f"),
        Column("units", counts.spread()[columns], ",d"),
    ]
    return Table(
        title="Counts by term",
        summary=table.summary,
        shelf=counts.shelf,
        views=back_to(table, "units"),
        layout=layout,
        opener=partial(open_term, counts, columns, [everywhere, everywhere, everywhere, None]),
    )


def _network(counts: Counts, table: Result) -> Graph:
    counts = counts.of_columns(np.argsort(-counts.spread(), kind="stable")[:_NODES])
    present = (counts.values > 0).astype(np.int64)
    together = np.triu((present.T @ present).toarray(), 1)
    return Graph(
        title="Co-occurrence",
        summary=f"An edge counts the units that have both its terms, among the {len(counts.terms):,} most widespread."
        + " None has two; try a larger unit." * (not together.any()),
        shelf=counts.shelf,
        views=back_to(table, "units"),
        nodes=counts.names(np.arange(len(counts.terms))).tolist(),
        edges=np.column_stack([np.argwhere(together), together[together > 0]]),
        opener=partial(_open_edge, counts),
    )


def _open_edge(counts: Counts, source: int, target: int) -> Evidence:
    return counts.hits([source, target], np.flatnonzero(counts.values[:, [source, target]].toarray().all(axis=1)))
