"""Classifiers over any encoder that gives one row for each item."""

from collections.abc import Callable
from typing import Any

import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats1d, Floats2d

from spacy_tgif.models.shim import ModuleShim, gradients_of, no_backprop, shim_of, to_arrays
from spacy_tgif.models.torch.classifiers import BinaryClassifier, TagClassifier
from spacy_tgif.models.word_rows import encode_words, first_words

_Backprop = Callable[[list[Any]], Any]


@registry.architectures("spacy_tgif.BinaryTagger.v1")
def build_binary_tagger(
    encoder: Model[Any, list[Floats2d]], hidden_size: int, dropout: float
) -> Model[Any, list[Floats1d]]:
    """Build a model that gives one logit for each of the encoder's rows."""
    shim = ModuleShim(BinaryClassifier, hidden_size=hidden_size, dropout=dropout)
    return Model("binary_tagger", classify, init=init_head, layers=[encoder], shims=[shim])


@registry.architectures("spacy_tgif.Tagger.v1")
def build_tagger(encoder: Model[list[Doc], list[Floats2d]]) -> Model[list[Doc], list[Floats2d]]:
    """Build a model for spaCy's taggers and lemmatizer, in which a Token gets its word's scores."""
    shim = ModuleShim(TagClassifier)
    return Model("word_tagger", tag_tokens, init=_init_tagger, layers=[encoder], shims=[shim])


def init_head(model: Model[Any, Any], X: Any = None, Y: Any = None, **sizes: int) -> None:
    [encoder] = model.layers
    encoder.initialize(X=X or None)  # spaCy's encoders find no widths in an empty sample.
    shim_of(model).build(width=encoder.get_dim("nO"), **sizes)


def _init_tagger(model: Model[Any, Any], X: Any = None, Y: Any = None) -> None:
    init_head(model, X, tags=Y[0].shape[1])


def tag_tokens(
    model: Model[Any, Any], docs: list[Doc], is_train: bool
) -> tuple[list[Any], _Backprop]:
    rows = [first_words(doc) for doc in docs]
    scores, backprop = classify(model, docs, is_train, rows)
    # spaCy's losses take probabilities, and give the gradient of the logits.
    scores = [model.ops.softmax(own) if is_train and len(own) else own for own in scores]
    # A Doc of nothing but whitespace has no word to borrow from.
    padded = [
        own if len(own) == len(doc) else model.ops.alloc2f(len(doc), own.shape[1])
        for own, doc in zip(scores, docs, strict=True)
    ]
    return padded, lambda gradients: backprop(
        [gradient[: len(own)] for gradient, own in zip(gradients, rows, strict=True)]
    )


def classify(
    model: Model[Any, Any], inputs: list[Any], is_train: bool, *further: list[Any]
) -> tuple[list[Any], _Backprop]:
    """The head takes the encoder's arrays, and any `further` lists of arrays."""
    shim = shim_of(model)
    arrays, backprop_encoder = encode_words(model.layers[0], inputs, is_train)
    if not is_train and (compiled := shim.compiled()):
        return compiled(arrays, *further), no_backprop
    vectors = shim.tensors(arrays, requires_grad=is_train)
    logits = shim.run(vectors, *map(shim.tensors, further), is_train=is_train)

    def backprop(gradients: list[Any]) -> Any:
        # An output without rows may not depend on any input.
        pairs = zip(logits, shim.tensors(gradients), strict=True)
        if live := [pair for pair in pairs if pair[0].requires_grad]:
            torch.autograd.backward(*zip(*live, strict=True))
        return backprop_encoder(gradients_of(vectors, model))

    return to_arrays(logits, model), backprop
