"""Searching a sentence of a Doc, with the results as Tokens, Nodes and Edges."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from spacy.tokens import Doc, Token

from spacy_tgif.doc.carriers import Carriers
from spacy_tgif.doc.graph.elements import Edge, Node
from spacy_tgif.doc.graph.sentence_graph import SentenceGraph
from spacy_tgif.doc.records import StoredSentence
from spacy_tgif.search.graphs import PackedGraph, UnpackedGraph
from spacy_tgif.search.operators import Link, SearchGraph
from spacy_tgif.search.patterns import Pattern
from spacy_tgif.search.search import Search, Uniqueness
from spacy_tgif.search.tokens import Passed, TokenTests, merged_words
from spacy_tgif.ud.sentence import NodeId


def entities_of(graph: SentenceGraph) -> dict[NodeId, str]:
    nodes = graph.nodes.items()
    return {word: node.token.ent_type_ for word, node in nodes if node.token is not None}


class DocSentence:
    """One call's patterns share what it has worked out. `passed` is the result of `tests.run`."""

    def __init__(self, doc: Doc, stored: StoredSentence, tests: TokenTests, passed: Passed) -> None:
        self._doc, self._stored, self._tests, self._passed = doc, stored, tests, passed
        links = stored.word_edges()
        self._of_words: SearchGraph = (
            UnpackedGraph(self._graph.sentence)
            if links is None
            else PackedGraph(doc, stored, links)
        )

    def matches(
        self, pattern: Pattern, names: list[str], unique: Uniqueness, *, as_tokens: bool
    ) -> Iterator[dict[str, Any]]:
        """Yield the distinct values of `names`. If none is a node's, the first node counts too."""
        if "ner" in pattern.attributes:
            self._of_words.entities = entities_of(self._graph)
        graph = self._of_tokens if pattern.describes_tokens else self._of_words
        # An empty node has no Token, so only a pattern that asks gets one in a Token's place.
        words_only = names if as_tokens and "empty" not in pattern.attributes else ()
        candidates = self._candidates if pattern.describes_tokens else None
        anchor = [] if names and names[0] in pattern.nodes else [pattern.first.name]
        telling = [*anchor, *names, *(pattern.unique_by or ())]
        matches = Search(pattern, graph, words_only, candidates).matches(telling)
        if as_tokens and len(matches) > 1:
            distinct: dict[tuple[Any, ...], Any] = {}
            for match in matches:
                key = tuple([self._as_carried(match.get(name), graph) for name in telling])
                distinct.setdefault(key, match)
            matches = list(distinct.values())
        for match in matches:
            if unique.admits(match, graph):
                yield {name: self._result(match.get(name), graph, as_tokens) for name in names}

    def _result(self, value: Any, graph: SearchGraph, as_tokens: bool) -> Any:
        if isinstance(value, int):
            return self._token(graph.id_of(value)) if as_tokens else self._node(value, graph)
        return self._edge(value, graph) if isinstance(value, tuple) else value

    def _token(self, node: NodeId) -> Token | None:
        word = node.word - self._stored.first_id
        return None if node.empty else self._carriers.token_of(word)[0]

    def _node(self, number: int, graph: SearchGraph) -> Node:
        return self._graph.nodes[graph.id_of(number)]

    def _edge(self, link: Link, graph: SearchGraph) -> Edge:
        head, label, dependent = self._node(link[0], graph), link[1], self._node(link[2], graph)
        of_the_tree = Edge(head, label, dependent, is_basic=True, score=None)
        edges = self._graph.incoming([graph.id_of(link[2])])
        return next((edge for edge in edges if edge == of_the_tree), of_the_tree)

    def _as_carried(self, value: Any, graph: SearchGraph) -> Any:
        """Words that were merged into one Token are the same, but the two words of "à" are not."""
        if not isinstance(value, int) or (token := self._token(graph.id_of(value))) is None:
            return value
        extents, word = self._stored.extents, graph.id_of(value).word - self._stored.first_id
        return token.i, word - bisect_left(extents, extents[word])

    @cached_property
    def _graph(self) -> SentenceGraph:
        return SentenceGraph(self._doc, self._stored)

    @cached_property
    def _carriers(self) -> Carriers:
        if isinstance(self._of_words, PackedGraph):
            return self._of_words.carriers
        return Carriers(self._doc, self._stored)

    @cached_property
    def _of_tokens(self) -> SearchGraph:
        merged = merged_words(self._graph)
        return UnpackedGraph(self._graph.sentence, merged=merged) if merged else self._of_words

    @cached_property
    def _candidates(self) -> dict[str, list[int]]:
        index, words = self._of_tokens.index, self._tests.words(self._graph, self._passed)
        return {key: [index[word] for word in own] for key, own in words.items()}
