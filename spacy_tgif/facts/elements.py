"""The facts and triples that users read."""

from dataclasses import dataclass, field
from typing import Literal

from spacy.tokens import Span

from spacy_tgif.doc.graph.elements import Node
from spacy_tgif.facts.coordination import Conjunction
from spacy_tgif.facts.verbs import Tense

Role = Literal["subject", "object", "indirect_object", "attribute", "clause", "oblique"]
Voice = Literal["active", "passive"]


@dataclass(frozen=True, slots=True)
class Argument:
    """A phrase that belongs to a predicate. Each conjunct is an argument of its own.

    Attributes:
        role: What it is to the predicate. An "attribute" follows a copula.
        node: The phrase's head. For a relative pronoun, it is the noun that the pronoun stands for.
        span: The unbroken phrase, without its preposition, other conjuncts, or any clause that
            holds the predicate.
        marker: The preposition, such as "near" or "except_with", or a case where the label has that
            alone.
        text: The phrase with the modifiers that stand apart from it: "old trucks", if the graph
            shares the "old" of "old cars and trucks".
        short: The part that names the thing, without article, title, appositive, clause or any
            prepositional phrase but a genitive. In "the founder, Ada Lee" it is the name.
        entity: The Doc's entity on the head of `short`.
        conjunction: "and" or "or" if it is one of several conjuncts. "Nor" counts as "or".
    """

    role: Role
    node: Node
    span: Span
    marker: str | None
    text: str = field(default="", compare=False)
    short: Span | None = field(default=None, compare=False)
    entity: Span | None = field(default=None, compare=False)
    conjunction: Conjunction | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True, repr=False)
class AdverbialClause:
    """A clause that gives a fact's condition, cause, time or purpose.

    Attributes:
        marker: What introduces it, such as "if" or "as_long_as". That of "had it rained" is "if".
        span: Its words, without the marker.
        fact: Its own fact.
    """

    marker: str | None
    span: Span
    fact: "Fact"

    def __repr__(self) -> str:
        return f"AdverbialClause({self.marker!r}, {self.span.text!r})"


@dataclass(frozen=True, slots=True, repr=False)
class Attribution:
    """Whom the text cites for a claim.

    Attributes:
        source: The source's phrase, or None where nobody is named, as in "it was reported".
        cue: The lemma of the reporting verb, or words such as "according to".
        short: The part of `source` that names it, as in an `Argument`.
        entity: The Doc's entity on the head of `short`.
    """

    source: Span | None
    cue: str
    short: Span | None = field(default=None, compare=False)
    entity: Span | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        return f"Attribution({self.source and self.source.text!r}, {self.cue!r})"


@dataclass(frozen=True, slots=True, repr=False)
class Fact:
    """A verb or a copular predicate with its arguments, as in the active voice.

    Attributes:
        predicate: The predicate's node. In "is old", that is "old".
        lemma: Its lemma with any particle, as in "give up" and "ankommen". For "is old", it is the
            copula's.
        arguments: In a passive, the subject is the "object" and the agent is the "subject". A
            phrase that the text rules out, as in "figs, not nuts", is none.
        is_negated: Whether a word such as "not", "never", "without" or "nobody" negates it. Both
            verbs of "did not eat or drink" are negated.
        modals: The lemmas of its modal verbs. "Will" counts as one.
        governor: The fact whose complement this one is: "want" for the "see" of "want to see".
        is_asserted: Whether the text states it outright.
        voice: The voice that the text has.
        tense: "past", "present" or "future", or None for a verb without one. The perfect counts as
            past.
        conjunction: "and" or "or" if the predicate is one of several conjuncts.
        clauses: Its adverbial clauses.
        attribution: Whom the text cites for it.
    """

    predicate: Node
    lemma: str
    arguments: tuple[Argument, ...]
    is_negated: bool
    modals: tuple[str, ...]
    governor: "Fact | None"
    is_asserted: bool
    voice: Voice = field(default="active", compare=False)
    tense: Tense | None = field(default=None, compare=False)
    conjunction: Conjunction | None = field(default=None, compare=False)
    clauses: tuple[AdverbialClause, ...] = field(default=(), compare=False)
    attribution: Attribution | None = field(default=None, compare=False)

    @property
    def subjects(self) -> list[Span]:
        """The spans of the arguments whose role is "subject"."""
        return [argument.span for argument in self.arguments if argument.role == "subject"]

    @property
    def objects(self) -> list[Span]:
        """The spans of the arguments whose role is "object"."""
        return [argument.span for argument in self.arguments if argument.role == "object"]

    def __repr__(self) -> str:
        arguments = ", ".join(f"{a.marker or a.role}={a.span.text!r}" for a in self.arguments)
        return f"{self._verbs()}({arguments})"

    def _verbs(self) -> str:
        governor = self.governor
        modals = [modal for modal in self.modals if governor is None or modal != governor.lemma]
        own = " ".join([*modals, *["not"] * self.is_negated, self.lemma])
        return f"{governor._verbs()} > {own}" if governor else own


@dataclass(frozen=True, slots=True, repr=False)
class Triple:
    """A statement in the text's own wording.

    Attributes:
        subject: The subject's words, or the pronoun that the verb's person and number imply.
        relation: The verbs, with their negation, modals and hedges, and perhaps a preposition.
        object: The object's words, or None where there is none.
        subject_spans: A Span for each unbroken run of the subject. An implied pronoun has none.
        relation_spans: The same for the relation. The "is" of an appositive has none.
        object_spans: The same for the object.
        score: The product of the scores of the edges to its subject, controlled verbs and object.
        is_asserted: That of the relation's first verb, unless a later one has a negation, modal,
            condition or alternative.
        fact: The fact of the relation's last verb. An appositive or a title has None.
        subject_argument: The Argument that the subject starts with. A coordination that stays whole
            has None.
        object_argument: The same for the object. An adverbial has None too.
        attribution: Whom the text cites for it.
    """

    subject: str
    relation: str
    object: str | None
    subject_spans: tuple[Span, ...]
    relation_spans: tuple[Span, ...]
    object_spans: tuple[Span, ...]
    score: float | None = field(compare=False)
    is_asserted: bool
    fact: Fact | None = field(compare=False)
    subject_argument: Argument | None = field(compare=False)
    object_argument: Argument | None = field(compare=False)
    attribution: Attribution | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        return f"Triple({self.subject!r}, {self.relation!r}, {self.object!r})"
