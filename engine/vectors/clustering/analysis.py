"""The cluster analysis."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

import numpy as np

from engine.analysis import Job, Option
from engine.counts.counting import count_units
from engine.counts.options import Counting
from engine.counts.table import Counts
from engine.errors import CallError
from engine.results.base import Result, View, counted
from engine.results.table import Column, Table
from engine.vectors.clustering import stability, summaries, trees
from engine.vectors.clustering.clusters import Clusters
from engine.vectors.clustering.methods import Clusterer, Method, bcubed
from engine.vectors.embeddings import embed, unit_vectors
from engine.vectors.weights import EVERY_TERM, Weighting, WeightingOption, chosen_terms, is_dense, unit_length, weighted

_USUAL_TERMS = 6000
_SHORT = 300  # tokens; below this, rates say little, and which words occur at all says more


def cluster(
    job: Job,
    *,
    k: Annotated[int, Option("How many clusters; 0 chooses.", short="-k", least=0)] = 0,
    method: Annotated[Method, Option("The default is average linkage, after which units may move.")] = "default",
    by: Annotated[
        Literal["units", "clusters", "tree", "consensus", "stability", "seeds", "scores", "map"],
        Option("Each unit's cluster, or another view."),
    ] = "units",
    weighting: WeightingOption = "auto",
    normalise: Annotated[bool, Option("Scale every vector to unit length.")] = True,
    embeddings: Annotated[bool, Option("Cluster sums of word2vec vectors. It needs the word2vec extra.")] = False,
    seed: Annotated[int, Option("For whatever is random.", least=0, most=2**31 - 100)] = 0,
    counting: Counting,
) -> Result:
    """Group works or chapters by their use of words, without looking at any label.

    Other views give a dendrogram, a bootstrap consensus tree, each unit's stability, and BCubed scores against labels.
    """
    if by == "seeds" and method != "kmeans":
        raise CallError("Only the kmeans method depends on a seed. For the others, see the stability view.")
    if embeddings:
        counts, word_vectors = embed(job, counting, seed)
        chosen_terms(counts, counting, EVERY_TERM, dense=False)
        by_term, vectors = unit_length(weighted(counts, "log-tf-idf")), unit_vectors(counts, word_vectors)
        basis = "word2vec vectors"
    else:
        counts, weighting = _counts(job, counting, method, weighting)
        by_term = vectors = weighted(counts, weighting)
        basis = f"{weighting} of {counted(len(counts.terms), 'term')}"
    if k > len(counts.units):
        raise CallError(f"There cannot be {k:,} clusters among {counted(len(counts.units), 'unit')}.")
    job.progress("Clustering", 0.7)
    clusterer = Clusterer(unit_length(vectors) if normalise else vectors, method, normalise)
    labels = clusterer.clusters(k or clusterer.natural_count(), seed)
    # A fresh clusterer leaves the table of all pairs behind, which is large and is quickly made again.
    table = _units(Clusters(counts, by_term, replace(clusterer), labels, seed), basis)
    return table if by == "units" else table.view(by)


def _counts(job: Job, counting: Counting, method: Method, weighting: Weighting) -> tuple[Counts, Weighting]:
    usual = replace(counting, n=counting.n or "1-2")
    counts = count_units(job, usual)
    if weighting == "auto" and method != "kmeans" and np.median(counts.sizes) < _SHORT:
        if not (counting.n or counting.is_listed or any(text.script for text in job.texts)):
            counts = count_units(job, replace(usual, letters=True, punctuation=True))
        return chosen_terms(counts, counting, EVERY_TERM, dense=False), "log-tf-idf"
    if weighting == "auto":
        weighting = "tf-idf" if method == "kmeans" else "style"
    if is_dense(weighting) and not counting.is_listed and (is_shared := counts.spread() > 1).any():
        counts = counts.of_columns(np.flatnonzero(is_shared))
    return chosen_terms(counts, counting, _USUAL_TERMS, dense=is_dense(weighting)), weighting


def _units(clusters: Clusters, basis: str) -> Table:
    counts, units = clusters.counts, clusters.counts.units
    has_parts, authors = units[0].end is not None, counts.labels("author")
    layout = [
        Column.of("doc", [counts.shelf.info(unit.text_id).title for unit in units]),
        Column("cluster", clusters.labels + 1, "d"),
        Column("tokens", counts.sizes, ",d"),
        *[Column.of("author", authors)] * any(authors),
        *[Column.of("part", [unit.part for unit in units])] * has_parts,
        Column("id", np.array([unit.text_id for unit in units]), "d", is_shown=False),
        Column("start", np.array([unit.start for unit in units]), "d", is_shown=False),
    ]
    summary = f"{counted(len(units), 'unit')} in {counted(clusters.count, 'cluster')}, on {basis}."
    for labels in summaries.scorable(counts)[:1]:
        rows = summaries.labelled(labels)
        summary += f" BCubed F against {labels.field}: {bcubed(labels.places[rows], clusters.labels[rows])[2]:.2f}."
    views = {
        "tree": ("the dendrogram", trees.dendrogram),
        "clusters": ("each cluster and its terms", summaries.overview),
        "consensus": ("the branches that survive resampling", trees.consensus),
        "stability": ("how firmly each unit belongs", stability.stability),
        **({"seeds": ("k-means from other seeds", stability.seeds)} if clusters.clusterer.method == "kmeans" else {}),
        "scores": ("BCubed scores against each label", summaries.scores),
        "map": ("the clusters on a plane", summaries.cluster_map),
    }
    return Table(
        title="Clustering",
        summary=summary,
        shelf=counts.shelf,
        views={name: View(about, partial(make, clusters)) for name, (about, make) in views.items()},
        layout=layout,
        opener=clusters.open_unit,
    )
