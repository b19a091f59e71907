"""A character sequence-to-sequence model with attention and copying (Turku, section 3.3)."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from spacy_tgif.models.torch.graph_scorer import IMPOSSIBLE
from spacy_tgif.models.torch.symbols import END, UNKNOWN, Source, SourceIds, Symbols

_REACH = 12  # Attention has a learnt bias for each distance from the diagonal, up to this.
_GROWTH = 16  # An output this much longer than its input has failed to end.


class _Encoded(NamedTuple):
    states: Tensor  # (word, position, 2 * hidden)
    is_symbol: Tensor  # (word, position): False for padding
    choices: Tensor  # (word, choice): the id that each choice writes; UNKNOWN if it is barred


class Rewriter(nn.Module):
    """Reads a word's characters and then its tags, and writes another string.

    Each step chooses among the alphabet, the input's characters, and those in lower case. So a
    character that training never saw can still be copied, and nothing unknown is ever written.
    """

    def __init__(
        self,
        *,
        characters: Sequence[str],
        tags: Sequence[str],
        embedding_size: int,
        hidden_size: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.symbols = Symbols(characters, tags)
        width = 2 * hidden_size
        self.embedding = nn.Embedding(len(self.symbols), embedding_size)
        self.forwards = nn.LSTM(embedding_size, hidden_size, batch_first=True)
        self.backwards = nn.LSTM(embedding_size, hidden_size, batch_first=True)
        self.decoder = nn.LSTM(embedding_size + width, width, batch_first=True)
        self.attention = nn.Linear(width, width, bias=False)
        self.distance = nn.Parameter(2.0 * (torch.arange(-_REACH, _REACH + 1) == 0))
        self.combination = nn.Linear(2 * width, width)
        self.generation = nn.Linear(width, self.symbols.writable)
        self.copying = nn.Linear(width, 2)
        self.dropout = nn.Dropout(dropout)

    def forward(self, sources: Sequence[Source], targets: Sequence[str] | None = None) -> Any:
        """With `targets`, their loss. Without, each source's output, or None if it fails."""
        ids = [SourceIds(self.symbols, source) for source in sources]
        encoded = self._encode([each.inputs for each in ids], [each.lowered for each in ids])
        if targets is not None:
            written = [each.write(target) for each, target in zip(ids, targets, strict=True)]
            return self._loss(encoded, self._padded(written))
        limits = [len(source.text) + _GROWTH for source in sources]
        outputs = zip(ids, self._greedy(encoded, max(limits)), limits, strict=True)
        return [each.read(output[:limit]) for each, output, limit in outputs]

    def _encode(self, inputs: list[list[int]], lowered: list[list[int]]) -> _Encoded:
        ids, lower = self._padded(inputs), self._padded(lowered)
        lengths = ids.new_tensor([len(each) for each in inputs])[:, None]
        positions = torch.arange(ids.shape[1], device=ids.device)
        is_symbol = positions < lengths
        embedded = self._embed(ids) + self._embed(lower)
        # Each word is mirrored within its own length: packed sequences train far slower.
        mirror = torch.where(is_symbol, lengths - 1 - positions, positions)[..., None]
        backwards = self.backwards(embedded.take_along_dim(mirror, 1))[0].take_along_dim(mirror, 1)
        states = torch.cat([self.forwards(embedded)[0], backwards], 2) * is_symbol[..., None]
        alphabet = torch.arange(self.symbols.writable, device=ids.device).expand(len(ids), -1)
        choices = torch.cat([alphabet, ids, lower], 1)
        is_tag = (choices >= self.symbols.writable) & (choices < len(self.symbols))
        return _Encoded(self.dropout(states), is_symbol, choices.masked_fill(is_tag, UNKNOWN))

    def _decode(self, encoded: _Encoded, previous: Tensor, first: int, memory: Any) -> Any:
        """Probabilities (word, step, choice) for the steps from `first`, and the new memory."""
        states = encoded.states
        steps = torch.arange(first, first + previous.shape[1], device=previous.device)
        positions = torch.arange(states.shape[1], device=previous.device)
        # Most outputs start as their inputs do, so each step also sees the input in its place.
        opposite = (
            states[:, steps.clamp(max=len(positions) - 1)] * (steps < len(positions))[:, None]
        )
        hidden, memory = self.decoder(torch.cat([self._embed(previous), opposite], 2), memory)
        bias = self.distance[(positions - steps[:, None]).clamp(-_REACH, _REACH) + _REACH]
        attention = self.attention(hidden) @ states.mT + bias
        attention = attention.masked_fill(~encoded.is_symbol[:, None], IMPOSSIBLE).log_softmax(2)
        context = attention.exp() @ states
        combined = self.dropout(self.combination(torch.cat([hidden, context], 2)).tanh())
        copies = (self.copying(combined)[..., None] + attention[:, :, None]).flatten(2)
        logits = torch.cat([self.generation(combined), copies], 2)
        barred = encoded.choices[:, None] == UNKNOWN
        return logits.masked_fill(barred, IMPOSSIBLE).softmax(2), memory

    def _loss(self, encoded: _Encoded, targets: Tensor) -> Tensor:
        previous = nn.functional.pad(targets[:, :-1], (1, 0), value=END)
        chances, _ = self._decode(encoded, previous, 0, None)
        right = (chances * (encoded.choices[:, None] == targets[..., None])).sum(2)
        return -(right[targets != UNKNOWN] + 1e-12).log().sum()

    def _greedy(self, encoded: _Encoded, longest: int) -> list[list[int]]:
        written = torch.full_like(encoded.choices[:, :1], END)
        ids, memory = int(encoded.choices.max()) + 1, None
        for step in range(longest):
            chances, memory = self._decode(encoded, written[:, -1:], step, memory)
            by_id = chances.new_zeros(len(chances), ids)
            best = by_id.scatter_add(1, encoded.choices, chances[:, 0]).argmax(1, keepdim=True)
            written = torch.cat([written, best], 1)
            if (written[:, 1:] == END).any(1).all():
                break
        return written[:, 1:].tolist()

    def _embed(self, ids: Tensor) -> Tensor:
        unknown = ids >= len(self.symbols)
        if self.training:  # Or the unknown character would never be learnt.
            unknown = unknown | (torch.rand_like(ids, dtype=torch.float) < self.dropout.p / 10)
        return self.embedding(ids.masked_fill(unknown, UNKNOWN))

    def _padded(self, rows: list[list[int]]) -> Tensor:
        width = max(map(len, rows))
        padded = [row + [UNKNOWN] * (width - len(row)) for row in rows]
        return torch.tensor(padded, device=self.distance.device)
