"""TGIF's parser: a spanning tree and extra edges (section 2), beside the basic tree."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from spacy_tgif.decoding.best_tree import best_tree
from spacy_tgif.decoding.connectivity import connect
from spacy_tgif.decoding.label_choice import LabelChooser
from spacy_tgif.decoding.probabilities import log_softmax, sigmoid
from spacy_tgif.models.torch.graph_loss import UNKNOWN_LABEL, GoldEdges, graph_loss
from spacy_tgif.models.torch.graph_scorer import GraphScores
from spacy_tgif.pipeline.parser.method import Method, Settings
from spacy_tgif.schemes.enhancements import BasicTree
from spacy_tgif.schemes.label_inventory import LabelInventory
from spacy_tgif.schemes.lexicalisation import Lexicaliser
from spacy_tgif.schemes.tree_graph import LabelledEdge, decode_graph, encode_graph
from spacy_tgif.ud.sentence import Row, Sentence

_Edges = NDArray[np.int64]  # Rows of (sentence, dependent, head).


class TreeGraph(Method):
    def __init__(self, inventory: LabelInventory, settings: Settings) -> None:
        super().__init__(inventory, settings)
        self._chooser = LabelChooser(inventory.basic, inventory.enhanced)

    @staticmethod
    def labels_of(sentence: Sentence, lexicaliser: Lexicaliser) -> Iterable[str]:
        return encode_graph(sentence, lexicaliser).labels.values()

    def loss(self, scores: GraphScores[Tensor], sentences: Sequence[Sentence]) -> Tensor:
        gold = [self._gold(sentence) for sentence in sentences]
        return graph_loss(scores, gold, graph_only=self.settings.graph_only)

    def decode(
        self, scores: GraphScores[Any], sentences: Sequence[Sentence], *, keep_tree: bool
    ) -> None:
        tree_arcs, extra_arcs = log_softmax(scores.arcs["tree"]), sigmoid(scores.arcs["extra"])
        is_basic, is_enhanced = self._choose_edges(
            scores.arcs["basic"], tree_arcs, extra_arcs, sentences, keep_tree
        )
        basic, enhanced = np.argwhere(is_basic), np.argwhere(is_enhanced)
        words = [word for sentence in sentences for word in sentence.words]
        basic_scores = self._basic_scores(scores, basic, words if keep_tree else None)
        enhanced_scores = self._chooser.restrict_enhanced(
            log_softmax(scores.labels("enhanced", enhanced)), enhanced[:, 2]
        )
        basic_labels, labels = basic_scores.argmax(axis=1), enhanced_scores.argmax(axis=1)
        in_graph, in_tree = is_enhanced[is_basic], is_basic[is_enhanced]
        basic_labels[in_graph], labels[in_tree] = self._chooser.best_pairs(
            basic_scores[in_graph], enhanced_scores[in_tree], must_agree=keep_tree
        )
        if not keep_tree:
            for word, head, label in zip(words, basic[:, 2].tolist(), basic_labels, strict=True):
                word.head, word.deprel = head, self.inventory.basic[label]
        # An edge is in the spanning tree or is an extra one, never both.
        in_spanning_tree = 0.0 if self.settings.graph_only else np.exp(tree_arcs[is_enhanced])
        chances = np.minimum(in_spanning_tree + extra_arcs[is_enhanced], 1.0)
        chances *= np.exp(enhanced_scores[np.arange(len(labels)), labels])
        self._write_graphs(sentences, enhanced, labels, chances, keep_tree)

    def _gold(self, sentence: Sentence) -> GoldEdges:
        edges = GoldEdges(self._basic_edges(sentence), [], [])
        graph = encode_graph(sentence, self.inventory.lexicaliser)
        for (dependent, head), label in graph.labels.items():
            kind = edges.tree if graph.tree[dependent] == head else edges.extra
            kind.append((dependent, head, self._enhanced_index.get(label, UNKNOWN_LABEL)))
        return edges

    def _basic_scores(
        self, scores: GraphScores[Any], edges: _Edges, given: list[Row] | None
    ) -> Any:
        if given is None:
            predicted = log_softmax(scores.labels("basic", edges))
            return self._chooser.restrict_basic(predicted, edges[:, 2])
        is_given = np.array([word.deprel for word in given])[:, None] == self.inventory.basic
        return np.where(is_given, 0.0, -np.inf)

    def _write_graphs(
        self, sentences: Sequence[Sentence], edges: _Edges, labels: Any, chances: Any, fit: bool
    ) -> None:
        graphs: list[list[LabelledEdge]] = [[] for _ in sentences]
        rows = zip(edges.tolist(), labels.tolist(), chances.tolist(), strict=True)
        for (index, word, head), label, chance in rows:
            graphs[index].append(LabelledEdge(word, head, self.inventory.enhanced[label], chance))
        for sentence, graph in zip(sentences, graphs, strict=True):
            decode_graph(
                sentence,
                BasicTree(sentence).fit(graph) if fit else graph,
                self.inventory.lexicaliser,
                attested_only=self.settings.attested_labels_only,
            )

    def _choose_edges(
        self,
        basic_arcs: Any,
        tree_arcs: Any,
        extra_arcs: Any,
        sentences: Sequence[Sentence],
        keep_tree: bool,
    ) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Masks of the basic and the enhanced edges. All arrays are (sentence, dependent, head)."""
        is_basic = np.zeros(basic_arcs.shape, dtype=bool)
        is_enhanced = extra_arcs >= self.settings.edge_threshold
        for index, sentence in enumerate(sentences):
            size = len(sentence.words) + 1
            words, own = np.arange(1, size), np.s_[index, :size, :size]
            given = [word.head or 0 for word in sentence.words]
            is_basic[index, words, given if keep_tree else best_tree(basic_arcs[own])[1:]] = True
            is_enhanced[index, 0] = is_enhanced[index, size:] = False
            if self.settings.graph_only:
                connect(is_enhanced[own], extra_arcs[own])
            else:
                arcs = tree_arcs[own] + self.settings.basic_edge_bonus * is_basic[own]
                is_enhanced[index, words, best_tree(arcs)[1:]] = True
        return is_basic, (is_enhanced | is_basic) if keep_tree else is_enhanced
