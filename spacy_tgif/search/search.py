"""Every way in which a pattern fits a sentence.

The nodes that a pattern's node could be are narrowed down first. Then each part of the pattern is
solved at most once for a node and the names that it shares with earlier parts, and only for the
names that are still needed. A part that has none of those stops at its first match.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from spacy_tgif.errors import InputError
from spacy_tgif.search.attributes import captured, passing
from spacy_tgif.search.operators import SearchGraph, Step
from spacy_tgif.search.patterns import ONE_EDGE, Group, Part, Pattern, PatternNode, Relation

MAX_PARTIAL_MATCHES = 500_000

# A name's value is a node's number, an edge's Link, or a variable's text.
Match = dict[str, Any]
_Binding = frozenset[tuple[str, Any]]
_Names = frozenset[str]
_NONE: frozenset[Any] = frozenset()


class Search:
    """One pattern in one sentence.

    The nodes named in `words_only` skip empty nodes. `by_token_key` has the nodes that pass each
    RIGHT_ATTRS of a dictionary pattern.
    """

    def __init__(
        self,
        pattern: Pattern,
        graph: SearchGraph,
        words_only: Collection[str] = (),
        by_token_key: Mapping[str, Collection[int]] | None = None,
    ) -> None:
        self._pattern, self._graph = pattern, graph
        self._words_only = words_only if graph.empty_nodes else ()
        self._by_token_key = by_token_key or {}
        self._candidates: dict[PatternNode, set[int]] = {}
        self._edges: dict[Relation, dict[int, list[Step]]] = {}
        self._solved: dict[tuple[Part, int, _Binding, _Names], set[_Binding]] = {}
        self._partial_matches = 0

    def matches(self, names: Sequence[str]) -> list[Match]:
        """Return the distinct values that the names take together, in the order of the text.

        A name is missing from a match if its node was optional, or in another alternative.
        """
        if not all(map(self._graph.has_label_of, self._pattern.required_labels)):
            return []
        first, wanted = self._pattern.first, frozenset(names)
        found: set[_Binding] = set()
        for node in self._candidates_of(first):
            found |= self._node(first, node, _NONE, wanted)
        matches = list(map(dict, found))
        if len(matches) > 1:
            matches.sort(key=lambda match: [(name in match, match.get(name)) for name in names])
        return matches

    def steps(self, relation: Relation, start: int) -> Sequence[Step]:
        """Return where a relation leads from a node, among the candidates for its target."""
        if relation.way in ONE_EDGE:
            return self._edges_of(relation).get(start, ())
        return self._graph.steps(relation, start, self._candidates_of(relation.target))

    def _candidates_of(self, node: PatternNode) -> set[int]:
        if node not in self._candidates:
            self._candidates[node] = set(self._passing(node, self._with_relations(node)))
        return self._candidates[node]

    def _with_relations(self, node: PatternNode) -> Collection[int]:
        nodes: Collection[int] = range(self._graph.size)
        for part in node.parts:
            if nodes and isinstance(part, Relation):
                if part.way in ONE_EDGE:
                    nodes = [start for start in self._edges_of(part) if start in nodes]
                elif not self._candidates_of(part.target):
                    return ()
        return nodes

    def _passing(self, node: PatternNode, nodes: Collection[int]) -> Iterable[int]:
        if node.name in self._words_only:
            nodes = [each for each in nodes if each not in self._graph.empty_nodes]
        passed = nodes
        if node.token_key is not None:
            passed = set(self._by_token_key.get(node.token_key, ())).intersection(nodes)
        for test in node.tests:
            passed = passing(test, self._graph, passed)
        return set(nodes).difference(passed) if node.inverted else passed

    def _edges_of(self, relation: Relation) -> dict[int, list[Step]]:
        if relation not in self._edges:
            steps = self._edges[relation] = defaultdict(list)
            if edges := self._graph.single_edges(relation):
                targets = self._candidates_of(relation.target)
                for start, step in edges:
                    if step[0] in targets:
                        steps[start].append(step)
        return self._edges[relation]

    def _solve(self, part: Part, at: int, known: _Binding, wanted: _Names) -> set[_Binding]:
        """Return the values of the `wanted` names with which a part holds at a node."""
        key = (part, at, known and _only(known, part.names), wanted & part.names)
        if key not in self._solved:
            if isinstance(part, PatternNode):
                self._solved[key] = self._node(part, *key[1:])
            elif isinstance(part, Relation):
                self._solved[key] = self._relation(part, *key[1:])
            else:
                assert isinstance(part, Group)
                self._solved[key] = self._group(part, *key[1:])
        return self._solved[key]

    def _node(self, node: PatternNode, at: int, known: _Binding, wanted: _Names) -> set[_Binding]:
        # Without this, a last part that fails would cost every combination of the earlier ones.
        may_fail = known or not node.is_plain_tree
        if wanted and may_fail and not self._solve(node, at, known, _NONE):
            return set()
        own: list[tuple[str, Any]] = [(node.name, at)]
        for test in node.tests:
            if test.captures:
                own += captured(test, self._graph, at)
        return self._all(node, own, at, known, wanted)

    def _relation(self, step: Relation, at: int, known: _Binding, wanted: _Names) -> set[_Binding]:
        if step.ends_plainly and not known:
            steps, name = self.steps(step, at), step.target.name
            return {frozenset([(name, other)]) if wanted else _NONE for other, _ in steps}
        found: set[_Binding] = set()
        for other, link in self.steps(step, at):
            own: list[tuple[str, Any]] = []
            if link is not None:
                own += [(step.edge_name, link)] if step.edge_name else []
                own += [(capture.name, capture.take(link[1])) for capture in step.captures]
            found |= self._all(step, own, other, known, wanted)
            if found and not wanted:
                break
        return found

    def _group(self, group: Group, at: int, known: _Binding, wanted: _Names) -> set[_Binding]:
        if group.kind == "any":
            return set().union(*(self._solve(part, at, known, wanted) for part in group.parts))
        if group.kind == "not":
            return set() if self._all(group, [], at, known, _NONE) else {_NONE}
        found = self._all(group, [], at, known, wanted)
        return {_NONE} if group.kind == "optional" and not found else found

    def _all(
        self, whole: Part, own: list[tuple[str, Any]], at: int, known: _Binding, wanted: _Names
    ) -> set[_Binding]:
        """Solve all the parts of `whole` in turn, starting from the names that it gives itself."""
        start = frozenset(own)
        if own and len(dict(together := known | start)) < len(together):
            return set()  # A name would have two values.
        found = {start if whole.parts else _only(start, wanted)}
        self._count(1)
        for part, later in zip(whole.parts, whole.names_after, strict=True):
            needed, earlier, found = wanted | later, found, set()
            for binding in earlier:
                kept = _only(binding, needed)
                more = self._solve(part, at, known | binding, needed)
                self._count(len(more))
                found.update(map(kept.union, more))
        return found

    def _count(self, partial_matches: int) -> None:
        self._partial_matches += partial_matches
        if self._partial_matches > MAX_PARTIAL_MATCHES:
            raise InputError(
                f"the pattern has over {MAX_PARTIAL_MATCHES:,} partial matches in the sentence "
                f"that starts {self._graph.sentence.text[:30]!r}; give its nodes attributes, "
                "or its relations labels"
            )


def _only(binding: _Binding, names: _Names) -> _Binding:
    return frozenset([pair for pair in binding if pair[0] in names]) if binding else binding


class Uniqueness:
    """It applies a pattern's `:: uniq`, over any number of sentences."""

    def __init__(self, pattern: Pattern) -> None:
        self._names = pattern.unique_by
        self._seen: set[tuple[str | None, ...]] = set()

    def admits(self, match: Match, graph: SearchGraph) -> bool:
        if self._names is None:
            return True
        key = tuple(text_of(match.get(name), graph) for name in self._names)
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new


def text_of(value: Any, graph: SearchGraph) -> str | None:
    """Return a node's word, an edge's label or a variable's text."""
    if isinstance(value, int):
        return graph.row(value).form
    return value[1] if isinstance(value, tuple) else value
