"""One sentence's nodes and edges, beside the rows that they come from."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_tgif.doc.carriers import Carriers
from spacy_tgif.doc.graph.elements import Edge, Node
from spacy_tgif.doc.languages import language_of
from spacy_tgif.doc.records import StoredSentence, stored_sentences
from spacy_tgif.lang.spelling import canonical
from spacy_tgif.ud.enhancements import BasicTree
from spacy_tgif.ud.kinds import TREE
from spacy_tgif.ud.sentence import ROOT, UNSET, NodeId, Row, Sentence


class SentenceGraph:
    """It unpacks only as much as it is asked about. A word without a lemma has its form as one."""

    def __init__(self, doc: Doc, stored: StoredSentence) -> None:
        self.doc, self._stored, self.carriers = doc, stored, Carriers(doc, stored)
        self._nodes: dict[NodeId, Node] = {}
        self._incoming: dict[NodeId, list[Edge]] = {}

    @property
    def extents(self) -> list[tuple[int, int]]:
        """The characters of each word, counted from the word whose id is `first_id`."""
        return self._stored.extents

    @property
    def first_id(self) -> int:
        return self._stored.first_id

    @cached_property
    def lang(self) -> str:
        return language_of(self.doc, self._stored)

    @cached_property
    def sentence(self) -> Sentence:
        sentence = self.carriers.update_tags(self._unpacked)
        for row in sentence.nodes:
            if row.lemma == UNSET:
                row.lemma = row.form
        return sentence

    @cached_property
    def rows(self) -> dict[NodeId, Row]:
        return {row.id: row for row in self.sentence.nodes}

    @cached_property
    def nodes(self) -> dict[NodeId, Node]:
        # A word's node reads its own Token, which is quicker than updating all the tags.
        sentence = self.sentence if self._unpacked.empty_nodes else self._unpacked
        return {row.id: self.node_of(row) for row in sentence.nodes}

    @cached_property
    def edges(self) -> list[Edge]:
        nodes = self.nodes
        return [edge for row in self._unpacked.nodes for edge in self._edges_of(row, nodes.get)]

    def ids_of(self, x: Token | Node) -> list[NodeId]:
        """Return the ids of the words that start in a Token, or a node's id if it is here."""
        if isinstance(x, Node):
            node_id = NodeId(*map(int, x.id.split(".")))
            return [node_id] if self._node(node_id) == x else []
        first, stop = (bisect_left(self._stored.extents, (at,)) for at in (x.idx, x.idx + len(x)))
        return [NodeId(self._stored.first_id + word) for word in range(first, stop)]

    def incoming(self, ids: Collection[NodeId]) -> list[Edge]:
        for node_id in ids:
            if node_id not in self._incoming and (row := self._row(node_id)):
                self.node_of(row)
                self._incoming[node_id] = list(self._edges_of(row, self._node))
        return [edge for node_id in ids for edge in self._incoming.get(node_id, ())]

    def outgoing(self, ids: Collection[NodeId]) -> list[Edge]:
        heads = [self._node(node_id) for node_id in ids]
        edges = self.incoming(self._stored.dependents(ids))
        return [edge for edge in edges if any(edge.head is head for head in heads)]

    def _row(self, node_id: NodeId) -> Row | None:
        return self.rows.get(node_id) if node_id.empty else self._stored.unpack_word(node_id.word)

    def _node(self, node_id: NodeId) -> Node | None:
        if node_id in self._nodes:
            return self._nodes[node_id]
        row = self._row(node_id)
        return self.node_of(row) if row else None

    def node_of(self, row: Row) -> Node:
        if row.id not in self._nodes:
            word = max(row.id.word - self._stored.first_id, 0)
            token, has_own_tags = (None, False) if row.id.empty else self.carriers.token_of(word)
            lemma = (token and has_own_tags and canonical(token.lemma_)) or row.lemma
            lemma = row.form if lemma == UNSET else lemma
            extent = self._stored.extents[word]
            self._nodes[row.id] = Node(str(row.id), row.form, token, lemma, extent)
        return self._nodes[row.id]

    def _edges_of(self, row: Row, node_of: Callable[[NodeId], Any]) -> Iterator[Edge]:
        for head, label, score in row.deps:
            if (node := node_of(head)) or head == ROOT:
                is_plain = head == (row.head, 0) and label == row.deprel and ":" not in label
                kind = TREE if is_plain else self._tree.kind_of(row.id, head, label)
                yield Edge(node, label, node_of(row.id), row.is_basic(head, label), score, kind)

    @cached_property
    def _tree(self) -> BasicTree:
        return BasicTree(self._unpacked)

    @cached_property
    def text(self) -> str:
        """The sentence as the Doc spells it."""
        start, end = self.extents[0][0], self.extents[-1][1]
        first = self.carriers.tokens[0]
        spelt = "".join(token.text_with_ws for token in self.carriers.tokens)
        return spelt[start - first.idx : end - first.idx]

    @cached_property
    def _unpacked(self) -> Sentence:
        return self._stored.unpack()


def sentence_graphs(span: Doc | Span) -> Iterator[SentenceGraph]:
    return (SentenceGraph(span.doc, stored) for stored in stored_sentences(span))
