"""The SRU over characters, and the head that pre-trains it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d, Ints1d

from spacy_tgif.errors import InputError
from spacy_tgif.models.classifiers import classify
from spacy_tgif.models.sequences import encode
from spacy_tgif.models.shim import ModuleShim, shim_of
from spacy_tgif.models.torch.character_encoder import CharacterEncoder, learn_alphabet
from spacy_tgif.models.torch.classifiers import TagClassifier

_Encoder = Model[list[Sequence[str]], list[Floats2d]]


class MaskedText(NamedTuple):
    sequences: list[list[str]]
    masked: list[Ints1d]  # The positions to predict in each sequence.


@registry.architectures("spacy_tgif.CharacterSRU.v1")
def build_character_sru(
    alphabet_size: int,
    embedding_size: int,
    hidden_size: int,
    layers: int,
    dropout: float,
    window: int,
) -> _Encoder:
    """Build a recurrent encoder that reads `window` characters at a time.

    The alphabet is learnt from `initialize`'s `X`.
    """
    sizes = {"embedding_size": embedding_size, "hidden_size": hidden_size, "layers": layers}
    return Model(
        "character_sru",
        encode,
        init=_init_encoder,
        dims={"nO": 2 * hidden_size},
        shims=[ModuleShim(CharacterEncoder, dropout=dropout, window=window, **sizes)],
        attrs={"alphabet_size": alphabet_size, "sizes": sizes},
    )


@registry.architectures("spacy_tgif.CharacterLM.v1")
def build_character_lm(encoder: _Encoder) -> Model[MaskedText, list[Floats2d]]:
    """Build the model of `tgif_charlm`, which scores the alphabet at each masked position."""
    shim = ModuleShim(TagClassifier)
    return Model("character_lm", _predict, init=_init_lm, layers=[encoder], shims=[shim])


def copy_encoder(source: Model[Any, Any], target: Model[Any, Any], place: str) -> None:
    """Give one head's encoder the alphabet and the weights of another's."""
    theirs, own = (model.layers[0].attrs.get("sizes") for model in (source, target))
    if own != theirs:
        raise InputError(
            f"{place}: the language model's encoder has {theirs}, and the tokenizer's "
            f"{own or 'is no SRU'}; give both the same spacy_tgif.CharacterSRU.v1"
        )
    shim_of(target.layers[0]).from_bytes(shim_of(source.layers[0]).to_bytes())


def _init_encoder(model: Model[Any, Any], X: Any = None, Y: Any = None) -> None:
    shim_of(model).build(alphabet=learn_alphabet(X, model.attrs["alphabet_size"]))


def _init_lm(model: Model[Any, Any], X: Any = None, Y: Any = None) -> None:
    [encoder] = model.layers
    encoder.initialize(X=X)
    characters = shim_of(encoder).module.embedding.num_embeddings
    shim_of(model).build(width=encoder.get_dim("nO"), tags=characters)


def _predict(model: Model[Any, Any], text: MaskedText, is_train: bool) -> tuple[list[Any], Any]:
    return classify(model, text.sequences, is_train, text.masked)
