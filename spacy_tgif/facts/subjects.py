"""The subjects that participles, gerunds and infinitives leave to be understood."""

from dataclasses import replace

from spacy_tgif.facts.slots import Frame, Slot
from spacy_tgif.facts.words import Word

_AGREEMENT = ("Person=", "Number=")


def understood_subjects(clause: Frame, host: Frame | None, first: Frame | None) -> list[Slot]:
    """Return the subjects of a clause that the graph gives none.

    Those of conjuncts and of controlled verbs are the graph's to give, unless they are themselves
    understood, as in "left, hoping to win".
    """
    predicate = clause.predicate
    if "expl" in predicate.down and clause.verbs.is_tensed:
        return []
    if noun := clause.modified_noun:
        return [_understood(Slot("nsubj", noun, noun, predicate.up["acl"][0].score))]
    if first:
        is_shared = _agree(predicate, first.predicate) and "Mood=Imp" not in predicate.feats
        return [replace(slot) for slot in first.subjects if is_shared and slot.is_understood]
    if host is None or predicate.parent is not host.predicate:
        return []
    if predicate.relation == "xcomp" and _agree(predicate, host.predicate):
        controllers = host.filling("obj", "iobj") or host.subjects
        has_edges = predicate.row.deprel.startswith("xcomp")
        return [_understood(slot) for slot in controllers if slot.is_understood or not has_edges]
    if clause.verbs.is_tensed:
        return []
    controllers = _controllers(clause, host) if predicate.relation == "advcl" else []
    return [_understood(slot) for slot in controllers if slot.relation != "csubj"]


def implied_pronoun(clause: Frame, first: Frame | None) -> str | None:
    """Return the pronoun that a finite verb implies, in a language that drops its subjects.

    A Czech past tense takes its person from the auxiliary of its `first` conjunct.
    """
    predicate, lexicon = clause.predicate, clause.lexicon
    verbs = [*clause.verbs.auxiliaries, predicate]
    is_bare = len(verbs) == 1 and "VerbForm=Part" in predicate.feats
    if is_bare and first and not first.subjects and _agree(predicate, first.predicate):
        verbs = [*first.verbs.auxiliaries, predicate]
    values = {
        value
        for name in ("Person=", "Number=", "Gender=")
        for value in next(filter(None, (_values(word, name) for word in verbs)), ())
    }
    is_missing = predicate.relation == "acl" and not any(slot.is_borrowed for slot in clause.slots)
    if clause.subjects or is_missing or not clause.verbs.is_tensed:
        return None
    if values.isdisjoint("12") and _is_impersonal(clause):
        return None
    return next((own for key, own in lexicon.pronouns.items() if values >= {*key.split()}), None)


def _values(word: Word, name: str) -> list[str]:
    return [feature.removeprefix(name) for feature in word.feats if feature.startswith(name)]


def _is_impersonal(clause: Frame) -> bool:
    """Nobody is meant in "hay pan", "se vende", "es tarde" or "parece que llueve"."""
    predicate = clause.predicate
    if predicate.lemma in clause.lexicon.subjectless:
        return True
    if clause.verbs.is_copular:
        return predicate.upos == "ADV" or bool(clause.filling("ccomp", "xcomp"))
    return any(link.label != "expl:pv" for link in predicate.links("expl")) or bool(
        clause.filling("obj") and predicate.links("expl")
    )


def _understood(slot: Slot) -> Slot:
    subject = Slot("nsubj", slot.word, slot.first, slot.score, conjunction=slot.conjunction)
    return replace(subject, is_borrowed=True, is_understood=True)


def _controllers(clause: Frame, host: Frame) -> list[Slot]:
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
    is_of_person = clause.marker in lexicon.object_markers and any(
        slot.word.upos in ("PROPN", "PRON") and "Gender=Neut" not in slot.word.feats
        for slot in host.filling("obj", "iobj")
    )
    if (is_of_person or host.predicate.lemma in lexicon.object_control) and not is_circumstance:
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
