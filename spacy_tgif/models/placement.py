"""Which device a module goes to, and how Thinc's arrays get there."""

from typing import Any

import torch
from thinc.api import CupyOps, get_current_ops, get_torch_default_device

from spacy_tgif.errors import InputError


def current_device() -> torch.device:
    """Return the device that Thinc uses now. Other threads and tasks do not share the choice."""
    if isinstance(get_current_ops(), CupyOps) and not torch.cuda.is_available():
        raise InputError(
            f"spaCy is set to use a GPU, which torch {torch.__version__} cannot; "
            "install a CUDA build of torch, or stay on the CPU"
        )
    return get_torch_default_device()


def named_device(device_type: str, device_id: int) -> torch.device:
    """Return the device that Thinc calls "cpu" or "gpu"."""
    if device_type == "cpu":
        return torch.device("cpu")
    return torch.device("mps" if torch.backends.mps.is_available() else "cuda", device_id)


def to_tensor(array: Any, device: torch.device) -> torch.Tensor:
    """Thinc's `xp2torch` asks CuPy 14 for a capsule that torch cannot read before 2.9."""
    return torch.from_dlpack(array).to(device)
