"""The parser's model."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d
from torch import Tensor

from spacy_tgif.layers.batching import length_groups
from spacy_tgif.layers.graph_scorer import GraphScorer, GraphScores
from spacy_tgif.models.classifiers import init_head
from spacy_tgif.models.shim import ModuleShim, gradients_of, shim_of


class ParserInput(NamedTuple):
    docs: list[Doc]
    sentences: list[tuple[int, range]]  # A Doc's index, and a range of its words.


# Groups of sentences of similar length, by index, each scored only when it is asked for.
ParserOutput = Iterator[tuple[list[int], GraphScores]]


@registry.architectures("spacy_tgif.BiaffineParser.v1")
def build_biaffine_parser(
    encoder: Model[list[Doc], list[Floats2d]], arc_size: int, label_size: int, dropout: float
) -> Model[ParserInput, ParserOutput]:
    """Initialize with `Y` as the numbers of basic and of enhanced labels.

    Labels are scored on demand, so there is no fixed output to take a gradient for: the
    backward callback takes the losses, as torch scalars.
    """
    shim = ModuleShim(GraphScorer, arc_size=arc_size, label_size=label_size, dropout=dropout)
    return Model("biaffine_parser", _forward, init=_init, layers=[encoder], shims=[shim])


def _init(model: Model[Any, Any], X: Any = None, Y: Any = None) -> None:
    init_head(model, X.docs, basic_labels=Y[0], enhanced_labels=Y[1])


def _forward(
    model: Model[Any, Any], inputs: ParserInput, is_train: bool
) -> tuple[ParserOutput, Callable[[list[Tensor]], Any]]:
    shim = shim_of(model)
    arrays, backprop_encoder = model.layers[0](inputs.docs, is_train)
    vectors = shim.tensors(arrays, requires_grad=is_train)
    sentences = [vectors[doc][words.start : words.stop] for doc, words in inputs.sentences]
    groups = length_groups([len(sentence) for sentence in sentences], least=256, most=2048)
    scores = (
        (group, shim.run([sentences[index] for index in group], is_train=is_train))
        for group in groups
    )

    def backprop(losses: list[Tensor]) -> Any:
        for loss in losses:
            loss.backward()
        # Even with no loss: as the last listener, this is what sets the encoder learning.
        return backprop_encoder(gradients_of(vectors, model))

    return scores, backprop
