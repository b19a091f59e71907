"""Where, and at what precision, a pipeline computes."""

import spacy
from spacy.language import Language
from thinc.api import set_gpu_allocator

from spacy_tgif.errors import InputError
from spacy_tgif.models.placement import current_device
from spacy_tgif.models.shim import shims_of
from spacy_tgif.models.torch.pretrained_encoder import PretrainedEncoder


def use_gpu(gpu_id: int) -> None:
    """Use a GPU for the pipelines that are loaded after this; -1 leaves them on the CPU.

    Each thread or Dask task that runs them must call this too, since CuPy's allocator serves the
    whole process and Thinc's choice of device does not.
    """
    if gpu_id < 0:
        return
    try:
        spacy.require_gpu(gpu_id)
        current_device()
    except (ValueError, RuntimeError) as error:
        spacy.require_cpu()
        cause = str(error).partition(";")[0]
        raise InputError(
            f"cannot use GPU {gpu_id} ({cause}); install CuPy and a CUDA build of torch, "
            "or give -1 for the CPU"
        ) from error
    set_gpu_allocator("pytorch")


def use_mixed_precision(nlp: Language) -> None:
    for _, component in nlp.components:
        for shim in shims_of(component):
            if isinstance(shim.module, PretrainedEncoder):
                shim.module.mixed_precision = True
