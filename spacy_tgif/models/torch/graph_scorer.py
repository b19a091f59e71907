"""All of the parser's scorers. Node 0 of every sentence is the root."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import torch
from torch import Tensor, nn

from spacy_tgif.models.torch.biaffine import ArcScorer, LabelScorer

# Finite, so that a masked softmax has finite gradients and the tree decoder can subtract it.
IMPOSSIBLE = -1e4
# Extra edges are rare; starting from even odds would swamp the other losses.
RARE_EDGE_LOGIT = -6.0

_Array = TypeVar("_Array")


@dataclass(frozen=True)
class GraphScores(Generic[_Array]):
    """Logits for a padded batch. Self-loops and padding heads score `IMPOSSIBLE`."""

    arcs: dict[str, _Array]  # "basic", and perhaps "tree" and "extra": (sentence, dependent, head)
    is_word: _Array  # (sentence, node): False for the root and for padding
    # "basic" or "enhanced", and rows of (sentence, dependent, head) -> (edge, label)
    labels: Callable[[str, _Array], _Array]


class NodeScorer(nn.Module):
    """Without `enhanced_arcs` it scores one tree, and it skips a kind that has no `labels`.

    A `layered` one reads all of an encoder's layers, and is given its roots.
    """

    def __init__(
        self,
        *,
        width: int,
        dropout: float,
        labels: dict[str, int],
        enhanced_arcs: bool,
        layered: bool = False,
    ) -> None:
        super().__init__()
        self.layered = layered
        self.root = None if layered else nn.Parameter(0.1 * torch.randn(width))
        self.dropout = nn.Dropout(0.0 if layered else dropout)
        self.arc_kinds = ["basic", "tree", "extra"] if enhanced_arcs else ["basic"]
        self.label_kinds = [kind for kind, count in labels.items() if count]

    def forward(
        self, sentences: Sequence[Tensor], roots: Tensor | None = None
    ) -> GraphScores[Tensor]:
        """Each sentence is (word, width), and its root is learnt.

        If `layered`, it is (word, layer, width), and `roots` is (sentence, layer, width).
        """
        words = nn.utils.rnn.pad_sequence(list(sentences), batch_first=True)
        lengths = torch.tensor([len(sentence) for sentence in sentences], device=words.device)
        return self.score_padded(words, lengths, roots)

    def score_padded(
        self, words: Tensor, lengths: Tensor, roots: Tensor | None = None
    ) -> GraphScores[Tensor]:
        first: Any = roots if self.root is None else self.root.expand(len(words), -1)
        nodes = torch.cat([first[:, None], words], dim=1)
        positions = torch.arange(nodes.shape[1], device=nodes.device)
        is_node = positions <= lengths[:, None]
        barred = ~is_node[:, None, :] | (positions == positions[:, None])
        arcs, labels = self.score(self.dropout(nodes))
        arcs = {kind: logits.masked_fill(barred, IMPOSSIBLE) for kind, logits in arcs.items()}
        return GraphScores(arcs, is_node & (positions > 0), labels)

    def score(self, nodes: Tensor) -> tuple[dict[str, Tensor], Callable[[str, Tensor], Tensor]]:
        """The `arcs` and `labels` of `GraphScores` for (sentence, node, width), none barred."""
        raise NotImplementedError


class GraphScorer(NodeScorer):
    """The paper's scorers: a deep biaffine one for each kind of arc and of label."""

    def __init__(
        self,
        *,
        width: int,
        arc_size: int,
        label_size: int,
        dropout: float,
        basic_labels: int,
        enhanced_labels: int,
        enhanced_arcs: bool = True,
        layered: bool = False,
    ) -> None:
        labels = {"basic": basic_labels, "enhanced": enhanced_labels}
        shared: Any = {"width": width, "dropout": dropout, "layered": layered}
        super().__init__(labels=labels, enhanced_arcs=enhanced_arcs, **shared)
        for kind in self.arc_kinds:
            self.add_module(f"{kind}_arcs", ArcScorer(size=arc_size, **shared))
        for kind in self.label_kinds:
            scorer = LabelScorer(size=label_size, outputs=labels[kind], **shared)
            self.add_module(f"{kind}_labels", scorer)
        if enhanced_arcs:
            self.get_parameter("extra_arcs.weight").data[-1, -1] = RARE_EDGE_LOGIT

    def score(self, nodes: Tensor) -> tuple[dict[str, Tensor], Callable[[str, Tensor], Tensor]]:
        def labels(kind: str, edges: Tensor) -> Tensor:
            own, dependents, heads = edges.T
            return self.get_submodule(f"{kind}_labels")(nodes[own, dependents], nodes[own, heads])

        return {kind: self.get_submodule(f"{kind}_arcs")(nodes) for kind in self.arc_kinds}, labels
