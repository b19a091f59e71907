"""The model of the `transformer` component: words in, one vector a word out."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.util import registry
from spacy_transformers.data_classes import TransformerData, WordpieceBatch
from thinc.api import Model, Ragged
from transformers.utils.generic import ModelOutput

from spacy_tgif.errors import InputError
from spacy_tgif.graph.boundaries import refuse_long_sentences
from spacy_tgif.graph.words import Words, words_of
from spacy_tgif.layers.word_encoder import WordEncoder
from spacy_tgif.models.pretrained import describe_pretrained, load_pretrained
from spacy_tgif.models.shim import ModuleShim, shim_of, to_arrays
from spacy_tgif.text.spelling import plain


@dataclass
class WordVectorBatch:
    """What the stock component needs of a `FullTransformerBatch`."""

    doc_data: list[TransformerData]

    def unsplit_by_doc(self, gradients: list[list[Any]]) -> list[Any]:
        return [tensors[0][0] for tensors in gradients]


@registry.architectures("spacy_tgif.WordTransformer.v1")
def build_word_transformer(
    name: str,
    window: int,
    stride: int,
    freeze_embeddings: bool,
    transformer_config: dict[str, Any],
) -> Model[list[Doc], WordVectorBatch]:
    """`name` is a Hugging Face model or folder, read only by `initialize`."""
    if not 0 < stride <= window:
        raise InputError(f"stride is {stride}; it must be from 1 to the window, {window}")
    shim = ModuleShim(
        WordEncoder, window=window, stride=stride, freeze_embeddings=freeze_embeddings
    )
    attrs = {"name": name, "transformer_config": transformer_config}
    return Model(
        "word_transformer", _forward, init=_init, dims={"nO": None}, shims=[shim], attrs=attrs
    )


def _init(model: Model[Any, Any], X: Any = None, Y: Any = None) -> None:
    pretrained, tokenizer = load_pretrained(model.attrs["name"], model.attrs["transformer_config"])
    shim = shim_of(model)
    shim.build(**describe_pretrained(pretrained, tokenizer))
    weights = pretrained.state_dict()
    encoder = shim.module.pretrained
    encoder.load_state_dict({name: weights[name] for name in encoder.state_dict()})
    model.set_dim("nO", shim.module.width)


def _forward(
    model: Model[Any, Any], docs: list[Doc], is_train: bool
) -> tuple[WordVectorBatch, Callable[[list[Any]], list[Doc]]]:
    doc_words = [words_of(doc) for doc in docs]
    for doc, words in zip(docs, doc_words, strict=True):
        # The parser would refuse them too, but only after this, the slowest step.
        refuse_long_sentences(doc, words, may_split=True)
    paragraphs = [
        [plain(words.forms[word]) for word in paragraph]
        for words in doc_words
        for paragraph in words.paragraphs()
    ]
    shim = shim_of(model)
    output = shim.run(paragraphs, is_train=is_train)
    [vectors] = to_arrays([output], model)
    bounds = pairwise(accumulate(map(len, doc_words), initial=0))
    doc_data = [
        _transformer_data(doc, words, vectors[start:end])
        for doc, words, (start, end) in zip(docs, doc_words, bounds, strict=True)
    ]

    def backprop(gradients: list[Any]) -> list[Doc]:
        if output.requires_grad:
            output.backward(*shim.tensors([model.ops.xp.concatenate(gradients)]))
        return docs

    return WordVectorBatch(doc_data), backprop


def _transformer_data(doc: Doc, words: Words, vectors: Any) -> TransformerData:
    """Words take the place of pieces, so that spacy-transformers' own listeners work too."""
    words_per_token: Any = np.bincount(np.array(words.tokens, dtype="i"), minlength=len(doc))
    indices: Any = np.arange(len(words), dtype="i")
    return TransformerData(
        wordpieces=WordpieceBatch.empty(),
        model_output=ModelOutput(last_hidden_state=vectors[None]),
        align=Ragged(indices, words_per_token.astype("i")),
    )
