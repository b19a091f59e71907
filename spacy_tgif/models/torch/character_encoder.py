"""TGIF's character model (section 4.1): embeddings under a stack of SRU layers."""

from collections import Counter
from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn

from spacy_tgif.models.torch.batching import length_groups
from spacy_tgif.models.torch.sru import SRULayer
from spacy_tgif.segmentation.windows import windows

MASK = ""  # No character of a text is empty.
_MASK_ID, _UNKNOWN_ID = range(2)
_GROUP_CHARACTERS = 65_536


def learn_alphabet(sequences: Iterable[Sequence[str]], size: int) -> list[str]:
    """The commonest characters, leaving room for the mask and for all the others."""
    counts = Counter(character for sequence in sequences for character in sequence)
    return [character for character, _ in counts.most_common(size - 2)]


class CharacterEncoder(nn.Module):
    """Reads a sequence of more than `window` characters in overlapping parts."""

    def __init__(
        self,
        *,
        alphabet: list[str],
        embedding_size: int,
        hidden_size: int,
        layers: int,
        dropout: float,
        window: int,
    ) -> None:
        super().__init__()
        self._ids = {MASK: _MASK_ID} | {each: index for index, each in enumerate(alphabet, 2)}
        self.embedding = nn.Embedding(len(alphabet) + 2, embedding_size)
        self.layers = nn.ModuleList(
            SRULayer(input_size=size, hidden_size=hidden_size, dropout=dropout)
            for size in [embedding_size, *[2 * hidden_size] * (layers - 1)]
        )
        self.norm = nn.LayerNorm(2 * hidden_size)
        self.window = window

    def ids(self, characters: Iterable[str]) -> list[int]:
        """A rare cluster passes for its first code point, if that is known."""
        return [self._ids.get(each, self._ids.get(each[:1], _UNKNOWN_ID)) for each in characters]

    def forward(self, sequences: Sequence[Sequence[str]]) -> list[Tensor]:
        """Each sequence becomes (character, 2 * hidden)."""
        device = self.embedding.weight.device
        cuts = [
            (index, window)
            for index, sequence in enumerate(sequences)
            for window in windows(len(sequence), size=self.window, stride=self.window * 7 // 8)
        ]
        parts = [
            torch.tensor(self.ids(sequences[index][window.start : window.end]), device=device)
            for index, window in cuts
        ]
        outputs: dict[int, Tensor] = {}
        for group in length_groups(list(map(len, parts)), least=8192, most=_GROUP_CHARACTERS):
            outputs.update(zip(group, self._read([parts[part] for part in group]), strict=True))
        kept: list[list[Tensor]] = [[] for _ in sequences]
        for part, (index, (start, _, keep_start, keep_end)) in enumerate(cuts):
            kept[index].append(outputs[part][keep_start - start : keep_end - start])
        return [torch.cat(own) for own in kept]

    def _read(self, parts: list[Tensor]) -> Sequence[Tensor]:
        ids = nn.utils.rnn.pad_sequence(parts, padding_value=-1)  # (time, sequence)
        hidden = self.embedding(ids.clamp(min=0))
        for layer in self.layers:
            hidden = layer(hidden, ids < 0)
        return self.norm(hidden).unbind(1)
