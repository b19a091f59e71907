"""The two kinds of sentence that can be searched: unpacked, or as a Doc stores it."""

from collections.abc import Mapping
from functools import cached_property

from spacy.tokens import Doc

from spacy_tgif.doc.carriers import Carriers
from spacy_tgif.doc.records import StoredSentence
from spacy_tgif.search.operators import Link, SearchGraph
from spacy_tgif.ud.sentence import NodeId, Row, Sentence


class UnpackedGraph(SearchGraph):
    """`merged` maps a word to an earlier one that takes over its edges."""

    def __init__(
        self,
        sentence: Sentence,
        default: str = "enhanced",
        merged: Mapping[NodeId, NodeId] | None = None,
    ) -> None:
        nodes = sentence.nodes
        self._sentence = sentence
        self._rows = [row for row in nodes if row.id not in merged] if merged else nodes
        super().__init__(len(self._rows), default)
        self.index = {row.id: node for node, row in enumerate(self._rows)}
        if merged:
            self.index.update({word: self.index[first] for word, first in merged.items()})
        self.empty_nodes = {self.index[row.id] for row in sentence.empty_nodes}

    @property
    def sentence(self) -> Sentence:
        return self._sentence

    def row(self, node: int) -> Row:
        return self._rows[node]


class PackedGraph(SearchGraph):
    """A sentence without empty nodes. Only the words that a pattern tests are unpacked."""

    def __init__(self, doc: Doc, stored: StoredSentence, links: list[Link]) -> None:
        super().__init__(len(stored.words))
        self._doc, self._stored = doc, stored
        self._links["enhanced"] = links
        self._rows: dict[int, Row] = {}

    @cached_property
    def carriers(self) -> Carriers:
        return Carriers(self._doc, self._stored)

    @cached_property
    def sentence(self) -> Sentence:
        return self._stored.unpack()

    def row(self, node: int) -> Row:
        if node not in self._rows:
            self._rows[node] = self.carriers.current_word(node)
        return self._rows[node]

    def id_of(self, node: int) -> NodeId:
        return NodeId(self._stored.first_id + node)
