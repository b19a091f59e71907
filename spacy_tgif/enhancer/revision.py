"""A parser's graph, with some kinds of edge taken from the enhancer instead."""

from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass

from spacy_tgif.enhancer.enhance import extend, redraw
from spacy_tgif.enhancer.judge import ThoroughJudge
from spacy_tgif.enhancer.profile import Profile
from spacy_tgif.errors import InputError
from spacy_tgif.lang.words import LanguageWords
from spacy_tgif.parsing.conventions import follow_conventions
from spacy_tgif.parsing.label_inventory import LabelInventory
from spacy_tgif.parsing.objects import relabel_marked_objects
from spacy_tgif.ud.enhancements import BasicTree
from spacy_tgif.ud.kinds import ALL_KINDS, Kind, parse_kinds
from spacy_tgif.ud.labels import relation_of, split_label
from spacy_tgif.ud.paths import STEP
from spacy_tgif.ud.sentence import ROOT, Dependency, NodeId, Sentence

# These only add edges to the tree's, so each can be exchanged alone where its relation occurs.
_TRIGGERS = {
    Kind.SHARED_HEADS: "conj",
    Kind.SHARED_DEPENDENTS: "conj",
    Kind.CONTROL: "xcomp",
    Kind.GAPPING: "orphan",
}
_RELATIVE = "acl:relcl"


@dataclass(frozen=True)
class Reviser:
    """With all `kinds`, the whole graph is the enhancer's. Gapping is added only where it lacks.

    It is also the enhancer's where the `language`'s conventions change the tree.
    An edge that the parser did not score takes the best score among its word's edges.
    """

    profile: Profile
    kinds: frozenset[Kind]
    language: LanguageWords = LanguageWords()  # noqa: RUF009  (It is frozen.)

    def revise_all(
        self, sentences: Iterable[Sentence], inventory: LabelInventory, *, attested_only: bool
    ) -> None:
        """Revise a parser's graphs, with labels that suit the treebank that it has learnt from."""
        takes_all, conventions = self.kinds == ALL_KINDS, self.language.conventions
        flagged = ((s, follow_conventions(s.words, conventions) or takes_all) for s in sentences)
        pending = [(s, is_anew) for s, is_anew in flagged if is_anew or _due(s, self.kinds)]
        if not pending:  # Most batches have no orphan, and the labels take time to look through.
            return
        attested = inventory.lexicaliser.attested
        has_markers = any(split_label(label).marker for label in attested)
        keeps_orphans = "orphan" in attested and not any(STEP in s for s in inventory.enhanced)
        left_out = {Kind.GAPPING} if keeps_orphans else set()
        markers = {Kind.CASE_LABELS} if has_markers else set()
        wanted = (ALL_KINDS - left_out - {Kind.CASE_LABELS}) | markers
        judge = ThoroughJudge(self.profile)
        for sentence, is_anew in pending:
            due = set() if is_anew else _due(sentence, self.kinds - left_out)
            if not (due or is_anew):
                continue
            predicted = {node.id: node.deps for node in sentence.nodes}
            if is_anew:
                relabel_marked_objects(sentence, self.language.objects)
                redraw(sentence, judge, wanted)
                if _RELATIVE in attested and _name_relative_clauses(sentence):
                    redraw(sentence, judge, wanted)
            else:
                _drop_edges(sentence, due)
                extend(sentence, judge, due, has=markers)
            if _is_connected(sentence):
                _finish(sentence, predicted, attested if attested_only else None)
            else:  # The parser's graph strayed from its tree, and relied on a dropped edge.
                sentence.empty_nodes = [n for n in sentence.empty_nodes if n.id in predicted]
                for node in sentence.nodes:
                    node.deps = predicted[node.id]


def revisable_kinds(names: Iterable[str], setting: str) -> frozenset[Kind]:
    """Return the kinds of these names, if a `Reviser` can exchange them."""
    kinds = parse_kinds(names, setting)
    if kinds != ALL_KINDS and not kinds <= _TRIGGERS.keys():
        choices = ", ".join(kind.value for kind in _TRIGGERS)
        raise InputError(f"{setting}: only {choices} can be chosen alone; for the others, use all")
    return kinds


def _due(sentence: Sentence, kinds: Set[Kind]) -> set[Kind]:
    relations = {relation_of(word.deprel) for word in sentence.words}
    due = {kind for kind in kinds if _TRIGGERS.get(kind) in relations}
    return due - {Kind.GAPPING} if sentence.empty_nodes else due


def _name_relative_clauses(sentence: Sentence) -> bool:
    """Give the subtype to each plain `acl` with a relative word, and say if there was one."""
    found = False
    for word in sentence.words:
        antecedents = {dep.head.word for dep in word.deps if dep.label == "ref"}
        clause = word
        while antecedents and clause.head and clause.head not in antecedents:
            clause = sentence.words[clause.head - 1]
        if antecedents and clause.deprel == "acl":
            clause.deprel, found = _RELATIVE, True
    return found


def _drop_edges(sentence: Sentence, kinds: Set[Kind]) -> None:
    tree = BasicTree(sentence)
    for word in sentence.words:
        if any(dep.head == (word.head, 0) for dep in word.deps):
            word.deps = [
                dep
                for dep in word.deps
                if dep.head.empty
                or dep.head.word == word.head
                or tree.kind_of(word.id, dep.head, dep.label) not in kinds
            ]


def _finish(
    sentence: Sentence, predicted: dict[NodeId, list[Dependency]], allowed: Set[str] | None
) -> None:
    """Score the edges, and take the marker from any label that is not allowed."""
    for node in sentence.nodes:
        deps = node.deps
        if allowed is not None:
            deps = sorted({Dependency(dep.head, _within(allowed, dep.label)) for dep in deps})
        below = (word for word in sentence.words if any(d.head == node.id for d in word.deps))
        old = predicted.get(node.id) or [dep for word in below for dep in predicted[word.id]]
        node.deps = [_scored(dep, old) for dep in deps]


def _within(allowed: Set[str], label: str) -> str:
    return label if label in allowed else label.removesuffix(f":{split_label(label).marker}")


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
