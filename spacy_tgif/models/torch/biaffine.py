"""Deep biaffine scorers (TGIF, section 2.3)."""

import torch
from torch import Tensor, nn

from spacy_tgif.models.torch.scalar_mix import ScalarMix

EDGE_BLOCK = 128
LEAK = 0.1


class _Projection(nn.Module):
    """A word in one role. A constant 1 is appended, so that a bilinear form has all biases."""

    def __init__(self, width: int, size: int, dropout: float, layered: bool) -> None:
        super().__init__()
        self.mix = ScalarMix() if layered else nn.Identity()
        self.linear = nn.Linear(width, size)
        self.activation = nn.ReLU() if layered else nn.LeakyReLU(LEAK)
        self.dropout = nn.Dropout(dropout)

    def forward(self, words: Tensor) -> Tensor:
        hidden = self.dropout(self.activation(self.linear(self.mix(words))))
        return nn.functional.pad(hidden, (0, 1), value=1.0)


class _DeepBiaffine(nn.Module):
    """`layered` is the paper's form: a node is (layer, width), and each role has its own mix."""

    def __init__(
        self, *, width: int, size: int, dropout: float, layered: bool, outputs: int = 1
    ) -> None:
        super().__init__()
        self.dependent = _Projection(width, size, dropout, layered)
        self.head = _Projection(width, size, dropout, layered)
        self.weight = nn.Parameter(torch.zeros(outputs * (size + 1), size + 1))


class ArcScorer(_DeepBiaffine):
    """Scores every pair of nodes."""

    def forward(self, nodes: Tensor) -> Tensor:
        """(sentence, node, width) -> (sentence, dependent, head)."""
        return self.dependent(nodes) @ self.weight @ self.head(nodes).transpose(1, 2)


class LabelScorer(_DeepBiaffine):
    """Scores every label, for chosen edges only."""

    def forward(self, dependents: Tensor, heads: Tensor) -> Tensor:
        """(edge, width) twice -> (edge, label)."""
        dependents, heads = self.dependent(dependents), self.head(heads)
        weight = self.weight.view(-1, heads.shape[1] ** 2)
        # One matrix product for all labels, in blocks of edges that fit the processor's cache.
        blocks = zip(heads.split(EDGE_BLOCK), dependents.split(EDGE_BLOCK), strict=True)
        pairs = ((head[:, :, None] * dependent[:, None]).flatten(1) for head, dependent in blocks)
        return torch.cat([nn.functional.linear(block, weight) for block in pairs])
