"""A parser's graph, with some kinds of edge taken from the enhancer instead."""

from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass

from spacy_tgif.enhancer.enhance import enhance, extend
from spacy_tgif.enhancer.profile import Profile
from spacy_tgif.errors import InputError
from spacy_tgif.schemes.enhancements import BasicTree
from spacy_tgif.schemes.kinds import ALL_KINDS, Kind, parse_kinds
from spacy_tgif.schemes.label_inventory import LabelInventory
from spacy_tgif.ud.labels import relation_of, split_label
from spacy_tgif.ud.paths import STEP
from spacy_tgif.ud.sentence import ROOT, Dependency, Sentence

# These only add edges to the tree's, so each can be exchanged alone where its relation occurs.
_TRIGGERS = {
    Kind.SHARED_HEADS: "conj",
    Kind.SHARED_DEPENDENTS: "conj",
    Kind.CONTROL: "xcomp",
    Kind.GAPPING: "orphan",
}


@dataclass(frozen=True)
class Reviser:
    """With all `kinds`, the whole graph is the enhancer's. Gapping is added only where it lacks.

    `case_labels` says whether the parser's labels have markers, so that new ones should. A
    label outside `allowed`, if that is given, loses its marker.
    """

    profile: Profile
    kinds: frozenset[Kind]
    case_labels: bool
    allowed: Set[str] | None = None

    @classmethod
    def for_parser(
        cls, profile: Profile, kinds: Set[Kind], inventory: LabelInventory, *, attested_only: bool
    ) -> "Reviser":
        """Return a reviser whose edges suit the treebank that a parser has learnt from."""
        attested = inventory.lexicaliser.attested
        keeps_orphans = "orphan" in attested and not any(STEP in s for s in inventory.enhanced)
        if keeps_orphans and kinds != ALL_KINDS:
            kinds = kinds - {Kind.GAPPING}
        case_labels = any(split_label(label).marker for label in attested)
        return cls(profile, frozenset(kinds), case_labels, attested if attested_only else None)

    def revise(self, sentence: Sentence) -> None:
        """An edge that the parser did not score takes the best score among its word's edges."""
        labels = {word.deprel for word in sentence.words}
        relations = set(map(relation_of, labels))
        due = {kind for kind in self.kinds if _TRIGGERS.get(kind) in relations}
        if sentence.empty_nodes:
            due.discard(Kind.GAPPING)
        if not due and self.kinds != ALL_KINDS:
            return
        predicted = {node.id: node.deps for node in sentence.nodes}
        markers = {Kind.CASE_LABELS} if self.case_labels else set()
        if self.kinds == ALL_KINDS:
            enhance(sentence, self.profile, (ALL_KINDS - {Kind.CASE_LABELS}) | markers)
        else:
            _drop_edges(sentence, due)
            extend(sentence, self.profile, due, has=markers)
            if not _is_connected(sentence):  # The parser's graph relied on an edge of these kinds.
                sentence.empty_nodes = [n for n in sentence.empty_nodes if n.id in predicted]
                for node in sentence.nodes:
                    node.deps = predicted[node.id]
        for node in sentence.nodes:
            below = (word for word in sentence.words if any(d.head == node.id for d in word.deps))
            old = predicted.get(node.id) or [dep for word in below for dep in predicted[word.id]]
            deps = {Dependency(dep.head, self._allowed(dep.label)) for dep in node.deps}
            node.deps = [_scored(dep, old) for dep in sorted(deps)]

    def _allowed(self, label: str) -> str:
        if self.allowed is None or label in self.allowed:
            return label
        return label.removesuffix(f":{split_label(label).marker}")


def revisable_kinds(names: Iterable[str], setting: str) -> frozenset[Kind]:
    """Return the kinds of these names, if a `Reviser` can exchange them."""
    kinds = parse_kinds(names, setting)
    if kinds != ALL_KINDS and not kinds <= _TRIGGERS.keys():
        choices = ", ".join(kind.value for kind in _TRIGGERS)
        raise InputError(f"{setting}: only {choices} can be chosen alone; for the others, use all")
    return kinds


def _drop_edges(sentence: Sentence, kinds: Set[Kind]) -> None:
    tree = BasicTree(sentence)
    for word in sentence.words:
        if any(dep.head == (word.head, 0) for dep in word.deps):
            word.deps = [
                dep
                for dep in word.deps
                if dep.head.empty
                or dep.head.word == word.head
                or tree.kind_of(word.id.word, dep.head.word, dep.label) not in kinds
            ]


def _scored(dep: Dependency, predicted: list[Dependency]) -> Dependency:
    same = [old for old in predicted if old[:2] == dep[:2]]
    scores = [old.score for old in same or predicted if old.score is not None]
    return Dependency(dep.head, dep.label, max(scores, default=None))


def _is_connected(sentence: Sentence) -> bool:
    dependents = defaultdict(list)
    for node in sentence.nodes:
        for dep in node.deps:
            dependents[dep.head].append(node.id)
    reached = [ROOT]
    for head in reached:
        reached.extend(dependents.pop(head, ()))
    return len(set(reached)) > len(sentence.nodes)
