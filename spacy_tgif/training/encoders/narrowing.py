"""Narrower feed-forward layers for a BERT-like encoder, which then does less for each piece."""

from collections.abc import Sequence
from typing import Any

import torch
from spacy.language import Language
from torch import Tensor, nn

from spacy_tgif.errors import InputError
from spacy_tgif.models.shim import shims_of
from spacy_tgif.models.torch.packing import BERT_KINDS
from spacy_tgif.models.torch.word_encoder import WordEncoder

_DROPPED_AT_ONCE = 16
_RIDGE = 1e-4


def narrow_encoders(nlp: Language, paragraphs: Sequence[Sequence[str]], units: int) -> None:
    """Keep `units` in each layer, and refit them to do the others' work on these words."""
    for shim in (shim for _, component in nlp.components for shim in shims_of(component)):
        if isinstance(shim.module, WordEncoder):
            _narrow(shim.module.eval(), paragraphs, units)
            shim.cfg["config"]["intermediate_size"] = units


@torch.no_grad()
def _narrow(encoder: WordEncoder, paragraphs: Sequence[Sequence[str]], units: int) -> None:
    model = encoder.pretrained
    if model.config.model_type not in BERT_KINDS or not 0 < units <= model.config.intermediate_size:
        raise InputError(
            f"cannot narrow this {model.config.model_type} encoder to {units} units; "
            "give one of BERT's kind, and fewer units than its feed-forward layers have"
        )
    layers = list(model.encoder.layer)
    moments = [_Moments(layer.output.dense) for layer in layers]
    encoder(paragraphs)
    for layer, own in zip(layers, moments, strict=True):
        up, down = layer.intermediate.dense, layer.output.dense
        mean, covariance = own.finish()
        kept, weight = _prune(down.weight.double(), covariance, units)
        bias = down.bias + down.weight.double() @ mean - weight @ mean[kept]
        _assign(up, up.weight[kept], up.bias[kept])
        _assign(down, weight, bias)
    model.config.intermediate_size = units


class _Moments:
    """Of a layer's inputs."""

    def __init__(self, layer: nn.Linear) -> None:
        self._count = 0
        self._sums: Any = 0.0
        self._products: Any = 0.0
        self._hook = layer.register_forward_pre_hook(self._add)

    def _add(self, _: nn.Module, inputs: tuple[Tensor]) -> None:
        rows = inputs[0].flatten(0, -2).double()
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
    inverse = torch.linalg.inv(
        covariance + ridge * torch.eye(len(covariance), device=weight.device)
    )
    kept = torch.arange(len(covariance), device=weight.device)
    while len(kept) > units:
        order = (weight.square().sum(0) / inverse.diag()).argsort()
        count = min(_DROPPED_AT_ONCE, len(kept) - units)
        gone, rest = order[:count], order[count:].sort().values
        shift = torch.linalg.solve(inverse[gone][:, gone], inverse[gone][:, rest])
        weight = weight[:, rest] - weight[:, gone] @ shift
        inverse = inverse[rest][:, rest] - inverse[rest][:, gone] @ shift
        kept = kept[rest]
    return kept, weight


def _assign(layer: nn.Linear, weight: Tensor, bias: Tensor) -> None:
    layer.weight, layer.bias = nn.Parameter(weight.float()), nn.Parameter(bias.float())
    layer.out_features, layer.in_features = weight.shape
