"""A Hugging Face encoder that reads words and returns one vector for each."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import accumulate
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_tgif.errors import InputError
from spacy_tgif.models.torch.packing import BERT_KINDS, Packed
from spacy_tgif.models.torch.pretrained_encoder import PretrainedEncoder, Reading
from spacy_tgif.models.torch.scalar_mix import ScalarMix
from spacy_tgif.models.torch.word_pieces import WordPieces
from spacy_tgif.segmentation.sentence_starts import likely_starts
from spacy_tgif.segmentation.windows import sentence_windows


class WordEncoder(PretrainedEncoder):
    """A word's vector is a mix of all layers at its last piece, in its most central window.

    In training, a paragraph may follow one of several other `conventions`, numbered from 1. Its
    pieces then get that one's vector added, so its habits are learnt for it and not for all text.
    """

    def __init__(
        self, *, window: int, stride: int, conventions: int = 0, **pretrained: Any
    ) -> None:
        super().__init__(**pretrained)
        self.mix = ScalarMix(layers=self.depth)
        self.window, self.stride = window, stride
        self.conventions = (
            nn.Parameter(torch.zeros(conventions, self.width)) if conventions else None
        )

    def forward(
        self, paragraphs: Sequence[Sequence[str]], conventions: Sequence[int] = ()
    ) -> Tensor:
        """The words of all paragraphs, in order: (word, width)."""
        readings = window_readings(
            paragraphs, self.word_pieces, self.window, self.stride, conventions
        )
        return self.read(list(readings), (self.width,))

    def _prepared_for(
        self, batch: Sequence[Reading], packed: Packed
    ) -> AbstractContextManager[Any]:
        """The vectors join at the first layer that learns, so that no gradient need go lower."""
        if not any(reading.convention for reading in batch):
            return nullcontext()
        if self.conventions is None or self.pretrained.config.model_type not in BERT_KINDS:
            raise InputError(
                "other_conventions needs an encoder of BERT's kind, and "
                "spacy_tgif.initialize_on_treebank.v1 as initialize.after_init; leave it out"
            )
        numbers = torch.zeros_like(packed.inputs["input_ids"])
        for start, reading in zip(packed.starts, batch, strict=True):
            numbers.view(-1)[start : start + len(reading.pieces)] = reading.convention
        vectors = functional.embedding(numbers, functional.pad(self.conventions, (0, 0, 1, 0)))
        layers = self.pretrained.encoder.layer
        first = next(own for own in layers if any(w.requires_grad for w in own.parameters()))
        return first.register_forward_pre_hook(lambda _, given: (given[0] + vectors, *given[1:]))

    def _rows(self, layers: Tensor) -> Tensor:
        return self.mix(layers)


def window_readings(
    paragraphs: Sequence[Sequence[str]],
    word_pieces: WordPieces,
    size: int,
    stride: int,
    conventions: Sequence[int] = (),
) -> Iterator[Reading]:
    words_before = 0
    for paragraph, convention in zip(paragraphs, conventions or [0] * len(paragraphs), strict=True):
        if not paragraph:
            continue
        by_word = [word_pieces(word) for word in paragraph]
        pieces = [piece for word in by_word for piece in word]
        last_pieces = [count - 1 for count in accumulate(map(len, by_word))]
        ends = [last_pieces[word - 1] + 1 for word in likely_starts(paragraph)]
        for window in sentence_windows(len(pieces), ends, size=size, stride=stride):
            first = bisect_left(last_pieces, window.keep_start)
            stop = bisect_left(last_pieces, window.keep_end)
            yield Reading(
                [word_pieces.start, *pieces[window.start : window.end], word_pieces.end],
                [1 + piece - window.start for piece in last_pieces[first:stop]],
                range(words_before + first, words_before + stop),
                convention,
            )
        words_before += len(paragraph)
