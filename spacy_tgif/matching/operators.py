"""DependencyMatcher's operators, over one sentence's enhanced edges."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from spacy_tgif.graph.sentence_graph import SentenceGraph
from spacy_tgif.matching.patterns import StringTest
from spacy_tgif.ud.sentence import ROOT

# Each operator's way through the graph, and where in the text its result must lie.
_DIRECTIONS = ("", "+", "-", "++", "--")
OPERATORS = {
    **{way + side: (way, side) for way in "><" for side in _DIRECTIONS},
    **{"$" + side: ("$", side) for side in _DIRECTIONS[1:]},
    ">>": (">>", ""),
    "<<": ("<<", ""),
    ".": ("any", "+"),
    ".*": ("any", "++"),
    ";": ("any", "-"),
    ";*": ("any", "--"),
}

_Edges = dict[int, list[tuple[int, str]]]


def follows_edges(operator: str) -> bool:
    return operator[0] in "<>"


class TokenGraph:
    """Edges join Token indices. Empty nodes get negative ones: they connect, but never match."""

    def __init__(self, graph: SentenceGraph) -> None:
        index = {
            node_id: -number if node.token is None else node.token.i
            for number, (node_id, node) in enumerate(graph.nodes.items(), start=1)
        }
        self.tokens = sorted({token for token in index.values() if token >= 0})
        self.roots: set[int] = set()
        self._rank = {token: rank for rank, token in enumerate(self.tokens)}
        self._down: _Edges = defaultdict(list)
        self._up: _Edges = defaultdict(list)
        for row in graph.sentence.nodes:
            dependent = index[row.id]
            for head, label, _ in row.deps:
                if head == ROOT:
                    self.roots.add(dependent)
                elif index.get(head, dependent) != dependent:
                    self._down[index[head]].append((dependent, label))
                    self._up[dependent].append((index[head], label))

    def related(self, token: int, operator: str, labels: Sequence[StringTest]) -> list[int]:
        """Return the Tokens on the operator's right. `labels` test the last edge to each."""
        way, side = OPERATORS[operator]
        found: Iterable[int]
        if way == "any":
            found = self.tokens
        elif way == "$":
            # In spaCy a root is its own head, which makes its children its siblings.
            heads = [head for head, _ in self._up[token]] or [token]
            found = (sibling for head in heads for sibling, _ in self._down[head])
        else:
            edges = self._down if way[0] == ">" else self._up
            sources = [token] if len(way) == 1 else _reachable(edges, token)
            found = (
                other
                for source in sources
                for other, label in edges[source]
                if all(test.passes(label) for test in labels)
            )
        return sorted({other for other in found if other >= 0 and self._lies(token, side, other)})

    def _lies(self, token: int, side: str, other: int) -> bool:
        distance = (self._rank[other] - self._rank[token]) * (-1 if "-" in side else 1)
        return distance != 0 if not side else distance == 1 if len(side) == 1 else distance > 0


def _reachable(edges: _Edges, start: int) -> list[int]:
    nodes, seen = [start], {start}
    for node in nodes:
        fresh = {other for other, _ in edges[node]} - seen
        seen |= fresh
        nodes += fresh
    return nodes
