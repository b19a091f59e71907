"""Case labels: the adposition, conjunction and morphological case in `obl:na:loc`."""

from spacy_tgif.enhancer.draft import Draft, Edge
from spacy_tgif.enhancer.judge import Judge, Spellings
from spacy_tgif.text.spelling import folded
from spacy_tgif.ud.labels import TAKE_MARKERS, is_well_formed, relation_of


def add_case_labels(draft: Draft, judge: Judge) -> None:
    """Spell the marker and case of every edge that can have them and has not been spelt."""
    for node, edges in enumerate(draft.edges):
        for index, edge in enumerate(edges):
            if edge.suffix is None and edge.marked and relation_of(edge.label) in TAKE_MARKERS:
                edges[index] = Edge(*edge[:4], _suffix(draft, judge, node, edge))


def _suffix(draft: Draft, judge: Judge, node: int, edge: Edge) -> str:
    relation = relation_of(edge.label)
    origin = edge.origin.value if edge.origin else "tree"
    cues = _cues(draft, edge)
    marker = case = ""
    if cues:
        cue = cues[-1]
        usual = _spelt(draft, [cue])
        features: dict[str, str | bool] = {
            "relation": relation,
            "label": edge.label,
            "origin": origin,
            "lemma": usual,
            "form": draft.rows[cue].form.lower(),
            "cue": draft.labels[cue],
            "cue_upos": draft.rows[cue].upos,
            "several": len(cues) > 1,
            "own": draft.heads[cue] == edge.marked,
            "fixed": "_" in usual,
        }
        if edge.label in ("acl:relcl", "advcl:relcl", "nmod:poss"):
            usual = ""
        marker = judge.spell("case-labels", draft, node, edge, MARKERS, usual, features)
        if marker and not is_well_formed(f"{edge.label}:{marker}"):
            marker = ""
    own_case = _own_case(draft, edge)
    if relation != "conj" and (own_case or cues):
        is_nominal = relation in ("nmod", "obl") and edge.label != "nmod:poss"
        usual = own_case if is_nominal and judge.profile.nouns_have_case else ""
        features = {
            "relation": relation,
            "label": edge.label,
            "origin": origin,
            "marked": bool(marker),
            "marker": marker,
            "case": own_case,
            "upos": draft.rows[edge.marked].upos,
            "cue": draft.labels[cues[-1]] if cues else "",
            "counted": any(
                draft.labels[child].endswith("gov") for child in draft.children[edge.marked]
            ),
        }
        case = judge.spell("case-labels/case", draft, node, edge, CASES, usual, features)
    suffix = f"{marker}:{case}" if marker and case else marker or case
    return suffix if is_well_formed(f"{edge.label}:{suffix}") else marker


def _cues(draft: Draft, edge: Edge) -> list[int]:
    node = edge.marked
    if relation_of(edge.label) == "conj":
        conjuncts = draft.children_by(draft.heads[node], "conj")
        later = [other for other in conjuncts if draft.precedes(node, other)]
        found = (draft.children_by(other, "cc") for other in (node, *later))
        return next(filter(None, found), [])
    while not (cues := draft.children_by(node, "case", "mark")) and draft.relations[node] == "conj":
        node = draft.heads[node]
    return cues


def _spelt(draft: Draft, cues: list[int], *, forms: bool = False, fixed: bool = True) -> str:
    words = [w for cue in cues for w in (cue, *(draft.children_by(cue, "fixed") if fixed else ()))]
    return "_".join(folded(draft.rows[w].form) if forms else draft.lemma(w) for w in words)


def _lemma_then_forms(draft: Draft, edge: Edge) -> str:
    cue = _cues(draft, edge)[-1]
    return "_".join([draft.lemma(cue), *_spelt(draft, [cue], forms=True).split("_")[1:]])


def _of_first_conjunct(draft: Draft, edge: Edge) -> str:
    first = next(node for node in draft.upwards(edge.marked) if draft.relations[node] != "conj")
    return _spelt(draft, draft.children_by(first, "case", "mark")[-1:])


def _own_case(draft: Draft, edge: Edge) -> str:
    return draft.feature(edge.marked, "Case").partition(",")[0].lower()


def _case_of_cue(draft: Draft, edge: Edge) -> str:
    """Return the case that the adposition governs, where its features say."""
    words = [w for cue in _cues(draft, edge) for w in (cue, *draft.children_by(cue, "fixed"))]
    cases = [draft.feature(word, "Case") for word in words if draft.rows[word].upos == "ADP"]
    return (cases[-1].partition(",")[0].lower() if cases else "") or _own_case(draft, edge)


MARKERS: Spellings = {
    "[last]": lambda draft, edge: _spelt(draft, _cues(draft, edge)[-1:]),
    "[first]": lambda draft, edge: _spelt(draft, _cues(draft, edge)[:1]),
    "[all]": lambda draft, edge: _spelt(draft, _cues(draft, edge)),
    "[last-form]": lambda draft, edge: _spelt(draft, _cues(draft, edge)[-1:], forms=True),
    "[first-form]": lambda draft, edge: _spelt(draft, _cues(draft, edge)[:1], forms=True),
    "[all-forms]": lambda draft, edge: _spelt(draft, _cues(draft, edge), forms=True),
    "[without-fixed]": lambda draft, edge: _spelt(draft, _cues(draft, edge)[-1:], fixed=False),
    "[lemma-then-forms]": _lemma_then_forms,
    "[first-conjunct]": _of_first_conjunct,
}
CASES: Spellings = {"[own]": _own_case, "[governed]": _case_of_cue}
