"""Trees in Newick's notation, for FigTree and R's ape."""

from collections.abc import Iterator

from engine.export.xml import clean
from engine.results.tree import Tree


def newick(tree: Tree) -> Iterator[bytes]:
    def written(node: int, text: str) -> str:
        parent = tree.parents[node]
        has_length = parent >= 0 and tree.supports is None
        return f"{text}:{tree.heights[parent] - tree.heights[node]:.6f}" if has_length else text

    names = (" ".join(clean(leaf).split()).replace("'", "''") for leaf in tree.leaves)
    parts = {node: written(node, f"'{name}'") for node, name in enumerate(names)}
    for node, children in enumerate(tree.children, len(tree.leaves)):
        support = "" if tree.supports is None else f"{100 * tree.supports[node]:.0f}"
        parts[node] = written(node, f"({','.join(map(parts.pop, children))}){support}")
    yield f"{parts[len(tree) - 1]};\n".encode()
