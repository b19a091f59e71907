"""A Hugging Face encoder that reads words and returns one vector for each."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from torch import Tensor

from spacy_tgif.models.torch.pretrained_encoder import PretrainedEncoder, Reading
from spacy_tgif.models.torch.scalar_mix import ScalarMix
from spacy_tgif.models.torch.word_pieces import WordPieces
from spacy_tgif.text.windows import windows


class WordEncoder(PretrainedEncoder):
    """A word's vector is a mix of all layers at its last piece, in its most central window."""

    def __init__(self, *, window: int, stride: int, **pretrained: Any) -> None:
        super().__init__(**pretrained)
        self.mix = ScalarMix(layers=self.depth)
        self.window, self.stride = window, stride

    def forward(self, paragraphs: Sequence[Sequence[str]]) -> Tensor:
        """The words of all paragraphs, in order: (word, width)."""
        readings = window_readings(paragraphs, self.word_pieces, self.window, self.stride)
        return self.read(list(readings), (self.width,))

    def _rows(self, layers: Tensor) -> Tensor:
        return self.mix(layers)


def window_readings(
    paragraphs: Sequence[Sequence[str]], word_pieces: WordPieces, size: int, stride: int
) -> Iterator[Reading]:
    words_before = 0
    for paragraph in filter(None, paragraphs):
        by_word = [word_pieces(word) for word in paragraph]
        pieces = [piece for word in by_word for piece in word]
        last_pieces = [count - 1 for count in accumulate(map(len, by_word))]
        for window in windows(len(pieces), size=size, stride=stride):
            first = bisect_left(last_pieces, window.keep_start)
            stop = bisect_left(last_pieces, window.keep_end)
            yield Reading(
                [word_pieces.start, *pieces[window.start : window.end], word_pieces.end],
                [1 + piece - window.start for piece in last_pieces[first:stop]],
                range(words_before + first, words_before + stop),
            )
        words_before += len(paragraph)
