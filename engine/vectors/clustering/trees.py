"""The dendrogram, and the consensus of trees grown on resampled terms."""

from collections import Counter

import numpy as np

from engine.results.base import Result, back_to
from engine.results.tree import Tree
from engine.text.arrays import Floats
from engine.vectors.clustering.clusters import Clusters
from engine.vectors.clustering.stability import RESAMPLINGS, resampled
from engine.vectors.plotting import UNLABELLED, grouping, usual_field


def dendrogram(clusters: Clusters, units: Result) -> Tree:
    merges = clusters.clusterer.merges
    heights = np.concatenate([np.zeros(len(merges) + 1), merges[:, 2]])
    summary = "Units that join further right are more alike. Each leaf shows its cluster."
    return _tree(clusters, units, "Dendrogram", summary, merges[:, :2].astype(int).tolist(), heights, None)


def consensus(clusters: Clusters, units: Result) -> Tree:
    count = len(clusters.labels)
    votes = Counter(branch for clusterer in resampled(clusters) for branch in _branches(clusterer.merges))
    # Branches that are each in most of the trees cannot conflict.
    kept = sorted((branch for branch in votes if 2 * votes[branch] > RESAMPLINGS), key=int.bit_count)
    tops, children, heights = np.arange(count), [], [0.0] * count
    for node, branch in enumerate(kept, count):
        leaves = [leaf for leaf in range(count) if branch >> leaf & 1]
        # Subtrees come before lone leaves, which keeps the structure together on the screen.
        children.append(sorted(set(tops[leaves].tolist()), key=lambda child: (-heights[child], child)))
        heights.append(1 + heights[children[-1][0]])
        tops[leaves] = node
    supports = np.array([1.0] * count + [votes[branch] / RESAMPLINGS for branch in kept])
    summary = f"The branches found in most of {RESAMPLINGS} trees, each grown on resampled terms, with their support."
    return _tree(clusters, units, "Consensus tree", summary, children, np.array(heights), supports)


def _branches(merges: Floats) -> list[int]:
    """Each as a set of leaves, one to a bit."""
    sets = [1 << leaf for leaf in range(len(merges) + 1)]
    for one, other in merges[:, :2].astype(int).tolist():
        sets.append(sets[one] | sets[other])
    return sets[len(merges) + 1 :]


def _tree(
    clusters: Clusters,
    units: Result,
    title: str,
    summary: str,
    children: list[list[int]],
    heights: Floats,
    supports: Floats | None,
) -> Tree:
    labels = grouping(clusters.counts, "author")
    is_shown = usual_field(clusters.counts) == "author"
    authors = [name * (is_shown and name != UNLABELLED) for name in labels.names]
    return Tree(
        title=title,
        summary=summary,
        shelf=units.shelf,
        views=back_to(units, "units"),
        leaves=[unit.name for unit in clusters.counts.units],
        groups=[f"{c + 1} {authors[a]}".strip() for c, a in zip(clusters.labels, labels.places, strict=True)],
        children=children,
        heights=heights,
        supports=supports,
        opener=clusters.open_branch,
    )
