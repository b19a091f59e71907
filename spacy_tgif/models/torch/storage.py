"""Weights as safetensors bytes, which load without running any pickle."""

import safetensors.torch
import torch
from torch import Tensor

SCALE = ":scale"
# Without VNNI, processors add pairs of byte products in 16 bits: larger weights could overflow.
FAST_PEAK = 64
_RUNS_IN_INT8 = "pretrained.encoder."


def dump_weights(weights: dict[str, Tensor], *, int8: bool = False) -> bytes:
    """With `int8`, each matrix is stored as bytes and a scale for each of its rows."""
    stored = {}
    for name, weight in weights.items():
        values = weight.detach().cpu().contiguous()
        if int8 and values.dim() == 2 and values.is_floating_point():
            peak = FAST_PEAK if name.startswith(_RUNS_IN_INT8) else 127
            scale = values.abs().amax(dim=1, keepdim=True).clamp(min=1e-12) / peak
            stored[name + SCALE] = scale
            values = (values / scale).round().to(torch.int8)
        stored[name] = values
    return safetensors.torch.save(stored)


def load_weights(data: bytes) -> dict[str, Tensor]:
    stored = safetensors.torch.load(data)
    return {
        name: values * stored[name + SCALE] if name + SCALE in stored else values
        for name, values in stored.items()
        if not name.endswith(SCALE)
    }
