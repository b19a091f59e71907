"""Heads and dependents that conjuncts share."""

from functools import cache, lru_cache

from spacy_tgif.enhancer.draft import NOMINALS, Draft, Edge
from spacy_tgif.enhancer.judge import Judge
from spacy_tgif.enhancer.predicates import disagree, form_of, is_of_speakers, voice
from spacy_tgif.enhancer.rules import Features
from spacy_tgif.ud.kinds import Kind
from spacy_tgif.ud.labels import SUBJECTS, relation_of

_HEADS, _DEPENDENTS = Kind.SHARED_HEADS.value, Kind.SHARED_DEPENDENTS.value
_NEVER_SHARED = frozenset({"conj", "cc", "punct", "fixed", "goeswith", "ref"})
_NOT_FUNCTIONS = frozenset({"root", "conj", "parataxis", "punct", "fixed", "goeswith", "orphan"})
# Attached to the first conjunct across a later one, these belong to both.
_SHARED_FROM_BEHIND = frozenset(
    {*SUBJECTS, "obj", "iobj", "obl", "ccomp", "xcomp", "advcl", "nmod", "amod", "acl"}
)


def share_heads(draft: Draft, judge: Judge) -> None:
    """Give each later conjunct the heads of the first: "met Ann and Bo" has two objects."""
    hosts_of_clauses = cache(draft.hosts_of_clauses)
    for conjunct in _trusted_conjuncts(draft, judge):
        first = draft.heads[conjunct]
        earlier = draft.conjuncts_above(first)
        for edge in draft.edges[first]:
            # A clause on the first conjunct alone says nothing of the others.
            is_added = edge.head != draft.heads[first]
            if edge.label == "ref" or (is_added and earlier & hosts_of_clauses(edge.head)):
                continue
            usual = relation_of(edge.label) not in _NOT_FUNCTIONS
            features: Features = {
                "label": edge.label,
                "origin": edge.origin,
                "upos": draft.rows[conjunct].upos,
                "same_upos": draft.rows[conjunct].upos == draft.rows[first].upos,
                "has_subject": bool(draft.children_by(conjunct, *SUBJECTS)),
                "has_cc": bool(draft.children_by(conjunct, "cc")),
                "empty": bool(draft.rows[conjunct].id.empty),
            }
            if judge.accepts(_HEADS, conjunct, edge.head, usual, features):
                label = judge.label("shared-heads/label", conjunct, edge.head, edge.label, features)
                # A label that a treebank or a parser has spelt keeps that spelling.
                suffix = None if draft.attached(conjunct, "case") else edge.suffix
                draft.add(conjunct, Edge(edge.head, label, conjunct, _HEADS, suffix))


def share_dependents(draft: Draft, judge: Judge) -> None:
    """Give later conjuncts dependents of the first: in "Ann came and went", Ann went."""
    for conjunct in _trusted_conjuncts(draft, judge):
        first = draft.heads[conjunct]
        candidates = [
            (node, label, slot)
            for node, label in draft.dependents(first)
            if (slot := _slot(label)) not in _NEVER_SHARED
        ]
        if not candidates:
            continue
        form, own_form = form_of(draft, first), form_of(draft, conjunct)
        own = {_slot(label) for _, label in draft.dependents(conjunct)}
        own_voice = voice(draft, conjunct)
        pair: Features = {
            "upos": draft.rows[conjunct].upos,
            "first_upos": draft.rows[first].upos,
            "voice": own_voice,
            "form": own_form,
            "same_form": own_form == form,
            "disagree": disagree(draft, first, conjunct),
            "has_subject": "subject" in own,
            "has_cc": "cc" in own,
            "empty": bool(draft.rows[conjunct].id.empty),
            "bare": own <= {"cc", "punct", "conj"},
            "opens_clause": _opens_clause(draft, conjunct),
        }
        for node, label, slot in candidates:
            side = _side(draft, node, first, conjunct)
            if slot in own:
                usual = False
            elif slot == "subject" and side != "behind":
                usual = _takes_subject(draft, node, first, conjunct, own_voice)
            else:
                usual = side == "behind" and relation_of(label) in _SHARED_FROM_BEHIND
            features: Features = {
                "usual": usual,
                "slot": slot,
                "label": label,
                "side": side,
                "has_own": slot in own,
                "dependent_upos": draft.rows[node].upos,
                **pair,
            }
            if judge.accepts(_DEPENDENTS, node, conjunct, usual, features):
                voiced = _in_voice(label, own_voice) if slot == "subject" else label
                voiced = judge.label("shared-dependents/label", node, conjunct, voiced, features)
                draft.add(node, Edge(conjunct, voiced, node, _DEPENDENTS))


def _trusted_conjuncts(draft: Draft, judge: Judge) -> list[int]:
    conjuncts = draft.top_down("conj")
    if not judge.is_cautious:
        return conjuncts
    return [node for node in conjuncts if not _clash(draft, draft.heads[node], node)]


def _clash(draft: Draft, first: int, conjunct: int) -> bool:
    """Say whether two conjuncts are so unlike that a parser has probably joined them in error."""
    pair = first, conjunct
    verbs = [node for node in pair if draft.rows[node].upos == "VERB"]
    if len(verbs) == 2:
        own_forms = {draft.feature(node, "VerbForm") for node in pair}
        return len(own_forms) > 1 and form_of(draft, first) != form_of(draft, conjunct)
    if verbs:
        return any(
            draft.rows[node].upos in NOMINALS and not draft.children_by(node, "cop", *SUBJECTS)
            for node in pair
        )
    cases = {draft.feature(node, "Case") for node in pair}
    is_marked = draft.children_by(conjunct, "case", "cop")
    is_pronoun = any(draft.rows[node].upos == "PRON" for node in pair)  # As in "me and Al".
    return len(cases - {""}) > 1 and not is_marked and not is_pronoun


@lru_cache(maxsize=1024)
def _slot(label: str) -> str:
    relation = relation_of(label)
    return "subject" if relation in SUBJECTS else relation


def _side(draft: Draft, node: int, first: int, conjunct: int) -> str:
    if draft.precedes(node, first):
        return "before"
    return "between" if draft.precedes(node, conjunct) else "behind"


def _opens_clause(draft: Draft, conjunct: int) -> bool:
    """Say whether a phrase of the conjunct's own stands before it, as in a new clause."""
    phrases = draft.children_by(conjunct, "obl", "obj", "iobj", "advcl", "mark", "expl")
    return any(draft.precedes(phrase, conjunct) for phrase in phrases)


def _takes_subject(draft: Draft, subject: int, first: int, conjunct: int, own_voice: str) -> bool:
    # A past participle shows no person, but its subject does.
    is_third_person = draft.rows[subject].upos == "NOUN" and not is_of_speakers(draft, first)
    if is_third_person and is_of_speakers(draft, conjunct):
        return False
    if own_voice == "none":
        # A noun or adjective shares the first conjunct's copula, if that has one.
        return voice(draft, first) != "active"
    labels = {draft.labels[child] for child in draft.children[conjunct]}
    has_expletive = not labels.isdisjoint({"expl", "expl:subj", "expl:impers"})
    is_command = form_of(draft, conjunct) == "Imp" != form_of(draft, first)
    return not (has_expletive or is_command or disagree(draft, first, conjunct))


def _in_voice(label: str, own_voice: str) -> str:
    """Return a subject's label under a conjunct, whose voice may differ from the first's."""
    relation = relation_of(label)
    if own_voice == "passive":
        return f"{relation}:pass"
    loses_subtype = (label.endswith(":pass") and own_voice != "participle") or (
        label.endswith(":cop") and own_voice == "active"
    )
    return relation if loses_subtype else label
