"""The layers of a BERT-like encoder as an ONNX graph that multiplies in int8."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from spacy_tgif.models.onnx.builder import RUNTIME_DOMAIN, Graph, Session
from spacy_tgif.models.torch.storage import FAST_PEAK, SCALE


def encoder_session(weights: Mapping[str, NDArray[Any]], config: Mapping[str, Any]) -> Session:
    """Embeddings (1, piece, width) and positions -> the mix of all layers at those positions."""
    graph = _EncoderGraph(weights, config)
    embedded, positions = graph.input(), graph.input(TensorProto.INT64)
    hidden = graph.norm(embedded, "pretrained.embeddings.LayerNorm", graph.epsilon)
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
    return graph.session(graph.add("Sum", *parts), keep_memory=True)


class _EncoderGraph(Graph):
    def __init__(self, weights: Mapping[str, NDArray[Any]], config: Mapping[str, Any]) -> None:
        super().__init__(weights)
        self.epsilon, self._heads = config["layer_norm_eps"], config["num_attention_heads"]

    def layer(self, hidden: str, context: str, name: str) -> str:
        """The rows of `hidden` attend to those of `context`."""
        sources = {"query": hidden, "key": context, "value": context}
        roles = (self.linear(rows, f"{name}.attention.self.{r}") for r, rows in sources.items())
        seen = self.add("MultiHeadAttention", *roles, num_heads=self._heads, domain=RUNTIME_DOMAIN)
        hidden = self.add("Add", hidden, self.linear(seen, f"{name}.attention.output.dense"))
        hidden = self.norm(hidden, f"{name}.attention.output.LayerNorm", self.epsilon)
        wide = self.linear(hidden, f"{name}.intermediate.dense")
        wide = self.add("Gelu", wide, domain=RUNTIME_DOMAIN)
        hidden = self.add("Add", hidden, self._linear_by_row(wide, f"{name}.output.dense"))
        return self.norm(hidden, f"{name}.output.LayerNorm", self.epsilon)

    def linear(self, rows: str, name: str) -> str:
        return self._product(rows, name, self.stored(f"{name}.bias"))

    def _linear_by_row(self, rows: str, name: str) -> str:
        """A few pieces have huge values after GELU, and would leave the others a few bits."""
        peak = self.add("ReduceMax", rows, axes=[-1])
        peak = self.add("Max", peak, self.constant(np.float32(0.2)))  # GELU is above -0.17.
        product = self._product(self.add("Mul", rows, self.add("Reciprocal", peak)), name, "")
        return self.add("Add", self.add("Mul", product, peak), self.stored(f"{name}.bias"))

    def _product(self, rows: str, name: str, bias: str) -> str:
        matrix = self.weights[f"{name}.weight"].T
        scales = self.weights[f"{name}.weight{SCALE}"][:, 0]
        zero: Any = np.int8(0)
        if max(matrix.max(), -matrix.min()) > FAST_PEAK:  # The unsigned kernel is slower.
            matrix, zero = matrix.view(np.uint8) ^ np.uint8(128), np.uint8(128)
        operands = map(self.constant, (matrix, scales, zero))
        return self.add("DynamicQuantizeMatMul", rows, *operands, bias, domain=RUNTIME_DOMAIN)
