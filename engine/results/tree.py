"""A dendrogram."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.results.base import Columns, Evidence, Result
from engine.text.arrays import Floats, Ints


@dataclass(kw_only=True, eq=False)
class Tree(Result):
    """The leaves are the first nodes. Every node comes before its parent, so the root is the last."""

    leaves: list[str]
    groups: list[str]  # a label for each leaf
    children: list[list[int]]  # of each node after the leaves
    heights: Floats  # of every node
    supports: Floats | None = None  # of every node, from 0 to 1
    opener: Callable[[list[int]], Evidence | None]  # given the leaves under a node

    @cached_property
    def parents(self) -> Ints:
        parents = np.full(len(self), -1)
        for node, children in enumerate(self.children, len(self.leaves)):
            parents[children] = node
        return parents

    def below(self, node: int) -> list[int]:
        return self.children[node - len(self.leaves)] if node >= len(self.leaves) else []

    def leaves_under(self, node: int) -> list[int]:
        nodes = [node]
        for known in nodes:
            nodes += self.below(known)
        return sorted(known for known in nodes if known < len(self.leaves))

    def __len__(self) -> int:
        return len(self.heights)

    def columns(self, rows: Ints) -> Columns:
        columns: Columns = {
            "node": rows.tolist(),
            "parent": [parent if parent >= 0 else None for parent in self.parents[rows].tolist()],
            "unit": [self.leaves[row] if row < len(self.leaves) else None for row in rows],
        }
        figures = ("height", self.heights) if self.supports is None else ("support", self.supports)
        return columns | {figures[0]: figures[1][rows].astype(float).round(6).tolist()}
