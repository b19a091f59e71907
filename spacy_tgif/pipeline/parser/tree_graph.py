"""TGIF's parser: a spanning tree and extra edges (section 2), beside the basic tree."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from spacy_tgif.models.torch.graph_loss import UNKNOWN_LABEL, GoldEdges, graph_loss
from spacy_tgif.models.torch.graph_scorer import GraphScores
from spacy_tgif.parsing.best_tree import best_trees
from spacy_tgif.parsing.connectivity import connect
from spacy_tgif.parsing.label_choice import LabelChooser
from spacy_tgif.parsing.label_inventory import LabelInventory
from spacy_tgif.parsing.lexicalisation import Lexicaliser
from spacy_tgif.parsing.probabilities import log_softmax, sigmoid
from spacy_tgif.parsing.tree_graph import LabelledEdge, decode_graph, encode_graph
from spacy_tgif.pipeline.parser.method import Edges, Method, Settings
from spacy_tgif.ud.guidelines import faults
from spacy_tgif.ud.sentence import Row, Sentence


class TreeGraph(Method):
    def __init__(self, inventory: LabelInventory, settings: Settings) -> None:
        super().__init__(inventory, settings)
        self._chooser = LabelChooser(inventory.basic, inventory.enhanced)

    @staticmethod
    def labels_of(sentence: Sentence, lexicaliser: Lexicaliser) -> Iterable[str]:
        return encode_graph(sentence, lexicaliser).labels.values()

    def loss(self, scores: GraphScores[Tensor], sentences: Sequence[Sentence]) -> Tensor:
        gold = [self.gold_edges(sentence) for sentence in sentences]
        return graph_loss(scores, gold, graph_only=self.settings.graph_only)

    def decode(self, scores: GraphScores[Any], sentences: Sequence[Sentence]) -> None:
        words = [word for sentence in sentences for word in sentence.words]
        tree_arcs = log_softmax(scores.arcs["tree"])
        basic, basic_scores, fixed = self._choose_trees(scores, sentences, words, tree_arcs)
        is_basic = np.zeros(tree_arcs.shape, dtype=bool)
        is_basic[tuple(basic.T)] = True
        is_enhanced = self._choose_edges(scores, tree_arcs, is_basic)
        enhanced = np.argwhere(is_enhanced)
        enhanced_scores = self._chooser.restrict_enhanced(
            log_softmax(scores.labels("enhanced", enhanced)), enhanced[:, 2]
        )
        labels = enhanced_scores.argmax(axis=1)
        # The edges that tree and graph share, as indices of words and of enhanced edges.
        in_graph, in_tree = (
            np.flatnonzero(is_enhanced[is_basic]),
            is_basic[is_enhanced].nonzero()[0],
        )
        basic_labels, labels[in_tree] = self._chooser.best_pairs(
            basic_scores[in_graph], enhanced_scores[in_tree], must_agree=False
        )
        differs = basic_labels != basic_scores.argmax(axis=1)[in_graph]
        for word, label in zip(in_graph[differs], basic_labels[differs], strict=True):
            if not self._relabel(sentences[basic[word, 0]], words[word], label):
                fixed.append(word)
        if fixed and (follows := np.isin(in_graph, fixed)).any():
            given = self._only([words[word].deprel for word in in_graph[follows]])
            _, labels[in_tree[follows]] = self._chooser.best_pairs(
                given, enhanced_scores[in_tree[follows]], must_agree=True
            )
        # An edge is in the spanning tree or is an extra one, never both.
        in_spanning_tree = 0.0 if self.settings.graph_only else np.exp(tree_arcs[is_enhanced])
        chances = np.minimum(in_spanning_tree + sigmoid(scores.arcs["extra"][is_enhanced]), 1.0)
        chances *= np.exp(enhanced_scores[np.arange(len(labels)), labels])
        self._write_graphs(sentences, enhanced, labels, chances)

    def _choose_trees(
        self,
        scores: GraphScores[Any],
        sentences: Sequence[Sentence],
        words: Sequence[Row],
        tree_arcs: Any,
    ) -> tuple[Edges, Any, list[int]]:
        """Attach the words, and return their edges, their label scores and which were repaired."""
        heads = best_trees(scores.arcs["basic"], scores.is_word)[scores.is_word]
        edges = np.column_stack([np.argwhere(scores.is_word), heads])
        basic_scores = self._basic_scores(scores, edges)
        labels = basic_scores.argmax(axis=1).tolist()
        for word, head, label in zip(words, heads.tolist(), labels, strict=True):
            word.head, word.deprel = head, self.inventory.basic[label]
        repaired = self._repair_trees(scores, sentences)
        for index in repaired:
            sentence, number, old = edges[index]
            edges[index, 2] = new = words[index].head or 0
            basic_scores[index] = self._only([words[index].deprel])
            # Where the graph would have had the old edge, it gets the new one.
            own = tree_arcs[sentence, number]
            if own[old] > own[new]:
                own[old], own[new] = own[new], own[old]
        return edges, basic_scores, repaired

    def _relabel(self, sentence: Sentence, word: Row, label: int) -> bool:
        """Give the word the basic label that suits the graph's, unless that would be a fault."""
        before, known = word.deprel, len(faults(sentence.words))
        word.deprel = self.inventory.basic[label]
        if self.settings.well_formed and len(faults(sentence.words)) > known:
            word.deprel = before
            return False
        return True

    def _only(self, labels: Sequence[str]) -> Any:
        """Return (word, basic label) log-probabilities that allow just the given labels."""
        return np.where(np.array(labels)[:, None] == self.inventory.basic, 0.0, -np.inf)

    def gold_edges(self, sentence: Sentence) -> GoldEdges:
        edges = GoldEdges(self._basic_edges(sentence), [], [])
        if not sentence.has_graph:
            return edges
        graph = encode_graph(sentence, self.inventory.lexicaliser)
        for (dependent, head), label in graph.labels.items():
            kind = edges.tree if graph.tree[dependent] == head else edges.extra
            kind.append((dependent, head, self._enhanced_index.get(label, UNKNOWN_LABEL)))
        return edges

    def _write_graphs(
        self, sentences: Sequence[Sentence], edges: Edges, labels: Any, chances: Any
    ) -> None:
        graphs: list[list[LabelledEdge]] = [[] for _ in sentences]
        rows = zip(edges.tolist(), labels.tolist(), chances.tolist(), strict=True)
        for (index, word, head), label, chance in rows:
            graphs[index].append(LabelledEdge(word, head, self.inventory.enhanced[label], chance))
        for sentence, graph in zip(sentences, graphs, strict=True):
            decode_graph(
                sentence,
                graph,
                self.inventory.lexicaliser,
                attested_only=self.settings.attested_labels_only,
            )

    def _choose_edges(
        self, scores: GraphScores[Any], tree_arcs: Any, is_basic: NDArray[np.bool_]
    ) -> NDArray[np.bool_]:
        """Return the mask of the enhanced edges. All arrays are (sentence, dependent, head)."""
        extra_arcs, is_word = sigmoid(scores.arcs["extra"]), scores.is_word
        is_enhanced = (extra_arcs >= self.settings.edge_threshold) & is_word[:, :, None]
        if self.settings.graph_only:
            for index, size in enumerate(is_word.sum(axis=1) + 1):
                own = np.s_[index, :size, :size]
                connect(is_enhanced[own], extra_arcs[own])
        else:
            bonus = np.float32(self.settings.basic_edge_bonus)
            heads = best_trees(tree_arcs + bonus * is_basic, is_word)
            is_enhanced[(*is_word.nonzero(), heads[is_word])] = True
        return is_enhanced
