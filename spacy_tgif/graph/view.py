"""The graph that users read: a view built from a Doc's records."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc, Span, Token

from spacy_tgif.drawing.svg import draw_sentences
from spacy_tgif.graph.elements import Edge, Node
from spacy_tgif.graph.facts import Fact, facts_of
from spacy_tgif.graph.sentence_graph import SentenceGraph, sentence_graphs
from spacy_tgif.graph.tables import Place, Record, Tabulator, edge_records, fact_records
from spacy_tgif.ud.labels import extends

if TYPE_CHECKING:
    import networkx

_EDGES_IN_REPR = 40


class Facts(list[Fact]):
    """The facts of a graph, in the order of their predicates."""

    def __init__(self, sentences: Sequence[SentenceGraph]) -> None:
        super().__init__(fact for sentence in sentences for fact in facts_of(sentence))
        self._sentences = sentences

    def to_records(self, doc_id: object = None) -> list[Record]:
        """A dict for each argument of each of the graph's facts, ready for pandas."""
        return _records(self._sentences, fact_records, doc_id)


class EnhancedGraph:
    """The graph of a Doc or a Span. Edges from words outside the span are left out."""

    def __init__(self, span: Doc | Span) -> None:
        self._doc = span.doc
        self._sentences = list(sentence_graphs(span))
        self.nodes = tuple(node for each in self._sentences for node in each.nodes.values())
        self.edges = tuple(edge for each in self._sentences for edge in each.edges)

    @cached_property
    def facts(self) -> Facts:
        return Facts(self._sentences)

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

    def to_records(self, doc_id: object = None) -> list[Record]:
        """A dict for each edge, ready for pandas."""
        return _records(self._sentences, edge_records, doc_id)

    def to_svg(self) -> str:
        """The basic tree above the words, and the edges that differ from it below."""
        return draw_sentences([each.sentence for each in self._sentences])

    def _repr_svg_(self) -> str:
        return self.to_svg()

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


def _records(
    sentences: Sequence[SentenceGraph],
    rows: Tabulator,
    doc_id: object,
) -> list[Record]:
    return [
        row
        for number, graph in enumerate(sentences, start=1)
        for row in rows(
            graph, Place(doc_id, graph.sentence.metadata().get("sent_id") or str(number))
        )
    ]
