"""`WordEncoder`'s inference in int8 on ONNX Runtime, without any Hugging Face model."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from spacy.training.batchers import minibatch_by_words

from spacy_tgif.models.onnx.encoder_graph import encoder_session
from spacy_tgif.models.torch.pretrained_encoder import Reading
from spacy_tgif.models.torch.threads import helpers, share_work
from spacy_tgif.models.torch.word_encoder import window_readings
from spacy_tgif.models.torch.word_pieces import MARKS_CASE, PIECE_MASK, TYPE_SHIFT, WordPieces

_PIECES_IN_A_CALL = 300


class Int8Encoder:
    """Each window runs alone. Activations take their int8 scale from the whole input, so in a
    batch a text's vectors would depend on its neighbours. It needs no padding either.
    """

    source: Any  # What the pipelines that share it were loaded from.

    def __init__(
        self,
        weights: Mapping[str, NDArray[Any]],
        *,
        config: dict[str, Any],
        tokenizer: str,
        special_ids: dict[str, int],
        window: int,
        stride: int,
    ) -> None:
        self._width = config["hidden_size"]
        self._session = encoder_session(weights, config)
        self._word_pieces = WordPieces(
            tokenizer=tokenizer, special_ids=special_ids, marks_case=config.get(MARKS_CASE, False)
        )
        self._window, self._stride = window, stride

    def __call__(self, paragraphs: Sequence[Sequence[str]]) -> torch.Tensor:
        """The words of all paragraphs, in order: (word, width)."""
        with helpers() as pool:
            return self.start(paragraphs, pool)()

    def start(
        self, paragraphs: Sequence[Sequence[str]], pool: Executor | None
    ) -> Callable[[], torch.Tensor]:
        """Sets `pool` reading. The callback joins in, and returns what `__call__` would."""
        readings = window_readings(paragraphs, self._word_pieces, self._window, self._stride)
        vectors = np.empty((sum(map(len, paragraphs)), self._width), dtype="f")

        def read(call: _Call) -> None:
            vectors[call.rows] = self._session(*call.inputs)[0][0]

        finish_reading = share_work(read, list(_calls(readings)), pool)

        def finish() -> torch.Tensor:
            finish_reading()
            return torch.from_numpy(vectors)

        return finish


class _Call(NamedTuple):
    inputs: list[list[NDArray[np.int64]]]
    rows: slice


def _calls(readings: Iterable[Reading]) -> Iterator[_Call]:
    """All the work in Python is done here, so that helper threads seldom need its lock."""
    kept = (reading for reading in readings if reading.rows)
    for group in minibatch_by_words(kept, _PIECES_IN_A_CALL, get_length=lambda r: len(r.pieces)):
        pieces = [np.array(reading.pieces, dtype=np.int64) for reading in group]
        inputs = [
            [own & PIECE_MASK for own in pieces],
            [own >> TYPE_SHIFT for own in pieces],
            [np.array(reading.positions, dtype=np.int64) for reading in group],
        ]
        yield _Call(inputs, slice(group[0].rows[0], group[-1].rows[-1] + 1))
