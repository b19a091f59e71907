"""`WordEncoder`'s inference in int8 on ONNX Runtime, without any Hugging Face model."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import onnxruntime
import torch
from numpy.typing import NDArray

from spacy_tgif.layers.int8_graph import encoder_graph
from spacy_tgif.layers.pretrained_encoder import Reading
from spacy_tgif.layers.storage import SCALE
from spacy_tgif.layers.word_encoder import window_readings
from spacy_tgif.layers.word_pieces import WordPieces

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
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Threads take whole windows instead.
        options.enable_mem_pattern = False  # It would keep a plan for every length.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._session = onnxruntime.InferenceSession(
            encoder_graph(weights, config), options, providers=["CPUExecutionProvider"]
        )
        self._pieces, positions, types = (
            (weights[name], weights[name + SCALE])
            for name in map(_EMBEDDINGS.format, ("word", "position", "token_type"))
        )
        # RoBERTa numbers its positions from just past the padding's id.
        first = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
        self._positions = np.multiply(*positions)[first:] + np.multiply(*types)[0]
        self._word_pieces = WordPieces(tokenizer=tokenizer, special_ids=special_ids)
        self._window, self._stride = window, stride

    def __call__(self, paragraphs: Sequence[Sequence[str]]) -> torch.Tensor:
        """The words of all paragraphs, in order: (word, width)."""
        readings = list(window_readings(paragraphs, self._word_pieces, self._window, self._stride))
        vectors = np.empty((sum(map(len, paragraphs)), self._positions.shape[1]), dtype="f")

        def read(reading: Reading) -> None:
            vectors[reading.rows] = self._read(reading)

        threads = min(torch.get_num_threads(), len(readings))
        if threads > 1:
            # Made for each call, as a pool would not survive a fork.
            with ThreadPoolExecutor(threads) as pool:
                list(pool.map(read, sorted(readings, key=lambda each: -len(each.pieces))))
        else:
            list(map(read, readings))
        return torch.from_numpy(vectors)

    def _read(self, reading: Reading) -> NDArray[np.float32]:
        table, scales = self._pieces
        pieces = np.array(reading.pieces)
        embedded = table[pieces] * scales[pieces] + self._positions[: len(pieces)]
        inputs = {"embedded": embedded[None], "positions": np.array(reading.positions, np.int64)}
        return self._session.run(None, inputs)[0][0]
