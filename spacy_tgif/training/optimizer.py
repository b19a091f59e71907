"""An optimizer that leaves torch's weights to torch, which is several times faster."""

from collections.abc import Iterable
from typing import Any

import torch
from spacy.util import registry
from thinc.api import Optimizer
from torch import nn


class TorchAdamW(Optimizer):
    """AdamW, with gradients clipped over each whole module. Thinc's own layers get Thinc's Adam."""

    def __init__(
        self, learn_rate: Any, *, encoder_scale: float, betas: tuple[float, float], decay: float
    ) -> None:
        super().__init__(learn_rate, beta1=betas[0], beta2=betas[1], L2=decay, use_averages=False)
        self.encoder_scale = encoder_scale
        self._optimizers: dict[nn.Module, torch.optim.AdamW] = {}

    def step_module(self, module: nn.Module) -> None:
        if module not in self._optimizers:
            self._optimizers[module] = self._optimizer_for(module)
        optimizer = self._optimizers[module]
        nn.utils.clip_grad_norm_(module.parameters(), self.grad_clip)
        for group in optimizer.param_groups:
            group["lr"] = self.learn_rate * group["scale"]
            for alias, weight in zip(group["params"], group["weights"], strict=True):
                alias.grad = weight.grad
        optimizer.step()
        optimizer.zero_grad()

    def _optimizer_for(self, module: nn.Module) -> torch.optim.AdamW:
        by_scale: dict[float, list[nn.Parameter]] = {}
        for name, weight in module.named_parameters():
            scale = self.encoder_scale if name.startswith("pretrained.") else 1.0
            by_scale.setdefault(scale, []).append(weight)
        # nlp.update(sgd=...) steps the transformer between its forward and backward passes,
        # which autograd would refuse if it saw the change: so step aliases of the weights.
        groups = [
            {"params": [weight.data for weight in weights], "weights": weights, "scale": scale}
            for scale, weights in by_scale.items()
        ]
        return torch.optim.AdamW(groups, betas=(self.b1, self.b2), weight_decay=self.L2, fused=True)


@registry.optimizers("spacy_tgif.AdamW.v1")
def create_optimizer(
    learn_rate: float,
    steps: int,
    warmup: float,
    beta1: float,
    beta2: float,
    weight_decay: float,
    encoder_rate: float | None = None,
) -> Optimizer:
    """Both rates rise over the `warmup` share of `steps`, then fall linearly to zero."""
    return TorchAdamW(
        _schedule(learn_rate, steps, max(1, round(warmup * steps))),
        encoder_scale=1.0 if encoder_rate is None else encoder_rate / learn_rate,
        betas=(beta1, beta2),
        decay=weight_decay,
    )


def _schedule(peak: float, steps: int, warmup_steps: int) -> Iterable[float]:
    return [
        peak * min(step / warmup_steps, (steps + 2 - step) / (steps + 2 - warmup_steps))
        for step in range(1, steps + 2)
    ]
