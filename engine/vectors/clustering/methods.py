"""Ways of cutting vectors into clusters."""

import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from engine.errors import JianwenError
from engine.text.arrays import Floats, Ints
from engine.vectors.weights import Vectors, products

Method: TypeAlias = Literal["default", "kmeans", "average", "complete", "ward"]

MOST_COMPARED = 8000
_CLOSER_THAN_USUAL = 0.6  # standard deviations
_ROUNDS, _STARTS = 20, 4


@dataclass(frozen=True)
class Clusterer:
    vectors: Vectors
    method: Method
    is_normalised: bool

    @cached_property
    def _products(self) -> Floats:
        if (count := self.vectors.shape[0]) > MOST_COMPARED:
            raise JianwenError(
                f"That makes {count:,} units. Past {MOST_COMPARED:,}, only the kmeans method with a given k will do."
            )
        return products(self.vectors, self.vectors)

    @cached_property
    def _distances(self) -> Floats:
        """For each pair: one less the cosine, or without normalising the Euclidean distance."""
        from scipy.spatial.distance import squareform

        lengths = np.diag(self._products)
        squares = 1 - self._products if self.is_normalised else lengths + lengths[:, None] - 2 * self._products
        distances: Floats = np.maximum(squareform(squares, checks=False), 0).astype(float)
        return distances if self.is_normalised else np.sqrt(distances)

    @cached_property
    def merges(self) -> Floats:
        """SciPy's linkage matrix."""
        from scipy.cluster.hierarchy import linkage

        link = self.method if self.method in ("complete", "ward") else "average"
        is_chord = link == "ward" and self.is_normalised  # Ward's method wants Euclidean distances
        merges: Floats = linkage(np.sqrt(2 * self._distances) if is_chord else self._distances, link)
        return merges

    def natural_count(self) -> int:
        """Average linkage goes on for as long as the groups that it joins are clearly closer than a usual pair."""
        from scipy.cluster.hierarchy import linkage

        heights = (self.merges if self.method not in ("complete", "ward") else linkage(self._distances, "average"))[
            :, 2
        ]
        bar = np.median(self._distances) - _CLOSER_THAN_USUAL * self._distances.std()
        return 1 + int(np.count_nonzero(heights > bar + 1e-6))

    def clusters(self, k: int, seed: int) -> Ints:
        """Numbered from 0, the largest first."""
        if self.method == "kmeans":
            labels = self._k_means(k, seed)
        else:
            labels = _cut(self.merges, k)
            # Only centred vectors have directions that tell groups apart.
            if self.method == "default" and self.is_normalised and isinstance(self.vectors, np.ndarray):
                labels = _settled(self._products, labels)
        _, firsts, places, sizes = np.unique(labels, return_index=True, return_inverse=True, return_counts=True)
        numbered: Ints = np.argsort(np.lexsort((firsts, -sizes)))[places]
        return numbered

    def _k_means(self, k: int, seed: int) -> Ints:
        from sklearn.cluster import KMeans
        from sklearn.exceptions import ConvergenceWarning

        vectors = self.vectors
        if not isinstance(vectors, np.ndarray):
            vectors = vectors.copy()
            vectors.indices, vectors.indptr = vectors.indices.astype(np.int32), vectors.indptr.astype(np.int32)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            labels: Ints = KMeans(k, n_init=_STARTS, random_state=seed).fit_predict(vectors)
        return labels


def _cut(merges: Floats, k: int) -> Ints:
    """Undo the last k - 1 merges, which gives k clusters even where heights are tied."""
    count = len(merges) + 1
    roots = np.arange(2 * count - 1)
    for step in reversed(range(count - k)):
        roots[merges[step, :2].astype(int)] = roots[count + step]
    return roots[:count]


def _settled(cosines: Floats, labels: Ints) -> Ints:
    """Move each unit to the cluster whose other members point most its way, until none moves. No cluster empties."""
    labels, own = np.unique(labels, return_inverse=True)[1], np.diag(cosines)[:, None]
    for _ in range(_ROUNDS):
        members = np.eye(labels.max() + 1, dtype=np.float32)[labels]
        sums = cosines @ members
        squares = (members * sums).sum(axis=0) - members * (2 * sums - own)
        moved = ((sums - members * own) / np.sqrt(np.maximum(squares, 1e-6))).argmax(axis=1)
        while len(emptied := np.setdiff1d(labels, moved)):
            moved = np.where(np.isin(labels, emptied), labels, moved)
        if (moved == labels).all():
            break
        labels = moved
    return labels


def bcubed(truth: Ints, found: Ints) -> tuple[float, float, float]:
    """Precision, recall and F."""
    _, cells, both = np.unique(truth * (found.max() + 1) + found, return_inverse=True, return_counts=True)
    precision, recall = (float((both[cells] / np.bincount(side)[side]).mean()) for side in (found, truth))
    return precision, recall, 2 * precision * recall / (precision + recall)
