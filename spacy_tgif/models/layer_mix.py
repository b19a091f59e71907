"""A listener's own mix of the layers that `SentenceTransformer` gives."""

from typing import Any

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from spacy_tgif.models.classifiers import classify
from spacy_tgif.models.shim import ModuleShim, shim_of
from spacy_tgif.models.torch.scalar_mix import SequenceMix


@registry.architectures("spacy_tgif.LayerMix.v1")
def build_layer_mix(encoder: Model[list[Doc], Any]) -> Model[list[Doc], list[Floats2d]]:
    """Build one learnt mix of the layers, over a listener to a `SentenceTransformer`."""
    shim = ModuleShim(SequenceMix)
    return Model(
        "layer_mix", classify, init=_init, dims={"nO": None}, layers=[encoder], shims=[shim]
    )


def _init(model: Model[Any, Any], X: Any = None, Y: Any = None) -> None:
    [encoder] = model.layers
    encoder.initialize(X=X)
    model.set_dim("nO", encoder.get_dim("nO"))
    shim_of(model).build()
