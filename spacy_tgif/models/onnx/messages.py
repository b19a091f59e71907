"""The parts of an ONNX model as plain data, and the model's bytes."""

from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from typing import Any

from numpy.typing import NDArray

RUNTIME_DOMAIN = "com.microsoft"  # That of ONNX Runtime's own operators.

Message = dict[str, Any]


def _schema() -> Any:
    """Load ONNX's schema alone. Importing the whole package takes longer than loading English."""
    package: Any = find_spec("onnx")
    spec: Any = PathFinder.find_spec("onnx_ml_pb2", package.submodule_search_locations)
    spec.loader.exec_module(module := module_from_spec(spec))
    return module


_SCHEMA = _schema()
_ATTRIBUTES = {
    int: ("i", "INT"),
    float: ("f", "FLOAT"),
    list: ("ints", "INTS"),
    dict: ("g", "GRAPH"),
}


def data_type(name: str) -> int:
    """Return ONNX's number for one of NumPy's types."""
    return _SCHEMA.TensorProto.DataType.Value("FLOAT" if name == "float32" else name.upper())


def node(
    operator: str, inputs: Any, outputs: list[str], domain: str = "", **attributes: Any
) -> Message:
    fields = [(name, value, *_ATTRIBUTES[type(value)]) for name, value in attributes.items()]
    own = [{"name": name, field: value, "type": kind} for name, value, field, kind in fields]
    ends = {"input": inputs, "output": outputs}
    return {"op_type": operator, "domain": domain, "attribute": own, **ends}


def tensor(name: str, kind: str = "float32", **details: Any) -> Message:
    return {"name": name, "type": {"tensor_type": {"elem_type": data_type(kind), **details}}}


def sequence(name: str, item: Message) -> Message:
    return {"name": name, "type": {"sequence_type": {"elem_type": item["type"]}}}


def graph(nodes: list[Message], inputs: list[Message], outputs: list[Message]) -> Message:
    return {"name": "graph", "node": nodes, "input": inputs, "output": outputs}


def constant(name: str, values: NDArray[Any], *, external: bool) -> Message:
    described = {"name": name, "dims": values.shape, "data_type": data_type(values.dtype.name)}
    if external:
        place = {"key": "location", "value": name}
        return described | {"data_location": "EXTERNAL", "external_data": [place]}
    return described | {"raw_data": values.tobytes()}


def model_bytes(own: Message) -> bytes:
    operators = [{"version": 17}, {"domain": RUNTIME_DOMAIN, "version": 1}]
    return _SCHEMA.ModelProto(graph=own, opset_import=operators, ir_version=8).SerializeToString()
