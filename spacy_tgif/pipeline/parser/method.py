"""What differs between the parser's methods: its labels, its loss and its decoding."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from torch import Tensor

from spacy_tgif.models.torch.graph_loss import UNKNOWN_LABEL
from spacy_tgif.models.torch.graph_scorer import GraphScores
from spacy_tgif.schemes.label_inventory import LabelInventory
from spacy_tgif.schemes.lexicalisation import Lexicaliser
from spacy_tgif.ud.sentence import Sentence


@dataclass
class Settings:
    """The parser's settings of these names."""

    attested_labels_only: bool
    graph_only: bool
    edge_threshold: float
    basic_edge_bonus: float


class Method(ABC):
    head_side = False  # Whether a label's cue may belong to the edge's head.

    def __init__(self, inventory: LabelInventory, settings: Settings) -> None:
        self.inventory, self.settings = inventory, settings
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
    def decode(
        self, scores: GraphScores[Any], sentences: Sequence[Sentence], *, keep_tree: bool
    ) -> None:
        """Fill in each sentence's graph and, unless it is to be kept, its tree."""

    def _basic_edges(self, sentence: Sentence) -> list[tuple[int, int, int]]:
        return [
            (word.id.word, word.head or 0, self._basic_index.get(word.deprel, UNKNOWN_LABEL))
            for word in sentence.words
        ]
