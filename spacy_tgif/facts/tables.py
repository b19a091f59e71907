"""Facts and triples as flat rows."""

from collections.abc import Iterable, Iterator
from typing import Any

from spacy.tokens import Span

from spacy_tgif.doc.graph.sentence_graph import SentenceGraph
from spacy_tgif.doc.graph.tables import SENTENCE_COLUMNS, Place, Record, node_columns, node_values
from spacy_tgif.facts.elements import Argument, Attribution, Fact, Triple
from spacy_tgif.facts.reading import Reading
from spacy_tgif.facts.triples import triples_of

_NAME_COLUMNS = ("short", "entity", "entity_label")
_ATTRIBUTION = tuple(f"attribution_{name}" for name in ("source", "cue", *_NAME_COLUMNS))
FACT_COLUMNS = (
    *("doc_id", "sent_id", "lemma"),
    *node_columns("predicate"),
    *("is_asserted", "is_negated", "modals", "governor_id", "governor_lemma"),
    *("role", "marker", "phrase", "phrase_start", "phrase_end"),
    *node_columns("argument"),
    *("text", *_NAME_COLUMNS, "conjunction"),
    *("voice", "tense", "fact_conjunction", "clause_markers", "clause_ids"),
    *_ATTRIBUTION,
    *SENTENCE_COLUMNS,
)
_ARGUMENT_COLUMNS = FACT_COLUMNS[FACT_COLUMNS.index("role") : FACT_COLUMNS.index("voice")]
TRIPLE_COLUMNS = (
    *("doc_id", "sent_id", "subject", "relation", "object", "score", "is_asserted"),
    *("predicate_id", "lemma"),
    *(f"{part}_{end}" for part in ("subject", "relation", "object") for end in ("start", "end")),
    *(f"{part}_{column}" for part in ("subject", "object") for column in _NAME_COLUMNS),
    *_ATTRIBUTION,
    *SENTENCE_COLUMNS,
)


def fact_records(graph: SentenceGraph, place: Place) -> Iterator[Record]:
    return fact_rows(Reading(graph).facts.values(), place, graph)


def triple_records(graph: SentenceGraph, place: Place) -> Iterator[Record]:
    return triple_rows(triples_of(Reading(graph)), place, graph)


def fact_rows(facts: Iterable[Fact], place: Place, graph: SentenceGraph) -> Iterator[Record]:
    """Yield a row for each argument; a fact without any gets one row all the same."""
    for fact in facts:
        governor = (
            (fact.governor.predicate.id, fact.governor.lemma) if fact.governor else (None, None)
        )
        status = (fact.is_asserted, fact.is_negated, " ".join(fact.modals) or None, *governor)
        before = (fact.lemma, *node_values(fact.predicate, place), *status)
        after = (
            *(fact.voice, fact.tense, fact.conjunction),
            " ".join(clause.marker or "_" for clause in fact.clauses) or None,
            " ".join(clause.fact.predicate.id for clause in fact.clauses) or None,
            *_attribution(fact.attribution),
        )
        rows = [
            (
                *(argument.role, argument.marker, argument.span.text),
                *_extent([argument.span], place),
                *node_values(argument.node, place),
                *(argument.text, *_names(argument), argument.conjunction),
            )
            for argument in fact.arguments
        ]
        for row in rows or [(None,) * len(_ARGUMENT_COLUMNS)]:
            yield place.row(graph, FACT_COLUMNS, *before, *row, *after)


def triple_rows(triples: Iterable[Triple], place: Place, graph: SentenceGraph) -> Iterator[Record]:
    for each in triples:
        values = (
            *(each.subject, each.relation, each.object, each.score, each.is_asserted),
            *((each.fact.predicate.id, each.fact.lemma) if each.fact else (None, None)),
            *_extent(each.subject_spans, place),
            *_extent(each.relation_spans, place),
            *_extent(each.object_spans, place),
            *_names(each.subject_argument),
            *_names(each.object_argument),
            *_attribution(each.attribution),
        )
        yield place.row(graph, TRIPLE_COLUMNS, *values)


def _extent(spans: Iterable[Span], place: Place) -> tuple[int | None, int | None]:
    offsets = [place.offset + at for span in spans for at in (span.start_char, span.end_char)]
    return min(offsets, default=None), max(offsets, default=None)


def _attribution(cited: Attribution | None) -> tuple[Any, ...]:
    return (cited and cited.source and cited.source.text, cited and cited.cue, *_names(cited))


def _names(argument: Argument | Attribution | None) -> tuple[Any, ...]:
    if argument is None:
        return (None,) * len(_NAME_COLUMNS)
    short, entity = argument.short, argument.entity
    return (short and short.text, *((entity.text, entity.label_) if entity else (None, None)))
