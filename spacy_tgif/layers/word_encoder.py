"""A Hugging Face encoder that reads words and returns one vector for each."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from spacy_tgif.layers.batching import length_groups
from spacy_tgif.layers.gelu import replace_gelus
from spacy_tgif.layers.packing import pack
from spacy_tgif.layers.scalar_mix import ScalarMix
from spacy_tgif.layers.word_pieces import WordPieces
from spacy_tgif.text.windows import windows


class _Reading(NamedTuple):
    """One window's pieces, and where in it the words from `first_word` on end."""

    pieces: list[int]
    first_word: int
    last_pieces: list[int]


class WordEncoder(nn.Module):
    """A word's vector is a mix of all layers at its last piece, in its most central window."""

    def __init__(
        self,
        *,
        config: dict[str, Any],
        tokenizer: str,
        special_ids: dict[str, int],
        window: int,
        stride: int,
        freeze_embeddings: bool,
    ) -> None:
        # Importing these takes seconds, which pipelines without an encoder should not pay.
        from transformers import AutoConfig, AutoModel  # noqa: PLC0415
        from transformers.initialization import no_init_weights  # noqa: PLC0415

        super().__init__()
        with no_init_weights():
            self.pretrained = AutoModel.from_config(
                AutoConfig.for_model(**config), dtype=torch.float32, trust_remote_code=False
            )
        if hasattr(self.pretrained, "pooler"):
            self.pretrained.pooler = None
        replace_gelus(self.pretrained)
        self.pretrained.get_input_embeddings().requires_grad_(not freeze_embeddings)
        self.width: int = self.pretrained.config.hidden_size
        self.mix = ScalarMix(layers=self.pretrained.config.num_hidden_layers + 1)
        self.word_pieces = WordPieces(tokenizer=tokenizer, special_ids=special_ids)
        self.window, self.stride = window, stride

    def forward(self, paragraphs: Sequence[Sequence[str]]) -> Tensor:
        """The words of all paragraphs, in order: (word, width)."""
        readings = list(self._readings(paragraphs))
        vectors = self.mix.logits.new_zeros(sum(map(len, paragraphs)), self.width)
        lengths = [len(reading.pieces) for reading in readings]
        for group in length_groups(lengths, least=2048, most=2048):
            batch = [readings[index] for index in group]
            words = [r.first_word + word for r in batch for word in range(len(r.last_pieces))]
            vectors[words] = self._encode(batch)
        return vectors

    def _readings(self, paragraphs: Sequence[Sequence[str]]) -> Iterator[_Reading]:
        words_before = 0
        start, end = self.word_pieces.start, self.word_pieces.end
        for paragraph in filter(None, paragraphs):
            by_word = [self.word_pieces(word) for word in paragraph]
            pieces = [piece for word in by_word for piece in word]
            last_pieces = [count - 1 for count in accumulate(map(len, by_word))]
            for window in windows(len(pieces), size=self.window, stride=self.stride):
                first = bisect_left(last_pieces, window.keep_start)
                kept = last_pieces[first : bisect_left(last_pieces, window.keep_end)]
                yield _Reading(
                    [start, *pieces[window.start : window.end], end],
                    words_before + first,
                    [1 + piece - window.start for piece in kept],
                )
            words_before += len(paragraph)

    def _encode(self, batch: Sequence[_Reading]) -> Tensor:
        packed = pack([r.pieces for r in batch], self.word_pieces.padding, self.pretrained)
        layers = self.pretrained(**packed.inputs, output_hidden_states=True).hidden_states
        wanted = packed.inputs["input_ids"].new_tensor(
            [
                start + piece
                for start, r in zip(packed.starts, batch, strict=True)
                for piece in r.last_pieces
            ]
        )
        return self.mix([layer.flatten(0, 1).index_select(0, wanted) for layer in layers])
