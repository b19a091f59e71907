"""Subjects of controlled and raised predicates."""

from spacy_tgif.enhancer.draft import Draft, Edge
from spacy_tgif.enhancer.judge import Judge
from spacy_tgif.enhancer.predicates import disagree, form_of, subjects, voice
from spacy_tgif.enhancer.rules import Features
from spacy_tgif.ud.kinds import Kind
from spacy_tgif.ud.labels import SUBJECTS, relation_of


def add_controlled_subjects(draft: Draft, judge: Judge) -> None:
    """Give each `xcomp` its subject: in "Ann told Bo to go", Bo goes."""
    if judge.may_depart("control/clause"):
        _add_to_other_clauses(draft, judge)
    for complement in draft.top_down("xcomp"):
        governor = draft.heads[complement]
        candidates = [
            (node, label, role)
            for node, label in draft.dependents(governor)
            if (role := _role(draft, node, label) or _oblique_role(draft, governor, node, judge))
        ]
        roles = {role for _, _, role in candidates}
        usual_role = _controller(draft, governor, complement, roles, judge)
        if draft.lemma(governor) in judge.profile.subject_control:
            # A rule that was counted from other verbs would make the object a second subject.
            candidates = [each for each in candidates if each[2] == usual_role]
        for predicate in (complement, *draft.conjuncts(complement)):
            if subjects(draft, predicate):
                continue
            own_voice = voice(draft, predicate)
            for node, label, role in candidates:
                features: Features = {
                    "usual": role == usual_role,
                    "role": role,
                    "roles": " ".join(sorted(roles)),
                    "label": label,
                    "complement": draft.labels[complement],
                    "upos": draft.rows[predicate].upos,
                    "voice": own_voice,
                    "conjunct": predicate != complement,
                    "inherited": draft.heads[node] != governor,
                    "verb": draft.lemma(governor),
                }
                if judge.accepts("control", node, predicate, role == usual_role, features):
                    relation = "csubj" if relation_of(label) == "csubj" else "nsubj"
                    usual = relation + (":pass:xsubj" if own_voice == "passive" else ":xsubj")
                    chosen = judge.label("control/label", node, predicate, usual, features)
                    draft.add(node, Edge(predicate, chosen, node, Kind.CONTROL.value))


def _add_to_other_clauses(draft: Draft, judge: Judge) -> None:
    """Let a treebank give "Ann left, smiling" a second subject, which the guidelines do not."""
    for clause in (*draft.top_down("ccomp"), *draft.top_down("advcl")):
        governor = draft.heads[clause]
        if subjects(draft, clause):
            continue
        openers = draft.children_by(clause, "mark") or draft.children_by(clause, "aux")
        for node, label in subjects(draft, governor):
            features: Features = {
                "clause": draft.labels[clause],
                "form": form_of(draft, clause),
                "voice": voice(draft, clause),
                "opener": draft.lemma(openers[0]) if openers else "",
                "disagree": disagree(draft, governor, clause),
                "has_object": bool(draft.children_by(governor, "obj", "iobj")),
            }
            if judge.accepts("control/clause", node, clause, False, features):
                usual = relation_of(label)
                chosen = judge.label("control/clause-label", node, clause, usual, features)
                draft.add(node, Edge(clause, chosen, node, Kind.CONTROL.value))


def _role(draft: Draft, node: int, label: str) -> str | None:
    relation = relation_of(label)
    if relation in SUBJECTS:
        return "subject"
    if relation in ("obj", "iobj") and draft.feature(node, "Reflex") == "Yes":
        return "reflexive"
    if relation == "obj":
        return "object"
    is_dative = draft.feature(node, "Case") == "Dat" and not draft.children_by(node, "case")
    return "dative" if relation == "iobj" or (relation == "obl" and is_dative) else None


def _oblique_role(draft: Draft, governor: int, node: int, judge: Judge) -> str | None:
    """In "demander à Paul de venir", the adposition does a dative's work."""
    if draft.relations[node] != "obl":
        return None
    phrases = (f"{draft.lemma(governor)} {draft.lemma(word)}" for word in draft.adpositions(node))
    return None if judge.profile.oblique_control.isdisjoint(phrases) else "dative"


def _controller(draft: Draft, governor: int, complement: int, roles: set[str], judge: Judge) -> str:
    if draft.lemma(governor) in judge.profile.subject_control:
        return "subject"
    if "object" in roles:
        return "object"
    # "It seems odd to me": a dative controls only a verb.
    if "dative" in roles and voice(draft, complement) != "none":
        return "dative"
    return "subject" if "subject" in roles else "reflexive"
