"""Word vectors from an upstream `transformer` component."""

from typing import Any
from weakref import WeakSet

import numpy as np
from spacy.tokens import Doc
from spacy.util import registry
from spacy_transformers.data_classes import TransformerData
from spacy_transformers.layers import TransformerListener
from thinc.api import Model
from thinc.types import Floats2d
from transformers.utils.generic import ModelOutput

from spacy_tgif.doc.words import words_of
from spacy_tgif.errors import InputError
from spacy_tgif.models.shim import no_backprop
from spacy_tgif.models.word_rows import BY_WORD, Rows, first_words, select_rows

# Where `user_data` keeps `doc._.trf_data`.
TRANSFORMER_DATA: Any = ("._.", "trf_data", None, None)

# To find their widths, spaCy's layers predict on a sample, which the transformer has not seen.
_SAMPLES: WeakSet[Doc] = WeakSet()


@registry.architectures("spacy_tgif.WordListener.v1")
def build_word_listener(upstream: str, grad_factor: float) -> Model[list[Doc], list[Floats2d]]:
    """Build a listener to the transformer named `upstream`.

    It gives spaCy's components a row for each Token, and ours one for each word. Its gradients
    reach the encoder multiplied by `grad_factor`.
    """
    return Model(
        "word_listener",
        _by_token,
        init=_init,
        dims={"nO": None},
        layers=[TransformerListener(upstream_name=upstream)],
        attrs={"grad_factor": grad_factor, BY_WORD: _by_word},
    )


def _init(model: Model[Any, Any], X: Any = None, Y: Any = None) -> None:
    listener: Any = model.layers[0]
    if not listener.has_dim("nO"):
        raise InputError(
            f"no initialized component named {listener.upstream_name!r} comes before this "
            "listener; add a transformer of that name, or correct `upstream`"
        )
    model.set_dim("nO", listener.get_dim("nO"))
    _SAMPLES.update(X or ())


def _by_token(model: Model[Any, Any], docs: list[Doc], is_train: bool) -> Rows:
    if not is_train and all(doc in _SAMPLES and not _has_vectors(doc) for doc in docs):
        return [model.ops.alloc2f(len(doc), model.get_dim("nO")) for doc in docs], no_backprop
    wanted = [first_words(doc) if words_of(doc) else np.zeros(len(doc), "i") for doc in docs]
    return select_rows(model, _by_word(model, docs, is_train), wanted)


def _has_vectors(doc: Doc) -> bool:
    return doc.user_data.get(TRANSFORMER_DATA) is not None


def _by_word(model: Model[Any, Any], docs: list[Doc], is_train: bool) -> Rows:
    listener: Any = model.layers[0]
    if is_train:
        doc_data, backprop_listener = listener(docs, is_train)
    else:
        doc_data = [doc.user_data.get(TRANSFORMER_DATA) for doc in docs]
        backprop_listener = no_backprop
        # The stock listener would answer with zeros, and the parse would be nonsense.
        if any(data is None for data in doc_data):
            raise InputError(
                f"this component needs the output of {listener.upstream_name!r}, which is "
                "disabled or missing; enable it, and keep tgif_cleaner after the components that "
                "listen to it"
            )
    no_words = model.ops.alloc3f(1, 0, model.get_dim("nO"))
    vectors = [data.model_output.get("last_hidden_state", no_words)[0] for data in doc_data]

    def backprop(gradients: list[Floats2d]) -> Any:
        factor = model.attrs["grad_factor"]
        outputs = [ModelOutput(last_hidden_state=(factor * rows)[None]) for rows in gradients]
        return backprop_listener(
            [
                TransformerData(data.wordpieces, output, data.align)
                for data, output in zip(doc_data, outputs, strict=True)
            ]
        )

    return vectors, backprop
