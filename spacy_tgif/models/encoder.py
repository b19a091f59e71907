"""The models of the `transformer` component: words in, a row for each word out."""

import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise
from typing import Any, Literal

import numpy as np
from spacy.tokens import Doc
from spacy.util import registry
from spacy_transformers.data_classes import TransformerData, WordpieceBatch
from thinc.api import Model, Ragged
from torch import Tensor
from transformers.utils.generic import ModelOutput

from spacy_tgif.doc.boundaries import given_sentences, refuse_long_sentences
from spacy_tgif.doc.words import Words, words_of
from spacy_tgif.errors import InputError
from spacy_tgif.lang.spelling import plain
from spacy_tgif.models.adapted_shim import AdaptedShim
from spacy_tgif.models.int8_shim import Int8Shim
from spacy_tgif.models.pretrained import describe_pretrained, load_pretrained
from spacy_tgif.models.shim import ModuleShim, shim_of, to_arrays
from spacy_tgif.models.torch.sentence_encoder import SentenceEncoder
from spacy_tgif.models.torch.word_encoder import WordEncoder


@dataclass
class WordVectorBatch:
    """What the stock component needs of a `FullTransformerBatch`."""

    doc_data: list[TransformerData]

    def unsplit_by_doc(self, gradients: list[list[Any]]) -> list[Any]:
        return [tensors[0][0] for tensors in gradients]


# In a training Doc's `user_data`: the number of its treebank among those of other conventions.
CONVENTION = "tgif_convention"
_NO_PIECES = WordpieceBatch.empty()
_SHIMS = {"torch": ModuleShim, "onnx": Int8Shim}
_Output = tuple[WordVectorBatch, Callable[[list[Any]], list[Doc]]]


@registry.architectures("spacy_tgif.WordTransformer.v1")
def build_word_transformer(
    name: str,
    window: int,
    stride: int,
    freeze_embeddings: bool,
    transformer_config: dict[str, Any],
    mixed_precision: bool = False,
    runtime: Literal["torch", "onnx"] = "torch",
) -> Model[list[Doc], WordVectorBatch]:
    """Build the transformer's model, which gives one vector for each word.

    `name` is a Hugging Face encoder or its folder, read only by `initialize`. It reads windows of
    at most `window` pieces, cut at likely ends of sentences. Inside a longer sentence they start
    at most `stride` apart. `runtime` is what predicts on a CPU: torch in floats, or ONNX Runtime in
    int8.
    """
    _check_stride(window, stride)
    settings = {"freeze_embeddings": freeze_embeddings, "mixed_precision": mixed_precision}
    shim = _SHIMS[runtime](WordEncoder, window=window, stride=stride, **settings)
    return _transformer("word_transformer", _read_windows, shim, name, transformer_config)


@registry.architectures("spacy_tgif.AdaptedTransformer.v1")
def build_adapted_transformer(
    name: str,
    layers: int,
    adapted_layers: int,
    rank: int,
    dropout: float,
    window: int,
    stride: int,
    mixed_precision: bool = False,
    runtime: Literal["torch", "onnx"] = "torch",
) -> Model[list[Doc], WordVectorBatch]:
    """Build a `WordTransformer` over the lowest `layers` of `name`, which stay frozen.

    The top `adapted_layers` of those get adapters of this `rank`, and only these are stored.
    """
    _check_stride(window, stride)
    if not 0 < adapted_layers <= layers:
        raise InputError(f"adapted_layers is {adapted_layers}; it must be from 1 to {layers}")
    settings = {"adapted_layers": adapted_layers, "rank": rank, "dropout": dropout}
    shim = AdaptedShim(
        name,
        layers,
        runtime,
        window=window,
        stride=stride,
        mixed_precision=mixed_precision,
        **settings,
    )
    return Model(
        "adapted_transformer", _read_windows, init=_init_adapters, dims={"nO": None}, shims=[shim]
    )


def _init_adapters(model: Model[Any, Any], X: Any = None, Y: Any = None) -> None:
    shim_of(model).build()
    model.set_dim("nO", shim_of(model).module.width)


@registry.architectures("spacy_tgif.SentenceTransformer.v1")
def build_sentence_transformer(
    name: str,
    max_pieces: int,
    freeze_embeddings: bool,
    transformer_config: dict[str, Any],
    mixed_precision: bool = False,
) -> Model[list[Doc], WordVectorBatch]:
    """Build the paper's model for the transformer, which reads one sentence at a time.

    It gives all layers for each word, and after them for each sentence's root.
    """
    settings = {"freeze_embeddings": freeze_embeddings, "mixed_precision": mixed_precision}
    shim = ModuleShim(SentenceEncoder, max_pieces=max_pieces, **settings)
    return _transformer("sentence_transformer", _read_sentences, shim, name, transformer_config)


def _check_stride(window: int, stride: int) -> None:
    if not 0 < stride <= window:
        raise InputError(f"stride is {stride}; it must be from 1 to the window, {window}")


def _transformer(
    kind: str, forward: Callable[..., Any], shim: ModuleShim, name: str, config: dict[str, Any]
) -> Model[list[Doc], WordVectorBatch]:
    attrs = {"name": name, "transformer_config": config}
    return Model(kind, forward, init=_init, dims={"nO": None}, shims=[shim], attrs=attrs)


def _init(model: Model[Any, Any], X: Any = None, Y: Any = None) -> None:
    shim, name = shim_of(model), model.attrs["name"]
    try:
        pretrained, tokenizer = load_pretrained(name, model.attrs["transformer_config"])
    except InputError:
        if not shim.cfg:
            raise
        # `spacy debug data` initializes even the components that come from a trained pipeline.
        warnings.warn(f"cannot load {name!r}, so the encoder keeps its weights", stacklevel=2)
        return
    shim.build(**describe_pretrained(pretrained, tokenizer))
    weights = pretrained.state_dict()
    encoder = shim.module.pretrained
    encoder.load_state_dict({key: weights[key] for key in encoder.state_dict()})
    model.set_dim("nO", shim.module.width)


def start_reading(
    model: Model[Any, Any], docs: list[Doc], pool: Executor | None
) -> Callable[[], WordVectorBatch]:
    """`model.predict` in two halves, between which ONNX Runtime works on `pool`'s threads.

    Those never touch a Doc, whose strings a memory zone may free at any time.
    """
    shim = shim_of(model)
    if not isinstance(shim, Int8Shim):
        return partial(model.predict, docs)
    doc_words, paragraphs = _paragraphs(docs)
    wait = shim.start(paragraphs, pool)
    return lambda: _share_out(model, wait(), docs, doc_words, map(len, doc_words))[0]


def _read_windows(model: Model[Any, Any], docs: list[Doc], is_train: bool) -> _Output:
    doc_words, paragraphs = _paragraphs(docs)
    inputs: list[Any] = [paragraphs]
    if is_train:
        marks = zip((doc.user_data.get(CONVENTION, 0) for doc in docs), doc_words, strict=True)
        inputs.append([mark for mark, words in marks for _ in words.paragraph_starts])
    output = shim_of(model).run(*inputs, is_train=is_train)
    return _share_out(model, output, docs, doc_words, map(len, doc_words))


def _paragraphs(docs: list[Doc]) -> tuple[list[Words], list[list[str]]]:
    doc_words = [words_of(doc) for doc in docs]
    for doc, words in zip(docs, doc_words, strict=True):
        # The parser would refuse them too, but only after this, the slowest step.
        refuse_long_sentences(doc, words, may_split=True)
    return doc_words, [each for words in doc_words for each in _forms(words, words.paragraphs())]


def _read_sentences(model: Model[Any, Any], docs: list[Doc], is_train: bool) -> _Output:
    doc_words = [words_of(doc) for doc in docs]
    sentences = [
        _forms(words, given_sentences(doc, words))
        for doc, words in zip(docs, doc_words, strict=True)
    ]
    output = shim_of(model).run(sentences, is_train=is_train)
    rows = (len(words) + len(own) for words, own in zip(doc_words, sentences, strict=True))
    return _share_out(model, output, docs, doc_words, rows)


def _forms(words: Words, ranges: Iterable[range]) -> list[list[str]]:
    return [[plain(words.forms[word]) for word in own] for own in ranges]


def _share_out(
    model: Model[Any, Any],
    output: Tensor,
    docs: list[Doc],
    doc_words: list[Words],
    rows: Iterable[int],
) -> _Output:
    """Each Doc takes its number of `rows` from `output`."""
    [vectors] = to_arrays([output], model)
    bounds = pairwise(accumulate(rows, initial=0))
    doc_data = [
        _transformer_data(doc, words, vectors[start:end])
        for doc, words, (start, end) in zip(docs, doc_words, bounds, strict=True)
    ]

    def backprop(gradients: list[Any]) -> list[Doc]:
        if output.requires_grad:
            output.backward(*shim_of(model).tensors([model.ops.xp.concatenate(gradients)]))
        return docs

    return WordVectorBatch(doc_data), backprop


def _transformer_data(doc: Doc, words: Words, vectors: Any) -> TransformerData:
    """Words take the place of pieces, so that spacy-transformers' own listeners work too."""
    words_per_token: Any = np.bincount(np.array(words.tokens, dtype="i"), minlength=len(doc))
    indices: Any = np.arange(len(words), dtype="i")
    return TransformerData(
        wordpieces=_NO_PIECES,
        model_output=ModelOutput(last_hidden_state=vectors[None]),
        align=Ragged(indices, words_per_token.astype("i")),
    )
