"""The small modules around the encoder, in floats: arrays in and out, as their `forward` has it.

Torch spends longer on dispatching their many small operations than on the arithmetic, and its
threads would fight the encoder's for the cores.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import nn

from spacy_tgif.models.onnx.builder import Graph
from spacy_tgif.models.onnx.graph_scorer import compile_biaffine_scorer, compile_compact_scorer
from spacy_tgif.models.torch.classifiers import (
    BLOCK,
    BinaryClassifier,
    BundleClassifier,
    TagClassifier,
)
from spacy_tgif.models.torch.compact_scorer import CompactScorer
from spacy_tgif.models.torch.graph_scorer import GraphScorer
from spacy_tgif.models.torch.hashed_cnn import HashedCNN

_Arrays = Sequence[NDArray[Any]]
Compiled = Callable[..., Any]


def compile_module(module: nn.Module) -> Compiled | None:
    """None for a module that only torch can run."""
    compiler = _COMPILERS.get(type(module))
    if compiler is None or getattr(module, "layered", False):
        return None
    weights = {name: weight.detach().numpy() for name, weight in module.named_parameters()}
    return compiler(module, weights)


def _hashed_cnn(module: HashedCNN, weights: dict[str, Any]) -> Compiled:
    graph = Graph(weights)
    hidden = graph.linear(graph.input(), "projection")
    for layer, (reach, norm) in enumerate(zip(module.dilations, module.norms, strict=True)):
        items = graph.norm(hidden, f"norms.{layer}", norm.eps)  # type: ignore[arg-type]
        before, after = graph.shift(items, reach), graph.shift(items, -reach)
        context = graph.add("Concat", before, items, after, axis=1)
        change = graph.add("Relu", graph.linear(context, f"convolutions.{layer}"))
        hidden = graph.add("Add", hidden, change)
    run, table = graph.session(hidden), weights["embedding.weight"]
    width = module.projection.in_features
    return lambda sequences: [
        run(table[hashes % len(table)].reshape(-1, width))[0] for hashes in sequences
    ]


def _binary_classifier(module: BinaryClassifier, weights: dict[str, Any]) -> Compiled:
    graph = Graph(weights)
    items = graph.input()
    previous = graph.shift(graph.linear(items, "previous"), 1)
    hidden = graph.add("Relu", graph.add("Add", graph.linear(items, "current"), previous))
    run = graph.session(graph.linear(hidden, "output"))
    return lambda sequences: [run(own)[0][:, 0] for own in sequences]


def _tag_classifier(module: TagClassifier, weights: dict[str, Any]) -> Compiled:
    graph = Graph(weights)
    output = graph.linear(graph.input(), "output")
    if isinstance(module, BundleClassifier):
        output = graph.add("MatMul", output, graph.constant(module.membership.numpy()))
    run, tags = graph.session(output), module.tags

    def classify(sequences: _Arrays, rows: _Arrays) -> _Arrays:
        logits = [np.empty((len(own), tags), dtype="f") for own in rows]
        for items, own, target in zip(sequences, rows, logits, strict=True):
            for start in range(0, len(own), BLOCK):
                [target[start : start + BLOCK]] = run(items[own[start : start + BLOCK]])
        return logits

    return classify


_COMPILERS: dict[type, Callable[[Any, dict[str, Any]], Compiled]] = {
    HashedCNN: _hashed_cnn,
    BinaryClassifier: _binary_classifier,
    TagClassifier: _tag_classifier,
    BundleClassifier: _tag_classifier,
    GraphScorer: compile_biaffine_scorer,
    CompactScorer: compile_compact_scorer,
}
