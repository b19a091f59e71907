"""Building and running ONNX graphs."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

RUNTIME_DOMAIN = "com.microsoft"  # That of ONNX Runtime's own operators.

Session = Callable[..., list[NDArray[np.float32]]]


class Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, weights: Mapping[str, NDArray[Any]]) -> None:
        self.weights = weights
        self._inputs: list[Any] = []
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def input(self, kind: int = TensorProto.FLOAT) -> str:
        name = f"input{len(self._inputs)}"
        self._inputs.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def add(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def constant(self, values: Any) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(values), name))
        return name

    def integers(self, *values: int) -> str:
        return self.constant(np.array(values, dtype=np.int64))

    def stored(self, name: str) -> str:
        return self.constant(self.weights[name])

    def linear(self, rows: str, name: str) -> str:
        bias = [self.stored(f"{name}.bias")] if f"{name}.bias" in self.weights else []
        return self.add("Gemm", rows, self.stored(f"{name}.weight"), *bias, transB=1)

    def norm(self, rows: str, name: str, epsilon: float) -> str:
        parts = (self.stored(f"{name}.{part}") for part in ("weight", "bias"))
        return self.add("LayerNormalization", rows, *parts, epsilon=epsilon)

    def shift(self, rows: str, distance: int) -> str:
        """Row `i` becomes what row `i - distance` was, or zeros."""
        before, after = max(distance, 0), max(-distance, 0)
        padded = self.add("Pad", rows, self.integers(before, 0, after, 0))
        end = -before or np.iinfo(np.int64).max
        return self.add("Slice", padded, self.integers(after), self.integers(end))

    def session(self, *outputs: str, keep_memory: bool = False) -> Session:
        """Takes an array for each input, and works on the caller's thread alone.

        `keep_memory` saves allocations, and suits only inputs of a bounded size.
        """
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "graph", self._inputs, results, self._constants)
        operator_sets = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
        model = helper.make_model(graph, opset_imports=operator_sets, ir_version=8)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = keep_memory
        options.enable_mem_pattern = False  # It would keep a plan for every length.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        session = onnxruntime.InferenceSession(
            model.SerializeToString(), options, providers=["CPUExecutionProvider"]
        )
        names, wanted = [each.name for each in self._inputs], list(outputs)
        return lambda *arrays: session.run(wanted, dict(zip(names, arrays, strict=True)))
