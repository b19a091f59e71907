from collections.abc import Sequence

import torch
from torch import Tensor, nn


class HashedCNN(nn.Module):
    """Dilated convolutions over items (characters or tokens) described by hashed features."""

    def __init__(
        self,
        *,
        features: int,
        rows: int,
        feature_size: int,
        width: int,
        dilations: Sequence[int],
        dropout: float,
    ) -> None:
        super().__init__()
        self.embedding = nn.Embedding(rows, feature_size)
        # Small, so that a feature that training never saw says next to nothing.
        nn.init.normal_(self.embedding.weight, std=0.02)
        self.projection = nn.Linear(features * feature_size, width)
        self.dilations = list(dilations)
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in dilations)
        self.convolutions = nn.ModuleList(nn.Linear(3 * width, width) for _ in dilations)
        self.feature_dropout = dropout

    def forward(self, sequences: Sequence[Tensor]) -> list[Tensor]:
        """Each sequence is (item, feature) hashes, and becomes (item, width)."""
        # One long sequence needs no padding; zeroed gaps keep its parts from seeing each other.
        gap = max(self.dilations)
        hashes = torch.cat(
            [nn.functional.pad(part, (0, 0, 0, gap), value=-1) for part in sequences]
        )
        is_item = hashes[:, :1] >= 0
        features = self.embedding(hashes % self.embedding.num_embeddings)
        if self.training:
            # Whole features are dropped, as they are for words that training never saw.
            features = features * (torch.rand_like(features[..., :1]) >= self.feature_dropout)
        hidden = self.projection(features.flatten(1))
        for reach, norm, convolution in zip(
            self.dilations, self.norms, self.convolutions, strict=True
        ):
            items = norm(hidden) * is_item
            padded = nn.functional.pad(items, (0, 0, reach, reach))
            context = torch.cat([padded[: -2 * reach], items, padded[2 * reach :]], dim=1)
            hidden = hidden + convolution(context).relu()
        return list(hidden[is_item[:, 0]].split([len(part) for part in sequences]))
