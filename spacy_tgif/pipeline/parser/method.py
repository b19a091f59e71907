"""What differs between the parser's methods: its labels, its loss and its decoding."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from spacy_tgif.models.torch.graph_loss import UNKNOWN_LABEL
from spacy_tgif.models.torch.graph_scorer import GraphScores
from spacy_tgif.parsing.label_inventory import LabelInventory
from spacy_tgif.parsing.lexicalisation import Lexicaliser
from spacy_tgif.parsing.probabilities import log_softmax
from spacy_tgif.parsing.well_formed import make_well_formed
from spacy_tgif.ud.sentence import Sentence

Edges = NDArray[np.int64]  # Rows of (sentence, dependent, head).


@dataclass
class Settings:
    """The parser's settings of these names."""

    attested_labels_only: bool
    graph_only: bool
    edge_threshold: float
    basic_edge_bonus: float
    well_formed: bool = True


class Method(ABC):
    head_side = False  # Whether a label's cue may belong to the edge's head.

    def __init__(self, inventory: LabelInventory, settings: Settings) -> None:
        self.inventory, self.settings = inventory, settings
        self._is_root = np.array(inventory.basic) == "root"
        self._basic_index = {label: index for index, label in enumerate(inventory.basic)}
        self._enhanced_index = {label: index for index, label in enumerate(inventory.enhanced)}

    @classmethod
    def learn_inventory(cls, sentences: Sequence[Sentence], min_count: int) -> LabelInventory:
        return LabelInventory.learn(
            sentences, cls.labels_of, min_count=min_count, head_side=cls.head_side
        )

    @staticmethod
    @abstractmethod
    def labels_of(sentence: Sentence, lexicaliser: Lexicaliser) -> Iterable[str]:
        """The enhanced labels that stand for a gold graph."""

    def scorer_sizes(self) -> dict[str, Any]:
        """Arguments for `GraphScorer`."""
        basic, enhanced = self.inventory.basic, self.inventory.enhanced
        return {"basic_labels": len(basic), "enhanced_labels": len(enhanced)}

    @abstractmethod
    def loss(self, scores: GraphScores[Tensor], sentences: Sequence[Sentence]) -> Tensor: ...

    @abstractmethod
    def decode(self, scores: GraphScores[Any], sentences: Sequence[Sentence]) -> None:
        """Fill in each sentence's tree and graph."""

    def _basic_scores(self, scores: GraphScores[Any], edges: Edges) -> Any:
        """Return (edge, basic label) log-probabilities."""
        logits = log_softmax(scores.labels("basic", edges))
        return np.where(self._is_root == (edges[:, 2:] == 0), logits, -np.inf)

    def _repair_trees(self, scores: GraphScores[Any], sentences: Sequence[Sentence]) -> list[int]:
        """Make the trees well-formed, and return the changed words' indices among all words."""
        changed: list[int] = []
        before = 0
        for index, sentence in enumerate(sentences if self.settings.well_formed else ()):

            def score_labels(edges: Edges, index: int = index) -> Any:
                return self._basic_scores(scores, np.insert(edges, 0, index, axis=1))

            arcs, labels = scores.arcs["basic"][index], self.inventory.basic
            numbers = make_well_formed(sentence.words, arcs, labels, score_labels)
            changed += [before + number - 1 for number in sorted(numbers)]
            before += len(sentence.words)
        return changed

    def _basic_edges(self, sentence: Sentence) -> list[tuple[int, int, int]]:
        return [
            (word.id.word, word.head or 0, self._basic_index.get(word.deprel, UNKNOWN_LABEL))
            for word in sentence.words
        ]
