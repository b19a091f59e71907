"""The places around a predicate, and the words that fill them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from spacy_tgif.facts.coordination import Conjunction, conjunctions, conjuncts_of
from spacy_tgif.facts.lexicon import Lexicon
from spacy_tgif.facts.verbs import VerbGroup
from spacy_tgif.facts.words import Link, Word, position, with_fixed
from spacy_tgif.ud.labels import SUBJECTS, split_label
from spacy_tgif.ud.sentence import features_of

CLAUSAL = ("ccomp", "csubj", "xcomp")
_RELATIONS = (*SUBJECTS, "obj", "iobj", "ccomp", "xcomp", "obl")


@dataclass(slots=True, eq=False)
class Slot:
    """An argument as the grammar has it: the subject of a passive is still an `nsubj`.

    `first` is its first conjunct, or itself. `is_borrowed` says that the word belongs to another
    clause, as a relative pronoun's noun and an understood subject do.
    """

    relation: str
    word: Word
    first: Word
    score: float | None
    is_agent: bool = False
    is_borrowed: bool = False
    marker: str | None = None
    prepositions: tuple[Word, ...] = ()
    conjunction: Conjunction | None = None
    is_understood: bool = False


class Frame:
    """A predicate with its verbs and arguments. `marker` opens its clause."""

    predicate: Word
    lexicon: Lexicon
    verbs: VerbGroup
    marker: str | None
    modified_noun: Word | None
    slots: list[Slot]

    @property
    def subjects(self) -> list[Slot]:
        return self.filling(*SUBJECTS)

    def filling(self, *relations: str) -> list[Slot]:
        return [slot for slot in self.slots if slot.relation in relations]


def slots_of(predicate: Word, above: set[Word], lexicon: Lexicon) -> list[Slot]:
    """Return the arguments that the graph gives. `above` has the predicate's ancestors."""
    found: dict[tuple[str, Word], Slot] = {}
    for link in sorted(predicate.links(*_RELATIONS), key=lambda link: link.word.at):
        relation, subtype, _ = split_label(link.label)
        # An outer subject belongs to the copula: "the trouble is that she left".
        if not (link.word.is_empty or subtype == "outer" or _measures_marker(link)):
            slot = _slot(link, above, lexicon)
            found.setdefault((relation, slot.word), slot)
    for slot in list(found.values()):
        if slot.first is slot.word and "conj" in slot.word.down:
            for conjunct in _conjuncts(slot, found, above, lexicon):
                found[slot.relation, conjunct.word] = conjunct
    slots = list(found.values())
    is_in_doubt = any(
        slot.score is not None and slot.first.parent is not predicate for slot in slots
    )
    return _without_rivals(slots, predicate) if is_in_doubt else slots


def find_agent(slots: list[Slot], lexicon: Lexicon) -> None:
    """Mark a passive's agent by its preposition or case, if the graph has not labelled one."""
    fitting = (
        slot
        for slot in slots
        if slot.relation in ("obl", "obj") and _marker_or_case(slot) in lexicon.agent_markers
        if slot.word.upos in ("NOUN", "PROPN", "PRON") and slot.word.lemma not in lexicon.times
    )
    agent = next((slot for slot in slots if slot.is_agent), None) or next(fitting, None)
    for slot in slots if agent else ():
        if agent and (slot.first, slot.relation) == (agent.first, agent.relation):
            slot.is_agent, slot.marker = True, None


def _marker_or_case(slot: Slot) -> str:
    return slot.marker or features_of(slot.word.row.feats).get("Case", "").lower()


def attribute_slot(predicate: Word, lexicon: Lexicon) -> Slot:
    """Return the slot of a predicate that is no verb. Its conjuncts are predicates of their own."""
    prepositions = _prepositions(predicate, lexicon)
    first = predicate.head("conj")
    is_bare = not prepositions and not predicate.links("cop") and predicate.upos != "ADJ"
    if first and is_bare and not predicate.has_own_subject:
        prepositions = _prepositions(first, lexicon)
    marker = _spelt(prepositions)
    return Slot("attribute", predicate, predicate, None, marker=marker, prepositions=prepositions)


def is_predicate(word: Word) -> bool:
    down = word.down
    if "nsubj" in down or "cop" in down or "csubj" in down:
        return True
    # Verbs in these roles are no predicates: "a running dog", "including tax".
    return word.upos == "VERB" and not word.head("amod", "case", "compound", "fixed", "mark")


def _measures_marker(link: Link) -> bool:
    """The "two days" of "two days after it sank" does not say for how long it sank."""
    word, head = link.word, link.head
    if word.relation != "obl" or word.parent is not head or "case" in word.down:
        return False
    return any(word.at < mark.at < head.at for mark in head.dependents("mark"))


def _slot(link: Link, above: set[Word], lexicon: Lexicon) -> Slot:
    relation, subtype, marker = split_label(link.label)
    word = _antecedent(link)
    is_antecedent = word in above or word is not link.word or _shares_clause(word, above)
    is_borrowed = is_antecedent or link.label.endswith("xsubj")
    if relation == "nsubj" and "xcomp" in link.head.up:
        is_borrowed |= word.parent is not link.head
    slot = Slot(relation, word, word, link.score, subtype == "agent", is_borrowed, marker)
    if relation == "obl":
        slot.prepositions = (
            _relative_prepositions(link, lexicon) if is_antecedent else _prepositions(word, lexicon)
        )
        slot.marker = None if slot.is_agent else _marker(marker, slot.prepositions)
    elif relation in ("iobj", "obj") and "case" in word.down and not is_antecedent:
        # Spanish "vio a Ada", but not the "'s" of "took Ada's"
        slot.prepositions = tuple(w for w in _prepositions(word, lexicon) if w.upos != "PART")
    return slot


def _conjuncts(
    first: Slot, found: dict[tuple[str, Word], Slot], above: set[Word], lexicon: Lexicon
) -> Iterator[Slot]:
    """Complete the slots of a coordination, and yield those that the graph leaves out."""
    words = conjuncts_of(first.word)
    if first.word in above or first.relation in CLAUSAL or is_predicate(first.word):
        words = [word for word in words if (first.relation, word) in found]
    else:
        words = [word for word in words if word.upos != "VERB" and not is_predicate(word)] or words
    previous = first
    joined = conjunctions(words, lexicon)
    for word in words:
        slot = found.get((first.relation, word))
        if slot is None:
            slot = replace(previous, word=word)
            if first.relation == "obl" and (own := _prepositions(word, lexicon)):
                slot.prepositions, slot.marker = own, None if slot.is_agent else _spelt(own)
            yield slot
        elif not slot.prepositions and previous.prepositions:
            slot.prepositions, slot.marker = previous.prepositions, previous.marker
        slot.first, slot.conjunction, slot.is_agent = first.word, joined.get(word), first.is_agent
        previous = slot


def _antecedent(link: Link) -> Word:
    """The graph normally names it already; a predicted one may have left the pronoun in place."""
    word = link.word
    if noun := word.head("ref"):
        return noun
    # The preposition of "the house she lived in" stands for the noun.
    if "PronType=Rel" in word.feats or (word.upos == "ADP" and link.label.startswith("obl")):
        for clause in (link.head, link.head.head("conj", "xcomp") or link.head):
            for edge in clause.up.get("acl", ()):
                if "relcl" in edge.label:
                    return edge.head
    return word


def _without_rivals(slots: list[Slot], predicate: Word) -> list[Slot]:
    """A predicted graph may give a verb a second subject or object, or a part of one as another."""
    noun = next(
        (w.parent for w in (predicate, *predicate.ancestors()) if w.relation == "acl"), None
    )

    def merit(slot: Slot) -> tuple[bool, bool, float]:
        return slot.first.parent is predicate, slot.first is noun, slot.score or 0.0

    best: dict[str, Slot] = {}
    for slot in slots:
        if slot.relation in ("nsubj", "obj") and slot.first is slot.word:
            best[slot.relation] = max(best.get(slot.relation, slot), slot, key=merit)
    own = {slot.word for slot in slots if slot.first.parent is predicate}
    shared = _shareable(predicate, noun)
    return [
        slot
        for slot in slots
        if slot.first.parent is predicate
        or (
            slot.first is best.get(slot.relation, slot).first
            and (slot.is_borrowed or own.isdisjoint(slot.first.ancestors()))
            and (slot.relation in SUBJECTS or slot.first in shared)
        )
    ]


def _shareable(predicate: Word, antecedent: Word | None) -> set[Word]:
    """Besides subjects, only an antecedent and the dependents of another conjunct are shared."""
    first = predicate.head("conj") if predicate.is_empty else predicate
    while first and first.relation == "conj" and first.parent:
        first = first.parent
    words = {word for each in conjuncts_of(first or predicate) for word in each.children}
    return words.union(conjuncts_of(antecedent) if antecedent else ())


def _shares_clause(word: Word, above: set[Word]) -> bool:
    """Whether it is a later conjunct of the noun that a relative clause describes."""
    return word.relation == "conj" and word.parent in above and "ref" in word.down


def _prepositions(word: Word, lexicon: Lexicon) -> tuple[Word, ...]:
    """Parsers make the "except" of "except with" a preposition, a conjunction or an adverb."""
    found = [
        child
        for child in word.children
        if child.relation == "case" or (child.at < word.at and child.form in lexicon.exceptions)
    ]
    return tuple(with_fixed(found)) if found else ()


def _relative_prepositions(link: Link, lexicon: Lexicon) -> tuple[Word, ...]:
    """The noun's own preposition is another clause's: "at the house in which she lived"."""
    if link.word.upos == "ADP":
        return (link.word,)
    pronouns = [link.word] if link.word.is_relative else link.word.dependents("ref")
    found = [each for word in pronouns for each in _prepositions(word, lexicon)]
    stranded = (w for w in link.head.children if w.upos == "ADP" and w.relation in ("obl", "case"))
    return tuple(sorted(found or stranded, key=position))


def _marker(labelled: str | None, prepositions: tuple[Word, ...]) -> str | None:
    """A label has room for one preposition, and may have a case after it, or a case alone."""
    count = sum(word.relation != "fixed" for word in prepositions)
    return labelled.partition(":")[0] if labelled and count <= 1 else _spelt(prepositions)


def _spelt(prepositions: tuple[Word, ...]) -> str | None:
    return "_".join(w.form if w.upos == "VERB" else w.lemma for w in prepositions) or None
