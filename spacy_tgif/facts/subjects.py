"""The subjects that participles, gerunds and infinitives leave to be understood."""

from dataclasses import replace
from typing import TYPE_CHECKING

from spacy_tgif.facts.slots import Slot
from spacy_tgif.facts.words import Word

if TYPE_CHECKING:
    from spacy_tgif.facts.clauses import Clause

_AGREEMENT = ("Person=", "Number=")


def understood_subjects(clause: "Clause") -> list[Slot]:
    """Return the subjects of a clause that the graph gives none."""
    predicate, host = clause.predicate, clause.host
    if "expl" in predicate.down and clause.verbs.is_tensed:
        return []
    if noun := clause.modified_noun:
        return [Slot("nsubj", noun, noun, predicate.up["acl"][0].score, is_borrowed=True)]
    if clause.first:
        is_shared = _agree(predicate, clause.first.predicate) and "Mood=Imp" not in predicate.feats
        return [replace(slot) for slot in clause.first.subjects] if is_shared else []
    if host is None or clause.verbs.is_tensed or predicate.parent is not host.predicate:
        return []
    if predicate.relation == "xcomp":
        controllers = host.filling("obj", "iobj") or host.subjects
    elif predicate.relation == "advcl":
        controllers = _controllers(clause, host)
    else:
        return []
    return [
        Slot("nsubj", each.word, each.first, each.score, False, True, conjunction=each.conjunction)
        for each in controllers
        if each.relation != "csubj"
    ]


def _controllers(clause: "Clause", host: "Clause") -> list[Slot]:
    predicate, lexicon = clause.predicate, clause.lexicon
    is_marked = "mark" in predicate.down
    if predicate.lemma in lexicon.prepositional and clause.verbs.is_participle and not is_marked:
        return []
    if clause.verbs.is_passive and any(
        mark.form in lexicon.impersonal for mark in predicate.dependents("mark")
    ):
        return []
    # "too heavy to lift"
    if host.verbs.is_copular and "VerbForm=Inf" in predicate.feats:
        return []
    is_circumstance = not is_marked or clause.marker in lexicon.entailing
    is_circumstance |= "VerbForm=Inf" in predicate.feats
    if host.predicate.lemma in lexicon.object_control and not is_circumstance:
        return host.filling("obj", "iobj") or host.subjects
    # In "water was saved by covering ponds", the water covers nothing.
    means = (clause.marker or predicate.form).replace("_", " ")
    if host.verbs.is_passive and means in lexicon.agentive:
        return [slot for slot in host.slots if slot.is_agent]
    return host.subjects


def _agree(verb: Word, other: Word) -> bool:
    """In a language that drops pronouns, a second verb may have a subject of its own."""
    for name in _AGREEMENT:
        own, others = ({f for f in word.feats if f.startswith(name)} for word in (verb, other))
        if own and others and own.isdisjoint(others) and verb.upos == other.upos == "VERB":
            return False
    return True
