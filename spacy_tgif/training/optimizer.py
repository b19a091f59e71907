"""Optimizers that leave torch's weights to torch, which is several times faster."""

from collections.abc import Iterable
from functools import partial
from typing import Any, Literal
from weakref import WeakKeyDictionary

import torch
from spacy.util import registry
from thinc.api import Optimizer
from torch import nn


class TorchOptimizer(Optimizer):
    """AdamW or RAdam, with gradients clipped over each whole module.

    Thinc's own layers get Thinc's version.
    """

    def __init__(self, learn_rate: Any, *, encoder_scale: float, **settings: Any) -> None:
        super().__init__(learn_rate, use_averages=False, **settings)
        self.encoder_scale = encoder_scale
        # A module that is built again, as a narrowed one is, starts afresh.
        self._optimizers: WeakKeyDictionary[nn.Module, torch.optim.Optimizer] = WeakKeyDictionary()

    def step_module(self, module: nn.Module) -> None:
        optimizer = self.optimizer_of(module)
        nn.utils.clip_grad_norm_(module.parameters(), self.grad_clip)
        for group, (scale, weights) in zip(
            optimizer.param_groups, self._by_scale(module).items(), strict=True
        ):
            group["lr"] = self.learn_rate * scale
            for alias, weight in zip(group["params"], weights, strict=True):
                alias.grad = weight.grad
        optimizer.step()
        optimizer.zero_grad()

    def optimizer_of(self, module: nn.Module) -> torch.optim.Optimizer:
        if module not in self._optimizers:
            # nlp.update(sgd=...) steps the transformer between its forward and backward passes,
            # which autograd would refuse if it saw the change: so step aliases of the weights.
            groups = [
                {"params": [weight.data for weight in weights]}
                for weights in self._by_scale(module).values()
            ]
            kind = _RADAM if self.use_radam else _ADAMW
            self._optimizers[module] = kind(groups, betas=(self.b1, self.b2), weight_decay=self.L2)
        return self._optimizers[module]

    def _by_scale(self, module: nn.Module) -> dict[float, list[nn.Parameter]]:
        by_scale: dict[float, list[nn.Parameter]] = {}
        for name, weight in module.named_parameters():
            scale = self.encoder_scale if name.startswith("pretrained.") else 1.0
            by_scale.setdefault(scale, []).append(weight)
        return by_scale


_ADAMW = partial(torch.optim.AdamW, fused=True)
_RADAM = partial(torch.optim.RAdam, decoupled_weight_decay=True)


@registry.optimizers("spacy_tgif.AdamW.v1")
def create_optimizer(
    learn_rate: float,
    steps: int | Literal["${training.max_steps}"],
    warmup: float,
    beta1: float,
    beta2: float,
    weight_decay: float,
    encoder_rate: float | None = None,
) -> Optimizer:
    """Make torch's AdamW, with a separate rate for the encoder.

    Both rates rise over the `warmup` share of `steps`, and then fall linearly to zero. Outside
    `spacy train`, as in `nlp.resume_training`, spaCy does not fill in the config's reference to the
    number of steps, and the rates are constant.
    """
    return TorchOptimizer(
        _schedule(learn_rate, steps, warmup) if isinstance(steps, int) else learn_rate,
        encoder_scale=_scale(learn_rate, encoder_rate),
        beta1=beta1,
        beta2=beta2,
        L2=weight_decay,
    )


@registry.optimizers("spacy_tgif.RAdam.v1")
def create_radam(
    learn_rate: float, weight_decay: float, grad_clip: float, encoder_rate: float | None = None
) -> Optimizer:
    """Make the paper's optimizer. The rates are constant, since RAdam needs no warm-up."""
    return TorchOptimizer(
        learn_rate,
        encoder_scale=_scale(learn_rate, encoder_rate),
        L2=weight_decay,
        grad_clip=grad_clip,
        use_radam=True,
    )


def _scale(learn_rate: float, encoder_rate: float | None) -> float:
    return 1.0 if encoder_rate is None else encoder_rate / learn_rate


def _schedule(peak: float, steps: int, warmup: float) -> Iterable[float]:
    warmup_steps = max(1, round(warmup * steps))
    return [
        peak * min(step / warmup_steps, (steps + 2 - step) / (steps + 2 - warmup_steps))
        for step in range(1, steps + 2)
    ]
