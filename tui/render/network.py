"""A network, walked one node at a time."""

from collections.abc import Iterator

import numpy as np
from rich.console import RenderableType
from rich.text import Text

from engine.results.base import Evidence, counted
from engine.results.graph import Graph
from engine.text.arrays import Ints
from tui.render.cells import fit
from tui.render.sheet import FAINT, HEADING, Sheet

_BAR = 20
_PRINTED_NEIGHBOURS = 5


class NetworkSheet(Sheet[Graph]):
    help = "Heaviest first. → goes to a node and lists its edges, ← comes back, and an edge opens its passages."

    def __init__(self, result: Graph) -> None:
        super().__init__(result)
        self._edges = np.concatenate([result.edges, result.edges[:, [1, 0, 2]]])
        self._trail: list[tuple[int | None, int]] = []
        self._visit(None)

    @property
    def row_count(self) -> int:
        return len(self._rows)

    def header(self) -> list[Text]:
        if self._node is None:
            return [
                Text(
                    f"{counted(self.row_count, 'node')} and {counted(len(self.result), 'edge')}. → goes to a node.",
                    HEADING,
                )
            ]
        return [
            Text(fit(f"● {self.result.nodes[self._node]}: {counted(self.row_count, 'neighbour')}", self.width), HEADING)
        ]

    def lines(self, rows: range, *, with_cursor: bool = False) -> list[Text]:
        joints = ["●" if self._node is None else "└─" if row + 1 == self.row_count else "├─" for row in rows]
        return [
            self._line(joint, self._rows[row, 0], int(self._rows[row, 1]), int(self._rows[0, 1]))
            for joint, row in zip(joints, rows, strict=True)
        ]

    def printed(self, rows: range) -> Iterator[RenderableType]:
        heaviest = int(self._edges[:, 2].max())
        for node, weight in self._rows[rows.start : rows.stop].tolist():
            yield Text(fit(f"● {self.result.nodes[node]} ({weight:,})", self.width).rstrip(), HEADING)
            nearest = self._neighbours(node)[:_PRINTED_NEIGHBOURS].tolist()
            yield from (
                self._line("└─" if edge is nearest[-1] else "├─", edge[0], edge[1], heaviest) for edge in nearest
            )

    def left_out(self) -> str:
        return (
            f"edges past each node's first {_PRINTED_NEIGHBOURS}"
            if np.bincount(self._edges[:, 0]).max() > _PRINTED_NEIGHBOURS
            else ""
        )

    def across(self, way: int) -> None:
        if way > 0 and self.row_count:
            self._trail.append((self._node, self.row))
            self._visit(int(self._rows[self.row, 0]))
        elif self._trail:
            node, row = self._trail.pop()
            self._visit(node)
            self.row = row

    def beneath(self) -> Evidence | None:
        if self._node is None:
            self.across(1)
            return self.result
        return self.result.beneath(self._node, int(self._rows[self.row, 0]))

    def _visit(self, node: int | None) -> None:
        self._node, self.row = node, 0
        if node is None:
            totals = np.bincount(self._edges[:, 0], self._edges[:, 2], len(self.result.nodes)).astype(np.int64)
            order = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
            self._rows: Ints = np.column_stack([order, totals[order]])
        else:
            self._rows = self._neighbours(node)

    def _neighbours(self, node: int) -> Ints:
        edges = self._edges[self._edges[:, 0] == node, 1:]
        heaviest_first: Ints = edges[np.argsort(-edges[:, 1], kind="stable")]
        return heaviest_first

    def _line(self, joint: str, node: int, weight: int, heaviest: int) -> Text:
        name = fit(self.result.nodes[node], min(self.width - _BAR - 13, 44))
        return Text.assemble(
            (joint, FAINT), f" {name} {weight:>7,} ", ("█" * max(round(_BAR * weight / heaviest), 1), "cyan")
        )
