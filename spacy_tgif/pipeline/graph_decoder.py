"""From the parser's scores to the trees and graphs of sentences."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from spacy_tgif.decoding.best_tree import best_tree
from spacy_tgif.decoding.label_choice import LabelChooser
from spacy_tgif.layers.graph_scorer import GraphScores
from spacy_tgif.schemes.enhancements import BasicTree
from spacy_tgif.schemes.label_inventory import LabelInventory
from spacy_tgif.schemes.tree_graph import LabelledEdge, decode_graph
from spacy_tgif.ud.sentence import Row, Sentence

_Edges = NDArray[np.int64]  # Rows of (sentence, dependent, head).

# How much the spanning tree prefers a basic edge, in nats. Left alone, the two scorers
# differ on every doubtful attachment, and the graph would show that as an enhancement.
_BASIC_EDGE_BONUS = 1.5
# The paper has 0.5. On English dev this finds more added subjects and objects, at the same ELAS.
_EXTRA_EDGE_THRESHOLD = 0.4


class GraphDecoder:
    def __init__(self, inventory: LabelInventory, *, attested_only: bool) -> None:
        self.inventory = inventory
        self._attested_only = attested_only
        self._chooser = LabelChooser(inventory.basic, inventory.enhanced)

    @torch.no_grad()
    def decode(
        self, scores: GraphScores, sentences: Sequence[Sentence], *, keep_tree: bool
    ) -> None:
        """Fill in each sentence's graph and, unless it is to be kept, its tree."""
        tree_arcs, extra_arcs = _log_softmax(scores.tree_arcs), _numpy(scores.extra_arcs.sigmoid())
        is_basic, is_enhanced = _choose_edges(
            _log_softmax(scores.basic_arcs), tree_arcs, extra_arcs, sentences, keep_tree
        )
        basic, enhanced = np.argwhere(is_basic), np.argwhere(is_enhanced)
        words = [word for sentence in sentences for word in sentence.words]
        basic_scores = self._basic_scores(scores, basic, words if keep_tree else None)
        enhanced_scores = self._chooser.restrict_enhanced(
            _label_scores(scores.enhanced_labels, enhanced, scores), enhanced[:, 2]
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
        chances = np.minimum(np.exp(tree_arcs[is_enhanced]) + extra_arcs[is_enhanced], 1.0)
        chances *= np.exp(enhanced_scores[np.arange(len(labels)), labels])
        self._write_graphs(sentences, enhanced, labels, chances, keep_tree)

    def _basic_scores(self, scores: GraphScores, edges: _Edges, given: list[Row] | None) -> Any:
        if given is None:
            predicted = _label_scores(scores.basic_labels, edges, scores)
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
                attested_only=self._attested_only,
            )


def _choose_edges(
    basic_arcs: Any, tree_arcs: Any, extra_arcs: Any, sentences: Sequence[Sentence], keep_tree: bool
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Masks of the basic and the enhanced edges. All arrays are (sentence, dependent, head)."""
    is_basic, is_enhanced = (
        np.zeros(basic_arcs.shape, dtype=bool),
        extra_arcs >= _EXTRA_EDGE_THRESHOLD,
    )
    for index, sentence in enumerate(sentences):
        size = len(sentence.words) + 1
        words = np.arange(1, size)
        given = [word.head or 0 for word in sentence.words]
        heads = given if keep_tree else best_tree(basic_arcs[index, :size, :size])[1:]
        is_basic[index, words, heads] = True
        arcs = tree_arcs[index, :size, :size] + _BASIC_EDGE_BONUS * is_basic[index, :size, :size]
        is_enhanced[index, words, best_tree(arcs)[1:]] = True
        is_enhanced[index, 0] = is_enhanced[index, size:] = False
    return is_basic, (is_enhanced | is_basic) if keep_tree else is_enhanced


def _label_scores(scorer: Callable[[Tensor], Tensor], edges: _Edges, scores: GraphScores) -> Any:
    return _log_softmax(scorer(torch.as_tensor(edges, device=scores.is_word.device)))


def _log_softmax(logits: Tensor) -> Any:
    return _numpy(logits.log_softmax(dim=-1))


def _numpy(tensor: Tensor) -> Any:
    return tensor.float().cpu().numpy()
