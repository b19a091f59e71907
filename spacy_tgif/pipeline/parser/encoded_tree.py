"""Turku's parsers: a tree whose labels encode the graph (sections 3.4.1 and 3.4.2)."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch
from torch import Tensor

from spacy_tgif.models.torch.graph_loss import UNKNOWN_LABEL, GoldEdges, tree_loss
from spacy_tgif.models.torch.graph_scorer import IMPOSSIBLE, GraphScores
from spacy_tgif.parsing import graph_in_tree
from spacy_tgif.parsing.best_tree import best_trees
from spacy_tgif.parsing.label_choice import LabelChooser
from spacy_tgif.parsing.label_inventory import LabelInventory
from spacy_tgif.parsing.lexicalisation import Lexicaliser
from spacy_tgif.parsing.probabilities import log_softmax
from spacy_tgif.pipeline.parser.method import Edges, Method, Settings
from spacy_tgif.ud.sentence import Row, Sentence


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

    def decode(self, scores: GraphScores[Any], sentences: Sequence[Sentence]) -> None:
        arcs = log_softmax(scores.arcs["basic"])
        words = [word for sentence in sentences for word in sentence.words]
        edges, labels = self._choose_trees(scores, sentences, words)
        labels += arcs[tuple(edges.T)][:, None]
        for word, head, own in zip(words, edges[:, 2].tolist(), labels, strict=True):
            if np.isfinite(own.max()):  # No encoded label may extend a repaired relation.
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

    def _choose_trees(
        self, scores: GraphScores[Any], sentences: Sequence[Sentence], words: Sequence[Row]
    ) -> tuple[Edges, Any]:
        """Attach the words, and return their edges and the scores of the edges' encoded labels."""
        heads = best_trees(scores.arcs["basic"], scores.is_word)[scores.is_word]
        edges = np.column_stack([np.argwhere(scores.is_word), heads])
        labels = self._label_scores(scores, edges)
        relations = self._bases[labels.argmax(axis=1)].tolist()
        for word, head, relation in zip(words, heads.tolist(), relations, strict=True):
            word.head, word.deprel = head, relation
        if repaired := self._repair_trees(scores, sentences):
            edges[repaired, 2] = [words[index].head for index in repaired]
            relations = [words[index].deprel for index in repaired]
            labels[repaired] = self._extending(
                relations, scores.labels("enhanced", edges[repaired])
            )
            basic = self._basic_scores(scores, edges[repaired])
            columns = [self._basic_index[relation] for relation in relations]
            labels[repaired] += basic[np.arange(len(basic)), columns][:, None]
        return edges, labels

    def _basic_scores(self, scores: GraphScores[Any], edges: Edges) -> Any:
        """A basic label scores as the best encoded label that starts with it."""
        labels, basic = self._label_scores(scores, edges), np.array(self.inventory.basic)
        return np.where(basic[:, None] == self._bases, labels[:, None], -np.inf).max(axis=2)

    def _gold(self, sentence: Sentence) -> GoldEdges:
        basic, index = self._basic_edges(sentence), self._enhanced_index
        labels = self.labels_of(sentence, self.inventory.lexicaliser) if sentence.has_graph else []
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

    def _basic_scores(self, scores: GraphScores[Any], edges: Edges) -> Any:
        return Method._basic_scores(self, scores, edges)

    def _label_scores(self, scores: GraphScores[Any], edges: Any) -> Any:
        basic = self._basic_scores(scores, edges)
        relations = np.array(self.inventory.basic)[basic.argmax(axis=1)]
        tags = self._extending(relations, scores.labels("enhanced", edges))
        return tags + basic.max(axis=1, keepdims=True)
