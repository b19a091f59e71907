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
    """`node` heads the phrase `span`. `marker` is its preposition, which the span leaves out.

    `text` adds the modifiers that stand apart from the span, such as one shared with a conjunct.
    `short` is the part that names the thing, and `entity` the Doc's entity for it.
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
    """A clause that gives a fact's condition, cause, time or purpose. `marker` introduces it."""

    marker: str | None
    span: Span
    fact: "Fact"

    def __repr__(self) -> str:
        return f"AdverbialClause({self.marker!r}, {self.span.text!r})"


@dataclass(frozen=True, slots=True, repr=False)
class Attribution:
    """Whom the text cites for a claim. `cue` is the verb's lemma, or words such as "according to".

    `source` is None where nobody is named, as in "it was reported". `short` and `entity` are as in
    an Argument.
    """

    source: Span | None
    cue: str
    short: Span | None = field(default=None, compare=False)
    entity: Span | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        return f"Attribution({self.source and self.source.text!r}, {self.cue!r})"


@dataclass(frozen=True, slots=True, repr=False)
class Fact:
    """A predicate and its arguments, as in the active voice.

    `lemma` includes particles ("give up"), and is the copula's for "is old". `governor` is the
    fact whose complement this one is: "want" for the "see" of "want to see". `is_asserted`
    says that the text states it outright: no negation, modal, governor, question, condition,
    source or alternative. `voice` is that of the text.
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
        return [argument.span for argument in self.arguments if argument.role == "subject"]

    @property
    def objects(self) -> list[Span]:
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
    """A statement in the text's own wording. `object` is None where there is none.

    Each part has a Span for each of its unbroken runs. `score` is the product of its edges'
    probabilities, and None for gold. `fact` is that of the relation's last verb. An appositive's
    triple has no `fact`, and its relation no Span. Nor has a pronoun that the verb only implies.
    The two arguments are those that the subject
    and the object start with, and None for a coordination that stays whole.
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
