"""All of the parser's scorers. Node 0 of every sentence is the root."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from spacy_tgif.layers.biaffine import ArcScorer, LabelScorer

# Finite, so that a masked softmax has finite gradients and the tree decoder can subtract it.
IMPOSSIBLE = -1e4


@dataclass(frozen=True)
class GraphScores:
    """Logits for a padded batch. Self-loops and padding heads score `IMPOSSIBLE`."""

    basic_arcs: Tensor  # (sentence, dependent, head)
    tree_arcs: Tensor  # (sentence, dependent, head)
    extra_arcs: Tensor  # (sentence, dependent, head)
    is_word: Tensor  # (sentence, node): False for the root and for padding
    _nodes: Tensor  # (sentence, node, width)
    _scorer: "GraphScorer"

    def basic_labels(self, edges: Tensor) -> Tensor:
        """Rows of (sentence, dependent, head) -> (edge, basic label)."""
        return self._scorer.basic_labels(*self._ends(edges))

    def enhanced_labels(self, edges: Tensor) -> Tensor:
        """Rows of (sentence, dependent, head) -> (edge, enhanced label)."""
        return self._scorer.enhanced_labels(*self._ends(edges))

    def _ends(self, edges: Tensor) -> tuple[Tensor, Tensor]:
        sentences, dependents, heads = edges.T
        return self._nodes[sentences, dependents], self._nodes[sentences, heads]


class GraphScorer(nn.Module):
    def __init__(
        self,
        *,
        width: int,
        arc_size: int,
        label_size: int,
        dropout: float,
        basic_labels: int,
        enhanced_labels: int,
        layered: bool = False,
    ) -> None:
        super().__init__()
        self.root = None if layered else nn.Parameter(0.1 * torch.randn(width))
        self.dropout = nn.Dropout(0.0 if layered else dropout)
        shared: Any = {"width": width, "dropout": dropout, "layered": layered}
        self.basic_arcs = ArcScorer(size=arc_size, **shared)
        self.tree_arcs = ArcScorer(size=arc_size, **shared)
        self.extra_arcs = ArcScorer(size=arc_size, **shared)
        self.basic_labels = LabelScorer(size=label_size, outputs=basic_labels, **shared)
        self.enhanced_labels = LabelScorer(size=label_size, outputs=enhanced_labels, **shared)
        with torch.no_grad():
            # Extra edges are rare; starting from even odds would swamp the other losses.
            self.extra_arcs.weight[-1, -1] = -6.0

    def forward(self, sentences: Sequence[Tensor], roots: Tensor | None = None) -> GraphScores:
        """Each sentence is (word, width), and its root is learnt.

        If `layered`, it is (word, layer, width), and `roots` is (sentence, layer, width).
        """
        words = nn.utils.rnn.pad_sequence(list(sentences), batch_first=True)
        first: Any = roots if self.root is None else self.root.expand(len(words), -1)
        nodes = self.dropout(torch.cat([first[:, None], words], dim=1))
        positions = torch.arange(nodes.shape[1], device=nodes.device)
        lengths = positions.new_tensor([len(sentence) for sentence in sentences])
        is_node = positions <= lengths[:, None]
        barred = ~is_node[:, None, :] | (positions == positions[:, None])
        return GraphScores(
            self.basic_arcs(nodes).masked_fill(barred, IMPOSSIBLE),
            self.tree_arcs(nodes).masked_fill(barred, IMPOSSIBLE),
            self.extra_arcs(nodes).masked_fill(barred, IMPOSSIBLE),
            is_node & (positions > 0),
            nodes,
            self,
        )
