"""Cues: the function words whose lemmas appear in labels such as `obl:in` and `conj:and`."""

from collections import defaultdict

from spacy_tgif.ud.labels import relation_of
from spacy_tgif.ud.sentence import NodeId, Row, Sentence

# In order of preference. "case" covers `mark` too, which a parser easily takes it for.
PLACEHOLDERS = ("[case]", "[cc]", "[first-case]", "[all-case]", "[ref-case]")
# These find the same cues on the head's side of an edge.
HEAD_PLACEHOLDERS = {"[head-case]": "[case]", "[head-cc]": "[cc]"}


class CueFinder:
    """Finds the words that a placeholder stands for, in one sentence's enhanced graph."""

    def __init__(self, sentence: Sentence) -> None:
        self._children: dict[tuple[NodeId, str], list[Row]] = defaultdict(list)
        self._first_conjunct: dict[NodeId, NodeId] = {}
        for node in sentence.nodes:
            for head, label, _ in node.deps:
                relation = relation_of(label)
                siblings = self._children[head, "case" if relation == "mark" else relation]
                if not siblings or siblings[-1] is not node:
                    siblings.append(node)
                if relation == "conj":
                    self._first_conjunct.setdefault(node.id, head)

    def for_edge(self, dependent: NodeId, head: NodeId, placeholder: str) -> list[Row]:
        if placeholder in HEAD_PLACEHOLDERS:
            return self.find(head, HEAD_PLACEHOLDERS[placeholder])
        return self.find(dependent, placeholder)

    def find(self, dependent: NodeId, placeholder: str) -> list[Row]:
        """The cue's words, with their `fixed` dependents; empty if there is no such cue."""
        if placeholder == "[cc]":
            cues = self._conjunctions(dependent)[-1:]
        elif placeholder == "[ref-case]":
            pronouns = self._children[dependent, "ref"]
            cues = self._adpositions(pronouns[0].id)[-1:] if pronouns else []
        elif placeholder == "[case]":
            cues = self._adpositions(dependent)[-1:]
        elif placeholder == "[first-case]":
            cues = self._adpositions(dependent)[:1]
        else:
            cues = self._adpositions(dependent)
        return [word for cue in cues for word in (cue, *self._children[cue.id, "fixed"])]

    def _adpositions(self, node: NodeId) -> list[Row]:
        first_conjunct = self._first_conjunct.get(node, node)
        return self._children[node, "case"] or self._children[first_conjunct, "case"]

    def _conjunctions(self, node: NodeId) -> list[Row]:
        """A conjunct's own, else those of the next conjunct that has any, else the previous."""
        conjuncts = [row.id for row in self._children[self._first_conjunct.get(node, node), "conj"]]
        later = [other for other in conjuncts if other > node]
        earlier = [other for other in reversed(conjuncts) if other < node]
        found = (self._children[other, "cc"] for other in (node, *later, *earlier))
        return next(filter(None, found), [])
