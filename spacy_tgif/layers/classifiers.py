"""Classifiers that decide for each item of a sequence."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn


class BinaryClassifier(nn.Module):
    """One logit for each item, from its vector and its predecessor's."""

    def __init__(self, *, width: int, hidden_size: int, dropout: float) -> None:
        super().__init__()
        self.current = nn.Linear(width, hidden_size)
        self.previous = nn.Linear(width, hidden_size, bias=False)
        self.dropout = nn.Dropout(dropout)
        self.output = nn.Linear(hidden_size, 1)

    def forward(self, sequences: Sequence[Tensor]) -> list[Tensor]:
        """Each sequence is (item, width), and becomes (item,)."""
        return [self._logits(items) for items in sequences]

    def _logits(self, items: Tensor) -> Tensor:
        previous = nn.functional.pad(self.previous(items), (0, 0, 1, 0))[:-1]
        return self.output(self.dropout((self.current(items) + previous).relu()))[:, 0]


class TagClassifier(nn.Module):
    """A logit for each item and tag."""

    def __init__(self, *, width: int, tags: int) -> None:
        super().__init__()
        self.output = nn.Linear(width, tags)
        nn.init.zeros_(self.output.weight)

    def forward(self, sequences: Sequence[Tensor]) -> list[Tensor]:
        """Each sequence is (item, width), and becomes (item, tag)."""
        items = sequences[0] if len(sequences) == 1 else torch.cat(list(sequences))
        return list(self.output(items).split([len(sequence) for sequence in sequences]))
