"""Views that sum a clustering up: its clusters, its agreement with labels, and a map."""

from collections import Counter
from functools import partial

import numpy as np

from engine.counts.table import Counts
from engine.errors import JianwenError
from engine.results.base import Result, back_to
from engine.results.matrix import Axis, Matrix
from engine.results.scatter import Grouping, Scatter
from engine.results.table import Column, Table
from engine.text.arrays import Ints
from engine.vectors.clustering.clusters import Clusters
from engine.vectors.clustering.methods import bcubed
from engine.vectors.maps import components
from engine.vectors.plotting import UNLABELLED, grouping, scatter, usual_field

_NAMED, _MAPPED_TERMS = 10, 3000


def labelled(labels: Grouping) -> Ints:
    """The units that have the label."""
    return np.flatnonzero(np.array([name != UNLABELLED for name in labels.names])[labels.places])


def scorable(counts: Counts) -> list[Grouping]:
    """The labels that part the units, but not into ones."""
    texts = map(counts.shelf.info, {unit.text_id for unit in counts.units})
    fields = sorted(
        {"work", *(field for text in texts for field in text.labels)}, key=lambda f: (f != usual_field(counts), f)
    )
    groupings = [grouping(counts, field) for field in fields]
    return [own for own in groupings if 1 < len(np.unique(own.places[labelled(own)])) < len(labelled(own))]


def overview(clusters: Clusters, units: Result) -> Table:
    labels, groups = (
        grouping(clusters.counts, usual_field(clusters.counts)),
        list(map(clusters.members, range(clusters.count))),
    )
    commonest = [Counter(labels.places[rows].tolist()).most_common(1)[0] for rows in groups]
    terms = [clusters.counts.names(np.argsort(-clusters.leads(rows), kind="stable")[:_NAMED]) for rows in groups]
    layout = [
        Column("cluster", np.arange(1, clusters.count + 1), "d"),
        Column.of("units", list(map(len, groups)), ",d"),
        Column.of(f"commonest {labels.field}", [f"{labels.names[place]} ({count:,})" for place, count in commonest]),
        Column.of("terms", [" · ".join(own) for own in terms], is_source_text=True),
    ]
    return Table(
        title="Clusters",
        summary=f"{units.summary} A cluster opens its units; its terms open their rates.",
        shelf=units.shelf,
        views=back_to(units, "units"),
        layout=layout,
        opener=partial(_open_cluster, clusters),
    )


def _open_cluster(clusters: Clusters, row: int, column: int) -> Table:
    return (clusters.marking if column == 3 else clusters.listing)(f"Cluster {row + 1}", clusters.members(row))


def scores(clusters: Clusters, units: Result) -> Table:
    if not (groupings := scorable(clusters.counts)):
        raise JianwenError("No label groups these units. Label the texts, or cluster the chapters of several works.")
    figures = []
    for labels in groupings:
        rows = labelled(labels)
        truth = labels.places[rows]
        baselines = (bcubed(truth, trivial)[2] for trivial in (np.arange(len(rows)), 0 * rows))
        figures.append([*bcubed(truth, clusters.labels[rows]), *baselines])
    names = ("precision", "recall", "f", "f_all_apart", "f_all_together")
    layout = [
        Column.of("field", [labels.field for labels in groupings]),
        *(Column(name, values.round(4), ".3f") for name, values in zip(names, np.array(figures).T, strict=True)),
        Column.of("units", [len(labelled(labels)) for labels in groupings], ",d"),
    ]
    return Table(
        title="Agreement with labels",
        summary="BCubed scores over the units that have each label, beside those of the two trivial clusterings.",
        shelf=units.shelf,
        views=back_to(units, "units"),
        layout=layout,
        opener=partial(_crossed, clusters, groupings),
    )


def _crossed(clusters: Clusters, groupings: list[Grouping], row: int, column: int) -> Matrix:
    labels, numbers = groupings[row], list(range(1, clusters.count + 1))
    cells, values = np.unique(labels.places * clusters.count + clusters.labels, return_counts=True)
    return Matrix(
        title=f"Clusters by {labels.field}",
        summary=f"How the units of each {labels.field} fall into the clusters.",
        shelf=clusters.counts.shelf,
        down=Axis(labels.names, list(range(1, len(labels.names) + 1))),
        across=Axis([f"cluster {number}" for number in numbers], numbers, True),
        cells=cells,
        values=values,
        measure="units",
        opener=partial(_open_crossed, clusters, labels),
    )


def _open_crossed(clusters: Clusters, labels: Grouping, row: int, column: int) -> Table:
    rows = np.flatnonzero((labels.places == row) & (clusters.labels == column))
    return clusters.listing(f"{labels.names[row]} in cluster {column + 1}", rows)


def cluster_map(clusters: Clusters, units: Result) -> Scatter:
    vectors = clusters.clusterer.vectors
    is_every = np.ones(len(clusters.labels), bool)
    points, _, shares = components(
        vectors if isinstance(vectors, np.ndarray) else vectors[:, :_MAPPED_TERMS], is_every, 2
    )
    colours = Grouping("cluster", [f"cluster {number + 1}" for number in range(clusters.count)], clusters.labels)
    summary = "The clusters on the first two principal components, where they may overlap."
    axes = f"PC1 ({shares[0]:.0%})", f"PC2 ({shares[1]:.0%})"
    plot = scatter(clusters.counts, "Cluster map", summary, points[:, :2].astype(float), axes, colours)
    plot.views = back_to(units, "units")
    return plot
