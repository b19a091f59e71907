"""The graph that users read: a view of a Doc's records, which unpacks what it is asked about."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property
from math import inf
from statistics import mode
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc, Span, Token

from spacy_tgif.doc.graph.elements import Edge, Node
from spacy_tgif.doc.graph.paths import shortest_path
from spacy_tgif.doc.graph.sentence_graph import SentenceGraph
from spacy_tgif.doc.graph.tables import Record, edge_records, placed
from spacy_tgif.doc.json_form import JSON_FORM, get_json_form, set_json_form
from spacy_tgif.doc.records import KNOWN_SENTENCES, RECORD, StoredSentence, stored_sentences
from spacy_tgif.doc.words import FORMS, true_form
from spacy_tgif.drawing.svg import draw_sentences
from spacy_tgif.facts.lists import Facts, Triples
from spacy_tgif.facts.reading import Reading
from spacy_tgif.ud.labels import extends
from spacy_tgif.ud.sentence import NodeId, Row

if TYPE_CHECKING:
    import networkx

_EDGES_IN_REPR = 40


class EnhancedGraph:
    """The graph of a Doc or a Span. Edges from words outside the span are left out.

    Two graphs are equal if their nodes and edges are, whatever their scores and offsets.
    """

    def __init__(self, span: Doc | Span) -> None:
        self._doc = span.doc
        self._graphs: dict[int, SentenceGraph] = {}
        if isinstance(span, Span):
            self._stored = list(stored_sentences(span))
            return
        # The views of a Doc share its list of sentences, so that making one costs next to nothing.
        known = KNOWN_SENTENCES.get(span)
        self._stored = known if known and known[0].is_on(span, words=1) else self._find_sentences()

    @property
    def lang(self) -> str | None:
        """The language of most of the sentences, or None if there are none."""
        return mode([each.lang for each in self._sentences] or [None])

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        """The words and empty nodes, in the order of the text."""
        return tuple(node for each in self._sentences for node in each.nodes.values())

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        """The edges, in the order of their dependents."""
        return tuple(edge for each in self._sentences for edge in each.edges)

    @cached_property
    def facts(self) -> Facts:
        """The predicates, with their arguments."""
        return Facts(self._readings)

    @cached_property
    def triples(self) -> Triples:
        """The statements, each as a subject, a relation and an object in the text's wording."""
        return Triples(self._readings)

    def nodes_of(self, token: Token) -> list[Node]:
        """Return the nodes of the words that start in a Token. Whitespace has none."""
        return [graph.node_of(row) for graph, row in self._rows_of(token)]

    def path(self, a: Token | Node, b: Token | Node) -> list[Edge] | None:
        """Return the shortest chain of edges from `a` to `b`, each followed in either direction.

        It is empty from a word to itself, and None where no edges join the two.
        """
        starts, ends = ([graph.node_of(row) for graph, row in self._rows_of(x)] for x in (a, b))
        graphs = dict.fromkeys(graph for graph, _ in self._rows_of(a))
        return shortest_path((edge for graph in graphs for edge in graph.edges), starts, ends)

    def incoming(self, x: Token | Node, label: str | None = None) -> list[Edge]:
        """Return the edges into a node, or into a Token's. `label` includes its subtypes."""
        return self._select(SentenceGraph.incoming, x, label)

    def outgoing(self, x: Token | Node, label: str | None = None) -> list[Edge]:
        """Return the edges out of a node, or out of a Token's. `label` includes its subtypes."""
        return self._select(SentenceGraph.outgoing, x, label)

    def to_networkx(self) -> "networkx.MultiDiGraph[Any]":
        """Return a multigraph over these nodes and the string "ROOT", with edges keyed by label."""
        import networkx  # noqa: PLC0415

        graph: networkx.MultiDiGraph[Any] = networkx.MultiDiGraph()
        graph.add_nodes_from((node, {"id": node.id, "form": node.form}) for node in self.nodes)
        for edge in self.edges:
            data = {"label": edge.label, "is_basic": edge.is_basic, "score": edge.score}
            graph.add_edge(edge.head or "ROOT", edge.dependent, edge.label, **data)
        return graph

    def to_records(self, doc_id: object = None) -> list[Record]:
        """Return a dict for each edge, ready for pandas."""
        places = placed(self._sentences, doc_id)
        return [row for graph, place in places for row in edge_records(graph, place)]

    def to_svg(self) -> str:
        """Draw the basic tree above the words, and the edges that differ from it below."""
        return draw_sentences([each.sentence for each in self._sentences])

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __eq__(self, other: object) -> bool:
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
    def _sentences(self) -> list[SentenceGraph]:
        return self._between(0, inf)

    @cached_property
    def _readings(self) -> list[Reading]:
        return [Reading(graph) for graph in self._sentences]

    def _between(self, start: int, end: float) -> list[SentenceGraph]:
        """Return the graphs of the sentences that may have words among these characters."""
        first = max(bisect_right(self._stored, start, key=_start) - 1, 0)
        indices = range(first, bisect_left(self._stored, end, lo=first, key=_start))
        for index in indices:
            if index not in self._graphs:
                stored = self._stored[index]
                # Parsing drops the shared list, but a change to `user_data` shows only here.
                if KNOWN_SENTENCES.get(self._doc) is self._stored and not stored.is_on(self._doc):
                    self._stored, self._graphs = self._find_sentences(), {}
                    return self._between(start, end)
                self._graphs[index] = SentenceGraph(self._doc, stored)
        return [self._graphs[index] for index in indices]

    def _find_sentences(self) -> list[StoredSentence]:
        found = KNOWN_SENTENCES[self._doc] = list(stored_sentences(self._doc))
        return found

    def _select(
        self,
        edges_at: Callable[[SentenceGraph, list[NodeId]], list[Edge]],
        x: Token | Node,
        label: str | None,
    ) -> list[Edge]:
        edges = (e for graph in self._around(x) for e in edges_at(graph, graph.ids_of(x)))
        return [edge for edge in edges if label is None or extends(edge.label, label)]

    def _rows_of(self, x: Token | Node) -> list[tuple[SentenceGraph, Row]]:
        return [(graph, graph.rows[each]) for graph in self._around(x) for each in graph.ids_of(x)]

    def _around(self, x: Token | Node) -> list[SentenceGraph]:
        if not isinstance(x, Token | Node):
            raise TypeError(f"expected a Token or a Node, not {type(x).__name__}")
        if isinstance(x, Token) and x.doc is not self._doc:
            raise ValueError(f"the token {x.text!r} belongs to another Doc than this graph")
        return self._between(*((x.idx, x.idx + len(x)) if isinstance(x, Token) else x._extent))


def register_extensions() -> None:
    Doc.set_extension("enhanced_graph", getter=EnhancedGraph, force=True)
    Span.set_extension("enhanced_graph", getter=EnhancedGraph, force=True)
    Doc.set_extension(JSON_FORM, getter=get_json_form, setter=set_json_form, force=True)
    Token.set_extension("form", getter=true_form, force=True)
    Token.set_extension(RECORD, default=None, force=True)
    Token.set_extension(FORMS, default=None, force=True)


def _start(stored: StoredSentence) -> int:
    return stored.extents[0][0]
