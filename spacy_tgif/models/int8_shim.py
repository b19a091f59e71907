"""The shim of a `WordTransformer` whose `runtime` is "onnx"."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any
from weakref import WeakSet

from spacy_tgif.errors import InputError
from spacy_tgif.models.shim import NO_WEIGHTS, ModuleShim
from spacy_tgif.models.torch.packing import BERT_KINDS
from spacy_tgif.models.torch.storage import array_views, is_quantised, load_weights

# Pipelines with the same weights, such as the shipped languages, share one encoder.
_IN_USE: WeakSet[Any] = WeakSet()


def suits_onnx(config: dict[str, Any]) -> bool:
    return config["model_type"] in BERT_KINDS and config["hidden_act"] == "gelu"


class Int8Shim(ModuleShim):
    """Predicts in int8 on a CPU. The torch module, which is slow to build, waits until training
    or a GPU needs it.
    """

    _waiting: bytes | None = None  # Loaded weights that are not yet in the module.

    @property
    def module(self) -> Any:
        if self._waiting is not None:
            super()._load(self.cfg, self._waiting)
        return super().module

    def build(self, **learnt: Any) -> None:
        _refuse_other_kinds(learnt["config"])
        self._waiting = None
        super().build(**learnt)

    def run(self, *inputs: Any, is_train: bool) -> Any:
        if is_train or not self._predicts_in_int8():
            return super().run(*inputs, is_train=is_train)
        return self._int8_encoder()(*inputs)

    def start(
        self, paragraphs: Sequence[Sequence[str]], pool: Executor | None
    ) -> Callable[[], Any]:
        """Predict on `pool`'s threads. The callback waits for the result."""
        if not self._predicts_in_int8():
            return partial(self.run, paragraphs, is_train=False)
        return self._int8_encoder().start(paragraphs, pool)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_waiting": None}

    def _load(self, learnt: dict[str, Any], weights: bytes) -> None:
        self.cfg, self._waiting, self._model, self._fast = learnt, weights, None, None
        if self._predicts_in_int8():
            self._int8_encoder()

    def _weights(self, *, int8: bool) -> bytes | None:
        if self._waiting is None:
            return super()._weights(int8=int8)
        if int8 and not is_quantised(self._waiting):
            return self._stored(load_weights(self._waiting), int8=True)
        return self._waiting

    def _predicts_in_int8(self) -> bool:
        return self.device.type == "cpu"

    def _int8_encoder(self) -> Any:
        if self._fast is None:
            weights = self._weights(int8=True)
            if weights is None:
                raise ValueError(NO_WEIGHTS)
            sizes = {name: self.configured[name] for name in ("window", "stride")}
            source = (sizes, self.cfg, weights)
            if not (encoder := next((own for own in _IN_USE if own.source == source), None)):
                from spacy_tgif.models.onnx.encoder import Int8Encoder  # noqa: PLC0415

                arrays, described = self._int8_form(weights)
                own = {name: described[name] for name in ("config", "tokenizer", "special_ids")}
                encoder = Int8Encoder(arrays, **own, **sizes)
                encoder.source = source
                _IN_USE.add(encoder)
            self._fast = encoder
            if self._waiting is weights:
                _, self.cfg, self._waiting = encoder.source
        return self._fast

    def _int8_form(self, weights: bytes) -> tuple[dict[str, Any], dict[str, Any]]:
        """Return the whole encoder's arrays, and what `describe_pretrained` says of it."""
        _refuse_other_kinds(self.cfg["config"])
        return array_views(weights), self.cfg


def _refuse_other_kinds(config: dict[str, Any]) -> None:
    if not suits_onnx(config):
        raise InputError(
            f'runtime "onnx" serves {", ".join(sorted(BERT_KINDS))} encoders with GELU, and this '
            f'one is {config["model_type"]}; set the transformer\'s runtime to "torch"'
        )
