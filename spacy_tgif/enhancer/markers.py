"""Case labels: the adposition, conjunction and morphological case in `obl:na:loc`."""

from functools import lru_cache

from spacy_tgif.enhancer.draft import Draft, Edge
from spacy_tgif.enhancer.judge import Judge, Spellings
from spacy_tgif.enhancer.rules import Features
from spacy_tgif.lang.invisible import visible
from spacy_tgif.lang.spelling import folded
from spacy_tgif.ud.labels import TAKE_MARKERS, is_well_formed, relation_of
from spacy_tgif.ud.sentence import features_of


def add_case_labels(draft: Draft, judge: Judge) -> None:
    """Spell the marker and case of every edge that can have them and has not been spelt."""
    for node, edges in enumerate(draft.edges):
        for edge in edges:
            relation = relation_of(edge.label)
            if relation in TAKE_MARKERS and edge.suffix is None and edge.marked:
                edge.suffix = _suffix(draft, judge, node, edge, relation)


def _suffix(draft: Draft, judge: Judge, node: int, edge: Edge, relation: str) -> str:
    cues = _cues(draft, edge)
    own_case = "" if relation == "conj" else _own_case(draft, edge)
    if not cues and not own_case:
        return ""
    features: dict[str, str | bool] = {
        "relation": relation,
        "label": edge.label,
        "origin": edge.origin,
        "cue": draft.labels[cues[-1]] if cues else "",
        "upos": draft.rows[edge.marked].upos,
        "head_upos": draft.rows[edge.head].upos,
        "before": draft.precedes(node, edge.head),
    }
    marker = _marker(draft, judge, node, edge, cues, features) if cues else ""
    is_nominal = relation in ("nmod", "obl") and edge.label != "nmod:poss"
    case = own_case if is_nominal and judge.profile.nouns_have_case else ""
    if relation != "conj" and (case or judge.may_depart("case-labels/case")):
        counters = [w for w in draft.children[edge.marked] if draft.labels[w].endswith("gov")]
        features["marked"], features["marker"], features["case"] = bool(marker), marker, own_case
        features["agrees"] = _case(draft.rows[edge.head].feats) == own_case
        features["counted"] = bool(counters)
        case = judge.spell("case-labels/case", draft, node, edge, CASES, case, features)
    suffix = f"{marker}:{case}" if marker and case else marker or case
    return suffix if is_well_formed(f"{edge.label}:{suffix}") else marker


def _marker(
    draft: Draft, judge: Judge, node: int, edge: Edge, cues: list[int], features: Features
) -> str:
    cue = cues[-1]
    lemma = _spelt(draft, [cue]) if draft.children[cue] else draft.lemma(cue)
    features = {
        **features,
        "lemma": lemma,
        "form": visible(draft.rows[cue].form).lower(),
        "cue_upos": draft.rows[cue].upos,
        "several": len(cues) > 1,
        "owner": _owner(draft, cue, edge.marked),
        "fixed": "_" in lemma,
    }
    is_plain = edge.label.endswith((":relcl", ":poss")) or draft.relations[cue] == "advmod"
    usual = "" if is_plain else lemma
    marker = judge.spell("case-labels", draft, node, edge, MARKERS, usual, features)
    return marker if is_well_formed(f"{edge.label}:{marker}") else ""


def _owner(draft: Draft, cue: int, node: int) -> str:
    """Return which conjunct a cue belongs to, seen from the node that takes it."""
    owner = draft.heads[cue]
    return "own" if owner == node else "earlier" if draft.precedes(owner, node) else "later"


def _cues(draft: Draft, edge: Edge) -> list[int]:
    node, relation = edge.marked, relation_of(edge.label)
    if relation == "conj":
        return draft.conjunctions(node)
    cues = draft.adpositions(node)
    if not cues and relation in ("advcl", "acl"):
        # Some treebanks name a clause after its "when", which the guidelines do not.
        adverbs = draft.children_by(node, "advmod")[:1]
        return [word for word in adverbs if draft.feature(word, "PronType")]
    return cues


def _spelt(draft: Draft, cues: list[int], *, forms: bool = False) -> str:
    words = draft.with_fixed(cues)
    return "_".join([folded(draft.rows[w].form) if forms else draft.lemma(w) for w in words])


def _lemma_then_forms(draft: Draft, edge: Edge) -> str:
    cue = _cues(draft, edge)[-1]
    return "_".join([draft.lemma(cue), *_spelt(draft, [cue], forms=True).split("_")[1:]])


def _of_first_conjunct(draft: Draft, edge: Edge) -> str:
    first = next(node for node in draft.upwards(edge.marked) if draft.relations[node] != "conj")
    return _spelt(draft, draft.attached(first, "case")[-1:])


def _own_case(draft: Draft, edge: Edge) -> str:
    return _case(draft.rows[edge.marked].feats)


@lru_cache(maxsize=8192)
def _case(feats: str) -> str:
    """Return the first case among the features, as a label spells it."""
    return features_of(feats).get("Case", "").partition(",")[0].lower()


def _case_of_cue(draft: Draft, edge: Edge) -> str:
    """Return the case that the adposition governs, where its features say."""
    words = draft.with_fixed(_cues(draft, edge))
    cases = [_case(draft.rows[word].feats) for word in words if draft.rows[word].upos == "ADP"]
    return (cases[-1] if cases else "") or _own_case(draft, edge)


MARKERS: Spellings = {
    "[last]": lambda draft, edge: _spelt(draft, _cues(draft, edge)[-1:]),
    "[first]": lambda draft, edge: _spelt(draft, _cues(draft, edge)[:1]),
    "[all]": lambda draft, edge: _spelt(draft, _cues(draft, edge)),
    "[last-form]": lambda draft, edge: _spelt(draft, _cues(draft, edge)[-1:], forms=True),
    "[first-form]": lambda draft, edge: _spelt(draft, _cues(draft, edge)[:1], forms=True),
    "[all-forms]": lambda draft, edge: _spelt(draft, _cues(draft, edge), forms=True),
    "[without-fixed]": lambda draft, edge: draft.lemma(_cues(draft, edge)[-1]),
    "[lemma-then-forms]": _lemma_then_forms,
    "[first-conjunct]": _of_first_conjunct,
}
CASES: Spellings = {"[own]": _own_case, "[governed]": _case_of_cue}
