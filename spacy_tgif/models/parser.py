"""The parser's model."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d
from torch import Tensor

from spacy_tgif.doc.boundaries import sentence_ranges
from spacy_tgif.doc.words import words_of
from spacy_tgif.models.classifiers import init_head
from spacy_tgif.models.shim import ModuleShim, gradients_of, no_backprop, shim_of
from spacy_tgif.models.torch.batching import length_groups
from spacy_tgif.models.torch.compact_scorer import CompactScorer
from spacy_tgif.models.torch.graph_scorer import GraphScorer, GraphScores
from spacy_tgif.models.word_rows import encode_words


class ParserInput(NamedTuple):
    docs: list[Doc]
    sentences: list[tuple[int, range]]  # A Doc's index, and a range of its words.


# Groups of sentences of similar length, by index, each scored only when it is asked for.
# The scores are tensors in training, and NumPy arrays otherwise.
ParserOutput = Iterator[tuple[list[int], GraphScores[Any]]]


@registry.architectures("spacy_tgif.BiaffineParser.v1")
def build_biaffine_parser(
    encoder: Model[list[Doc], list[Floats2d]], arc_size: int, label_size: int, dropout: float
) -> Model[ParserInput, ParserOutput]:
    """Build the model of `tgif_parser`, with deep biaffine scorers.

    Labels are scored on demand, so there is no fixed output to take a gradient for: the backward
    callback takes the losses, as torch scalars. `initialize` takes `GraphScorer`'s arguments as
    `Y`.
    """
    shim = ModuleShim(GraphScorer, arc_size=arc_size, label_size=label_size, dropout=dropout)
    return Model("biaffine_parser", _forward, init=_init, layers=[encoder], shims=[shim])


@registry.architectures("spacy_tgif.LayeredBiaffineParser.v1")
def build_layered_biaffine_parser(
    encoder: Model[list[Doc], Any], arc_size: int, label_size: int, dropout: float
) -> Model[ParserInput, ParserOutput]:
    """Build the paper's parser, in which each scorer mixes a `SentenceTransformer`'s layers."""
    model = build_biaffine_parser(encoder, arc_size, label_size, dropout)
    shim_of(model).configured["layered"] = True
    return model


@registry.architectures("spacy_tgif.CompactParser.v1")
def build_compact_parser(
    encoder: Model[list[Doc], list[Floats2d]], arc_size: int, label_size: int, dropout: float
) -> Model[ParserInput, ParserOutput]:
    """Make a faster parser, whose scorers share their projections.

    `label_size` is the width of the one hidden layer from which all labels are scored.
    """
    shim = ModuleShim(CompactScorer, arc_size=arc_size, label_size=label_size, dropout=dropout)
    return Model("compact_parser", _forward, init=_init, layers=[encoder], shims=[shim])


def _init(model: Model[Any, Any], X: Any = None, Y: Any = None) -> None:
    init_head(model, X.docs, **Y)


def _forward(
    model: Model[Any, Any], inputs: ParserInput, is_train: bool
) -> tuple[ParserOutput, Callable[[list[Tensor]], Any]]:
    shim = shim_of(model)
    arrays, backprop_encoder = encode_words(model.layers[0], inputs.docs, is_train)
    groups = length_groups([len(words) for _, words in inputs.sentences], least=256, most=1024)
    if not is_train and (compiled := shim.compiled()):
        return ((group, compiled(_rows(inputs, group, arrays))) for group in groups), no_backprop
    vectors = shim.tensors(arrays, requires_grad=is_train)
    roots = _roots(inputs, vectors) if shim.configured.get("layered") else None

    def score(group: list[int]) -> GraphScores[Any]:
        own_roots = roots and torch.stack([roots[index] for index in group])
        scores = shim.run(_rows(inputs, group, vectors), own_roots, is_train=is_train)
        return scores if is_train else _in_numpy(scores)

    def backprop(losses: list[Tensor]) -> Any:
        for loss in losses:
            loss.backward()
        # Even with no loss: as the last listener, this is what sets the encoder learning.
        return backprop_encoder(gradients_of(vectors, model))

    return ((group, score(group)) for group in groups), backprop


def _rows(inputs: ParserInput, group: list[int], vectors: list[Any]) -> list[Any]:
    places = (inputs.sentences[index] for index in group)
    return [vectors[doc][words.start : words.stop] for doc, words in places]


def _in_numpy(scores: GraphScores[Tensor]) -> GraphScores[Any]:
    @torch.no_grad()
    def labels(kind: str, edges: Any) -> Any:
        logits = scores.labels(kind, torch.as_tensor(edges, device=scores.is_word.device))
        return logits.float().cpu().numpy()

    arcs = {kind: logits.float().cpu().numpy() for kind, logits in scores.arcs.items()}
    return GraphScores(arcs, scores.is_word.cpu().numpy(), labels)


def _roots(inputs: ParserInput, vectors: list[Tensor]) -> list[Tensor]:
    """A Doc's last rows are the roots of its sentences."""
    starts = [[own.start for own in sentence_ranges(doc, words_of(doc))] for doc in inputs.docs]
    return [
        vectors[doc][bisect_right(starts[doc], words.start) - 1 - len(starts[doc])]
        for doc, words in inputs.sentences
    ]
