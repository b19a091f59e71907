"""Bidirectional simple recurrent units (Lei et al., 2018), laid out as in the `sru` package."""

import warnings
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn

_KEEP_STATE = 1e4  # A forget gate's logit that leaves the state as it is.


class SRULayer(nn.Module):
    """Normalises its input, and gives `hidden_size` numbers for each direction."""

    def __init__(self, *, input_size: int, hidden_size: int, dropout: float) -> None:
        super().__init__()
        self.input_size, self.hidden_size, self.dropout = input_size, hidden_size, dropout
        width = 2 * hidden_size
        # For each unit: candidate, forget gate, reset gate and, if sizes differ, the highway.
        parts = 3 if input_size == width else 4
        self.weight = nn.Parameter(torch.randn(input_size, width * parts) / input_size**0.5)
        self.weight_c = nn.Parameter(0.5 * torch.randn(2 * width))
        self.bias = nn.Parameter(torch.zeros(2 * width))
        self.layer_norm = nn.LayerNorm(input_size)

    def forward(self, items: Tensor, is_padding: Tensor) -> Tensor:
        """(time, sequence, input) and (time, sequence) -> (time, sequence, 2 * hidden)."""
        use_package = items.is_cuda and _has_cuda_kernel()
        return (self.by_package if use_package else self.by_torch)(items, is_padding)

    def by_package(self, items: Tensor, is_padding: Tensor) -> Tensor:
        cell = _package_cell(self.input_size, self.hidden_size, self.dropout).train(self.training)
        weights: dict[str, Tensor] = dict(self.named_parameters())
        return torch.func.functional_call(cell, weights, (items, None, is_padding))[0]

    def by_torch(self, items: Tensor, is_padding: Tensor) -> Tensor:
        shape = (*is_padding.shape, 2, self.hidden_size)  # (time, sequence, direction, unit)
        candidate, forget, reset, *projected = (
            (self.layer_norm(items) @ self.weight).view(*shape, -1).unbind(-1)
        )
        forget_weight, reset_weight = self.weight_c.view(2, 2, -1)
        forget_bias, reset_bias = self.bias.view(2, 2, -1)
        is_padding = is_padding[:, :, None, None]
        forget = (forget + forget_bias).masked_fill(is_padding, _KEEP_STATE)
        states = _states(_turned(candidate), _turned(forget), forget_weight)
        before, after = _turned(states[:-1]), _turned(states[1:])
        gate = (reset + reset_bias + before * reset_weight).sigmoid()
        # A unit is dropped for its whole sequence, which leaves it the highway.
        gate = gate * nn.functional.dropout(gate.new_ones(shape[1:]), self.dropout, self.training)
        highway = projected[0] if projected else items.view(shape)
        return torch.lerp(highway, after, gate).masked_fill(is_padding, 0.0).flatten(2)


def _states(candidates: Tensor, forgets: Tensor, forget_weight: Tensor) -> Tensor:
    """The state before the first step, and after each."""
    states = [torch.zeros_like(candidates[0])]
    for candidate, forget in zip(candidates, forgets, strict=True):
        kept = torch.addcmul(forget, states[-1], forget_weight).sigmoid()
        states.append(torch.lerp(candidate, states[-1], kept))
    return torch.stack(states)


def _turned(values: Tensor) -> Tensor:
    """Time reversed for the second direction, so that one loop serves both."""
    forwards, backwards = values.unbind(2)
    return torch.stack([forwards, backwards.flip(0)], dim=2)


@cache
def _package_cell(input_size: int, hidden_size: int, dropout: float) -> Any:
    """Lends its code, not its weights. The import compiles C++, which takes a minute."""
    from sru import SRUCell  # noqa: PLC0415

    layout = {"bidirectional": True, "layer_norm": True, "rescale": False}
    return SRUCell(input_size, hidden_size, dropout=dropout, **layout)


@cache
def _has_cuda_kernel() -> bool:
    """Tried out, since without a CUDA compiler the package imports, and fails only when run."""
    try:
        _package_cell(2, 1, 0.0).cuda()(torch.zeros(1, 1, 2, device="cuda"))
    except Exception as error:
        warnings.warn(
            f"the SRU runs in plain torch, which is slow on a GPU ({error}). Its CUDA kernel needs "
            "spacy_tgif[sru], a CUDA compiler and an older torch than 2.13, against which sru 2.6 "
            f"does not compile; this is torch {torch.__version__}",
            stacklevel=2,
        )
        return False
    return True
