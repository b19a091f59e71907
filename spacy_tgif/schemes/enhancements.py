"""Which enhanced edges a basic tree can give rise to."""

from collections.abc import Iterator, Sequence

from spacy_tgif.schemes.tree_graph import LabelledEdge, basic_label_of
from spacy_tgif.ud.labels import relation_of
from spacy_tgif.ud.paths import STEP
from spacy_tgif.ud.sentence import Sentence


class BasicTree:
    """Words count from 1; 0 is the root."""

    def __init__(self, sentence: Sentence) -> None:
        self.heads = [0, *(word.head or 0 for word in sentence.words)]
        self.labels = ["", *(word.deprel for word in sentence.words)]
        self.relations = [relation_of(label) for label in self.labels]

    def fit(self, edges: Sequence[LabelledEdge]) -> list[LabelledEdge]:
        """Those of `edges` that follow from this tree. They must include all of its own."""
        added = [
            edge for edge in edges if edge.head != self.heads[edge.dependent] and self._allows(edge)
        ]
        # A relative pronoun gives its place to its antecedent, and an orphan finds its head.
        replaced = {
            edge.dependent
            for edge in added
            if edge.label == "ref"
            or (STEP in edge.label and self.relations[edge.dependent] == "orphan")
        }
        own = [
            edge if self._relabels(edge) else edge._replace(label=self.labels[edge.dependent])
            for edge in edges
            if edge.head == self.heads[edge.dependent] and edge.dependent not in replaced
        ]
        return own + added

    def is_shared(self, dependent: int, head: int) -> bool:
        """Whether coordination or control, perhaps repeated, leads to this edge from another."""
        sources = self._chain(head, ("conj", "xcomp"))
        conjuncts = {word for word, above in enumerate(self.heads) if above in sources[1:]}
        sources += [word for word in conjuncts if self.relations[word] == "conj"]
        return any(self.heads[word] in sources for word in self._chain(dependent, ("conj",)))

    def is_in_clause_on(self, word: int, antecedent: int) -> bool:
        """Whether `word` is in a clause that modifies `antecedent`, or its first conjunct."""
        antecedents = self._chain(antecedent, ("conj",))
        return any(
            self.relations[above] in ("acl", "advcl") and self.heads[above] in antecedents
            for above in self._upwards(word)
        )

    def _allows(self, edge: LabelledEdge) -> bool:
        if STEP in edge.label:
            is_above = edge.head in (*self._upwards(edge.dependent), 0)
            return is_above and "orphan" in self.relations
        if edge.label == "ref":
            is_above = edge.head in self._upwards(edge.dependent)
            return is_above and self.is_in_clause_on(edge.dependent, edge.head)
        return self.is_shared(edge.dependent, edge.head) or self.is_in_clause_on(
            edge.head, edge.dependent
        )

    def _relabels(self, edge: LabelledEdge) -> bool:
        agrees = basic_label_of(edge.label) == self.labels[edge.dependent]
        return agrees and (STEP not in edge.label or "orphan" in self.relations)

    def _chain(self, word: int, relations: tuple[str, ...]) -> list[int]:
        chain = [word]
        while self.relations[chain[-1]] in relations:
            chain.append(self.heads[chain[-1]])
        return chain

    def _upwards(self, word: int) -> Iterator[int]:
        while word:
            yield word
            word = self.heads[word]
