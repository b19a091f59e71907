"""Facts as flat rows."""

from collections.abc import Iterator

from spacy_tgif.facts.predicates import facts_of
from spacy_tgif.graph.sentence_graph import SentenceGraph
from spacy_tgif.graph.tables import Place, Record, node_columns, node_values

FACT_COLUMNS = (
    *("doc_id", "sent_id", "lemma"),
    *node_columns("predicate"),
    *("is_asserted", "is_negated", "modals", "governor_id", "governor_lemma"),
    *("role", "marker", "phrase", "phrase_start", "phrase_end"),
    *node_columns("argument"),
)


def fact_records(graph: SentenceGraph, place: Place) -> Iterator[Record]:
    """Yield a row for each argument; a fact without any gets one row all the same."""
    for fact in facts_of(graph):
        governor = (
            (fact.governor.predicate.id, fact.governor.lemma) if fact.governor else (None, None)
        )
        status = (fact.is_asserted, fact.is_negated, " ".join(fact.modals) or None, *governor)
        shared = (*place[:2], fact.lemma, *node_values(fact.predicate, place), *status)
        rows = [
            (
                *(argument.role, argument.marker, argument.span.text),
                *(place.offset + argument.span.start_char, place.offset + argument.span.end_char),
                *node_values(argument.node, place),
            )
            for argument in fact.arguments
        ]
        for row in rows or [(None,) * (len(FACT_COLUMNS) - len(shared))]:
            yield dict(zip(FACT_COLUMNS, (*shared, *row), strict=True))
