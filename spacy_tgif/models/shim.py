"""The seam between Thinc and our torch modules."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn, Protocol, cast, runtime_checkable

import srsly
import torch
from thinc.api import Model, Optimizer, Shim, torch2xp
from torch import Tensor, nn

from spacy_tgif.errors import InputError
from spacy_tgif.models.placement import current_device, named_device, to_tensor
from spacy_tgif.models.torch.storage import FOUR_BITS, dump_weights, load_weights
from spacy_tgif.models.torch.threads import one_thread_if_forked

FORMAT_VERSION = 3
NO_WEIGHTS = "this model has no weights yet: load a trained one, or initialize it"


@runtime_checkable
class ModuleOptimizer(Protocol):
    def step_module(self, module: nn.Module) -> None: ...


class ModuleShim(Shim):
    """A shim holds a module that cannot be built until the training data or a saved model is seen.

    Its arguments are `configured`, which come from the config at every load, and those given to
    `build`, which are saved with the weights.
    """

    _fast: Any = None  # The weights as ONNX Runtime has them.
    device = torch.device("cpu")  # For a pickle that names none.

    def __init__(self, module_class: Callable[..., nn.Module], **configured: Any) -> None:
        super().__init__(None)
        self.module_class = module_class
        self.configured = configured
        self.store_as_int8 = False
        self.device = current_device()  # Fixed now, as the model's ops are, for every thread.

    @property
    def module(self) -> Any:
        one_thread_if_forked()
        self._fast = None  # Whoever takes the module may change its weights.
        if self._model is None:
            raise ValueError(NO_WEIGHTS)
        return self._model

    def build(self, **learnt: Any) -> None:
        one_thread_if_forked()
        self.cfg, self._fast = learnt, None
        module = self.module_class(**self.configured, **learnt)
        self._model = module.to(self.device).eval()

    def rebuild(self, weights: dict[str, Tensor], **changed: Any) -> None:
        """Build the module again with some of its learnt arguments changed, and these weights."""
        with torch.random.fork_rng(devices=[]):  # Building draws weights that are never used.
            self.build(**self.cfg | changed)
        self.module.load_state_dict(weights)

    def run(self, *inputs: Any, is_train: bool) -> Any:
        if self.module.training != is_train:
            self.module.train(is_train)
        with torch.set_grad_enabled(is_train):
            return self.module(*inputs)

    def compiled(self) -> Callable[..., Any] | None:
        """Return a faster `run` over arrays, if the module and the device allow one."""
        if self._fast is None:
            from spacy_tgif.models.onnx.heads import compile_module  # noqa: PLC0415

            self._fast = compile_module(self.module) if self.device.type == "cpu" else None
        return self._fast

    def tensors(self, arrays: Sequence[Any], *, requires_grad: bool = False) -> list[Tensor]:
        return [to_tensor(array, self.device).requires_grad_(requires_grad) for array in arrays]

    def finish_update(self, optimizer: Optimizer) -> None:
        if isinstance(optimizer, ModuleOptimizer):
            optimizer.step_module(self.module)
        else:
            for name, weight in self.module.named_parameters():
                if weight.grad is not None:
                    # Flat, since Thinc's optimizers fail on a weight that is a single number.
                    arrays: Any = [torch2xp(own.flatten()) for own in (weight.data, weight.grad)]
                    updated, _ = optimizer((self.id, name), *arrays)
                    weight.data = to_tensor(updated, self.device).view_as(weight)
        self.module.zero_grad()

    def to_device(self, device_type: str, device_id: int) -> None:
        self.device = named_device(device_type, device_id)
        self.module.to(self.device)

    def __getstate__(self) -> dict[str, Any]:
        """Hugging Face models gain hooks as they run, which pickle cannot take."""
        return {**vars(self), "_model": self._dump(int8=False), "_fast": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _model=None)
        self.from_bytes(state["_model"])

    def to_bytes(self) -> bytes:
        return self._dump(int8=self.store_as_int8)

    def _dump(self, *, int8: bool) -> bytes:
        stored = {"format": FORMAT_VERSION, "learnt": self.cfg, "weights": self._weights(int8=int8)}
        return srsly.msgpack_dumps(stored)

    def _weights(self, *, int8: bool) -> bytes | None:
        return None if self._model is None else self._stored(self._model.state_dict(), int8=int8)

    def _stored(self, weights: dict[str, Tensor], *, int8: bool) -> bytes:
        four_bits = self.cfg.get("config", {}).get(FOUR_BITS, False)
        return dump_weights(weights, int8=int8, four_bit_embeddings=four_bits)

    def from_bytes(self, data: bytes) -> "ModuleShim":
        stored: Any = srsly.msgpack_loads(data)
        if stored["format"] > FORMAT_VERSION:
            raise InputError(
                f"this pipeline is stored in format {stored['format']}, and this release reads "
                f"up to format {FORMAT_VERSION}; upgrade spacy_tgif"
            )
        if stored["weights"] is not None:
            self._load(stored["learnt"], stored["weights"])
        return self

    def _load(self, learnt: dict[str, Any], weights: bytes) -> None:
        self.cfg = {}
        self.rebuild(load_weights(weights), **learnt)


def shim_of(model: Model[Any, Any]) -> ModuleShim:
    return cast(ModuleShim, model.shims[0])


def shims_of(component: object) -> list[ModuleShim]:
    """Return the shims of a pipeline's component, which need not have a model."""
    model = getattr(component, "model", None)
    layers = model.walk() if isinstance(model, Model) else ()
    return [shim for layer in layers for shim in layer.shims if isinstance(shim, ModuleShim)]


def no_backprop(gradients: Any) -> NoReturn:
    raise ValueError("a prediction has no gradients; use begin_update")


def to_arrays(tensors: Sequence[Tensor], model: Model[Any, Any]) -> list[Any]:
    return [torch2xp(tensor.detach(), ops=model.ops) for tensor in tensors]


def gradients_of(inputs: Sequence[Tensor], model: Model[Any, Any]) -> list[Any]:
    return to_arrays([torch.zeros_like(x) if x.grad is None else x.grad for x in inputs], model)
