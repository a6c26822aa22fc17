"""A dendrogram with its root at the left, and a line for every leaf and fork."""

import numpy as np
from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

from engine.results.base import Evidence, counted
from engine.results.tree import Tree
from tui.render.cells import fit
from tui.render.sheet import CURSOR, FAINT, HEADING, Sheet

_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_JOINTS = " │││─┘┐┤─└┌├─┴┬┼"  # by the sum of a cell's ways out
_WIDEST_GROUP, _SUPPORT = 14, 4


class TreeSheet(Sheet[Tree]):
    help = (
        "A leaf opens its text, and a fork the terms that set its branch apart. ← goes towards the root, and → to the "
        "larger branch."
    )

    def __init__(self, result: Tree) -> None:
        super().__init__(result)
        self._nodes = _in_order(result)
        self._rows = np.argsort(self._nodes)
        self._sizes = [1] * len(result.leaves)
        for children in result.children:
            self._sizes.append(sum(self._sizes[child] for child in children))
        self._forks = np.arange(len(result.leaves), len(result))
        self._spans = np.array([self._rows[[children[0], children[-1]]] for children in result.children])
        self._name_width = max(map(cell_len, result.leaves))
        self._group_width = min(max(map(cell_len, result.groups)), _WIDEST_GROUP)

    def header(self) -> list[Text]:
        tree, reach = self.result, self._reach()
        lowest, highest = tree.heights[self._forks].min(), tree.heights[-1]
        scale = "forks show % support" if tree.supports is not None else f"{highest:.2f} ← distance → {lowest:.2f}"
        return [Text.assemble((fit(scale, reach + 1), FAINT), ("cluster and unit", HEADING))]

    def lines(self, rows: range, *, with_cursor: bool = False) -> list[Text]:
        tree, reach = self.result, self._reach()
        lowest = tree.heights[self._forks].min()
        depths = 1 - (tree.heights - lowest) / max(tree.heights[-1] - lowest, 1e-9)
        places = np.rint(depths * (reach - 2 - _SUPPORT * (tree.supports is not None))).astype(np.int64)
        places[: len(tree.leaves)], places[-1] = reach, 0
        lines = []
        for row in rows:
            node, joints = self._nodes[row], np.zeros(reach + 1, np.int64)
            tops, bottoms = self._spans.T
            joints[places[self._forks[(tops < row) & (row <= bottoms)]]] |= _UP
            joints[places[self._forks[(tops <= row) & (row < bottoms)]]] |= _DOWN
            start, end = places[tree.parents[node]], places[node]
            joints[start:end] |= _RIGHT
            joints[start + 1 : end + 1] |= _LEFT
            line = Text("".join(_JOINTS[joint] for joint in joints[:reach].tolist()), "cyan")
            is_current = with_cursor and row == self.row
            if node < len(tree.leaves):
                name = fit(tree.leaves[node], self.width - reach - self._group_width - 2).rstrip()
                line = Text.assemble(line, " ", (fit(tree.groups[node], self._group_width), FAINT), " ", name)
            else:
                line = line[: end + 1]
                line.stylize(CURSOR * is_current, end)
                if tree.supports is not None and tree.parents[node] >= 0:
                    line = Text.assemble(line, f"{100 * tree.supports[node]:.0f}")
            lines.append(line)
        return lines

    def detail_height(self, available: int) -> int:
        return 1

    def detail(self, height: int) -> list[RenderableType]:
        tree, node = self.result, self._nodes[self.row]
        if node < len(tree.leaves):
            return [Text(fit(tree.leaves[node], self.width), HEADING)]
        figure = (
            f"joined at {tree.heights[node]:.3f}" if tree.supports is None else f"support {tree.supports[node]:.0%}"
        )
        return [Text(fit(f"{counted(self._sizes[node], 'unit')}, {figure}", self.width), HEADING)]

    def across(self, way: int) -> None:
        node = self._nodes[self.row]
        other = (
            self.result.parents[node]
            if way < 0
            else max(self.result.below(node), key=self._sizes.__getitem__, default=-1)
        )
        self.row = int(self._rows[other]) if other >= 0 else self.row

    def beneath(self) -> Evidence | None:
        return self.result.opener(self.result.leaves_under(self._nodes[self.row]))

    def _reach(self) -> int:
        """The width of the branches."""
        return max(self.width - self._group_width - 2 - min(self._name_width, self.width * 2 // 5), 12)


def _in_order(tree: Tree) -> list[int]:
    """Each fork comes between its first branch and the others."""
    nodes, waiting = [], [(len(tree) - 1, False)]
    while waiting:
        node, is_opened = waiting.pop()
        if is_opened or not (children := tree.below(node)):
            nodes.append(node)
        else:
            waiting += [*((child, False) for child in children[:0:-1]), (node, True), (children[0], False)]
    return nodes
