"""GELU that does not grow the process."""

from torch import Tensor, nn


class _StridedGELU(nn.Module):
    """Torch hands contiguous input to oneDNN, which keeps a kernel for every shape that it sees.

    Those pin down the freed activations around them: half a gigabyte over one long document.
    """

    def forward(self, hidden: Tensor) -> Tensor:
        return nn.functional.gelu(hidden.mT).mT


def replace_gelus(model: nn.Module) -> None:
    for module in list(model.modules()):
        for name, child in module.named_children():
            if type(child).__name__ == "GELUActivation":
                setattr(module, name, _StridedGELU())
