"""Edges as flat rows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from spacy_tgif.doc.graph.elements import Node
from spacy_tgif.doc.graph.sentence_graph import SentenceGraph

Record = dict[str, Any]


def node_columns(name: str) -> tuple[str, ...]:
    return tuple(f"{name}_{part}" for part in ("id", "form", "lemma", "start", "end"))


SENTENCE_COLUMNS = ("lang", "sentence", "sentence_start")
EDGE_COLUMNS = (
    *("doc_id", "sent_id"),
    *node_columns("head"),
    *("label", "relation", "subtype", "marker"),
    *node_columns("dependent"),
    *("is_basic", "score", "kind"),
    *SENTENCE_COLUMNS,
)


class Place(NamedTuple):
    """A Place says where a sentence is. `offset` is that of its Doc in the document."""

    doc_id: object
    sent_id: str
    offset: int = 0

    def row(self, graph: SentenceGraph, columns: Sequence[str], *values: Any) -> Record:
        """Put the values between the sentence's ids and its other columns."""
        sentence = (graph.lang, graph.text, self.offset + graph.extents[0][0])
        return dict(zip(columns, (self.doc_id, self.sent_id, *values, *sentence), strict=True))


def placed(
    graphs: Iterable[SentenceGraph], doc_id: object
) -> Iterator[tuple[SentenceGraph, Place]]:
    """Give each sentence its own id, or else its number."""
    for number, graph in enumerate(graphs, start=1):
        yield graph, Place(doc_id, graph.sentence.metadata().get("sent_id") or str(number))


def edge_records(graph: SentenceGraph, place: Place) -> Iterator[Record]:
    for edge in graph.edges:
        label = (edge.label, edge.relation, edge.subtype, edge.marker)
        head, dependent = node_values(edge.head, place), node_values(edge.dependent, place)
        standing = (edge.is_basic, edge.score, edge.kind)
        yield place.row(graph, EDGE_COLUMNS, *head, *label, *dependent, *standing)


def node_values(node: Node | None, place: Place) -> tuple[Any, ...]:
    if node is None:
        return ("0", None, None, None, None)
    extent = [None if node.token is None else place.offset + offset for offset in node._extent]
    return (node.id, node.form, node.lemma, *extent)
