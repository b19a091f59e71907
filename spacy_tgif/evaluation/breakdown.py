"""ELAS by relation, by kind of enhancement, and by the model's confidence."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spacy_tgif.evaluation.alignment import Segmentation, align_words
from spacy_tgif.ud.enhancements import BasicTree
from spacy_tgif.ud.kinds import Kind
from spacy_tgif.ud.labels import relation_of
from spacy_tgif.ud.paths import STEP, collapse_empty_nodes
from spacy_tgif.ud.sentence import NodeId, Sentence

_THRESHOLDS = (0.0, 0.5, 0.7, 0.9, 0.99)
_ADDED_ARGUMENTS = "added subjects and objects"
_KINDS = (
    *("as in the tree", *(kind.value.replace("-", " ") for kind in Kind)),
    *("other", _ADDED_ARGUMENTS),
)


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


class _Edge(NamedTuple):
    """Words are indices among all the file's; the root is -1."""

    dependent: int
    head: int
    path: str
    kinds: tuple[str, ...]
    score: float | None


def break_down(gold: Sequence[Sentence], system: Sequence[Sentence]) -> dict[str, dict[str, Tally]]:
    gold_index = {-1: -1} | align_words(Segmentation(gold), Segmentation(system))
    golds, systems = list(_edges(gold)), list(_edges(system))
    as_gold = [(gold_index.get(e.dependent), gold_index.get(e.head), e.path) for e in systems]
    hits = {edge[:3] for edge in golds}.intersection(as_gold)
    scores = {key: edge.score for key, edge in zip(as_gold, systems, strict=True)}

    def tally(groups: Callable[[_Edge], Sequence[str]]) -> dict[str, Tally]:
        tallies: dict[str, Tally] = defaultdict(Tally)
        for edge in golds:
            for group in groups(edge):
                tallies[group].gold += 1
                tallies[group].found += edge[:3] in hits
        for edge, key in zip(systems, as_gold, strict=True):
            for group in groups(edge):
                tallies[group].system += 1
                tallies[group].right += key in hits
        return tallies

    by_kind = tally(lambda edge: edge.kinds)
    by_relation = tally(lambda edge: [relation_of(edge.path.split(STEP)[-1])])
    result = {
        "kind": {kind: by_kind[kind] for kind in _KINDS},
        "relation": dict(sorted(by_relation.items())),
    }
    if any(edge.score is not None for edge in systems):
        result["score"] = {}
        for threshold in _THRESHOLDS:
            right = sum((scores[key] or 0.0) >= threshold for key in hits)
            kept = sum((edge.score or 0.0) >= threshold for edge in systems)
            result["score"][f">= {threshold}"] = Tally(len(golds), right, kept, right)
    return result


def _edges(sentences: Sequence[Sentence]) -> Iterator[_Edge]:
    before = 0
    for sentence in sentences:
        tree = BasicTree(sentence)
        for word, paths in zip(sentence.words, collapse_empty_nodes(sentence), strict=True):
            for head, path in paths:
                last_step = path.split(STEP)[-1]
                ends = [
                    d
                    for d in word.deps
                    if d.head.empty or (d.head.word, STEP in path) == (head, False)
                ]
                score = next((dep.score for dep in ends if dep.label == last_step), None)
                is_basic = word.is_basic(NodeId(head), path)
                kinds: tuple[str, ...] = (
                    _row_name(tree.kind_of(word.id.word, head, path), is_basic),
                )
                if not is_basic and STEP not in path and relation_of(path) in ("nsubj", "obj"):
                    kinds += (_ADDED_ARGUMENTS,)
                yield _Edge(
                    before + word.id.word - 1, before + head - 1 if head else -1, path, kinds, score
                )
        before += len(sentence.words)


def _row_name(kind: Kind | None, is_basic: bool) -> str:
    if kind is None:
        return "as in the tree" if is_basic else "other"
    return kind.value.replace("-", " ")
