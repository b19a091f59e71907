"""Weighted averages of an encoder's layers."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

# Listeners learn an encoder's width but not its depth, so their mixes have weights to spare.
MOST_LAYERS = 64


class ScalarMix(nn.Module):
    """A learnt weighted average of an encoder's layers, of which there are at most `layers`."""

    def __init__(self, *, layers: int = MOST_LAYERS) -> None:
        super().__init__()
        self.logits = nn.Parameter(torch.zeros(layers))

    def forward(self, layers: Tensor) -> Tensor:
        """(..., layer, width) -> (..., width)."""
        weights = self.logits[: layers.shape[-2]].softmax(dim=0)
        return (layers * weights[:, None]).sum(dim=-2)


class SequenceMix(ScalarMix):
    def forward(self, sequences: Sequence[Tensor]) -> list[Tensor]:  # type: ignore[override]
        """Each (row, layer, width) becomes (row, width); one without rows may lack the layers."""
        return [
            ScalarMix.forward(self, rows) if len(rows) else rows.new_zeros(0, rows.shape[-1])
            for rows in sequences
        ]
