"""A judge that answers from a treebank's own graphs, and counts what it sees."""

from collections import Counter, defaultdict
from collections.abc import Set
from dataclasses import replace

from spacy_tgif.enhancer.draft import Draft, Edge
from spacy_tgif.enhancer.enhance import apply_steps
from spacy_tgif.enhancer.judge import BARE, NO, YES, Judge, Spellings
from spacy_tgif.enhancer.markers import CASES, MARKERS
from spacy_tgif.enhancer.profile import Profile
from spacy_tgif.enhancer.rules import Example, Features
from spacy_tgif.ud.kinds import ALL_KINDS, Kind
from spacy_tgif.ud.labels import TAKE_MARKERS, extends, relation_of, split_label
from spacy_tgif.ud.sentence import NodeId, Sentence

# These follow `obl` and `nmod` as subtypes, in treebanks that mark an antecedent's edge.
_RELATIVE_SUBTYPES = ("rel", "relobj", "relsubj")
_COMMON_CASES = frozenset("nom gen dat acc voc loc ins abl".split())  # noqa: SIM905


class Observer(Judge):
    """`examples` holds the treebank's answers to each question.

    Of the edges of a kind that the guidelines give, `expected` counts all, and `found` those
    that the treebank has.
    """

    def __init__(self, profile: Profile) -> None:
        super().__init__(profile)
        self.examples: dict[str, Counter[Example]] = defaultdict(Counter)
        self.expected: Counter[str] = Counter()
        self.found: Counter[str] = Counter()

    def observe(self, sentence: Sentence, kinds: Set[Kind] = ALL_KINDS) -> None:
        self._graph = {node.id: node.deps for node in sentence.nodes}
        self._draft = Draft(Sentence([replace(word, deps=[]) for word in sentence.words]))
        apply_steps(self._draft, self, kinds)

    def accepts(
        self, question: str, node: int, head: int, usual: bool, features: Features, label: str = ""
    ) -> bool:
        labels = self._labels(node, head)
        if question.endswith("/stays"):
            answer = any(other != "ref" for other in labels)
        else:
            answer = label in labels if label else bool(self._new_labels(node, head))
        self._count(question, features, {YES if answer else NO}, answer == usual)
        self.expected[question] += usual
        self.found[question] += usual and answer
        return answer

    def opens_gap(self, remnants: list[int], features: Features) -> bool:
        answer = self._empty_head(remnants) is not None
        self._count("gapping", features, {YES if answer else NO}, answer)
        self.expected["gapping"] += 1
        self.found["gapping"] += answer
        return answer

    def label(self, question: str, node: int, head: int, usual: str, features: Features) -> str:
        is_new = question != "tree/label"
        labels = self._new_labels(node, head) if is_new else self._labels(node, head)
        bare = [_without_marker(label, usual) for label in labels]
        if not bare:
            return usual
        right = {*bare, BARE} if relation_of(usual) in bare else set(bare)
        self._count(question, features, right, usual in bare)
        return usual if usual in bare else bare[0]

    def spell(
        self,
        question: str,
        draft: Draft,
        node: int,
        edge: Edge,
        spellings: Spellings,
        usual: str,
        features: Features,
    ) -> str:
        labels = [label for label in self._labels(node, edge.head) if extends(label, edge.label)]
        if not labels:
            return usual
        parts = labels[0][len(edge.label) :].split(":")[1:]
        case = parts.pop() if parts and self._ends_in_case(parts, edge, features) else ""
        answer = ":".join(parts) if spellings is MARKERS else case
        right = {name for name, spell in spellings.items() if spell(draft, edge) == answer}
        self._count(question, features, {answer, *right}, answer == usual)
        if usual and relation_of(edge.label) in ("nmod", "obl"):
            self.expected["case-labels"] += 1
            self.found["case-labels"] += labels[0] != edge.label
        return answer

    def may_depart(self, question: str) -> bool:
        return True

    def _ends_in_case(self, parts: list[str], edge: Edge, features: Features) -> bool:
        cases = _COMMON_CASES | {CASES["[own]"](self._draft, edge)}
        return len(parts) > 1 or (parts[0] in cases and parts[0] != features.get("lemma"))

    def _count(self, question: str, features: Features, right: set[str], is_usual: bool) -> None:
        answers = frozenset([*right, None] if is_usual else right)
        self.examples[question][Example(tuple(features.items()), answers)] += 1

    def _labels(self, node: int, head: int) -> list[str]:
        """Return the labels of the treebank's edges between two of the draft's nodes."""
        head_id = self._id(head)
        return [dep.label for dep in self._graph.get(self._id(node), []) if dep.head == head_id]

    def _new_labels(self, node: int, head: int) -> list[str]:
        old = {relation_of(edge.label) for edge in self._draft.edges[node] if edge.head == head}
        old.add("ref")
        return [label for label in self._labels(node, head) if relation_of(label) not in old]

    def _id(self, node: int) -> NodeId:
        remnants = self._draft.remnants.get(node)
        return (remnants and self._empty_head(remnants)) or NodeId(node)

    def _empty_head(self, remnants: list[int]) -> NodeId | None:
        deps = (dep for node in remnants for dep in self._graph.get(NodeId(node), []))
        heads = Counter(dep.head for dep in deps if dep.head.empty)
        return max(heads, key=lambda head: heads[head], default=None)


def _without_marker(label: str, usual: str) -> str:
    relation, subtype, marker = split_label(label)
    if relation not in TAKE_MARKERS or (marker or "").rpartition(":")[2] in _RELATIVE_SUBTYPES:
        return label
    if ":" in usual and extends(label, usual):
        return usual
    return f"{relation}:{subtype}" if subtype else relation
