"""A basic tree's structures, and the enhanced edges that each can give rise to."""

from functools import cached_property

from spacy_tgif.ud.cues import Cues
from spacy_tgif.ud.kinds import OTHER, TREE, Kind
from spacy_tgif.ud.labels import relation_of, split_label
from spacy_tgif.ud.paths import STEP
from spacy_tgif.ud.sentence import NodeId, Sentence
from spacy_tgif.ud.trees import lineage


class BasicTree(Cues[int]):
    """Words count from 1; 0 is the root."""

    def __init__(self, sentence: Sentence) -> None:
        """In a part of a sentence, the words that are missing hang from the root."""
        self.heads = [0, *[word.head or 0 for word in sentence.words]]
        self.labels = ["", *[word.deprel for word in sentence.words]]
        before = sentence.words[0].id.word - 1 if sentence.words else 0
        self.heads[1:1], self.labels[1:1] = [0] * before, [""] * before
        after = max(self.heads) + 1 - len(self.heads)
        self.heads, self.labels = self.heads + [0] * after, self.labels + [""] * after

    @cached_property
    def relations(self) -> list[str]:
        return list(map(relation_of, self.labels))

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.heads]
        for node in range(1, len(self.heads)):
            children[self.heads[node]].append(node)
        return children

    def children_by(self, node: int, *relations: str) -> list[int]:
        own, children = self.relations, self.children[node]
        return [child for child in children if own[child] in relations] if children else []

    def attached(self, node: int, relation: str) -> list[int]:
        return self.children_by(node, relation, "mark" if relation == "case" else relation)

    def first_conjunct(self, node: int) -> int:
        return self.heads[node] if self.relations[node] == "conj" else node

    def conjuncts(self, node: int) -> list[int]:
        """Return the later conjuncts of a node, nested ones included."""
        found = self.children_by(node, "conj")
        for conjunct in found:
            found.extend(self.children_by(conjunct, "conj"))
        return found

    def upwards(self, node: int) -> list[int]:
        return lineage(self.heads, node)

    def kind_of(self, dependent: NodeId, head: NodeId, path: str) -> str:
        """Return the one of `EDGE_KINDS` that accounts for an edge."""
        if STEP in path or dependent.empty or head.empty:
            return Kind.GAPPING.value
        if (head.word, relation_of(path)) == (
            self.heads[dependent.word],
            self.relations[dependent.word],
        ):
            return Kind.CASE_LABELS.value if split_label(path).marker else TREE
        kind = self._enhancement(dependent.word, head.word, path)
        return kind.value if kind else OTHER

    def _enhancement(self, dependent: int, head: int, label: str) -> Kind | None:
        if label == "ref" or self.is_in_clause_on(head, dependent):
            return Kind.RELATIVE_CLAUSES
        is_complement = self.relations[head] == "xcomp"
        if split_label(label).subtype == "xsubj" or (is_complement and "subj" in label):
            return Kind.CONTROL
        if self.relations[dependent] == "conj":
            return Kind.SHARED_HEADS
        return Kind.SHARED_DEPENDENTS if self.is_shared(dependent, head) else None

    def is_shared(self, dependent: int, head: int) -> bool:
        """Whether coordination or control, perhaps repeated, leads to this edge from another."""
        sources = self._chain(head, ("conj", "xcomp"))
        conjuncts = {word for word, above in enumerate(self.heads) if above in sources[1:]}
        sources += [word for word in conjuncts if self.relations[word] == "conj"]
        return any(self.heads[word] in sources for word in self._chain(dependent, ("conj",)))

    def is_in_clause_on(self, word: int, antecedent: int) -> bool:
        """Whether `word` is in a clause that modifies `antecedent`, or its first conjunct."""
        return not self.hosts_of_clauses(word).isdisjoint(self.conjuncts_above(antecedent))

    def hosts_of_clauses(self, word: int) -> set[int]:
        """Return what is modified by each of the clauses that hold a word."""
        clauses = (
            above for above in self.upwards(word) if self.relations[above] in ("acl", "advcl")
        )
        return {self.heads[clause] for clause in clauses}

    def conjuncts_above(self, word: int) -> set[int]:
        """Return a word and the conjuncts that it hangs from."""
        return set(self._chain(word, ("conj",)))

    def _chain(self, word: int, relations: tuple[str, ...]) -> list[int]:
        chain = [word]
        while self.relations[chain[-1]] in relations:
            chain.append(self.heads[chain[-1]])
        return chain
