"""Cues: the function words whose lemmas appear in labels such as `obl:in` and `conj:and`."""

from abc import ABC, abstractmethod
from collections import defaultdict
from typing import Generic, TypeVar

from spacy_tgif.ud.labels import relation_of
from spacy_tgif.ud.sentence import NodeId, Row, Sentence

# In order of preference. "case" covers `mark` too, which a parser easily takes it for.
PLACEHOLDERS = ("[case]", "[cc]", "[first-case]", "[all-case]", "[ref-case]")
# These find the same cues on the head's side of an edge.
HEAD_PLACEHOLDERS = {"[head-case]": "[case]", "[head-cc]": "[cc]"}

_CUE_RELATIONS = frozenset({"case", "mark", "cc", "conj", "fixed", "ref"})
_Node = TypeVar("_Node")


class Cues(ABC, Generic[_Node]):
    """Where a node's cues are, in a graph or in a tree."""

    @abstractmethod
    def attached(self, node: _Node, relation: str) -> list[_Node]:
        """Return the node's dependents of a relation, in order; "case" covers `mark` too."""

    @abstractmethod
    def first_conjunct(self, node: _Node) -> _Node:
        """Return the head of a conjunct, or else the node itself."""

    def adpositions(self, node: _Node) -> list[_Node]:
        """Return the node's own, or else those of its first conjunct."""
        own, first = self.attached(node, "case"), self.first_conjunct(node)
        return own if own or first == node else self.attached(first, "case")

    def conjunctions(self, node: _Node) -> list[_Node]:
        """Return a conjunct's own, else the next conjunct's that has any, else the previous."""
        if own := self.attached(node, "cc"):
            return own
        conjuncts = self.attached(self.first_conjunct(node), "conj")
        place = conjuncts.index(node) if node in conjuncts else 0
        others = (*conjuncts[place:], *reversed(conjuncts[:place]))
        return next(filter(None, (self.attached(other, "cc") for other in others)), [])

    def with_fixed(self, cues: list[_Node]) -> list[_Node]:
        return [word for cue in cues for word in (cue, *self.attached(cue, "fixed"))]


class CueFinder(Cues[NodeId]):
    """Finds the words that a placeholder stands for, in one sentence's enhanced graph."""

    def __init__(self, sentence: Sentence) -> None:
        self._rows: dict[NodeId, Row] = {}
        self._children: dict[tuple[NodeId, str], list[NodeId]] = defaultdict(list)
        self._first_conjunct: dict[NodeId, NodeId] = {}
        for node in sentence.nodes:
            self._rows[node.id] = node
            for head, label, _ in node.deps:
                relation = relation_of(label)
                if relation not in _CUE_RELATIONS:
                    continue
                siblings = self._children[head, "case" if relation == "mark" else relation]
                if not siblings or siblings[-1] != node.id:
                    siblings.append(node.id)
                if relation == "conj":
                    self._first_conjunct.setdefault(node.id, head)

    def attached(self, node: NodeId, relation: str) -> list[NodeId]:
        return self._children.get((node, relation), [])

    def first_conjunct(self, node: NodeId) -> NodeId:
        return self._first_conjunct.get(node, node)

    def for_edge(self, dependent: NodeId, head: NodeId, placeholder: str) -> list[Row]:
        if placeholder in HEAD_PLACEHOLDERS:
            return self.find(head, HEAD_PLACEHOLDERS[placeholder])
        return self.find(dependent, placeholder)

    def find(self, dependent: NodeId, placeholder: str) -> list[Row]:
        """The cue's words, with their `fixed` dependents; empty if there is no such cue."""
        if placeholder == "[cc]":
            cues = self.conjunctions(dependent)[-1:]
        elif placeholder == "[ref-case]":
            pronouns = self.attached(dependent, "ref")
            cues = self.adpositions(pronouns[0])[-1:] if pronouns else []
        elif placeholder == "[case]":
            cues = self.adpositions(dependent)[-1:]
        elif placeholder == "[first-case]":
            cues = self.adpositions(dependent)[:1]
        else:
            cues = self.adpositions(dependent)
        return [self._rows[word] for word in self.with_fixed(cues)]
