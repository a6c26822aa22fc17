"""How much of a clustering survives other seeds, and other draws of the terms."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from engine.errors import JianwenError
from engine.results.base import Request, Result, back_to
from engine.results.table import Column, Table
from engine.vectors.clustering.clusters import Clusters
from engine.vectors.clustering.methods import Clusterer, bcubed
from engine.vectors.clustering.summaries import labelled, scorable
from engine.vectors.weights import unit_length

RESAMPLINGS = 100
_SEEDS, _MOST_RESAMPLED = 10, 1500


def resampled(clusters: Clusters) -> Iterator[Clusterer]:
    """The bootstrap: as many terms as there were, drawn with replacement."""
    clusterer, generator = clusters.clusterer, np.random.default_rng(clusters.seed)
    units, terms = clusterer.vectors.shape
    if units > _MOST_RESAMPLED:
        raise JianwenError(f"Resampling takes up to {_MOST_RESAMPLED:,} units, and there are {units:,}.")
    for _ in range(RESAMPLINGS):
        draws = np.bincount(generator.integers(terms, size=terms), minlength=terms)
        drawn = np.flatnonzero(draws)
        vectors = clusterer.vectors[:, drawn] * np.sqrt(draws[drawn], dtype=np.float32)
        vectors = vectors if isinstance(vectors, np.ndarray) else vectors.tocsr()
        yield replace(clusterer, vectors=unit_length(vectors) if clusterer.is_normalised else vectors)


def stability(clusters: Clusters, units: Result) -> Table:
    count, labels = clusters.count, clusters.labels
    landings = np.zeros((len(labels), count))
    for clusterer in resampled(clusters):
        found = clusterer.clusters(count, clusters.seed)
        overlaps = np.zeros((found.max() + 1, count))
        np.add.at(overlaps, (found, labels), 1)
        # Each new cluster stands for the old one that it is most like, by Jaccard's index.
        alike = overlaps / (overlaps.sum(axis=1, keepdims=True) + overlaps.sum(axis=0) - overlaps)
        landings[np.arange(len(labels)), alike.argmax(axis=1)[found]] += 1
    stays = landings[np.arange(len(labels)), labels] / RESAMPLINGS
    landings[np.arange(len(labels)), labels] = 0
    layout = [
        Column.of("unit", [unit.name for unit in clusters.counts.units]),
        Column("cluster", labels + 1, "d"),
        Column("stays", stays, ".0%"),
        Column.of("else_in", [int(own.argmax()) + 1 if own.any() else None for own in landings], "d"),
    ]
    return Table(
        title="Stability",
        summary=f"How often each unit stays in its cluster when the terms are drawn afresh {RESAMPLINGS} times: "
        f"{stays.mean():.0%} on average.",
        shelf=units.shelf,
        views=back_to(units, "units"),
        layout=layout,
        opener=clusters.open_unit,
    )


def seeds(clusters: Clusters, units: Result) -> Table:
    tried = list(range(clusters.seed, clusters.seed + _SEEDS))
    runs = [clusters.clusterer.clusters(clusters.count, seed) for seed in tried]
    agreement = np.array([bcubed(clusters.labels, found)[2] for found in runs])
    layout = [Column.of("seed", tried, "d"), Column("agreement", agreement.round(4), ".3f")]
    summary = (
        f"Other seeds agree with this one at a BCubed F of {agreement[1:].min():.2f} to {agreement[1:].max():.2f}."
    )
    for labels in scorable(clusters.counts):
        rows = labelled(labels)
        scores = np.array([bcubed(labels.places[rows], found[rows])[2] for found in runs])
        summary += f" Against {labels.field}: {scores.min():.2f} to {scores.max():.2f}." * (len(layout) == 2)
        layout.append(Column(f"f_{labels.field}", scores.round(4), ".3f"))
    table = Table(title="Seeds", summary=summary, shelf=units.shelf, views=back_to(units, "units"), layout=layout)
    table.opener = partial(_with_seed, table, tried)  # it learns its request only once it is made
    return table


def _with_seed(table: Result, tried: list[int], row: int, column: int) -> Request | None:
    request = table.request
    return request and replace(request, options={**request.options, "seed": tried[row], "by": "units"})
