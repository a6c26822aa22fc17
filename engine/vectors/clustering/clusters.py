"""One clustering, and the evidence for any group of its units."""

from dataclasses import dataclass

import numpy as np

from engine.counts.table import Counts, term_table
from engine.results.base import Evidence, counted
from engine.results.table import Column, Table, by_row
from engine.text.arrays import Floats, Ints
from engine.vectors.clustering.methods import Clusterer
from engine.vectors.weights import Vectors


@dataclass(frozen=True)
class Clusters:
    counts: Counts
    by_term: Vectors  # what explains a group; the clusterer's own vectors, unless those are embeddings
    clusterer: Clusterer
    labels: Ints
    seed: int

    @property
    def count(self) -> int:
        return int(self.labels.max()) + 1

    def members(self, cluster: int) -> Ints:
        return np.flatnonzero(self.labels == cluster)

    def leads(self, rows: Ints) -> Floats:
        """How much more weight each term has in these units than in the others."""
        signs = np.full(len(self.labels), -1 / max(len(self.labels) - len(rows), 1), np.float32)
        signs[rows] = 1 / len(rows)
        leads: Floats = signs @ self.by_term
        return leads

    def marking(self, title: str, rows: Ints) -> Table:
        leads = self.leads(rows)
        order = np.argsort(-leads, kind="stable")
        return term_table(
            self.counts,
            title,
            f"The terms that set {counted(len(rows), 'unit')} apart from the rest.",
            order,
            [Column("lead", (100 * leads[order].astype(float)).round(4), "+.2f")],
            {"inside": rows, "outside": np.setdiff1d(np.arange(len(self.labels)), rows)},
        )

    def listing(self, title: str, rows: Ints) -> Table:
        layout = [
            Column.of("unit", [self.counts.units[row].name for row in rows]),
            Column("cluster", self.labels[rows] + 1, "d"),
            Column("tokens", self.counts.sizes[rows], ",d"),
        ]
        opener = by_row([self.counts.passage(row) for row in rows])
        summary = f"{counted(len(rows), 'unit')}."
        return Table(title=title, summary=summary, shelf=self.counts.shelf, layout=layout, opener=opener)

    def open_unit(self, row: int, column: int) -> Evidence:
        """For tables whose second column is the cluster."""
        cluster = int(self.labels[row])
        return (
            self.marking(f"Cluster {cluster + 1}", self.members(cluster)) if column == 1 else self.counts.passage(row)
        )

    def open_branch(self, leaves: list[int]) -> Evidence:
        return self.counts.passage(leaves[0]) if len(leaves) == 1 else self.marking("Branch", np.array(leaves))
