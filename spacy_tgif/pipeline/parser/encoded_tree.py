"""Turku's parsers: a tree whose labels encode the graph (sections 3.4.1 and 3.4.2)."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch
from torch import Tensor

from spacy_tgif.decoding.best_tree import best_tree
from spacy_tgif.decoding.label_choice import LabelChooser
from spacy_tgif.decoding.probabilities import log_softmax
from spacy_tgif.models.torch.graph_loss import UNKNOWN_LABEL, GoldEdges, tree_loss
from spacy_tgif.models.torch.graph_scorer import IMPOSSIBLE, GraphScores
from spacy_tgif.pipeline.parser.method import Method, Settings
from spacy_tgif.schemes import graph_in_tree
from spacy_tgif.schemes.label_inventory import LabelInventory
from spacy_tgif.schemes.lexicalisation import Lexicaliser
from spacy_tgif.ud.sentence import Sentence


class EncodedTree(Method):
    """One label for each word, which holds both its basic relation and its enhanced edges."""

    head_side = True

    def __init__(self, inventory: LabelInventory, settings: Settings) -> None:
        super().__init__(inventory, settings)
        bases = [graph_in_tree.basic_part(label) for label in inventory.enhanced]
        self._bases = np.array(bases)
        self._chooser = LabelChooser(inventory.basic, bases)

    @staticmethod
    def labels_of(sentence: Sentence, lexicaliser: Lexicaliser) -> list[str]:
        if not all(word.is_attached for word in sentence.words):
            return []
        return [word.deprel for word in graph_in_tree.encode(sentence, lexicaliser).words]

    @classmethod
    def learn_inventory(cls, sentences: Sequence[Sentence], min_count: int) -> LabelInventory:
        """Each basic relation is a label too, for the words whose own is too rare."""
        inventory = super().learn_inventory(sentences, min_count)
        inventory.enhanced = sorted({*inventory.enhanced, *inventory.basic})
        return inventory

    def scorer_sizes(self) -> dict[str, Any]:
        return super().scorer_sizes() | {"basic_labels": 0, "enhanced_arcs": False}

    def loss(self, scores: GraphScores[Tensor], sentences: Sequence[Sentence]) -> Tensor:
        return tree_loss(scores, [self._gold(sentence) for sentence in sentences])

    def decode(
        self, scores: GraphScores[Any], sentences: Sequence[Sentence], *, keep_tree: bool
    ) -> None:
        arcs = log_softmax(scores.arcs["basic"])
        words = [word for sentence in sentences for word in sentence.words]
        heads = [word.head or 0 for word in words] if keep_tree else _best_heads(arcs, sentences)
        edges = np.column_stack([np.argwhere(scores.is_word), heads])
        if keep_tree:
            labels = self._extending([w.deprel for w in words], scores.labels("enhanced", edges))
        else:
            labels = self._label_scores(scores, edges)
            labels += arcs[tuple(edges.T)][:, None]
        for word, head, own in zip(words, heads, labels, strict=True):
            if np.isfinite(own.max()):  # A kept tree may have relations that the model lacks.
                word.head, word.deprel = head, self.inventory.enhanced[own.argmax()]
        chances = iter(np.exp(labels.max(axis=1)).tolist())
        for sentence in sentences:
            decoded = graph_in_tree.decode(
                sentence,
                self.inventory.lexicaliser,
                scores=[next(chances) for _ in sentence.words],
                attested_only=self.settings.attested_labels_only,
            )
            sentence.words, sentence.empty_nodes = decoded.words, decoded.empty_nodes

    def _gold(self, sentence: Sentence) -> GoldEdges:
        basic, index = self._basic_edges(sentence), self._enhanced_index
        labels = self.labels_of(sentence, self.inventory.lexicaliser)
        encoded = [
            (
                word,
                head,
                index.get(label, index.get(graph_in_tree.basic_part(label), UNKNOWN_LABEL)),
            )
            for (word, head, _), label in zip(basic, labels, strict=False)
        ]
        return GoldEdges(basic, encoded, [])

    def _label_scores(self, scores: GraphScores[Any], edges: Any) -> Any:
        """(edge, encoded label) log-probabilities."""
        labels = log_softmax(scores.labels("enhanced", edges))
        return self._chooser.restrict_enhanced(labels, edges[:, 2])

    def _extending(self, relations: Any, logits: Any) -> Any:
        """Log-probabilities among the labels that start with each edge's basic relation."""
        fits = np.asarray(relations)[:, None] == self._bases
        return np.where(
            fits, log_softmax(np.where(fits, logits, logits.min() + IMPOSSIBLE)), -np.inf
        )


class Tagging(EncodedTree):
    """The basic tree is finished first. Each word's tag then depends on its head and relation."""

    def scorer_sizes(self) -> dict[str, Any]:
        return super().scorer_sizes() | {"basic_labels": len(self.inventory.basic)}

    @cached_property
    def _rivals(self) -> Any:
        """(label, label): whether two start with the same basic relation."""
        return self._bases[:, None] == self._bases

    def loss(self, scores: GraphScores[Tensor], sentences: Sequence[Sentence]) -> Tensor:
        rivals = torch.as_tensor(self._rivals, device=scores.is_word.device)
        return tree_loss(scores, [self._gold(sentence) for sentence in sentences], rivals)

    def _label_scores(self, scores: GraphScores[Any], edges: Any) -> Any:
        basic = log_softmax(scores.labels("basic", edges))
        basic = self._chooser.restrict_basic(basic, edges[:, 2])
        relations = np.array(self.inventory.basic)[basic.argmax(axis=1)]
        tags = self._extending(relations, scores.labels("enhanced", edges))
        return tags + basic.max(axis=1, keepdims=True)


def _best_heads(arcs: Any, sentences: Sequence[Sentence]) -> list[int]:
    sizes = (len(sentence.words) + 1 for sentence in sentences)
    trees = (best_tree(own[:size, :size]) for own, size in zip(arcs, sizes, strict=True))
    return [head for tree in trees for head in tree[1:]]
