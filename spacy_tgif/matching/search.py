"""Every way in which a pattern fits a sentence."""

from collections.abc import Mapping
from itertools import product

from spacy.tokens import Doc

from spacy_tgif.matching.operators import TokenGraph
from spacy_tgif.matching.patterns import PatternNode

_Binding = dict[int, int]  # A pattern node's position, and the Token that it stands for.


class Search:
    def __init__(self, doc: Doc, graph: TokenGraph, candidates: Mapping[str, set[int]]) -> None:
        self._doc, self._graph, self._candidates = doc, graph, candidates

    def matches(self, pattern: PatternNode) -> list[list[int | None]]:
        """Return the Tokens of each match, with None for an optional node that is not there."""
        bindings = [each for token in self._graph.tokens for each in self._bind(pattern, token)]
        positions = [node.position for node in pattern.reported()] if bindings else []
        bindings.sort(key=lambda binding: [binding.get(position, -1) for position in positions])
        return [[binding.get(position) for position in positions] for binding in bindings]

    def _bind(self, node: PatternNode, token: int) -> list[_Binding]:
        if not self._accepts(node, token):
            return []
        options = []
        for branch in node.branches:
            related = self._graph.related(token, branch.operator, branch.labels)
            found = [binding for other in related for binding in self._bind(branch, other)]
            if branch.presence == ("absent" if found else "required"):
                return []
            options.append(found or [{}])
        return [
            {node.position: token} | {key: value for part in parts for key, value in part.items()}
            for parts in product(*options)
        ]

    def _accepts(self, node: PatternNode, token: int) -> bool:
        if node.matcher_key is not None:
            return token in self._candidates.get(node.matcher_key, ())
        fits = not node.is_root or token in self._graph.roots
        return (fits and all(test.passes(self._doc[token]) for test in node.tests)) != node.inverted
