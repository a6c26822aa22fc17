"""The topics analysis."""

import warnings
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Literal

import numpy as np

from engine.analysis import Job, Option
from engine.counts.counting import count_units
from engine.counts.options import Counting
from engine.counts.table import Counts, term_table
from engine.results.base import Evidence, Result, View, back_to, counted
from engine.results.matrix import Axis, Matrix
from engine.results.table import Column, Table
from engine.sources.wordlists import read_list
from engine.text.arrays import Floats
from engine.text.folding import fold_forms
from engine.vectors.similarity import axis_of
from engine.vectors.weights import chosen_terms, over, unit_length, weighted

_USUAL_TERMS, _NAMED, _FEWEST_CHAPTERS, _WINDOW = 3000, 12, 30, 1000


@dataclass(frozen=True)
class _Topics:
    counts: Counts
    shares: Floats  # unit by topic
    weights: Floats  # topic by term

    def leading(self, topic: int, most: int) -> str:
        order = np.argsort(-self.weights[topic], kind="stable")[:most]
        return " ".join(self.counts.names(order[self.weights[topic, order] > 0]))

    def open_topic(self, topic: int, column: int) -> Table:
        return self._terms(topic, None) if column != 1 else self._units(topic)

    def open_cell(self, row: int, topic: int) -> Table:
        return self._terms(topic, row)

    def _terms(self, topic: int, row: int | None) -> Table:
        weights = self.weights[topic] * (1 if row is None else self.counts.values[[row]].toarray()[0])
        order = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
        figures = [Column("weight", self.weights[topic, order].round(6), ".2%")]
        where = "" if row is None else f" in {self.counts.units[row].name}"
        sides = {} if row is None else {"rate": np.array([row])}
        return term_table(self.counts, f"Topic {topic + 1}", f"Its terms{where}.", order, figures, sides)

    def _units(self, topic: int) -> Table:
        order = np.argsort(-self.shares[:, topic], kind="stable")[: np.count_nonzero(self.shares[:, topic])]
        layout = [
            Column.of("unit", [self.counts.units[row].name for row in order]),
            Column("share", self.shares[order, topic].round(6), ".1%"),
        ]
        return Table(
            title=f"Topic {topic + 1}",
            summary=f"Where it is strongest: {self.leading(topic, _NAMED)}",
            shelf=self.counts.shelf,
            layout=layout,
            opener=partial(self._open_unit, topic, order.tolist()),
        )

    def _open_unit(self, topic: int, order: list[int], row: int, column: int) -> Evidence:
        return self._terms(topic, order[row]) if column else self.counts.passage(order[row])

    def heatmap(self, table: Result) -> Matrix:
        numbers, cells = list(range(1, len(self.weights) + 1)), np.flatnonzero(self.shares >= 0.0005)
        return Matrix(
            title="Topics by unit",
            summary="Each topic's share of each unit.",
            shelf=self.counts.shelf,
            views=back_to(table, "topics"),
            down=axis_of(self.counts.units),
            across=Axis([self.leading(number - 1, 4) for number in numbers], numbers, True),
            cells=cells,
            values=(100 * self.shares.ravel()[cells]).round(4),
            measure="share",
            opener=self.open_cell,
        )


def topics(
    job: Job,
    *,
    k: Annotated[int, Option("How many topics.", short="-k", least=1, most=200)] = 10,
    method: Annotated[Literal["nmf", "lda"], Option("NMF on log TF-IDF, or the slower LDA on counts.")] = "nmf",
    seed: Annotated[int, Option("For whatever is random.", least=0, most=2**31)] = 0,
    by: Annotated[Literal["topics", "units"], Option("A row for each topic, or a heatmap of them by unit.")] = "topics",
    counting: Counting,
) -> Result:
    """Find sets of terms that tend to occur together.

    Function words are left out unless you list the terms. A topic's terms open their weights, and its share opens the
    units where it is strongest.
    """
    from sklearn.decomposition import NMF, LatentDirichletAllocation
    from sklearn.exceptions import ConvergenceWarning

    has_chapters = sum(text.chapters for text in job.texts) >= _FEWEST_CHAPTERS
    is_long = sum(text.tokens for text in job.texts) >= _FEWEST_CHAPTERS * _WINDOW
    unit = "chapter" if has_chapters else str(_WINDOW) if is_long else "paragraph"
    counts = count_units(job, replace(counting, unit=counting.unit or unit))
    if not counting.is_listed:
        stop_words = set(fold_forms(read_list()[0]))
        counts = counts.commonest(counting.most(_USUAL_TERMS) + len(stop_words))
        names = fold_forms(counts.names(np.arange(len(counts.terms))).tolist())
        counts = counts.of_columns(np.flatnonzero([name not in stop_words for name in names]))
    counts = chosen_terms(counts, counting, _USUAL_TERMS, dense=False)
    k = min(k, *counts.values.shape)

    job.progress("Fitting the topics", 0.4)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning), np.errstate(all="ignore"):
        if method == "lda":
            model = LatentDirichletAllocation(k, max_iter=30, random_state=seed)
            amounts = model.fit_transform(counts.values)
        else:
            vectors = weighted(counts, "log-tf-idf")
            model = NMF(k, init="nndsvda", random_state=seed)
            amounts = model.fit_transform(unit_length(vectors if vectors.sum() else counts.rates()))
            amounts = amounts * model.components_.sum(axis=1)
    amounts, weights = np.nan_to_num(amounts).astype(float), np.nan_to_num(model.components_).astype(float)
    shares = amounts * over(1, amounts.sum(axis=1))[:, None]
    overall = counts.sizes @ shares / counts.sizes.sum()
    order = np.argsort(-overall, kind="stable")
    found = _Topics(counts, shares[:, order], (weights * over(1, weights.sum(axis=1))[:, None])[order])
    layout = [
        Column("topic", np.arange(1, k + 1), "d"),
        Column("share", overall[order].round(6), ".1%"),
        Column.of("terms", [found.leading(topic, _NAMED) for topic in range(k)], is_source_text=True),
    ]
    table = Table(
        title="Topics",
        summary=f"{counted(k, 'topic')} by {method.upper()} in {counted(len(counts.units), 'unit')}. "
        "A share opens the units; the terms open their weights.",
        shelf=job.corpus,
        views={"units": View("each topic's share of each unit", found.heatmap)},
        layout=layout,
        opener=found.open_topic,
    )
    return table if by == "topics" else table.view(by)
