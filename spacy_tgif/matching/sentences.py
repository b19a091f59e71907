"""Searching a sentence of a Doc, with the results as Tokens, Nodes and Edges."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from spacy_tgif.graph.elements import Edge, Node
from spacy_tgif.graph.sentence_graph import SentenceGraph
from spacy_tgif.matching.operators import Link, SearchGraph
from spacy_tgif.matching.patterns import Pattern
from spacy_tgif.matching.search import Search, Uniqueness
from spacy_tgif.matching.tokens import Passed, TokenTests, merged_words
from spacy_tgif.ud.sentence import NodeId


def entities_of(graph: SentenceGraph) -> dict[NodeId, str]:
    nodes = graph.nodes.items()
    return {word: node.token.ent_type_ for word, node in nodes if node.token is not None}


class DocSentence:
    """One call's patterns share what it has worked out. `passed` is the result of `tests.run`."""

    def __init__(self, graph: SentenceGraph, tests: TokenTests, passed: Passed) -> None:
        self._graph, self._tests, self._passed = graph, tests, passed
        self._of_words = SearchGraph(graph.sentence)

    def matches(
        self, pattern: Pattern, names: list[str], unique: Uniqueness, *, as_tokens: bool
    ) -> Iterator[dict[str, Any]]:
        """Yield the distinct values of `names`. With no names, each first node is one match."""
        if "ner" in pattern.attributes:
            self._of_words.entities = entities_of(self._graph)
        graph = self._of_tokens if pattern.describes_tokens else self._of_words
        # An empty node has no Token, so only a pattern that asks gets one in a Token's place.
        words_only = names if as_tokens and "empty" not in pattern.attributes else ()
        candidates = self._candidates if pattern.describes_tokens else None
        search = Search(pattern, graph, words_only, candidates)
        telling = [*(names or pattern.nodes[:1]), *(pattern.unique_by or ())]
        seen = set()
        for match in search.matches(telling):
            if as_tokens and self._merged:
                key = tuple(self._as_merged(match.get(name), graph) for name in telling)
                if key in seen:
                    continue
                seen.add(key)
            if unique.admits(match, graph):
                yield {name: self._result(match.get(name), graph, as_tokens) for name in names}

    def _result(self, value: Any, graph: SearchGraph, as_tokens: bool) -> Any:
        if isinstance(value, int):
            node = self._node(value, graph)
            return node.token if as_tokens else node
        return self._edge(value, graph) if isinstance(value, tuple) else value

    def _node(self, number: int, graph: SearchGraph) -> Node:
        return self._graph.nodes[graph.rows[number].id]

    def _edge(self, link: Link, graph: SearchGraph) -> Edge:
        head, label, dependent = self._node(link[0], graph), link[1], self._node(link[2], graph)
        of_the_tree = Edge(head, label, dependent, is_basic=True, score=None)
        edges = self._graph.incoming([graph.rows[link[2]].id])
        return next((edge for edge in edges if edge == of_the_tree), of_the_tree)

    def _as_merged(self, value: Any, graph: SearchGraph) -> Any:
        return self._of_tokens.index[graph.rows[value].id] if isinstance(value, int) else value

    @cached_property
    def _merged(self) -> dict[NodeId, NodeId]:
        return merged_words(self._graph)

    @cached_property
    def _of_tokens(self) -> SearchGraph:
        merged = self._merged
        return SearchGraph(self._graph.sentence, merged=merged) if merged else self._of_words

    @cached_property
    def _candidates(self) -> dict[str, list[int]]:
        index, words = self._of_tokens.index, self._tests.words(self._graph, self._passed)
        return {key: [index[word] for word in own] for key, own in words.items()}
