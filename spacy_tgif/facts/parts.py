"""The phrases that a triple's subject and object are made of."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from spacy_tgif.facts.clauses import Clause
from spacy_tgif.facts.lexicon import Lexicon
from spacy_tgif.facts.phrases import branches, trimmed
from spacy_tgif.facts.slots import CLAUSAL, Slot
from spacy_tgif.facts.words import Word, position, with_fixed


class Part(NamedTuple):
    """A phrase, and the prepositions that `lead` to it. A coordination has no one `slot`."""

    words: list[Word]
    lead: Sequence[Word] = ()
    score: float | None = None
    slot: Slot | None = None


class Complement:
    """An argument with its conjuncts, or an adverbial.

    `choices` has a part for each conjunct if the statement holds of each alone, or else `whole`.
    """

    def __init__(
        self, relation: str, head: Word, whole: Part, choices: Sequence[Part] = ()
    ) -> None:
        self.relation, self.head, self.whole = relation, head, whole
        self.choices = choices or [whole]


def complements(clause: Clause, in_relation: Sequence[Word]) -> list[Complement]:
    """Return a clause's arguments, subjects too, without the words that the relation has."""
    groups: dict[tuple[str, Word | None], list[Slot]] = {}
    for slot in clause.slots:
        # The clauses of a quotation stay together.
        first = None if slot.relation == "ccomp" else slot.first
        groups.setdefault((slot.relation, first), []).append(slot)
    return [_complement(slots, clause, in_relation) for slots in groups.values()]


def adverbial(head: Word, lexicon: Lexicon) -> Complement:
    """A gerund's preposition leads to it as a noun's does: "is barred from | voting"."""
    is_gerund = "VerbForm=Ger" in head.feats or {"Tense=Pres", "VerbForm=Part"} <= head.feats
    marks = head.dependents("mark") if is_gerund and not head.links("nsubj", "aux") else []
    words = essentials(head, head.children, lexicon)
    lead = list(takewhile(set(with_fixed(marks)).__contains__, words))
    return Complement(head.relation, head, Part(words[len(lead) :], lead))


def in_full(phrases: Iterable[Complement]) -> list[Word]:
    """Return the phrases one after another, each with its preposition."""
    return [word for phrase in phrases for word in (*phrase.whole.lead, *phrase.whole.words)]


def essentials(head: Word, tops: Iterable[Word], lexicon: Lexicon) -> list[Word]:
    """Return a head and its branches, without the asides, which get triples of their own."""
    words, queue = [head], list(tops)
    for word in queue:
        if not _is_aside(word, lexicon):
            words.append(word)
            queue += word.children
    return trimmed(sorted(words, key=position), head) if queue else words


def is_joint(slot: Slot, lexicon: Lexicon) -> bool:
    """Whether its preposition, such as "between", needs all the conjuncts at once."""
    return any(word.lemma in lexicon.joining for word in slot.prepositions)


def _is_aside(word: Word, lexicon: Lexicon) -> bool:
    if word.relation == "acl":
        return word.is_set_off and not lexicon.sets_off_every_clause
    # The age in "Ada Lee, 19,"
    is_age = word.upos == "NUM" and word.relation in ("nmod", "nummod", "amod")
    if word.relation == "appos" or (is_age and len(word.form) < 3 and "case" not in word.down):
        return word.is_set_off
    return word.relation == "parataxis"


def _complement(slots: list[Slot], clause: Clause, in_relation: Sequence[Word]) -> Complement:
    parts = [_part(slot, clause, in_relation) for slot in slots]
    first = slots[0]
    if len(slots) == 1 and not first.conjunction:
        return Complement(first.relation, first.word, parts[0])
    words = {word for part in parts for word in part.words}
    for slot, part in zip(slots[1:], parts[1:], strict=True):
        words.update(word for word in part.lead if word.at > first.word.at)
        words.update(w for w in slot.word.children if w.form == "," and w.at < slot.word.at)
    if len(slots) > 1:
        joiners = (word for slot in slots for word in slot.word.dependents("cc"))
        words.update(word for joiner in joiners for word in joiner.subtree() if not word.is_empty)
    whole = Part(
        sorted(words, key=position), parts[0].lead, first.score, first if len(slots) == 1 else None
    )
    return Complement(first.relation, first.word, whole, parts if _divides(slots, clause) else ())


def _divides(slots: list[Slot], clause: Clause) -> bool:
    """Whether what is said of the conjuncts is true of each one."""
    first, lexicon = slots[0], clause.lexicon
    if (
        first.relation in CLAUSAL
        or clause.is_negated
        or clause.predicate.lemma in lexicon.collective
    ):
        return False
    if any(slot.conjunction == "or" for slot in slots):
        return False
    # "Ada and Bo are friends", "Ada and Bo left together"
    if first.relation == "nsubj" and (
        clause.verbs.is_copular
        or any(word.form in lexicon.joining for word in clause.predicate.children)
    ):
        return False
    return not is_joint(first, lexicon)


def _part(slot: Slot, clause: Clause, in_relation: Sequence[Word]) -> Part:
    head = slot.word
    tops = [word for word in branches(slot, clause) if word not in in_relation]
    lead = list(slot.prepositions)
    if slot.relation in CLAUSAL:
        tops += [word for word in head.children if word.relation == "mark"]
    elif slot.relation == "attribute":
        tops = [word for word in tops if word.relation not in ("obl", "obj", "xcomp", "ccomp")]
        if is_joint(slot, clause.lexicon):
            tops += head.dependents("conj")
    elif lead and not slot.is_borrowed:
        # "only on Sundays"
        before = (w for w in head.children if w.relation == "advmod" and w.at < lead[0].at)
        lead = sorted([*lead, *(word for top in before for word in top.subtree())], key=position)
    words = essentials(head, tops, clause.lexicon)
    if lead and lead[0].at > head.at and not slot.is_borrowed:  # A postposition stays in its place.
        words, lead = sorted({*words, *lead}, key=position), []
    if slot.relation not in CLAUSAL and "acl" in clause.predicate.up:
        words = _with_antecedent(words, clause)
    return Part(words, lead, slot.score, slot)


def _with_antecedent(words: list[Word], clause: Clause) -> list[Word]:
    """Turn "whose car" into "the man whose car", and "some of which" into "some of the cars"."""
    noun = clause.predicate.head("acl")
    for index, word in enumerate(words):
        if noun and word.at > noun.at and noun not in words and word.head("ref") is noun:
            slot = Slot("nsubj", noun, noun, None, is_borrowed=True)
            named = essentials(noun, branches(slot, clause), clause.lexicon)
            if "case" in word.down:
                return [*words[:index], *named, *words[index + 1 :]]
            return [*named, *words]
    return words
