"""Classifiers over any encoder that gives one row for each item."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats1d, Floats2d
from torch import Tensor

from spacy_tgif.graph.words import words_of
from spacy_tgif.layers.classifiers import BinaryClassifier, TagClassifier
from spacy_tgif.models.shim import ModuleShim, gradients_of, shim_of, to_arrays

_Backprop = Callable[[list[Any]], Any]


@registry.architectures("spacy_tgif.BinaryTagger.v1")
def build_binary_tagger(
    encoder: Model[Any, list[Floats2d]], hidden_size: int, dropout: float
) -> Model[Any, list[Floats1d]]:
    """One logit for each of the encoder's rows."""
    shim = ModuleShim(BinaryClassifier, hidden_size=hidden_size, dropout=dropout)
    return Model("binary_tagger", _classify, init=init_head, layers=[encoder], shims=[shim])


@registry.architectures("spacy_tgif.Tagger.v1")
def build_tagger(encoder: Model[list[Doc], list[Floats2d]]) -> Model[list[Doc], list[Floats2d]]:
    """For spaCy's tagger, morphologizer and lemmatizer: a Token gets its word's scores."""
    shim = ModuleShim(TagClassifier)
    return Model("word_tagger", _tag, init=_init_tagger, layers=[encoder], shims=[shim])


def init_head(model: Model[Any, Any], X: Any = None, Y: Any = None, **sizes: int) -> None:
    [encoder] = model.layers
    encoder.initialize(X=X)
    shim_of(model).build(width=encoder.get_dim("nO"), **sizes)


def _init_tagger(model: Model[Any, Any], X: Any = None, Y: Any = None) -> None:
    init_head(model, X, tags=Y[0].shape[1])


def _classify(
    model: Model[Any, Any], inputs: list[Any], is_train: bool
) -> tuple[list[Any], _Backprop]:
    return _run_head(model, inputs, is_train, lambda vectors: vectors)


def _tag(model: Model[Any, Any], docs: list[Doc], is_train: bool) -> tuple[list[Any], _Backprop]:
    def by_token(vectors: list[Tensor]) -> list[Tensor]:
        return [_token_rows(doc, rows) for doc, rows in zip(docs, vectors, strict=True)]

    scores, backprop = _run_head(model, docs, is_train, by_token)
    # spaCy's losses take probabilities, and give the gradient of the logits.
    return [model.ops.softmax(rows) for rows in scores] if is_train else scores, backprop


def _token_rows(doc: Doc, word_rows: Tensor) -> Tensor:
    """Each Token's first word's row. Whitespace takes a neighbour's; the cleaner retags it."""
    if not len(word_rows):
        return word_rows.new_zeros(len(doc), word_rows.shape[1])
    first_words = np.searchsorted(words_of(doc).tokens, np.arange(len(doc)))
    return word_rows[first_words.clip(max=len(word_rows) - 1)]


def _run_head(
    model: Model[Any, Any],
    inputs: list[Any],
    is_train: bool,
    arrange: Callable[[list[Tensor]], list[Tensor]],
) -> tuple[list[Any], _Backprop]:
    shim = shim_of(model)
    arrays, backprop_encoder = model.layers[0](inputs, is_train)
    vectors = shim.tensors(arrays, requires_grad=is_train)
    logits = shim.run(arrange(vectors), is_train=is_train)

    def backprop(gradients: list[Any]) -> Any:
        torch.autograd.backward(logits, shim.tensors(gradients))
        return backprop_encoder(gradients_of(vectors, model))

    return to_arrays(logits, model), backprop
