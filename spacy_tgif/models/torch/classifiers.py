"""Classifiers that decide for each item of a sequence."""

from collections.abc import Sequence
from itertools import accumulate

import torch
from torch import Tensor, nn

BLOCK = 8192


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
        return [self.logits(items) for items in sequences]

    def logits(self, items: Tensor) -> Tensor:
        previous = nn.functional.pad(self.previous(items), (0, 0, 1, 0))[:-1]
        return self.output(self.dropout((self.current(items) + previous).relu()))[:, 0]


class TagClassifier(nn.Module):
    """A logit for each item and tag."""

    def __init__(self, *, width: int, tags: int) -> None:
        super().__init__()
        self.output = nn.Linear(width, tags)
        nn.init.zeros_(self.output.weight)

    @property
    def tags(self) -> int:
        return self.output.out_features

    def logits(self, items: Tensor) -> Tensor:
        """(item, width) -> (item, tag)."""
        return self.output(items)

    def forward(self, sequences: Sequence[Tensor], rows: Sequence[Tensor]) -> list[Tensor]:
        """Each sequence is (item, width), and becomes (row, tag) for the items in its `rows`."""
        items = sequences[0] if len(sequences) == 1 else torch.cat(list(sequences))
        offsets = accumulate(map(len, sequences), initial=0)
        chosen = torch.cat([own + offset for own, offset in zip(rows, offsets, strict=False)])
        logits = items.new_empty(len(chosen), self.tags)
        # In blocks, so that a long document's vectors and logits are never held twice.
        for start in range(0, len(chosen), BLOCK):
            logits[start : start + BLOCK] = self.logits(items[chosen[start : start + BLOCK]])
        return list(logits.split([len(own) for own in rows]))


class BundleClassifier(TagClassifier):
    """A logit for each bundle of features, as the sum of a logit for each of its values.

    So a rare bundle learns from all that share a value with it, and bundles cost no weights.
    A bundle is spelt `Case=Nom|POS=NOUN`; those of its values that are not in `values` count 0.
    """

    membership: Tensor  # (value, bundle)

    def __init__(self, *, width: int, values: Sequence[str], bundles: Sequence[str]) -> None:
        super().__init__(width=width, tags=len(values))
        rows = {value: row for row, value in enumerate(values)}
        places = [
            (rows[value], column)
            for column, bundle in enumerate(bundles)
            for value in bundle.split("|")
            if value in rows
        ]
        membership = torch.zeros(len(values), len(bundles))
        membership[tuple(torch.tensor(places, dtype=torch.long).reshape(-1, 2).T)] = 1.0
        self.register_buffer("membership", membership, persistent=False)

    @property
    def tags(self) -> int:
        return self.membership.shape[1]

    def logits(self, items: Tensor) -> Tensor:
        return self.output(items) @ self.membership
