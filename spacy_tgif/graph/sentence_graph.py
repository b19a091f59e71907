"""One sentence's nodes and edges, beside the rows that they come from."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from spacy.tokens import Doc, Span, Token

from spacy_tgif.doc.records import StoredSentence, stored_sentences
from spacy_tgif.graph.elements import Edge, Node
from spacy_tgif.ud.labels import relation_of
from spacy_tgif.ud.sentence import ROOT, NodeId, Row


class _TokenCursor:
    """Finds the Token that covers each of a rising series of character offsets."""

    def __init__(self, span: Doc | Span) -> None:
        self._tokens = iter(span)
        self._end = 0

    def covering(self, offset: int) -> Token:
        while self._end <= offset:
            self._token = next(self._tokens)
            self._end = self._token.idx + len(self._token)
        return self._token


class SentenceGraph:
    def __init__(self, doc: Doc, stored: StoredSentence, tokens: _TokenCursor) -> None:
        self.doc = doc
        self.sentence = stored.sentence
        self.nodes: dict[NodeId, Node] = {}
        extents = iter(stored.extents)
        extent = stored.extents[0]
        for row in self.sentence.nodes:
            extent = extent if row.id.empty else next(extents)
            token = None if row.id.empty else tokens.covering(extent[0])
            self.nodes[row.id] = Node(str(row.id), row.form, token, row.lemma, extent)

    @cached_property
    def edges(self) -> list[Edge]:
        return [
            Edge(self.nodes.get(head), label, self.nodes[row.id], row.is_basic(head, label), score)
            for row in self.sentence.nodes
            for head, label, score in row.deps
            if head == ROOT or head in self.nodes
        ]

    @cached_property
    def rows(self) -> dict[NodeId, Row]:
        return {row.id: row for row in self.sentence.nodes}

    def dependents(self, row: Row, *relations: str) -> list[tuple[str, Row]]:
        """The labels and dependents of a row's enhanced edges with these universal relations."""
        return [edge for edge in self._dependents[row.id] if relation_of(edge[0]) in relations]

    def heads(self, row: Row, *relations: str) -> list[tuple[str, Row]]:
        """The same for the edges that lead to it."""
        return [
            (label, self.rows[head])
            for head, label, _ in row.deps
            if head in self.rows and relation_of(label) in relations
        ]

    def basic_children(self, row: Row) -> list[Row]:
        return self._basic_children[row.id]

    @cached_property
    def _dependents(self) -> dict[NodeId, list[tuple[str, Row]]]:
        dependents = defaultdict(list)
        for row in self.sentence.nodes:
            for head, label, _ in row.deps:
                dependents[head].append((label, row))
        return dependents

    @cached_property
    def _basic_children(self) -> dict[NodeId, list[Row]]:
        children = defaultdict(list)
        for word in self.sentence.words:
            children[NodeId(word.head or 0)].append(word)
        return children


def sentence_graphs(span: Doc | Span) -> Iterator[SentenceGraph]:
    tokens = _TokenCursor(span)
    return (SentenceGraph(span.doc, stored, tokens) for stored in stored_sentences(span))
