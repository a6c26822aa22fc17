"""Networks and variant graphs, for Gephi and Graphviz."""

from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from engine.export.xml import clean, serialised
from engine.results.alignment import Alignment
from engine.results.graph import Graph


def gexf(result: Graph | Alignment) -> Iterator[bytes]:
    graph = _as_graph(result)
    root = Element("gexf", xmlns="http://gexf.net/1.3", version="1.3")
    body = SubElement(root, "graph", defaultedgetype="directed" if graph.is_directed else "undirected")
    nodes, edges = SubElement(body, "nodes"), SubElement(body, "edges")
    for place, name in enumerate(graph.nodes):
        SubElement(nodes, "node", id=str(place), label=clean(name))
    for place, (source, target, weight) in enumerate(graph.edges.tolist()):
        label = {"label": graph.labels[place]} if graph.labels else {}
        SubElement(edges, "edge", label, id=str(place), source=str(source), target=str(target), weight=str(weight))
    yield serialised(root)


def dot(result: Graph | Alignment) -> Iterator[bytes]:
    graph = _as_graph(result)
    lines = ["digraph {", "  rankdir=LR;"] if graph.is_directed else ["graph {"]
    lines += [f"  {place} [label={_quoted(name)}];" for place, name in enumerate(graph.nodes)]
    for place, (source, target, weight) in enumerate(graph.edges.tolist()):
        label = _quoted(graph.labels[place] if graph.labels else str(weight))
        lines.append(f"  {source} {'->' if graph.is_directed else '--'} {target} [weight={weight}, label={label}];")
    yield "\n".join([*lines, "}", ""]).encode()


def _quoted(text: str) -> str:
    return '"' + " ".join(clean(text).split()).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _as_graph(result: Graph | Alignment) -> Graph:
    """A variant graph has a node for each reading. Each witness is one path from start to end."""
    if isinstance(result, Graph):
        return result
    nodes, at = ["start"], [0] * len(result.witnesses)
    travellers = defaultdict(list)
    steps = [(r.wording, r.witnesses) for segment in range(len(result)) for r in result.readings(segment) if r.wording]
    for wording, witnesses in [*steps, ("end", list(range(len(at))))]:
        for witness in witnesses:
            travellers[at[witness], len(nodes)].append(result.witnesses[witness].siglum)
            at[witness] = len(nodes)
        nodes.append(wording)
    edges = np.array([(*edge, len(sigla)) for edge, sigla in travellers.items()])
    return Graph(
        title=result.title, nodes=nodes, edges=edges, labels=list(map(" ".join, travellers.values())), is_directed=True
    )
