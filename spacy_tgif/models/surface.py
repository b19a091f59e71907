"""Small encoders that read spelling alone, for the steps before the transformer."""

from collections.abc import Callable, Sequence
from typing import Any

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from spacy_tgif.doc.words import words_of
from spacy_tgif.models import features
from spacy_tgif.models.sequences import encode
from spacy_tgif.models.shim import ModuleShim, no_backprop, shim_of
from spacy_tgif.models.torch.hashed_cnn import HashedCNN

# An attribute of encoders that take lists of forms: how many tokens they see to either side.
REACH = "token_reach"


@registry.architectures("spacy_tgif.CharacterCNN.v1")
def build_character_cnn(
    rows: int, feature_size: int, width: int, dilations: list[int], dropout: float
) -> Model[list[Sequence[str]], list[Floats2d]]:
    """Build a convolutional encoder of characters, from features hashed into `rows` vectors."""
    sizes = {"rows": rows, "feature_size": feature_size, "width": width, "dilations": dilations}
    return _cnn(features.character_features, features.CHARACTER_FEATURES, dropout, sizes)


@registry.architectures("spacy_tgif.AffixCNN.v1")
def build_affix_cnn(
    rows: int, feature_size: int, width: int, dilations: list[int], dropout: float
) -> Model[list[Doc], list[Floats2d]]:
    """Build a convolutional encoder of tokens, from their spelling.

    It gives a row for each Token that is not whitespace. A list of forms may stand for a Doc.
    """
    sizes = {"rows": rows, "feature_size": feature_size, "width": width, "dilations": dilations}
    model = _cnn(_token_features, features.TOKEN_FEATURES, dropout, sizes)
    model.attrs[REACH] = sum(dilations)
    return model


def _token_features(tokens: Doc | Sequence[str]) -> Any:
    return features.token_features(words_of(tokens).forms if isinstance(tokens, Doc) else tokens)


def _cnn(
    describe: Callable[[Any], Any], count: int, dropout: float, sizes: dict[str, Any]
) -> Model[Any, list[Floats2d]]:
    return Model(
        "hashed_cnn",
        _forward,
        init=_init,
        dims={"nO": sizes["width"]},
        shims=[ModuleShim(HashedCNN, features=count, dropout=dropout, **sizes)],
        attrs={"describe": describe},
    )


def _init(model: Model[Any, Any], X: Any = None, Y: Any = None) -> None:
    shim_of(model).build()


def _forward(
    model: Model[Any, Any], sequences: list[Any], is_train: bool
) -> tuple[list[Floats2d], Callable[[list[Floats2d]], Any]]:
    shim, hashes = shim_of(model), [model.attrs["describe"](each) for each in sequences]
    if not is_train and (compiled := shim.compiled()):
        return compiled(hashes), no_backprop
    return encode(model, shim.tensors(hashes), is_train)
