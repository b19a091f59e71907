"""ELAS by relation, by kind of enhancement, and by the model's confidence."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain

from spacy_tgif.evaluation.edge_errors import WordEdge, word_edges
from spacy_tgif.evaluation.metrics import Comparison
from spacy_tgif.ud.kinds import EDGE_KINDS, TREE, Kind
from spacy_tgif.ud.labels import relation_of
from spacy_tgif.ud.paths import STEP
from spacy_tgif.ud.sentence import ROOT

_THRESHOLDS = (0.0, 0.5, 0.7, 0.9, 0.99)
_ADDED_ARGUMENTS = "added subjects and objects"
_NAMES = {kind: kind.replace("-", " ") for kind in EDGE_KINDS} | {TREE: "as in the tree"}


@dataclass
class Tally:
    """Each side's edges are grouped by that side's own tree, so the two hit counts may differ."""

    gold: int = 0
    found: int = 0
    system: int = 0
    right: int = 0

    @property
    def precision(self) -> float | None:
        return self.right / self.system if self.system else None

    @property
    def recall(self) -> float | None:
        return self.found / self.gold if self.gold else None


def break_down(comparison: Comparison) -> dict[str, dict[str, Tally]]:
    golds, systems = (list(chain(*edges)) for edges in word_edges(comparison))
    hits = {edge.key for edge in golds} & {edge.key for edge in systems}

    def tally(groups: Callable[[WordEdge], Sequence[str]]) -> dict[str, Tally]:
        tallies: dict[str, Tally] = defaultdict(Tally)
        for edge in golds:
            for group in groups(edge):
                tallies[group].gold += 1
                tallies[group].found += edge.key in hits
        for edge in systems:
            for group in groups(edge):
                tallies[group].system += 1
                tallies[group].right += edge.key in hits
        return tallies

    by_kind = tally(_kinds)
    by_relation = tally(lambda edge: [relation_of(edge.label.split(STEP)[-1])])
    result = {
        "kind": {name: by_kind[name] for name in (*_NAMES.values(), _ADDED_ARGUMENTS)},
        "relation": dict(sorted(by_relation.items())),
    }
    scores = [(_score(edge), edge.key in hits) for edge in systems]
    if any(score is not None for score, _ in scores):
        result["score"] = {}
        for threshold in _THRESHOLDS:
            kept = [is_right for score, is_right in scores if (score or 0.0) >= threshold]
            result["score"][f">= {threshold}"] = Tally(len(golds), sum(kept), len(kept), sum(kept))
    return result


def _kinds(edge: WordEdge) -> list[str]:
    is_added = edge.kind not in (TREE, Kind.CASE_LABELS, Kind.GAPPING)
    is_argument = is_added and relation_of(edge.label) in ("nsubj", "obj")
    return [_NAMES[edge.kind], *[_ADDED_ARGUMENTS] * is_argument]


def _score(edge: WordEdge) -> float | None:
    """That of a path through empty nodes is its last edge's."""
    head, (*passed, label) = edge.head.row.id if edge.head else ROOT, edge.label.split(STEP)
    deps = (
        dep for dep in edge.dependent.row.deps if (dep.head.empty if passed else dep.head == head)
    )
    return next((dep.score for dep in deps if dep.label == label), None)
