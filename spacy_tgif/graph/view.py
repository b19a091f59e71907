"""The graph that users read: a view built from a Doc's records."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc, Span, Token

from spacy_tgif.graph.records import StoredSentence, stored_sentences
from spacy_tgif.ud.labels import extends, relation_of, split_label
from spacy_tgif.ud.sentence import ROOT, NodeId

if TYPE_CHECKING:
    import networkx

_EDGES_IN_REPR = 40


@dataclass(frozen=True, slots=True, repr=False)
class Node:
    """A word or an empty node.

    `id` is its CoNLL-U id within its sentence. `token` is the Token in which the word starts,
    and None for an empty node.
    """

    id: str
    form: str
    token: Token | None = field(compare=False)
    _offset: int  # Tells apart the nodes of different sentences.

    def __str__(self) -> str:
        return self.form

    def __repr__(self) -> str:
        return f"Node({self.id}, {self.form!r})"


@dataclass(frozen=True, slots=True, repr=False)
class Edge:
    """`head` is None for the root. `score` is the model's probability, and None for gold.

    `is_basic` says that the basic tree joins the same words by the same universal relation.
    """

    head: Node | None
    label: str
    dependent: Node
    is_basic: bool = field(compare=False)
    score: float | None = field(compare=False)

    @property
    def relation(self) -> str:
        """The universal relation: "obl" in `obl:in`."""
        return split_label(self.label).relation

    @property
    def subtype(self) -> str | None:
        """The "agent" of `obl:agent`."""
        return split_label(self.label).subtype

    @property
    def marker(self) -> str | None:
        """The adposition, conjunction or case in the label: "in" in `obl:in`."""
        return split_label(self.label).marker

    def __repr__(self) -> str:
        return f"{self.label}({self.head or 'ROOT'}, {self.dependent})"


class EnhancedGraph:
    """The graph of a Doc or a Span. Edges from words outside the span are left out."""

    def __init__(self, span: Doc | Span) -> None:
        self._doc = span.doc
        nodes: list[Node] = []
        edges: list[Edge] = []
        tokens = _TokenCursor(span)
        for stored in stored_sentences(span):
            own = _nodes(stored, tokens)
            nodes += own.values()
            edges += _edges(stored, own)
        self.nodes = tuple(nodes)
        self.edges = tuple(edges)

    def incoming(self, x: Token | Node, label: str | None = None) -> list[Edge]:
        """Edges into a node, or into a Token's nodes. `label` includes its subtypes."""
        return self._select(self._edges_by_end[0], x, label)

    def outgoing(self, x: Token | Node, label: str | None = None) -> list[Edge]:
        """Edges out of a node, or out of a Token's nodes. `label` includes its subtypes."""
        return self._select(self._edges_by_end[1], x, label)

    def to_networkx(self) -> "networkx.MultiDiGraph[Any]":
        """A multigraph over these nodes and the string "ROOT", with edges keyed by label."""
        import networkx  # noqa: PLC0415

        graph: networkx.MultiDiGraph[Any] = networkx.MultiDiGraph()
        graph.add_nodes_from((node, {"id": node.id, "form": node.form}) for node in self.nodes)
        for edge in self.edges:
            data = {"label": edge.label, "is_basic": edge.is_basic, "score": edge.score}
            graph.add_edge(edge.head or "ROOT", edge.dependent, edge.label, **data)
        return graph

    def __eq__(self, other: object) -> bool:
        """Whether the nodes and edges are the same, whatever their scores and offsets."""
        if not isinstance(other, EnhancedGraph):
            return NotImplemented
        return self._structure() == other._structure()

    def __hash__(self) -> int:
        return hash(self._structure())

    def __repr__(self) -> str:
        shown = [repr(edge) for edge in self.edges[:_EDGES_IN_REPR]]
        shown += ["..."] * (len(self.edges) > _EDGES_IN_REPR)
        return f"EnhancedGraph({len(self.nodes)} nodes, {len(self.edges)} edges: {' '.join(shown)})"

    def _structure(self) -> tuple[object, ...]:
        position: dict[Node | None, int] = {node: index for index, node in enumerate(self.nodes)}
        edges = {(position.get(e.head), e.label, position[e.dependent]) for e in self.edges}
        return tuple((node.id, node.form) for node in self.nodes), frozenset(edges)

    @cached_property
    def _edges_by_end(self) -> tuple[dict[Node | int, list[Edge]], ...]:
        """Incoming and outgoing edges, under each node and under its Token's index."""
        indexes: tuple[dict[Node | int, list[Edge]], ...] = (defaultdict(list), defaultdict(list))
        for edge in self.edges:
            for index, node in zip(indexes, (edge.dependent, edge.head), strict=True):
                if node is not None:
                    index[node].append(edge)
                    if node.token is not None:
                        index[node.token.i].append(edge)
        return indexes

    def _select(
        self, index: dict[Node | int, list[Edge]], x: Token | Node, label: str | None
    ) -> list[Edge]:
        if not isinstance(x, Token | Node):
            raise TypeError(f"expected a Token or a Node, not {type(x).__name__}")
        if isinstance(x, Token) and x.doc is not self._doc:
            raise ValueError(f"the token {x.text!r} belongs to another Doc than this graph")
        edges = index.get(x.i if isinstance(x, Token) else x, [])
        return [edge for edge in edges if label is None or extends(edge.label, label)]


class _TokenCursor:
    """Finds the Token that covers each of a rising series of character offsets."""

    def __init__(self, span: Doc | Span) -> None:
        self._tokens = iter(span)
        self._end = 0

    def covering(self, offset: int) -> Token:
        while self._end <= offset:
            self._token = next(self._tokens)
            self._end = self._token.idx + len(self._token)
        return self._token


def _nodes(stored: StoredSentence, tokens: _TokenCursor) -> dict[NodeId, Node]:
    nodes = {}
    offsets = (start for start, _ in stored.extents)
    offset = stored.extents[0][0]
    for row in stored.sentence.nodes:
        offset = offset if row.id.empty else next(offsets)
        token = None if row.id.empty else tokens.covering(offset)
        nodes[row.id] = Node(str(row.id), row.form, token, offset)
    return nodes


def _edges(stored: StoredSentence, nodes: dict[NodeId, Node]) -> list[Edge]:
    return [
        Edge(
            nodes.get(head),
            label,
            nodes[row.id],
            head == (row.head, 0) and relation_of(label) == relation_of(row.deprel),
            score,
        )
        for row in stored.sentence.nodes
        for head, label, score in row.deps
        if head == ROOT or head in nodes
    ]
