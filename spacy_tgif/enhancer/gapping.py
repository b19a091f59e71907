"""Gapping: an empty node stands for the predicate that an `orphan` has lost."""

from spacy_tgif.enhancer.draft import NOMINALS, Draft, Edge
from spacy_tgif.enhancer.judge import Judge
from spacy_tgif.enhancer.rules import Features
from spacy_tgif.parsing.empty_nodes import copy_of
from spacy_tgif.ud.kinds import Kind
from spacy_tgif.ud.labels import SUBJECTS, relation_of
from spacy_tgif.ud.sentence import UNSET, NodeId, Row

_ARGUMENTS = (*SUBJECTS, "obj", "iobj", "obl", "advmod", "advcl", "xcomp", "ccomp")
# Dependents of the promoted word that belong to its clause rather than to its phrase.
_OF_THE_CLAUSE = frozenset(
    {*_ARGUMENTS, "cc", "mark", "punct", "aux", "cop", "expl", "discourse", "vocative", "parataxis"}
) - {"advmod"}
_LABELS_BY_UPOS = {
    "ADV": "advmod",
    "PART": "advmod",
    "ADJ": "xcomp",
    "VERB": "advcl",
    "AUX": "aux",
    "ADP": "obl",
    "SCONJ": "mark",
    "CCONJ": "cc",
    "INTJ": "discourse",
    "PUNCT": "punct",
}


def restore_gaps(draft: Draft, judge: Judge) -> None:
    """In "Ann won gold and Bo silver", hang "Bo" and "silver" from an empty copy of "won"."""
    for promoted in dict.fromkeys(draft.heads[orphan] for orphan in draft.top_down("orphan")):
        remnants = [promoted, *draft.children_by(promoted, "orphan")]
        features = {"label": draft.labels[promoted], "upos": draft.rows[promoted].upos}
        if not draft.rows[promoted].id.empty and judge.opens_gap(remnants, features):
            _restore(draft, judge, remnants)


def _restore(draft: Draft, judge: Judge, remnants: list[int]) -> None:
    promoted = remnants[0]
    model = _full_predicate(draft, promoted)
    in_order = sorted(remnants, key=lambda node: draft.rows[node].id)
    parallels = _parallels(draft, in_order, model)
    labels = _remnant_labels(draft, in_order, parallels)
    position = NodeId(_word_before_gap(draft, remnants, parallels, model))
    row = copy_of(draft.rows[model], position) if model else Row(position, UNSET)
    gap = draft.add_empty_node(row, remnants)
    clause = draft.labels[promoted]
    for node in list(draft.children[promoted]):
        usual = _is_of_the_clause(draft, node, remnants)
        features: Features = {
            "usual": usual,
            "label": draft.labels[node],
            "clause": clause,
            "before": draft.precedes(node, promoted),
        }
        if node not in remnants and judge.accepts("gapping/moves", node, gap, usual, features):
            _move(draft, judge, node, gap, draft.labels[node])
    for node in remnants:
        described: Features = {
            "usual": labels[node],
            "upos": draft.rows[node].upos,
            "case": draft.feature(node, "Case"),
            "promoted": node == promoted,
            "clause": clause,
        }
        label = judge.label("gapping/label", node, gap, labels[node], described)
        _move(draft, judge, node, gap, label)


def _move(draft: Draft, judge: Judge, node: int, gap: int, label: str) -> None:
    head, old_label = draft.heads[node], draft.labels[node]
    is_promoted = node == draft.remnants[gap][0]
    features: Features = {"orphan": relation_of(old_label) == "orphan", "label": old_label}
    stays = judge.accepts("gapping/stays", node, head, False, features)
    draft.edges[node] = [
        edge for edge in draft.edges[node] if edge.head != head and not is_promoted
    ]
    draft.move(node, gap, label)
    if stays:
        draft.edges[node].append(Edge(head, old_label, node, Kind.GAPPING.value))


def _full_predicate(draft: Draft, promoted: int) -> int:
    """Return the predicate that the gapped clause repeats, or 0 if there is none."""
    head = draft.heads[promoted]
    if draft.relations[promoted] not in ("conj", "parataxis", "advcl", "appos"):
        return 0
    is_predicate = draft.rows[head].upos in ("VERB", "AUX") or draft.children_by(head, *_ARGUMENTS)
    return head if is_predicate and draft.rows[head].form != UNSET else 0


def _is_of_the_clause(draft: Draft, node: int, remnants: list[int]) -> bool:
    if draft.relations[node] == "conj":
        return all(draft.precedes(remnant, node) for remnant in remnants)
    return draft.relations[node] in _OF_THE_CLAUSE


def _parallels(draft: Draft, remnants: list[int], model: int) -> dict[int, int]:
    """Pair remnants with the most similar dependents of the full predicate, where it has any."""
    free = draft.children_by(model, *_ARGUMENTS) if model else []
    parallels = {}
    for node in remnants:
        best = max(free, key=lambda other: _likeness(draft, node, other), default=0)
        if best and _likeness(draft, node, best) > 0:
            parallels[node] = best
            free.remove(best)
    return parallels


def _remnant_labels(draft: Draft, remnants: list[int], parallels: dict[int, int]) -> dict[int, str]:
    """Label each remnant as its parallel, or else by its form."""
    labels: dict[int, str] = {}
    for node in remnants:
        if node in parallels:
            labels[node] = draft.labels[parallels[node]]
        else:
            has_subject = any(relation_of(label) in SUBJECTS for label in labels.values())
            labels[node] = _label_by_form(draft, node, has_subject)
    return labels


def _word_before_gap(
    draft: Draft, remnants: list[int], parallels: dict[int, int], model: int
) -> int:
    """The gap follows the first remnant, unless all the parallels lie on one side of the model."""
    phrases = sorted(_phrase(draft, node, remnants) for node in remnants)
    if len(parallels) == len(remnants):
        sides = {draft.precedes(other, model) for other in parallels.values()}
        if len(sides) == 1:
            return phrases[-1][-1] if True in sides else phrases[0][0] - 1
    return phrases[0][-1]


def _phrase(draft: Draft, remnant: int, remnants: list[int]) -> list[int]:
    """Return the positions of a remnant's own words, in order."""
    nodes = [
        child
        for child in draft.children[remnant]
        if remnant != remnants[0]
        or not (child in remnants or _is_of_the_clause(draft, child, remnants))
    ]
    for node in nodes:
        nodes.extend(draft.children[node])
    return sorted(draft.rows[node].id.word for node in (remnant, *nodes))


def _likeness(draft: Draft, node: int, other: int) -> int:
    tags = draft.rows[node].upos, draft.rows[other].upos
    if tags[0] != tags[1] and not (tags[0] in NOMINALS and tags[1] in NOMINALS):
        return 0
    markers = [[draft.lemma(word) for word in draft.children_by(n, "case")] for n in (node, other)]
    if bool(markers[0]) != bool(markers[1]):
        return 0
    cases = draft.feature(node, "Case"), draft.feature(other, "Case")
    if all(cases) and cases[0] != cases[1] and not markers[0]:
        return 0
    return 1 + 2 * (markers[0] == markers[1]) + (draft.lemma(node) == draft.lemma(other))


def _label_by_form(draft: Draft, node: int, has_subject: bool) -> str:
    upos, case = draft.rows[node].upos, draft.feature(node, "Case")
    if draft.children_by(node, "case"):
        return "obl"
    if upos not in NOMINALS:
        return _LABELS_BY_UPOS.get(upos, "dep")
    if case in ("", "Nom") and not has_subject:
        return "nsubj"
    return "obj" if case in ("", "Nom", "Acc", "Par") else "obl"
