"""Building and running ONNX graphs."""

import os
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_tgif.models.onnx import messages
from spacy_tgif.models.onnx.messages import Message, node, sequence, tensor

# ONNX Runtime sends usage data unless this is set when it is imported. A user's own value stands.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime

if os.environ["ORT_DISABLE_TELEMETRY"] == "1":
    onnxruntime.disable_telemetry_events()  # For a program that imported it before us.

_LARGE_BYTES = 100_000

Session = Callable[..., list[NDArray[np.float32]]]


class Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, weights: Mapping[str, NDArray[Any]]) -> None:
        self.weights = weights
        self._inputs: list[Message] = []
        self._nodes: list[Message] = []
        self._constants: dict[str, NDArray[Any]] = {}

    def input(self, kind: str = "float32") -> str:
        name = f"input{len(self._inputs)}"
        self._inputs.append(tensor(name, kind))
        return name

    def add(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"node{len(self._nodes)}"
        self._nodes.append(node(operator, inputs, [name], **attributes))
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
        self._nodes.append(node("Split", [rows], names, axis=-1))
        return names

    def session(self, *outputs: str) -> Session:
        """It takes an array for each input, and works on the caller's thread alone."""
        graph = messages.graph(self._nodes, self._inputs, [tensor(name) for name in outputs])
        return _start(graph, self._constants, keep_memory=False)

    def looped_session(self, output: str, *, axis: int) -> Session:
        """It takes a list of arrays for each input, runs on each in turn, and joins the outputs.

        A thread waits for the interpreter's lock after every call, often for longer than a short
        input takes. Memory is kept between calls, so the inputs must be of a bounded size.
        """
        lists = [sequence(f"{x['name']}s", x) for x in self._inputs]
        steps = [
            *(node("SequenceAt", [f"{x['name']}s", "turn"], [x["name"]]) for x in self._inputs),
            *self._nodes,
            node("SequenceInsert", ["before", output], ["after"]),
            node("Identity", ["goes"], ["goes_on"]),
        ]
        goes, goes_on = (tensor(name, "bool", shape={}) for name in ("goes", "goes_on"))
        before, after = (sequence(name, tensor(output)) for name in ("before", "after"))
        given = [tensor("turn", "int64", shape={}), goes, before]
        body = messages.graph(steps, given, [goes_on, after])
        loop = [
            node("SequenceLength", [lists[0]["name"]], ["turns"]),
            node("SequenceEmpty", [], ["none"]),
            node("Loop", ["turns", "", "none"], ["all"], body=body),
            node("ConcatFromSequence", ["all"], ["joined"], axis=axis),
        ]
        graph = messages.graph(loop, lists, [tensor("joined")])
        return _start(graph, self._constants, keep_memory=True)


def _start(graph: Message, constants: Mapping[str, NDArray[Any]], *, keep_memory: bool) -> Session:
    # Large constants go beside the model, since each step from here to a session would copy them.
    large = {
        name: onnxruntime.OrtValue.ortvalue_from_numpy(np.ascontiguousarray(values))
        for name, values in constants.items()
        if values.nbytes >= _LARGE_BYTES
    }
    graph["initializer"] = [
        messages.constant(name, values, external=name in large)
        for name, values in constants.items()
    ]
    options = onnxruntime.SessionOptions()
    if large:
        options.add_external_initializers([*large], [*large.values()])
    for name, values in large.items():
        options.add_initializer(name, values)
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = keep_memory
    options.enable_mem_pattern = False  # It would keep a plan for every length.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(
        messages.model_bytes(graph), options, providers=["CPUExecutionProvider"]
    )
    session.constants = large  # ONNX Runtime does not promise to copy them.
    names, wanted = ([each["name"] for each in graph[ends]] for ends in ("input", "output"))
    return lambda *arrays: session.run(wanted, dict(zip(names, arrays, strict=True)))
