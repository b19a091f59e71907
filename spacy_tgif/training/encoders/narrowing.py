"""Narrower feed-forward layers for a BERT-like encoder, which then does less for each piece."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from spacy_tgif.errors import InputError
from spacy_tgif.models.shim import ModuleShim
from spacy_tgif.models.torch.packing import BERT_KINDS

_DROPPED_AT_ONCE = 16
_RIDGE = 1e-4
_PARTS = ("intermediate", "output")


@torch.no_grad()
def narrow(shim: ModuleShim, paragraphs: Sequence[Sequence[str]], units: int) -> None:
    """Keep `units` in each layer, and refit them to do the others' work on these words.

    The fit needs float64, which Apple's GPUs lack, so only CUDA's make it in place of the CPU.
    """
    encoder, config = shim.module.eval(), shim.cfg["config"]
    if config["model_type"] not in BERT_KINDS or not 0 < units <= config["intermediate_size"]:
        raise InputError(
            f"cannot narrow this {config['model_type']} encoder to {units} units; "
            "give one of BERT's kind, and fewer units than its feed-forward layers have"
        )
    device = shim.device if shim.device.type == "cuda" else torch.device("cpu")
    moments = [_Moments(layer.output.dense, device) for layer in encoder.pretrained.encoder.layer]
    encoder(paragraphs)
    weights = {name: weight.to(device) for name, weight in encoder.state_dict().items()}
    for number, own in enumerate(moments):
        up, down = (f"pretrained.encoder.layer.{number}.{part}.dense." for part in _PARTS)
        mean, covariance = own.finish()
        wide = weights[down + "weight"].double()
        kept, weight = _prune(wide, covariance, units)
        weights |= {up + name: weights[up + name][kept] for name in ("weight", "bias")}
        bias = weights[down + "bias"] + wide @ mean - weight @ mean[kept]
        weights |= {down + "weight": weight.float(), down + "bias": bias.float()}
    shim.rebuild(weights, config=config | {"intermediate_size": units})


class _Moments:
    """The mean and the covariance of a layer's inputs."""

    def __init__(self, layer: nn.Linear, device: torch.device) -> None:
        self._count, self._device = 0, device
        self._sums: Any = 0.0
        self._products: Any = 0.0
        self._hook = layer.register_forward_pre_hook(self._add)

    def _add(self, _: nn.Module, inputs: tuple[Tensor]) -> None:
        rows = inputs[0].flatten(0, -2).to(self._device).double()
        self._count += len(rows)
        self._sums += rows.sum(0)
        self._products += rows.T @ rows

    def finish(self) -> tuple[Tensor, Tensor]:
        self._hook.remove()
        mean = self._sums / self._count
        return mean, self._products / self._count - mean[:, None] * mean


def _prune(weight: Tensor, covariance: Tensor, units: int) -> tuple[Tensor, Tensor]:
    """Optimal Brain Surgeon: drop the inputs that least squares on the rest replaces best."""
    ridge = _RIDGE * covariance.diag().mean()
    kept = torch.arange(len(covariance), device=weight.device)
    inverse = torch.linalg.inv(covariance + ridge * (kept == kept[:, None]))
    while len(kept) > units:
        order = (weight.square().sum(0) / inverse.diag()).argsort()
        count = min(_DROPPED_AT_ONCE, len(kept) - units)
        gone, rest = order[:count], order[count:].sort().values
        shift = torch.linalg.solve(inverse[gone][:, gone], inverse[gone][:, rest])
        weight = weight[:, rest] - weight[:, gone] @ shift
        inverse = inverse[rest][:, rest] - inverse[rest][:, gone] @ shift
        kept = kept[rest]
    return kept, weight
