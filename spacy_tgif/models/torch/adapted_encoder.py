"""A frozen encoder, of which only low-rank adapters in the top layers learn (Hu et al., 2022)."""

from collections.abc import Mapping
from typing import Any

from torch import Tensor, nn

from spacy_tgif.errors import InputError, require_extra
from spacy_tgif.models.torch.word_encoder import WordEncoder

# A layer's six matrices. The last name ends that of two.
_MATRICES = ["query", "key", "value", "intermediate.dense", "output.dense"]
_DOWN, _UP = ".lora_A.weight", ".lora_B.weight"


class AdaptedEncoder(WordEncoder):
    """Its `state_dict` has only what learns. `base` has the frozen weights, which it shares.

    An adapter adds the product of its two matrices to the frozen one. `dropout` acts on what
    each adapted layer adds to its input.
    """

    def __init__(
        self,
        *,
        base: Mapping[str, Tensor],
        adapted_layers: int,
        rank: int,
        dropout: float,
        **encoder: Any,
    ) -> None:
        require_extra("adapters", "peft", "training adapters, or running them on a GPU,")
        from peft import LoraConfig, inject_adapter_in_model  # noqa: PLC0415  (It takes seconds.)

        super().__init__(freeze_embeddings=True, **encoder)
        model = self.pretrained
        model.load_state_dict({name: base[name] for name in model.state_dict()}, assign=True)
        adapted = range(len(model.encoder.layer))[-adapted_layers:]
        settings = LoraConfig(
            r=rank, lora_alpha=rank, target_modules=_MATRICES, layers_to_transform=list(adapted)
        )
        inject_adapter_in_model(settings, model)
        for module in model.modules():
            if isinstance(module, nn.Dropout):
                module.p = 0.0
        for layer in model.encoder.layer[-adapted_layers:]:
            layer.attention.output.dropout.p = layer.output.dropout.p = dropout

    def state_dict(self) -> dict[str, Tensor]:  # type: ignore[override]
        """The names leave out peft's own name for the adapter, as its files do."""
        return {name: weight.data for name, weight in self._learnt().items()}

    def load_state_dict(self, weights: Mapping[str, Tensor]) -> None:  # type: ignore[override]
        learnt = self._learnt()
        if {name: own.shape for name, own in learnt.items()} != {
            name: own.shape for name, own in weights.items()
        }:
            raise InputError("the stored adapters are not those of this config; restore the config")
        for name, weight in learnt.items():
            weight.data.copy_(weights[name])

    def _learnt(self) -> dict[str, nn.Parameter]:
        weights = self.named_parameters()
        return {name.replace(".default", ""): own for name, own in weights if own.requires_grad}


def merged(base: Mapping[str, Tensor], learnt: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Return the weights of a `WordEncoder` that does what these adapters over `base` do."""
    weights = {f"pretrained.{name}": weight for name, weight in base.items()}
    for layer in (name.removesuffix(_DOWN) for name in learnt if name.endswith(_DOWN)):
        change = learnt[layer + _UP] @ learnt[layer + _DOWN]
        weights[f"{layer}.weight"] = weights[f"{layer}.weight"] + change
    return weights | {"mix.logits": learnt["mix.logits"]}
