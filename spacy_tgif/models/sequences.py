"""The forward pass of a torch module that turns each of a list of sequences into rows."""

from collections.abc import Callable
from typing import Any

import torch
from thinc.api import Model
from thinc.types import Floats2d

from spacy_tgif.models.shim import shim_of, to_arrays


def encode(
    model: Model[Any, Any], sequences: list[Any], is_train: bool
) -> tuple[list[Floats2d], Callable[[list[Floats2d]], Any]]:
    shim = shim_of(model)
    outputs = shim.run(sequences, is_train=is_train)

    def backprop(gradients: list[Floats2d]) -> Any:
        torch.autograd.backward(outputs, shim.tensors(gradients))
        return sequences

    return to_arrays(outputs, model), backprop
