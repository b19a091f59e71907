"""The shim of an `AdaptedTransformer`, which stores adapters and fetches the encoder under them."""

import os
from hashlib import sha256
from typing import Any

from torch import Tensor

from spacy_tgif.errors import InputError
from spacy_tgif.models.encoder_cache import cached_encoder
from spacy_tgif.models.int8_shim import Int8Shim
from spacy_tgif.models.pretrained import describe_pretrained, load_pretrained
from spacy_tgif.models.shim import ModuleShim
from spacy_tgif.models.torch.adapted_encoder import AdaptedEncoder, merged
from spacy_tgif.models.torch.storage import load_weights, stored_arrays

FOLDER_VARIABLE = "SPACY_TGIF_ENCODER"


class AdaptedShim(Int8Shim):
    """Beside the adapters it stores a `digest` of the frozen weights that they learnt over."""

    def __init__(self, name: str, layers: int, runtime: str, **configured: Any) -> None:
        super().__init__(AdaptedEncoder, **configured)
        self.name, self.layers, self.runtime = name, layers, runtime

    def build(self, digest: str | None = None, **learnt: Any) -> None:
        base, described, digest = self._base(digest)
        super().build(base=base, **described, **learnt)
        self.cfg = learnt | {"digest": digest}

    def _predicts_in_int8(self) -> bool:
        return self.runtime == "onnx" and super()._predicts_in_int8()

    def _int8_form(self, weights: bytes) -> tuple[dict[str, Any], dict[str, Any]]:
        def convert() -> tuple[dict[str, Any], dict[str, Any]]:
            base, described, _ = self._base(self.cfg["digest"])
            return stored_arrays(merged(base, load_weights(weights)), int8=True), described

        return cached_encoder(sha256(self.cfg["digest"].encode() + weights).hexdigest(), convert)

    def _base(self, wanted: str | None) -> tuple[dict[str, Tensor], dict[str, Any], str]:
        """Return the frozen weights, their description and their digest, which must be `wanted`."""
        source = (wanted and os.environ.get(FOLDER_VARIABLE)) or self.name
        remedy = (
            f"put config.json, model.safetensors, tokenizer.json and tokenizer_config.json of "
            f"{self.name} in a folder, and name that in the variable {FOLDER_VARIABLE}"
        )
        try:
            model, tokenizer = load_pretrained(source, {"num_hidden_layers": self.layers})
        except InputError as error:
            if not wanted or not error.__cause__:
                raise
            cause = str(error.__cause__).splitlines()[0]
            raise InputError(f"cannot load the encoder {source} ({cause}); {remedy}") from error
        weights = model.state_dict()
        base = {name: weights[name].float() for name in weights if not name.startswith("pooler.")}
        digest = _digest(base, tokenizer.get_vocab())
        if wanted and digest != wanted:
            raise InputError(f"{source}: not the weights that the adapters learnt over; {remedy}")
        return base, describe_pretrained(model, tokenizer), digest


def refuse_adapters(shim: ModuleShim, change: str) -> None:
    if isinstance(shim, AdaptedShim):
        raise InputError(f"the encoder under adapters cannot be {change}; leave that setting out")


def _digest(weights: dict[str, Tensor], vocabulary: dict[str, int]) -> str:
    """A hash of the values alone, which is the same in whatever kind of file they were saved."""
    digest = sha256("\n".join(sorted(vocabulary, key=vocabulary.__getitem__)).encode())
    for name in sorted(weights):
        digest.update(weights[name].contiguous().numpy().data)
    return digest.hexdigest()
