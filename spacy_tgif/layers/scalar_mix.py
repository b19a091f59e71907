from collections.abc import Sequence

import torch
from torch import Tensor, nn


class ScalarMix(nn.Module):
    """A learnt weighted average of an encoder's layers."""

    def __init__(self, *, layers: int) -> None:
        super().__init__()
        self.logits = nn.Parameter(torch.zeros(layers))

    def forward(self, layers: Sequence[Tensor]) -> Tensor:
        """One (word, width) tensor for each layer -> (word, width)."""
        return torch.tensordot(self.logits.softmax(dim=0), torch.stack(list(layers)), dims=1)
