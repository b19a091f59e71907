"""A sentence's graph while enhancements are being added to it."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count

from spacy_tgif.lang.invisible import visible
from spacy_tgif.lang.spelling import folded
from spacy_tgif.ud.enhancements import BasicTree
from spacy_tgif.ud.kinds import TREE
from spacy_tgif.ud.labels import relation_of, split_label
from spacy_tgif.ud.sentence import ROOT, UNSET, Dependency, NodeId, Row, Sentence, features_of
from spacy_tgif.ud.trees import find_cycle

NOMINALS = ("NOUN", "PROPN", "PRON", "NUM", "DET", "SYM", "X")


@dataclass(slots=True)
class Edge:
    """An edge, held by its dependent.

    `label` has no marker, and `suffix` is the marker and case, or None until they are spelt.
    `origin` is the kind that added the edge, or `TREE`. It takes its marker from node `marked`.
    """

    head: int
    label: str
    marked: int
    origin: str = TREE
    suffix: str | None = None


class Draft(BasicTree):
    """Nodes are numbers: 0 is the root, then come the words, and then the empty nodes.

    `heads`, `labels`, `relations` and `children` describe a tree over all of them. It is the
    basic tree, except that the remnants of a gapped clause hang from their empty node.
    """

    def __init__(self, sentence: Sentence) -> None:
        super().__init__(sentence)
        self.sentence = sentence
        self.rows = [Row(ROOT, UNSET), *sentence.words]
        self.labels[1:] = map(_label_under, map(bool, self.heads[1:]), self.labels[1:])
        self.remnants: dict[int, list[int]] = {}
        self._added: dict[int, list[tuple[int, str]]] = defaultdict(list)
        self._heads_of: dict[int, set[int]] = {}  # It spares `add` a search through many edges.
        self._replaced: set[int] = set()  # Relative words whose antecedent has their place.
        if sentence.has_graph:
            self._adopt_graph()
        else:
            self.edges = [[edge] for edge in map(Edge, self.heads, self.labels, count())]

    def top_down(self, relation: str) -> list[int]:
        """The nodes with this relation, each after those above it."""
        if relation not in self.relations:
            return []
        nodes = [node for node, own in enumerate(self.relations) if own == relation]
        if len(nodes) > 1:
            nodes.sort(key=lambda node: len(self.upwards(node)))
        return nodes

    def dependents(self, head: int) -> list[tuple[int, str]]:
        """Each dependent and its label: those in the tree, then those that were added."""
        own = [
            (child, self.labels[child])
            for child in self.children[head]
            if child not in self._replaced
        ]
        return own + self._added.get(head, [])

    def precedes(self, node: int, other: int) -> bool:
        return self.rows[node].id < self.rows[other].id

    def feature(self, node: int, name: str) -> str:
        return features_of(self.rows[node].feats).get(name, "")

    def lemma(self, node: int) -> str:
        """The lower-case lemma, or the form where there is none."""
        row = self.rows[node]
        return visible(row.form if row.lemma in (UNSET, "") else row.lemma).lower()

    def open_contractions(self, contractions: Mapping[str, str]) -> None:
        """Read an adposition that was left joined to its article as the adposition alone."""
        for node, row in enumerate(self.sentence.words, start=1):
            if row.upos == "ADP" and (word := contractions.get(folded(row.form))):
                self.rows[node] = replace(row, form=word, lemma=word)

    def add(self, node: int, edge: Edge) -> None:
        """Add an edge, unless it is a loop or the graph has its relation there already."""
        edge.label = _label_under(bool(edge.head), edge.label)
        relation = relation_of(edge.label)
        edges = self.edges[node]
        if node not in self._heads_of:
            self._heads_of[node] = {old.head for old in edges}
        rivals = edges if edge.head in self._heads_of[node] else ()
        if edge.head != node and not any(
            old.head == edge.head and relation_of(old.label) == relation for old in rivals
        ):
            edges.append(edge)
            self._heads_of[node].add(edge.head)
            self._added[edge.head].append((node, edge.label))

    def move(self, node: int, head: int, label: str) -> None:
        """Hang a node from another head in the tree, and give it that edge in the graph."""
        self.children[self.heads[node]].remove(node)
        insort(self.children[head], node, key=lambda child: self.rows[child].id)
        label = _label_under(bool(head), label)
        self.heads[node], self.labels[node], self.relations[node] = head, label, relation_of(label)
        self.edges[node].insert(0, Edge(head, label, node))
        self._heads_of.pop(node, None)

    def add_empty_node(self, row: Row, remnants: list[int]) -> int:
        """Put a new node in the place of the first remnant, with the edges into that remnant."""
        node, promoted = len(self.rows), remnants[0]
        taken = Counter(other.id.word for other in self.rows)
        row.id = NodeId(row.id.word, taken[row.id.word])
        self.children.append([])
        siblings = self.children[self.heads[promoted]]
        siblings.insert(siblings.index(promoted), node)
        self.relations.append(self.relations[promoted])
        self.heads.append(self.heads[promoted])
        self.labels.append(self.labels[promoted])
        self.rows.append(row)
        self.edges.append([replace(edge, marked=node) for edge in self.edges[promoted]])
        self.remnants[node] = remnants
        return node

    def write(self) -> None:
        """Store the graph in the sentence."""
        ids = [row.id for row in self.rows]
        empty_nodes = self.rows[len(self.sentence.words) + 1 :]
        for row, edges in zip(self.sentence.words + empty_nodes, self.edges[1:], strict=True):
            if len(edges) == 1:
                row.deps = [_dependency(ids[edges[0].head], edges[0].label, edges[0].suffix)]
            else:
                row.deps = sorted({_dependency(ids[e.head], e.label, e.suffix) for e in edges})
        self.sentence.empty_nodes = sorted(empty_nodes, key=lambda row: row.id)

    def _adopt_graph(self) -> None:
        self.rows += self.sentence.empty_nodes
        number = {row.id: node for node, row in enumerate(self.rows)}
        self.edges = [list(_given(row.deps, node, number)) for node, row in enumerate(self.rows)]
        words = len(self.heads)
        self.heads += [0] * len(self.sentence.empty_nodes)
        self.labels += ["root"] * len(self.sentence.empty_nodes)
        for node, edges in enumerate(self.edges[1:], start=1):
            if not edges and node < words:
                edges.append(Edge(self.heads[node], self.labels[node], node))
            if node >= words or all(edge.head != self.heads[node] for edge in edges):
                self._follow(node, [edge for edge in edges if max(edge.head, node) >= words])
            if all(edge.label == "ref" for edge in edges):
                self._replaced.add(node)
            for edge in edges:
                if edge.head != self.heads[node]:
                    self._added[edge.head].append((node, edge.label))

    def _follow(self, node: int, edges: list[Edge]) -> None:
        """Let the tree take one of these edges to or from an empty node, if it stays a tree."""
        for edge in sorted(edges, key=lambda edge: edge.label != "conj"):
            heads = [*self.heads[:node], edge.head, *self.heads[node + 1 :]]
            if not find_cycle(heads):
                self.heads, self.labels[node] = heads, edge.label
                return


def _given(deps: Iterable[Dependency], node: int, number: dict[NodeId, int]) -> Iterator[Edge]:
    for dep in deps:
        marker = split_label(dep.label).marker or ""
        label = dep.label.removesuffix(f":{marker}")
        yield Edge(number[dep.head], label, node, suffix=marker)


@lru_cache(maxsize=4096)
def _label_under(has_head: bool, label: str) -> str:
    """Return the label, mended so that the root's edges, and no others, are `root`."""
    if not has_head:
        return "root"
    return "dep" if label in ("root", "ROOT", UNSET) else label


@lru_cache(maxsize=16384)
def _dependency(head: NodeId, label: str, suffix: str | None) -> Dependency:
    """Most edges of a corpus repeat others, and finding one is faster than making it."""
    return Dependency(head, f"{label}:{suffix}" if suffix else label)
