"""The paper's encoder for the parser: a sentence to a pass, all layers (TGIF, section 2.3)."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from torch import Tensor

from spacy_tgif.errors import InputError
from spacy_tgif.models.torch.pretrained_encoder import PretrainedEncoder, Reading
from spacy_tgif.models.torch.word_pieces import both_ends


class SentenceEncoder(PretrainedEncoder):
    def __init__(self, *, max_pieces: int, **pretrained: Any) -> None:
        super().__init__(**pretrained)
        self.max_pieces = max_pieces

    def forward(self, docs: Sequence[Sequence[Sequence[str]]]) -> Tensor:
        """(row, layer, width). Each document has a row for each word, then one for each root.

        A word is its last piece, and a sentence's root is the piece that starts it.
        """
        readings: list[Reading] = []
        word = 0
        for sentences in docs:
            root = word + sum(map(len, sentences))
            for sentence in sentences:
                by_word = fit_pieces(list(map(self.word_pieces, sentence)), self.max_pieces - 2)
                pieces = [piece for own in by_word for piece in own]
                readings.append(
                    Reading(
                        [self.word_pieces.start, *pieces, self.word_pieces.end],
                        list(accumulate(map(len, by_word), initial=0)),
                        [root, *range(word, word + len(sentence))],
                    )
                )
                word, root = word + len(sentence), root + 1
            word = root
        return self.read(readings, (self.depth, self.width))


def fit_pieces(words: list[list[int]], limit: int) -> list[list[int]]:
    """Drops pieces from the middle of the longest words until all fit (TGIF, section 5)."""
    if len(words) > limit:
        raise InputError(
            f"a sentence has {len(words)} words, and the encoder reads {limit} pieces; "
            "split it, or raise the transformer's max_pieces"
        )
    lengths = [len(word) for word in words]
    for _ in range(sum(lengths) - limit):
        lengths[lengths.index(max(lengths))] -= 1
    return [both_ends(word, length) for word, length in zip(words, lengths, strict=True)]
