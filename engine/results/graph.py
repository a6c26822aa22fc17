"""Nodes joined by weighted edges."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.results.base import Columns, Evidence, Result
from engine.text.arrays import Ints


@dataclass(kw_only=True, eq=False)
class Graph(Result):
    nodes: list[str]
    edges: Ints  # rows of source, target and weight
    labels: list[str] | None = None  # for the edges
    is_directed: bool = False
    opener: Callable[[int, int], Evidence | None] | None = None

    def __len__(self) -> int:
        return len(self.edges)

    def columns(self, rows: Ints) -> Columns:
        sources, targets, weights = self.edges[rows].T.tolist()
        return {
            "source": [self.nodes[node] for node in sources],
            "target": [self.nodes[node] for node in targets],
            "weight": weights,
        }

    def beneath(self, source: int, target: int) -> Evidence | None:
        return self.opener(source, target) if self.opener else None
