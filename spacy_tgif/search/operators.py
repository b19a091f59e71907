"""The operators of patterns, over one sentence's nodes and edges."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from operator import itemgetter

from spacy_tgif.search.patterns import Relation
from spacy_tgif.ud.enhancements import BasicTree
from spacy_tgif.ud.kinds import EDGE_KINDS
from spacy_tgif.ud.sentence import ROOT, NodeId, Row, Sentence

# DependencyMatcher's operators: the way through the graph, and where in the text the result lies.
_SIDES = ("", "+", "-", "++", "--")
OPERATORS = {
    **{way + side: (way, side) for way in "><" for side in _SIDES},
    **{"$" + side: ("spacy's siblings", side) for side in _SIDES[1:]},
    ">>": (">>", ""),
    "<<": ("<<", ""),
    ".": ("any", "+"),
    ".*": ("any", "++"),
    ";": ("any", "-"),
    ";*": ("any", "--"),
}

Link = tuple[int, str, int]  # An edge's head, label and dependent.
Step = tuple[int, Link | None]  # The node that a relation leads to, and the last edge on the way.


def follows_edges(way: str) -> bool:
    return way[0] in "<>"


class SearchGraph(ABC):
    """A sentence's `size` words and empty nodes, numbered from 0 in the order of the text.

    `default` is the graph that relations follow unless they name one. `entities` has the nodes'
    entity types.
    """

    def __init__(self, size: int, default: str = "enhanced") -> None:
        self.size, self.default = size, default
        self.empty_nodes: Collection[int] = ()
        self.entities: Mapping[NodeId, str] = {}
        self._links: dict[str, list[Link]] = {}
        self._neighbours: dict[tuple[str, str], dict[int, list[Step]]] = {}

    @property
    @abstractmethod
    def sentence(self) -> Sentence: ...

    @abstractmethod
    def row(self, node: int) -> Row: ...

    def id_of(self, node: int) -> NodeId:
        return self.row(node).id

    @cached_property
    def index(self) -> dict[NodeId, int]:
        return {self.id_of(node): node for node in range(self.size)}

    def links(self, graph: str | None) -> list[Link]:
        """Return the edges of the "basic" or "enhanced" graph, or those of a kind in the latter."""
        graph = graph or self.default
        if graph in EDGE_KINDS and graph not in self._links:
            self._links[graph] = [e for e in self.links("enhanced") if self.kind_of(e) == graph]
        if graph not in self._links:
            index, rows = self.index, self.sentence.nodes
            if graph == "basic":
                edges = [(NodeId(row.head), row.deprel, row.id) for row in rows if row.head]
            else:
                edges = [(dep[0], dep[1], row.id) for row in rows for dep in row.deps]
            self._links[graph] = [
                (index[h], label, index[d]) for h, label, d in edges if h in index
            ]
        return self._links[graph]

    def kind_of(self, link: Link) -> str:
        return self._tree.kind_of(self.id_of(link[2]), self.id_of(link[0]), link[1])

    @cached_property
    def _tree(self) -> BasicTree:
        return BasicTree(self.sentence)

    @cached_property
    def roots(self) -> set[int]:
        if self.default == "basic":
            return {self.index[row.id] for row in self.sentence.words if row.head == 0}
        rows = self.sentence.nodes
        return {self.index[row.id] for row in rows for dep in row.deps if dep.head == ROOT}

    def has_label_of(self, relation: Relation) -> bool:
        labels = map(itemgetter(1), self.links(relation.graph))
        return any(map(relation.accepts.__getitem__, labels))

    def single_edges(self, relation: Relation) -> list[tuple[int, Step]]:
        """Return every start and step of a relation that follows one edge to another node."""
        accepts = relation.accepts
        links = [e for e in self.links(relation.graph) if accepts[e[1]] and e[0] != e[2]]
        found: list[tuple[int, Step]] = []
        if ">" in relation.way:
            found += [(link[0], (link[2], link)) for link in links]
        if "<" in relation.way:
            found += [(link[2], (link[0], link)) for link in links]
        if relation.side:
            return [each for each in found if self._lies(each[0], relation.side, each[1][0])]
        return found

    def steps(self, relation: Relation, start: int, among: Iterable[int]) -> Sequence[Step]:
        """Return the steps of any other relation, from a node to those `among`."""
        way, targets = relation.way, set(among)
        found: Iterable[Step]
        if way in ("==", "anywhere"):
            return [(node, None) for node in targets if way == "anywhere" or node == start]
        if way == "any":
            found = ((node, None) for node in targets)
        elif follows_edges(way):
            found = (s for s in self._last_steps(relation, start) if relation.accepts[s[1][1]])
        else:
            found = self._siblings(relation, start)
        return [s for s in found if s[0] in targets and self._lies(start, relation.side, s[0])]

    def _last_steps(self, relation: Relation, start: int) -> list[tuple[int, Link]]:
        edges = self._from(relation.graph, relation.way[0])
        least, most = relation.depths or (1, self.size)
        layer = {start} if most else set()
        for _ in range(least - 1):
            layer = {node for source in layer for node, _ in edges[source]}
        sources = set(layer)
        for _ in range(most - max(least, 1)):
            layer = {node for source in layer for node, _ in edges[source]} - sources
            if not layer:
                break
            sources |= layer
        return [(node, link) for source in sources for node, link in edges[source] if link]

    def _siblings(self, relation: Relation, start: int) -> list[Step]:
        heads = [head for head, _ in self._from(relation.graph, "<")[start]]
        if not heads and relation.way == "spacy's siblings":
            heads = [start]  # In spaCy a root is its own head.
        down = self._from(relation.graph, ">")
        return [(sibling, None) for head in heads for sibling, _ in down[head]]

    def _from(self, graph: str | None, way: str) -> dict[int, list[Step]]:
        key = (graph or self.default, way)
        if key not in self._neighbours:
            steps = self._neighbours[key] = defaultdict(list)
            for start, step in self.single_edges(Relation(way, graph=graph)):
                steps[start].append(step)
        return self._neighbours[key]

    def _lies(self, start: int, side: str, other: int) -> bool:
        left, right = (other, start) if "-" in side else (start, other)
        if len(side) != 1:
            return left < right if side else left != right
        # An empty node is next to no word, and does not come between two.
        are_words = not (left in self.empty_nodes or right in self.empty_nodes)
        return are_words and self._words_so_far[right] - self._words_so_far[left] == 1

    @cached_property
    def _words_so_far(self) -> list[int]:
        return list(accumulate(int(node not in self.empty_nodes) for node in range(self.size)))
