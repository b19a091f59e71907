"""The shortest way between two nodes."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from spacy_tgif.doc.graph.elements import Edge, Node


def shortest_path(
    edges: Iterable[Edge], starts: Collection[Node], ends: Collection[Node]
) -> list[Edge] | None:
    """Search breadth first, either way along each edge. Among equals, earlier words win."""
    neighbours: dict[Node, list[tuple[Edge, Node]]] = defaultdict(list)
    for edge in edges:
        if edge.head is not None:
            neighbours[edge.head].append((edge, edge.dependent))
            neighbours[edge.dependent].append((edge, edge.head))
    paths: dict[Node, list[Edge]] = {node: [] for node in starts}
    queue = list(paths)
    for node in queue:
        if node in ends:
            return paths[node]
        for edge, other in neighbours[node]:
            if other not in paths:
                paths[other] = [*paths[node], edge]
                queue.append(other)
    return None
