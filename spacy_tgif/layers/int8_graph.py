"""The layers of a BERT-like encoder as an ONNX graph that multiplies in int8."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from spacy_tgif.layers.storage import SCALE

_RUNTIME = "com.microsoft"  # The domain of ONNX Runtime's own operators.


def encoder_graph(weights: Mapping[str, NDArray[Any]], config: Mapping[str, Any]) -> bytes:
    """`embedded` (1, piece, width) and `positions` -> the mix of all layers at those positions."""
    graph = _Graph(weights, config)
    layers = [graph.norm("embedded", "pretrained.embeddings.LayerNorm")]
    for number in range(config["num_hidden_layers"]):
        layers.append(graph.layer(layers[-1], f"pretrained.encoder.layer.{number}"))
    shares = np.exp(weights["mix.logits"] - weights["mix.logits"].max())
    parts = [
        graph.add("Mul", graph.add("Gather", layer, "positions", axis=1), graph.constant(share))
        for layer, share in zip(layers, shares / shares.sum(), strict=True)
    ]
    return graph.serialise(graph.add("Sum", *parts))


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, weights: Mapping[str, NDArray[Any]], config: Mapping[str, Any]) -> None:
        self._weights, self._config = weights, config
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def add(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def constant(self, values: Any) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(values), name))
        return name

    def layer(self, hidden: str, name: str) -> str:
        roles = (
            self.linear(hidden, f"{name}.attention.self.{r}") for r in ("query", "key", "value")
        )
        heads = self._config["num_attention_heads"]
        attended = self.add("MultiHeadAttention", *roles, num_heads=heads, domain=_RUNTIME)
        hidden = self.add("Add", hidden, self.linear(attended, f"{name}.attention.output.dense"))
        hidden = self.norm(hidden, f"{name}.attention.output.LayerNorm")
        wide = self.add("Gelu", self.linear(hidden, f"{name}.intermediate.dense"), domain=_RUNTIME)
        hidden = self.add("Add", hidden, self.linear_by_row(wide, f"{name}.output.dense"))
        return self.norm(hidden, f"{name}.output.LayerNorm")

    def norm(self, hidden: str, name: str) -> str:
        parts = (self._stored(f"{name}.{part}") for part in ("weight", "bias"))
        return self.add(
            "LayerNormalization", hidden, *parts, epsilon=self._config["layer_norm_eps"]
        )

    def linear(self, hidden: str, name: str) -> str:
        return self._product(hidden, name, self._stored(f"{name}.bias"))

    def linear_by_row(self, hidden: str, name: str) -> str:
        """A few pieces have huge values after GELU, and would leave the others a few bits."""
        peak = self.add("ReduceMax", hidden, axes=[-1])
        peak = self.add("Max", peak, self.constant(np.float32(0.2)))  # GELU is above -0.17.
        product = self._product(self.add("Mul", hidden, self.add("Reciprocal", peak)), name, "")
        return self.add("Add", self.add("Mul", product, peak), self._stored(f"{name}.bias"))

    def serialise(self, output: str) -> bytes:
        describe = helper.make_tensor_value_info
        inputs = [
            describe("embedded", TensorProto.FLOAT, [1, "piece", self._config["hidden_size"]]),
            describe("positions", TensorProto.INT64, ["word"]),
        ]
        outputs = [describe(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "encoder", inputs, outputs, self._constants)
        operator_sets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        return helper.make_model(
            graph, opset_imports=operator_sets, ir_version=8
        ).SerializeToString()

    def _product(self, hidden: str, name: str, bias: str) -> str:
        # Unsigned, since products of signed weights can saturate on processors without VNNI.
        matrix = self._weights[f"{name}.weight"].view(np.uint8).T ^ np.uint8(128)
        scales = self._weights[f"{name}.weight{SCALE}"][:, 0]
        zeros = np.full(len(scales), 128, dtype=np.uint8)
        operands = map(self.constant, (matrix, scales, zeros))
        return self.add("DynamicQuantizeMatMul", hidden, *operands, bias, domain=_RUNTIME)

    def _stored(self, name: str) -> str:
        return self.constant(self._weights[name])
