"""`GraphScorer` on ONNX Runtime."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_tgif.models.onnx.builder import Graph, Session
from spacy_tgif.models.torch.biaffine import EDGE_BLOCK, LEAK
from spacy_tgif.models.torch.graph_scorer import IMPOSSIBLE, GraphScorer, GraphScores


class CompiledScorer:
    def __init__(self, module: GraphScorer, weights: dict[str, Any]) -> None:
        self._root, self._arc_kinds = weights["root"], module.arc_kinds
        self._arcs = _arc_session(Graph(weights), self._arc_kinds)
        self._labels = {kind: _label_session(Graph(weights), kind) for kind in module.label_kinds}

    def __call__(self, sentences: Sequence[NDArray[np.float32]]) -> GraphScores[NDArray[Any]]:
        lengths = np.array([len(sentence) for sentence in sentences])
        positions = np.arange(lengths.max() + 1)
        nodes = np.zeros((len(sentences), len(positions), len(self._root)), dtype="f")
        nodes[:, 0] = self._root
        for own, words in zip(nodes, sentences, strict=True):
            own[1 : len(words) + 1] = words
        is_node = positions <= lengths[:, None]
        barred = ~is_node[:, None, :] | (positions == positions[:, None])
        arcs = dict(zip(self._arc_kinds, self._arcs(nodes), strict=True))
        for logits in arcs.values():
            logits[barred] = IMPOSSIBLE

        def labels(kind: str, edges: NDArray[Any]) -> NDArray[Any]:
            blocks = (edges[at : at + EDGE_BLOCK].T for at in range(0, len(edges), EDGE_BLOCK))
            run = self._labels[kind]
            return np.concatenate([run(nodes[s, d], nodes[s, h])[0] for s, d, h in blocks])

        return GraphScores(arcs, is_node & (positions > 0), labels)


def _arc_session(graph: Graph, kinds: Sequence[str]) -> Session:
    """(sentence, node, width) -> (sentence, dependent, head) for each kind."""
    nodes, outputs = graph.input(), []
    for name in (f"{kind}_arcs" for kind in kinds):
        dependents, heads = (_project(graph, nodes, f"{name}.{r}") for r in ("dependent", "head"))
        dependents = graph.add("MatMul", dependents, graph.stored(f"{name}.weight"))
        outputs.append(
            graph.add("MatMul", dependents, graph.add("Transpose", heads, perm=[0, 2, 1]))
        )
    return graph.session(*outputs)


def _label_session(graph: Graph, kind: str) -> Session:
    """Dependents and heads, each (edge, width) -> (edge, label)."""
    name = f"{kind}_labels"
    dependents, heads = (
        graph.add("Unsqueeze", _project(graph, graph.input(), f"{name}.{r}"), graph.integers(axis))
        for r, axis in (("dependent", 1), ("head", 2))
    )
    pairs = graph.add("Flatten", graph.add("Mul", heads, dependents))
    weight = graph.weights[f"{name}.weight"]
    by_label = graph.constant(weight.reshape(-1, weight.shape[1] ** 2))
    return graph.session(graph.add("Gemm", pairs, by_label, transB=1))


def _project(graph: Graph, nodes: str, name: str) -> str:
    """The constant 1 is one more output, with no weights and a bias of 1."""
    weight = np.pad(graph.weights[f"{name}.linear.weight"].T, ((0, 0), (0, 1)))
    bias = np.append(graph.weights[f"{name}.linear.bias"], np.float32(1))
    product = graph.add("MatMul", nodes, graph.constant(weight))
    return graph.add("LeakyRelu", graph.add("Add", product, graph.constant(bias)), alpha=LEAK)
