"""A table of counts, unit by term, that can lead from any cell back to the text. All vector analyses start from one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from engine.counts.options import PER
from engine.counts.search import with_views
from engine.counts.surroundings import Company
from engine.results.base import Evidence, Passage, Pending, counted, passage_of
from engine.results.chart import Chart, chart_of
from engine.results.concordance import Concordance
from engine.results.table import Column, Table, Values
from engine.text.arrays import Floats, Ints, Mask, bounds_of, piece_of
from engine.text.document import Shelf, TextInfo
from engine.text.units import Unit

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Terms:
    """Terms of one kind."""

    names: Values
    find: Callable[[Shelf, list[TextInfo], int], Ints]  # one term's hits in at least these texts


@dataclass(frozen=True)
class Counts:
    shelf: Shelf
    units: list[Unit]
    sizes: Ints  # in tokens
    values: "csr_array"
    kinds: list[Terms]
    terms: Ints  # for each column, its place among all the kinds' terms laid end to end
    masked: Ints  # spans that were not counted

    def only(self, rows: Ints) -> "Counts":
        units = [self.units[row] for row in rows.tolist()]
        return replace(self, units=units, sizes=self.sizes[rows], values=self.values[rows])

    def of_columns(self, columns: Ints) -> "Counts":
        return replace(self, values=self.values[:, columns], terms=self.terms[columns])

    def commonest(self, most: int, rows: Ints | None = None) -> "Counts":
        """The terms with the highest mean rate in some units, commonest first. Each kind has `most` of its own."""
        rates = self.rates() if rows is None else self.rates()[rows]
        totals, kinds = rates.sum(axis=0), piece_of(self._kind_bounds, self.terms)
        order = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
        is_kept = np.zeros(len(order), bool)
        for kind in range(len(self.kinds)):
            is_kept[np.flatnonzero(kinds[order] == kind)[:most]] = True
        return self.of_columns(order[is_kept])

    def rates(self) -> "csr_array":
        rates = self.values.astype(np.float32)
        rates.data /= np.repeat(np.maximum(self.sizes, 1), np.diff(rates.indptr))
        return rates

    def spread(self) -> Ints:
        """For each term, how many units have it."""
        return np.bincount(self.values.indices, minlength=len(self.terms))

    def total(self, rows: Ints) -> Ints:
        totals: Ints = self.values[rows].sum(axis=0, dtype=np.int64)
        return totals

    def names(self, columns: Ints) -> NDArray[np.object_]:
        terms, names = self.terms[columns], np.empty(len(columns), object)
        kinds = piece_of(self._kind_bounds, terms)
        for kind in np.unique(kinds).tolist():
            names[kinds == kind] = self.kinds[kind].names.take(terms[kinds == kind] - self._kind_bounds[kind])
        return names

    def name(self, column: int) -> str:
        return str(self.names(np.array([column]))[0])

    def labels(self, field: str) -> list[str]:
        """Each unit's value of a label; `work` is its text's title."""
        texts = [self.shelf.info(unit.text_id) for unit in self.units]
        return [text.labels.get(field, text.title if field == "work" else "") for text in texts]

    def passage(self, row: int) -> Passage:
        return passage_of(self.units[row])

    def hits(self, columns: Sequence[int], rows: Ints) -> Pending:
        return Pending("Searching", partial(self._concordance, columns, rows))

    def term_spread(self, column: int) -> Chart:
        counts = self.values[:, [column]].toarray().ravel().astype(np.int64)
        where = f"{np.count_nonzero(counts):,} of {counted(len(counts), 'unit')}"
        table = Table(
            title=self.name(column),
            summary=f"{counted(int(counts.sum()), 'hit')} in {where}. Rates are per {PER:,} tokens.",
            shelf=self.shelf,
            layout=[
                Column.of("unit", [unit.name for unit in self.units]),
                Column("rate", (PER * counts / np.maximum(self.sizes, 1)).round(3), ",.2f"),
                Column("count", counts, ",d"),
                Column("tokens", self.sizes, ",d"),
            ],
            opener=partial(self._open_unit, column, counts),
        )
        return chart_of(table, "bars")

    @cached_property
    def _kind_bounds(self) -> Ints:
        return bounds_of([len(kind.names) for kind in self.kinds])

    def _open_unit(self, term: int, counts: Ints, row: int, column: int) -> Evidence:
        return self.hits([term], np.array([row])) if counts[row] else self.passage(row)

    def _concordance(self, columns: Sequence[int], rows: Ints) -> Concordance:
        units = [self.units[row] for row in rows.tolist()]
        texts = [self.shelf.info(text_id) for text_id in sorted({unit.text_id for unit in units})]
        terms = self.terms[list(columns)]
        kinds = piece_of(self._kind_bounds, terms)
        places = zip(kinds.tolist(), (terms - self._kind_bounds[kinds]).tolist(), strict=True)
        found = [self.kinds[kind].find(self.shelf, texts, place) for kind, place in places]
        hits = np.concatenate([np.empty((0, 3), np.int64), *found])
        hits = hits[starts_in(hits, spans_of(units)) & ~starts_in(hits, self.masked)]
        title = ", ".join(self.names(np.array(columns[:3], np.int64))) + ", …" * (len(columns) > 3)
        where = units[0].name if len(units) == 1 else counted(len(texts), "text")
        summary = f"{counted(len(hits), 'hit')} for {title} in {where}."
        hits = hits[np.lexsort(hits.T[::-1])]
        return with_views(Concordance(title=title, summary=summary, shelf=self.shelf, hits=hits), Company(texts, title))


def spans_of(units: Sequence[Unit]) -> Ints:
    """A whole work reaches past any offset."""
    return np.array([(unit.text_id, unit.start, unit.end or 2**31) for unit in units], np.int64).reshape(-1, 3)


def starts_in(hits: Ints, spans: Ints) -> Mask:
    places, starts, ends = (hits[:, 0] << 32) + hits[:, 1], *((spans[:, :1] << 32) + spans[:, 1:]).T
    is_inside: Mask = np.sort(starts).searchsorted(places, "right") > np.sort(ends).searchsorted(places, "right")
    return is_inside


@dataclass(frozen=True)
class TermNames:
    """Some terms as a table's column, spelled only as their rows are asked for."""

    counts: Counts
    columns: Ints

    def __len__(self) -> int:
        return len(self.columns)

    def take(self, rows: Ints) -> NDArray[Any]:
        return self.counts.names(self.columns[rows])


def term_table(
    counts: Counts, title: str, summary: str, columns: Ints, figures: list[Column], sides: dict[str, Ints]
) -> Table:
    """Terms with some figures, and their rates in some groups of units. A term opens its spread, a rate its hits."""
    rates: list[Floats] = [
        PER * counts.total(rows)[columns] / max(counts.sizes[rows].sum(), 1) for rows in sides.values()
    ]
    layout = [Column("term", TermNames(counts, columns), is_source_text=True), *figures]
    layout += [Column(name, own.round(3), ",.1f") for name, own in zip(sides, rates, strict=True)]
    places = [None] * (1 + len(figures)) + [*sides.values()]
    return Table(
        title=title,
        summary=summary + f" Rates are per {PER:,} tokens." * bool(sides),
        shelf=counts.shelf,
        layout=layout,
        opener=partial(open_term, counts, columns, places),
    )


def open_term(counts: Counts, columns: Ints, places: Sequence[Ints | None], row: int, column: int) -> Evidence:
    term, rows = int(columns[row]), places[column]
    return counts.term_spread(term) if rows is None else counts.hits([term], rows)
