"""A BERT-like encoder as an ONNX graph that multiplies in int8."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_tgif.models.onnx.builder import Graph, Session
from spacy_tgif.models.onnx.messages import RUNTIME_DOMAIN, data_type
from spacy_tgif.models.torch.packing import first_position
from spacy_tgif.models.torch.storage import (
    FAST_PEAK,
    FOUR_BIT_PAIRS,
    MEAN,
    SCALE,
    WORD_EMBEDDINGS,
    row_reader,
)

_EMBEDDINGS = "pretrained.embeddings.{}_embeddings.weight"


def encoder_session(weights: Mapping[str, NDArray[Any]], config: Mapping[str, Any]) -> Session:
    """It takes three lists, with an array for each window: pieces, token types and positions.

    It returns the mix of all layers at those positions, (1, position, width).
    """
    graph = _EncoderGraph(weights, config)
    pieces, types, positions = (graph.input("int64") for _ in range(3))
    hidden = graph.embed(pieces, types)
    layers = []
    for number in range(depth := config["num_hidden_layers"]):
        layers.append(graph.add("Gather", hidden, positions, axis=1))
        # Nothing reads the top layer's other positions.
        queries = layers[-1] if number == depth - 1 else hidden
        hidden = graph.layer(queries, hidden, f"pretrained.encoder.layer.{number}")
    shares = np.exp(weights["mix.logits"] - weights["mix.logits"].max())
    parts = [
        graph.add("Mul", layer, graph.constant(share))
        for layer, share in zip([*layers, hidden], shares / shares.sum(), strict=True)
    ]
    return graph.looped_session(graph.add("Sum", *parts), axis=1)


class _EncoderGraph(Graph):
    def __init__(self, weights: Mapping[str, NDArray[Any]], config: Mapping[str, Any]) -> None:
        super().__init__(weights)
        self._epsilon, self._heads = config["layer_norm_eps"], config["num_attention_heads"]
        self._first_position = first_position(config["model_type"], config["pad_token_id"])

    def embed(self, pieces: str, types: str) -> str:
        """(piece,) twice -> (1, piece, width)."""
        places, kinds = (
            row_reader(self.weights, _EMBEDDINGS.format(name))(slice(first, None))
            for name, first in (("position", self._first_position), ("token_type", 0))
        )
        count = self.add("Shape", pieces)
        placed = self.add("Slice", self.constant(places), self.integers(0), count)
        rest = self.add("Add", placed, self.add("Gather", self.constant(kinds), types))
        rows = self.add("Unsqueeze", self.add("Add", self._words(pieces), rest), self.integers(0))
        return self.norm(rows, "pretrained.embeddings.LayerNorm", self._epsilon)

    def _words(self, pieces: str) -> str:
        """The embeddings stay as they are stored, and only these rows become floats."""
        rows, scales = (
            self.add("Gather", self.stored(WORD_EMBEDDINGS + part), pieces) for part in ("", SCALE)
        )
        if WORD_EMBEDDINGS + MEAN not in self.weights:
            return self.add("Mul", self._cast(rows, "float32"), scales)
        indices = self._cast(rows, "int64")
        numbers = self.add("Gather", self.constant(FOUR_BIT_PAIRS), indices)
        count = self.weights[WORD_EMBEDDINGS + SCALE].shape[1]
        blocks = self.add("Reshape", numbers, self.integers(0, count, -1))
        scaled = self.add("Mul", blocks, self._cast(scales, "float32"))
        centred = self.add("Reshape", scaled, self.integers(0, -1))
        return self.add("Add", centred, self.stored(WORD_EMBEDDINGS + MEAN))

    def _cast(self, rows: str, kind: str) -> str:
        return self.add("Cast", rows, to=data_type(kind))

    def layer(self, hidden: str, context: str, name: str) -> str:
        """The rows of `hidden` attend to those of `context`."""
        names = [f"{name}.attention.self.{role}" for role in ("query", "key", "value")]
        if hidden == context:
            roles = self._linears(context, names)
        else:
            roles = [self.linear(hidden, names[0]), *self._linears(context, names[1:])]
        seen = self.add("MultiHeadAttention", *roles, num_heads=self._heads, domain=RUNTIME_DOMAIN)
        hidden = self.add("Add", hidden, self.linear(seen, f"{name}.attention.output.dense"))
        hidden = self.norm(hidden, f"{name}.attention.output.LayerNorm", self._epsilon)
        wide = self.linear(hidden, f"{name}.intermediate.dense")
        wide = self.add("Gelu", wide, domain=RUNTIME_DOMAIN)
        hidden = self.add("Add", hidden, self._linear_by_row(wide, f"{name}.output.dense"))
        return self.norm(hidden, f"{name}.output.LayerNorm", self._epsilon)

    def linear(self, rows: str, name: str) -> str:
        return self._product(rows, [name], self.stored(f"{name}.bias"))

    def _linears(self, rows: str, names: Sequence[str]) -> list[str]:
        """Several layers over the same rows, which one product rounds to int8 only once."""
        bias = np.concatenate([self.weights[f"{name}.bias"] for name in names])
        return self.split(self._product(rows, names, self.constant(bias)), len(names))

    def _linear_by_row(self, rows: str, name: str) -> str:
        """A few pieces have huge values after GELU, and would leave the others a few bits."""
        peak = self.add("ReduceMax", rows, axes=[-1])
        peak = self.add("Max", peak, self.constant(np.float32(0.2)))  # GELU is above -0.17.
        product = self._product(self.add("Mul", rows, self.add("Reciprocal", peak)), [name], "")
        return self.add("Add", self.add("Mul", product, peak), self.stored(f"{name}.bias"))

    def _product(self, rows: str, names: Sequence[str], bias: str) -> str:
        matrix = np.concatenate([self.weights[f"{name}.weight"] for name in names]).T
        scales = np.concatenate([self.weights[f"{name}.weight{SCALE}"][:, 0] for name in names])
        zero: Any = np.int8(0)
        if max(matrix.max(), -matrix.min()) > FAST_PEAK:  # The unsigned kernel is slower.
            matrix, zero = matrix.view(np.uint8) ^ np.uint8(128), np.uint8(128)
        operands = map(self.constant, (matrix, scales, zero))
        return self.add("DynamicQuantizeMatMul", rows, *operands, bias, domain=RUNTIME_DOMAIN)
