"""Weights as safetensors bytes, which load without running any pickle.

A matrix is stored as floats; or as int8, beside a `:scale` for each row; or, from format 2, as
4-bit numbers. Those are the matrix less its `:mean` row, from -7 to 7 times the `:scale` of
their block of 64. Each has 8 added, and a byte holds two neighbours, the first in its low half.
"""

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from torch import Tensor, tensor

SCALE, MEAN = ":scale", ":mean"
WORD_EMBEDDINGS = "pretrained.embeddings.word_embeddings.weight"
# The key of an encoder's config which says that its word embeddings are stored in 4 bits.
FOUR_BITS = "four_bit_embeddings"
# Without VNNI, processors add pairs of byte products in 16 bits: larger weights could overflow.
FAST_PEAK = 64
_RUNS_IN_INT8 = "pretrained.encoder."
_TYPES = {"F32": "<f4", "F16": "<f2", "I64": "<i8", "I8": "i1", "U8": "u1"}
_ROWS = 4096
_BLOCK, _FOUR_BIT_PEAK = 64, 7
# The two numbers that each byte stands for.
FOUR_BIT_PAIRS = np.array([(byte % 16 - 8, byte // 16 - 8) for byte in range(256)], dtype="f")

_Stored = Mapping[str, NDArray[Any]]


def dump_weights(weights: dict[str, Tensor], **form: bool) -> bytes:
    return safetensors.numpy.save(stored_arrays(weights, **form))


def stored_arrays(
    weights: dict[str, Tensor], *, int8: bool = False, four_bit_embeddings: bool = False
) -> dict[str, NDArray[Any]]:
    """With `int8`, matrices take a byte for each weight, or word embeddings perhaps half a byte."""
    stored: dict[str, NDArray[Any]] = {}
    for name, weight in weights.items():
        values = weight.detach().cpu().contiguous().numpy()
        if not int8 or values.ndim != 2 or values.dtype.kind != "f":
            stored[name] = values
        elif four_bit_embeddings and name == WORD_EMBEDDINGS:
            stored |= _in_four_bits(name, values)
        else:
            peak = FAST_PEAK if name.startswith(_RUNS_IN_INT8) else 127
            stored |= _in_int8(name, values, peak)
    return stored


def load_weights(data: bytes) -> dict[str, Tensor]:
    stored = safetensors.numpy.load(data)
    return {
        name: tensor(row_reader(stored, name)(slice(None)) if name + SCALE in stored else values)
        for name, values in stored.items()
        if not name.endswith((SCALE, MEAN))
    }


def array_views(data: bytes) -> dict[str, NDArray[Any]]:
    """Return read-only arrays over an encoder's bytes, which safetensors' own reader would copy."""
    header = _header(data)
    return {
        name: np.ndarray(
            own["shape"], _TYPES[own["dtype"]], data, 8 + len(header) + own["data_offsets"][0]
        )
        for name, own in json.loads(header).items()
    }


def row_reader(stored: _Stored, name: str) -> Callable[[Any], NDArray[np.float32]]:
    """What gives some rows of a quantised matrix as floats, without unpacking the others."""
    values, scales = stored[name], stored[name + SCALE]
    if name + MEAN in stored:
        return partial(_from_four_bits, values, scales, stored[name + MEAN])
    return lambda rows: values[rows] * scales[rows]


def is_quantised(data: bytes) -> bool:
    return SCALE.encode() in _header(data)


def rounded_to_four_bits(matrix: Tensor) -> Tensor:
    """The values that storage would leave, so that training can get used to them."""
    stored = _in_four_bits("", matrix.detach().cpu().numpy())
    return tensor(row_reader(stored, "")(slice(None)))


def _header(data: bytes) -> bytes:
    return data[8 : 8 + int.from_bytes(data[:8], "little")]


def _in_int8(name: str, matrix: NDArray[np.float32], peak: int) -> dict[str, NDArray[Any]]:
    """A few rows at a time, since the embeddings of a large encoder take a gigabyte."""
    peaks = np.maximum(matrix.max(axis=1, keepdims=True), -matrix.min(axis=1, keepdims=True))
    scales, codes = peaks.clip(min=1e-12) / np.float32(peak), np.empty(matrix.shape, np.int8)
    for rows in (slice(start, start + _ROWS) for start in range(0, len(matrix), _ROWS)):
        codes[rows] = (matrix[rows] / scales[rows]).round()
    return {name: codes, name + SCALE: scales}


def _in_four_bits(name: str, matrix: NDArray[np.float32]) -> dict[str, NDArray[Any]]:
    mean = matrix.mean(axis=0)
    blocks = (matrix - mean).reshape(len(matrix), -1, np.gcd(_BLOCK, matrix.shape[1]))
    peaks = np.abs(blocks).max(axis=2, keepdims=True).clip(min=1e-4)
    scales = (peaks / _FOUR_BIT_PEAK).astype(np.float16)
    codes = ((blocks / scales).round() + 8).astype(np.uint8).reshape(len(matrix), -1)
    return {name: codes[:, ::2] | codes[:, 1::2] << 4, name + SCALE: scales, name + MEAN: mean}


def _from_four_bits(
    pairs: NDArray[np.uint8], scales: NDArray[np.float16], mean: NDArray[np.float32], rows: Any
) -> NDArray[np.float32]:
    pairs, own_scales = pairs[rows], scales[rows].astype("f")
    codes = FOUR_BIT_PAIRS[pairs]
    return (codes.reshape(*own_scales.shape[:2], -1) * own_scales).reshape(len(codes), -1) + mean
