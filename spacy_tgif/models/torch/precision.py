"""Mixed precision, on the devices that gain from it."""

import warnings

import torch


def autocast(device: torch.device, *, enabled: bool, training: bool) -> torch.autocast:
    half = half_type(device, training=training) if enabled else None
    return torch.autocast(device.type, half, enabled=half is not None)


def half_type(device: torch.device, *, training: bool) -> torch.dtype | None:
    if device.type == "cpu" and training:
        # Without these instructions bfloat16 is emulated, and slower than floats.
        # An older torch cannot say.
        capabilities: dict[str, bool] = getattr(torch.cpu, "get_capabilities", dict)()
        return torch.bfloat16 if capabilities.get("avx512_bf16") else None
    if device.type != "cuda":
        return None
    if torch.cuda.is_bf16_supported(including_emulation=False):
        return torch.bfloat16
    if training:
        # Gradients underflow in float16 unless the loss is scaled, and spaCy's heads own theirs.
        warnings.warn("this GPU lacks bfloat16, so training keeps full precision", stacklevel=2)
        return None
    return torch.float16
