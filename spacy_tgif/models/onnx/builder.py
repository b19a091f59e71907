"""Building and running ONNX graphs."""

import os
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

# ONNX Runtime sends usage data unless this is set when it is imported. A user's own value stands.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime

if os.environ["ORT_DISABLE_TELEMETRY"] == "1":
    onnxruntime.disable_telemetry_events()  # For a program that imported it before us.

RUNTIME_DOMAIN = "com.microsoft"  # That of ONNX Runtime's own operators.
_LARGE_BYTES = 100_000

Session = Callable[..., list[NDArray[np.float32]]]


class Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, weights: Mapping[str, NDArray[Any]]) -> None:
        self.weights = weights
        self._inputs: list[Any] = []
        self._nodes: list[Any] = []
        self._constants: dict[str, NDArray[Any]] = {}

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
        self._constants[name] = np.asarray(values)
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

    def split(self, rows: str, parts: int) -> list[str]:
        """Equal parts of the last axis."""
        names = [f"node{len(self._nodes)}.{part}" for part in range(parts)]
        self._nodes.append(helper.make_node("Split", [rows], names, axis=-1))
        return names

    def session(self, *outputs: str) -> Session:
        """It takes an array for each input, and works on the caller's thread alone."""
        results = [_floats(name) for name in outputs]
        graph = helper.make_graph(self._nodes, "graph", self._inputs, results)
        return _start(graph, self._constants, keep_memory=False)

    def looped_session(self, output: str, *, axis: int) -> Session:
        """It takes a list of arrays for each input, runs on each in turn, and joins the outputs.

        A thread waits for the interpreter's lock after every call, often for longer than a short
        input takes. Memory is kept between calls, so the inputs must be of a bounded size.
        """
        node, tensor = helper.make_node, helper.make_tensor_value_info
        sequence = helper.make_tensor_sequence_value_info
        lists = [sequence(f"{x.name}s", x.type.tensor_type.elem_type, None) for x in self._inputs]
        steps = [
            *(node("SequenceAt", [f"{x.name}s", "turn"], [x.name]) for x in self._inputs),
            *self._nodes,
            node("SequenceInsert", ["before", output], ["after"]),
            node("Identity", ["goes"], ["goes_on"]),
        ]
        goes, goes_on = (tensor(name, TensorProto.BOOL, []) for name in ("goes", "goes_on"))
        before, after = (sequence(name, TensorProto.FLOAT, None) for name in ("before", "after"))
        given = [tensor("turn", TensorProto.INT64, []), goes, before]
        body = helper.make_graph(steps, "body", given, [goes_on, after])
        loop = [
            node("SequenceLength", [lists[0].name], ["turns"]),
            node("SequenceEmpty", [], ["none"]),
            node("Loop", ["turns", "", "none"], ["all"], body=body),
            node("ConcatFromSequence", ["all"], ["joined"], axis=axis),
        ]
        graph = helper.make_graph(loop, "graph", lists, [_floats("joined")])
        return _start(graph, self._constants, keep_memory=True)


def _floats(name: str) -> Any:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, None)


def _placeholder(name: str, values: NDArray[Any]) -> TensorProto:
    kind = helper.np_dtype_to_tensor_dtype(values.dtype)
    tensor = TensorProto(name=name, dims=values.shape, data_type=kind)
    tensor.data_location = TensorProto.EXTERNAL
    tensor.external_data.add(key="location", value=name)
    return tensor


def _start(graph: Any, constants: Mapping[str, NDArray[Any]], *, keep_memory: bool) -> Session:
    operator_sets = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
    model = helper.make_model(graph, opset_imports=operator_sets, ir_version=8)
    # Large constants go beside the model, since each step from here to a session would copy them.
    large = {}
    for name, values in constants.items():
        if values.nbytes < _LARGE_BYTES:
            model.graph.initializer.append(numpy_helper.from_array(values, name))
        else:
            model.graph.initializer.append(_placeholder(name, values))
            large[name] = onnxruntime.OrtValue.ortvalue_from_numpy(np.ascontiguousarray(values))
    options = onnxruntime.SessionOptions()
    if large:
        options.add_external_initializers([*large], [*large.values()])
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = keep_memory
    options.enable_mem_pattern = False  # It would keep a plan for every length.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(
        model.SerializeToString(), options, providers=["CPUExecutionProvider"]
    )
    session.constants = large  # ONNX Runtime does not promise to copy them.
    names, wanted = ([each.name for each in ends] for ends in (graph.input, graph.output))
    return lambda *arrays: session.run(wanted, dict(zip(names, arrays, strict=True)))
