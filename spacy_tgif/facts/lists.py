"""A graph's facts and triples, as lists that turn into tables and networks."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spacy_tgif.doc.graph.tables import Record, placed
from spacy_tgif.facts.elements import Argument, Fact, Triple
from spacy_tgif.facts.reading import Reading
from spacy_tgif.facts.tables import fact_rows, triple_rows
from spacy_tgif.facts.triples import triples_of
from spacy_tgif.lang.invisible import visible
from spacy_tgif.lang.spelling import canonical

if TYPE_CHECKING:
    import networkx


class Facts(list[Fact]):
    """The facts of a graph, in the order of their predicates."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        self._sentences = {each.graph: list(each.facts.values()) for each in readings}
        super().__init__(fact for facts in self._sentences.values() for fact in facts)

    def to_records(self, doc_id: object = None) -> list[Record]:
        """Return a dict for each argument of each fact, ready for pandas."""
        places = placed(self._sentences, doc_id)
        tables = (fact_rows(self._sentences[graph], at, graph) for graph, at in places)
        return [row for table in tables for row in table]


class Triples(list[Triple]):
    """The triples of a graph, sentence by sentence."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        self._sentences = {each.graph: triples_of(each) for each in readings}
        super().__init__(triple for triples in self._sentences.values() for triple in triples)

    def to_records(self, doc_id: object = None) -> list[Record]:
        """Return a dict for each triple, ready for pandas."""
        places = placed(self._sentences, doc_id)
        tables = (triple_rows(self._sentences[graph], at, graph) for graph, at in places)
        return [row for table in tables for row in table]

    def to_networkx(
        self, *, short: bool = False, entities: bool = False, most_common: int | None = None
    ) -> "networkx.MultiDiGraph[str]":
        """Return a multigraph with an edge from each subject to its object.

        With `short`, nodes are the arguments' short forms, so that mentions meet. With `entities`,
        the nodes are the entities alone. `most_common` keeps that many nodes, those with the most
        edges, and no pronouns. A triple without an object adds only its subject.
        """
        import networkx  # noqa: PLC0415

        graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()

        def add_node(text: str | None, argument: Argument | None, is_written: bool) -> str | None:
            entity, token = (argument.entity, argument.node.token) if argument else (None, None)
            is_pronoun = not is_written or (token is not None and token.pos_ in ("PRON", "DET"))
            if text is None or (entities and not entity) or (most_common and is_pronoun):
                return None
            name = entity if entities else argument.short if short and argument else None
            node = canonical(visible(name.text)) if name else text
            graph.add_node(node, **({"entity_label": entity.label_} if entity else {}))
            return node

        for each in self:
            subject = add_node(each.subject, each.subject_argument, bool(each.subject_spans))
            thing = add_node(each.object, each.object_argument, True)
            if subject is not None and thing is not None:
                data = {key: getattr(each, key) for key in ("relation", "score", "is_asserted")}
                graph.add_edge(subject, thing, **data)
        if most_common is not None:
            graph.remove_nodes_from(sorted(graph, key=graph.degree, reverse=True)[most_common:])
        return graph
