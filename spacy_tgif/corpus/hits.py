"""The matches of a pattern in a corpus, a sentence at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from spacy_tgif.corpus.placed import PlacedSentence
from spacy_tgif.errors import InputError, located
from spacy_tgif.search.attributes import EITHER_TAG, IS_ROOT, MAPS, values_of
from spacy_tgif.search.graphs import UnpackedGraph
from spacy_tgif.search.operators import Link, SearchGraph, follows_edges
from spacy_tgif.search.patterns import Part, Pattern, PatternNode, Relation
from spacy_tgif.search.search import Match, Search, Uniqueness

# A value of one of these that is nowhere in a corpus is probably misspelt.
_CATEGORIES = frozenset({EITHER_TAG, "tag", "upos", "deprel", "ner", *MAPS})
_WAYS_WITHOUT_A_GRAPH = ("any", "anywhere", "==")


@dataclass
class Hits:
    """A sentence and its matches, of which it has one or more."""

    placed: PlacedSentence
    graph: SearchGraph
    search: Search
    matches: list[Match]


class HitFinder:
    """`graph` is "enhanced" or "basic": the one that relations follow unless they say."""

    def __init__(self, pattern: Pattern, graph: str = "enhanced") -> None:
        self.pattern, self._default = pattern, graph
        self._names = [*pattern.nodes, *pattern.edges, *pattern.variables]
        steps = [each for each in pattern.relations if each.way not in _WAYS_WITHOUT_A_GRAPH]
        self._graphs = {
            "basic" if (step.graph or graph) == "basic" else "enhanced" for step in steps
        }
        self._graphs |= {graph} if IS_ROOT in pattern.attributes else set()
        self._unique = Uniqueness(pattern)
        self._arrivals: dict[str, list[tuple[str, Relation]]] = defaultdict(list)
        self._note_arrivals(pattern.first, pattern.first.name)
        self._unseen_values = [test for test in pattern.tests if test.attribute in _CATEGORIES]
        self._unseen_labels = [each for each in pattern.relations if each.labels]
        self._has_matched = False

    def find(self, sentences: Iterable[PlacedSentence]) -> Iterator[Hits]:
        for placed in sentences:
            graph = self._graph_of(placed)
            search = Search(self.pattern, graph)
            with located(placed.source):
                found = search.matches(self._names)
            if matches := [match for match in found if self._unique.admits(match, graph)]:
                self._has_matched = True
                yield Hits(placed, graph, search, matches)
            elif not self._has_matched:
                self._cross_off_what_is_in(graph)

    def why_nothing_matched(self) -> list[str]:
        """After a search without matches, return the pattern's tags and labels that never came."""
        if self._has_matched:
            return []
        return [
            *(f"no word of the input has {test.written}" for test in self._unseen_values),
            *(f"no edge of the input is labelled {each.written}" for each in self._unseen_labels),
        ]

    @cached_property
    def node_names(self) -> dict[str, str]:
        """The name that a table gives each node, such as node2, with the pattern's own."""
        nodes, unnamed = self.pattern.nodes, self.pattern.unnamed
        names = {f"node{int(n[1:]) + 1}" if n in unnamed else n: n for n in nodes}
        if len(names) < len(nodes):
            raise InputError(
                "a node's name clashes with an unnamed node's, such as node2; change it"
            )
        return names

    @property
    def reached_by_edges(self) -> list[str]:
        return [name for name in self.pattern.nodes if self._arrivals[name]]

    def edges_to(self, name: str, hits: Hits, match: Match) -> list[Link]:
        """Return the edges by which the pattern reaches a node of a match."""
        links = {
            link
            for source, relation in self._arrivals[name]
            if source in match
            for node, link in hits.search.steps(relation, match[source])
            if link and node == match.get(name) and _has_the_names(relation, link, match)
        }
        return sorted(links)

    def _note_arrivals(self, part: Part, source: str) -> None:
        if isinstance(part, Relation) and follows_edges(part.way):
            self._arrivals[part.target.name].append((source, part))
        for inner in part.parts:
            if not inner.is_negation:
                self._note_arrivals(inner, part.name if isinstance(part, PatternNode) else source)

    def _graph_of(self, placed: PlacedSentence) -> SearchGraph:
        sentence = placed.sentence
        if "enhanced" in self._graphs and not sentence.has_graph:
            raise InputError(
                f"{placed.source}: sentence {placed.sent_id!r} has no DEPS to search; search the "
                "basic tree with --basic, or fill them with spacy-tgif enhance"
            )
        if "basic" in self._graphs and not any(word.is_attached for word in sentence.words):
            raise InputError(
                f"{placed.source}: sentence {placed.sent_id!r} has no HEAD and DEPREL to search; "
                "fill them with parse --input-format conllu"
            )
        if sentence.empty_nodes and "enhanced" not in (self._default, *self._graphs):
            sentence = replace(sentence, empty_nodes=[])
        return UnpackedGraph(sentence, self._default)

    def _cross_off_what_is_in(self, graph: SearchGraph) -> None:
        nodes = range(graph.size)
        self._unseen_values = [
            test
            for test in self._unseen_values
            if not any(test.value.passes(v) for node in nodes for v in values_of(test, graph, node))
        ]
        self._unseen_labels = [
            each
            for each in self._unseen_labels
            if not any(each.accepts[label] for _, label, _ in graph.links(each.graph))
        ]


def _has_the_names(relation: Relation, link: Link, match: Match) -> bool:
    if relation.edge_name and match.get(relation.edge_name) != link:
        return False
    reported = (each for each in relation.captures if each.name in match)
    return all(match[each.name] == each.take(link[1]) for each in reported)
