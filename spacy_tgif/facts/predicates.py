"""Who did what to whom: the predicates of a graph, with their arguments."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from spacy.tokens import Span

from spacy_tgif.facts.clauses import Clause
from spacy_tgif.facts.phrases import phrase
from spacy_tgif.graph.elements import Node
from spacy_tgif.graph.sentence_graph import SentenceGraph
from spacy_tgif.ud.labels import split_label
from spacy_tgif.ud.sentence import NodeId, Row

Role = Literal["subject", "object", "indirect_object", "attribute", "clause", "oblique"]

_ROLES: dict[str, Role] = {
    "nsubj": "subject",
    "csubj": "subject",
    "obj": "object",
    "iobj": "indirect_object",
    "ccomp": "clause",
    "xcomp": "clause",
    "obl": "oblique",
}
_CLAUSAL = ("ccomp", "csubj", "xcomp")
# Verbs in these roles are no predicates: "a running dog", "including tax".
_NOT_PREDICATES = ("amod", "case", "compound", "fixed", "mark")


@dataclass(frozen=True, slots=True)
class Argument:
    """`node` heads the phrase `span`. `marker` is its preposition, which the span leaves out."""

    role: Role
    node: Node
    span: Span
    marker: str | None


@dataclass(frozen=True, slots=True, repr=False)
class Fact:
    """A predicate and its arguments, as in the active voice.

    `lemma` includes particles ("give up"), and is the copula's for "is old". `governor` is the
    fact whose complement this one is: "want" for the "see" of "want to see". `is_asserted`
    says that the text states it outright: no negation, modal, governor, question or condition.
    """

    predicate: Node
    lemma: str
    arguments: tuple[Argument, ...]
    is_negated: bool
    modals: tuple[str, ...]
    governor: "Fact | None"
    is_asserted: bool

    @property
    def subjects(self) -> list[Span]:
        return [argument.span for argument in self.arguments if argument.role == "subject"]

    @property
    def objects(self) -> list[Span]:
        return [argument.span for argument in self.arguments if argument.role == "object"]

    def __repr__(self) -> str:
        arguments = ", ".join(f"{a.marker or a.role}={a.span.text!r}" for a in self.arguments)
        return f"{self._verbs()}({arguments})"

    def _verbs(self) -> str:
        own = " ".join([*self.modals, *["not"] * self.is_negated, self.lemma])
        return f"{self.governor._verbs()} > {own}" if self.governor else own


def facts_of(graph: SentenceGraph) -> list[Fact]:
    predicates = {row.id: row for row in graph.sentence.nodes if _is_predicate(graph, row)}
    facts: dict[NodeId, Fact] = {}
    for row in predicates.values():
        # Governors first. A predicted graph may have a cycle, which ends the chain.
        chain: dict[NodeId, Row] = {}
        link: Row | None = row
        while link is not None and link.id not in facts and link.id not in chain:
            chain[link.id] = link
            link = next((h for _, h in graph.heads(link, *_CLAUSAL) if h.id in predicates), None)
        governor = facts.get(link.id) if link else None
        for predicate in reversed(chain.values()):
            governor = facts[predicate.id] = _fact(Clause(graph, predicate), governor)
    return [facts[node_id] for node_id in predicates]


def _is_predicate(graph: SentenceGraph, row: Row) -> bool:
    if graph.dependents(row, "nsubj", "csubj", "cop"):
        return True
    return row.upos == "VERB" and not graph.heads(row, *_NOT_PREDICATES)


def _fact(clause: Clause, governor: Fact | None) -> Fact:
    graph, predicate = clause.graph, clause.predicate
    is_negated, modals = clause.is_negated, clause.modals
    is_complement = bool(graph.heads(predicate, *_CLAUSAL))
    arguments = {(argument.role, argument.node): argument for argument in _arguments(clause)}
    return Fact(
        graph.nodes[predicate.id],
        clause.lemma,
        tuple(arguments.values()),
        is_negated,
        modals,
        governor,
        clause.is_statement and not (is_negated or modals or is_complement),
    )


def _arguments(clause: Clause) -> Iterator[Argument]:
    graph, predicate = clause.graph, clause.predicate
    edges = graph.dependents(predicate, *_ROLES)
    if noun := clause.modified_noun:
        edges.insert(0, ("nsubj", noun))
    for label, dependent in edges:
        relation, subtype, marker = split_label(label)
        word = _antecedent(graph, dependent, predicate)
        # An outer subject belongs to the copula: "the trouble is that she left".
        if not word.id.empty and subtype != "outer":
            span = phrase(graph, word, predicate, is_clause=relation in _CLAUSAL)
            yield Argument(_role(clause, relation, subtype), graph.nodes[word.id], span, marker)
    if clause.is_copular and not predicate.id.empty:
        marker = "_".join(word.lemma for _, word in graph.dependents(predicate, "case")) or None
        span = phrase(graph, predicate, predicate)
        yield Argument("attribute", graph.nodes[predicate.id], span, marker)


def _role(clause: Clause, relation: str, subtype: str | None) -> Role:
    if (relation, subtype) == ("obl", "agent"):
        return "subject"
    if _ROLES[relation] == "subject" and clause.is_passive:
        # "She was given a book"
        return "indirect_object" if clause.graph.dependents(clause.predicate, "obj") else "object"
    return _ROLES[relation]


def _antecedent(graph: SentenceGraph, word: Row, predicate: Row) -> Row:
    """The graph normally names it already; a predicted one may have left the pronoun in place."""
    nouns = [head for _, head in graph.heads(word, "ref")]
    if word.has("PronType=Rel"):
        nouns += [head for label, head in graph.heads(predicate, "acl") if "relcl" in label]
    return nouns[0] if nouns else word
