"""Our heads want a row for each word, and spaCy's encoders give one for each Token."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc
from thinc.api import Model

from spacy_tgif.doc.words import words_of
from spacy_tgif.models.shim import ModuleShim

# An encoder's attribute: the forward pass that gives a row for each word, if it has another.
BY_WORD = "by_word"

Rows = tuple[list[Any], Callable[[list[Any]], Any]]


def encode_words(encoder: Model[Any, Any], inputs: list[Any], is_train: bool) -> Rows:
    """Run any encoder for one of our heads."""
    if by_word := encoder.attrs.get(BY_WORD):
        return by_word(encoder, inputs, is_train)
    rows = encoder(inputs, is_train)
    if any(isinstance(shim, ModuleShim) for shim in encoder.shims):  # It is one of ours.
        return rows
    return select_rows(encoder, rows, [np.array(words_of(doc).tokens, "i") for doc in inputs])


def select_rows(model: Model[Any, Any], rows: Rows, wanted: list[NDArray[Any]]) -> Rows:
    """Take the `wanted` rows of each of the model's arrays. One that has no rows gives zeros."""
    ops: Any = model.ops
    arrays, backprop = rows
    indices = [ops.asarray1i(own) for own in wanted]

    def backprop_selection(gradients: list[Any]) -> Any:
        totals = [ops.alloc_f(array.shape) for array in arrays]
        for total, own, gradient in zip(totals, indices, gradients, strict=True):
            if total.size and gradient.size:
                ops.scatter_add(total, own, ops.as_contig(gradient))
        return backprop(totals)

    selected = [
        array[own] if len(array) else ops.alloc2f(len(own), model.get_dim("nO"))
        for array, own in zip(arrays, indices, strict=True)
    ]
    return selected, backprop_selection


def first_words(doc: Doc) -> NDArray[np.int64]:
    """Return each Token's first word. Whitespace borrows a neighbour's."""
    tokens = words_of(doc).tokens
    if tokens == list(range(len(doc))):
        return np.arange(len(doc))
    return np.searchsorted(tokens, np.arange(len(doc) if tokens else 0)).clip(max=len(tokens) - 1)
