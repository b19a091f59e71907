"""`WordEncoder`'s inference in int8 on ONNX Runtime, without any Hugging Face model."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from spacy_tgif.models.onnx.encoder_graph import encoder_session
from spacy_tgif.models.torch.packing import first_position
from spacy_tgif.models.torch.pretrained_encoder import Reading
from spacy_tgif.models.torch.storage import SCALE
from spacy_tgif.models.torch.threads import helpers, share_work
from spacy_tgif.models.torch.word_encoder import window_readings
from spacy_tgif.models.torch.word_pieces import WordPieces

_EMBEDDINGS = "pretrained.embeddings.{}_embeddings.weight"


class Int8Encoder:
    """Each window runs alone. Activations take their int8 scale from the whole input, so in a
    batch a text's vectors would depend on its neighbours. It needs no padding either.
    """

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
        self._session = encoder_session(weights, config)
        self._pieces, positions, types = (
            (weights[name], weights[name + SCALE])
            for name in map(_EMBEDDINGS.format, ("word", "position", "token_type"))
        )
        first = first_position(config["model_type"], config["pad_token_id"])
        self._positions = np.multiply(*positions)[first:] + np.multiply(*types)[0]
        self._word_pieces = WordPieces(tokenizer=tokenizer, special_ids=special_ids)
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
        # The longest first, so that the threads finish together.
        ordered = sorted((r for r in readings if r.rows), key=lambda each: -len(each.pieces))
        vectors = np.empty((sum(map(len, paragraphs)), self._positions.shape[1]), dtype="f")

        def read(reading: Reading) -> None:
            vectors[reading.rows] = self._read(reading)

        finish_reading = share_work(read, ordered, pool)

        def finish() -> torch.Tensor:
            finish_reading()
            return torch.from_numpy(vectors)

        return finish

    def _read(self, reading: Reading) -> NDArray[np.float32]:
        table, scales = self._pieces
        pieces = np.array(reading.pieces)
        embedded = table[pieces] * scales[pieces] + self._positions[: len(pieces)]
        return self._session(embedded[None], np.array(reading.positions, np.int64))[0][0]
