"""Deep biaffine scorers (TGIF, section 2.3)."""

import torch
from torch import Tensor, nn


class _Projection(nn.Module):
    """A word in one role. A constant 1 is appended, so that a bilinear form has all biases."""

    def __init__(self, width: int, size: int, dropout: float) -> None:
        super().__init__()
        self.linear = nn.Linear(width, size)
        self.dropout = nn.Dropout(dropout)

    def forward(self, words: Tensor) -> Tensor:
        hidden = self.dropout(nn.functional.leaky_relu(self.linear(words), 0.1))
        return nn.functional.pad(hidden, (0, 1), value=1.0)


class _DeepBiaffine(nn.Module):
    def __init__(self, *, width: int, size: int, dropout: float, outputs: int = 1) -> None:
        super().__init__()
        self.dependent = _Projection(width, size, dropout)
        self.head = _Projection(width, size, dropout)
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
        size = self.weight.shape[1]
        by_label = (self.dependent(dependents) @ self.weight.T).unflatten(1, (-1, size))
        return (by_label * self.head(heads).unsqueeze(1)).sum(dim=2)
