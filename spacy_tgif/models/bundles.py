"""The model of `tgif_morphologizer`."""

from typing import Any

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from spacy_tgif.models.classifiers import tag_tokens
from spacy_tgif.models.shim import ModuleShim
from spacy_tgif.models.torch.classifiers import BundleClassifier


@registry.architectures("spacy_tgif.BundleTagger.v1")
def build_bundle_tagger(
    encoder: Model[list[Doc], list[Floats2d]],
) -> Model[list[Doc], list[Floats2d]]:
    """Score each bundle of UPOS and features as the sum of its values' scores.

    The component builds the weights, since only it knows the bundles.
    """
    shim = ModuleShim(BundleClassifier)
    return Model("bundle_tagger", tag_tokens, init=_init, layers=[encoder], shims=[shim])


def _init(model: Model[Any, Any], X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize(X=X)
