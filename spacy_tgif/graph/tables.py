"""Edges and facts as flat rows."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from spacy_tgif.graph.elements import Node
from spacy_tgif.graph.facts import facts_of
from spacy_tgif.graph.sentence_graph import SentenceGraph

Record = dict[str, Any]


def _node_columns(name: str) -> tuple[str, ...]:
    return tuple(f"{name}_{part}" for part in ("id", "form", "lemma", "start", "end"))


EDGE_COLUMNS = (
    *("doc_id", "sent_id"),
    *_node_columns("head"),
    *("label", "relation", "subtype", "marker"),
    *_node_columns("dependent"),
    *("is_basic", "score"),
)
FACT_COLUMNS = (
    *("doc_id", "sent_id", "lemma"),
    *_node_columns("predicate"),
    *("is_asserted", "is_negated", "modals", "governor_id", "governor_lemma"),
    *("role", "marker", "phrase", "phrase_start", "phrase_end"),
    *_node_columns("argument"),
)


class Place(NamedTuple):
    """Where a sentence is. `offset` is that of its Doc within the document."""

    doc_id: object
    sent_id: str
    offset: int = 0


Tabulator = Callable[[SentenceGraph, Place], Iterator[Record]]


def edge_records(graph: SentenceGraph, place: Place) -> Iterator[Record]:
    for edge in graph.edges:
        label = (edge.label, edge.relation, edge.subtype, edge.marker)
        head, dependent = _node(edge.head, place), _node(edge.dependent, place)
        values = (*place[:2], *head, *label, *dependent, edge.is_basic, edge.score)
        yield dict(zip(EDGE_COLUMNS, values, strict=True))


def fact_records(graph: SentenceGraph, place: Place) -> Iterator[Record]:
    """A row for each argument; a fact without any gets one row all the same."""
    for fact in facts_of(graph):
        governor = (
            (fact.governor.predicate.id, fact.governor.lemma) if fact.governor else (None, None)
        )
        status = (fact.is_asserted, fact.is_negated, " ".join(fact.modals) or None, *governor)
        shared = (*place[:2], fact.lemma, *_node(fact.predicate, place), *status)
        rows = [
            (
                *(argument.role, argument.marker, argument.span.text),
                *(place.offset + argument.span.start_char, place.offset + argument.span.end_char),
                *_node(argument.node, place),
            )
            for argument in fact.arguments
        ]
        for row in rows or [(None,) * (len(FACT_COLUMNS) - len(shared))]:
            yield dict(zip(FACT_COLUMNS, (*shared, *row), strict=True))


def _node(node: Node | None, place: Place) -> tuple[Any, ...]:
    if node is None:
        return ("0", None, None, None, None)
    extent = [None if node.token is None else place.offset + offset for offset in node._extent]
    return (node.id, node.form, node.lemma, *extent)
