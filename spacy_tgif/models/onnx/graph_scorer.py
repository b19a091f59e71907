"""The parser's scorers on ONNX Runtime."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_tgif.models.onnx.builder import Graph, Session
from spacy_tgif.models.onnx.messages import RUNTIME_DOMAIN
from spacy_tgif.models.torch.biaffine import EDGE_BLOCK, LEAK
from spacy_tgif.models.torch.compact_scorer import CompactScorer
from spacy_tgif.models.torch.graph_scorer import IMPOSSIBLE, GraphScorer, GraphScores

_Array = NDArray[Any]
_Scorer = Callable[[Sequence[_Array]], GraphScores[_Array]]
# What `NodeScorer.score` does, with the arcs in the order of their kinds.
_Score = Callable[[_Array], tuple[Sequence[_Array], Callable[[str, _Array], _Array]]]


def compile_biaffine_scorer(module: GraphScorer, weights: dict[str, Any]) -> _Scorer:
    arcs = _arc_session(Graph(weights), module.arc_kinds)
    sessions = {kind: _label_session(Graph(weights), kind) for kind in module.label_kinds}

    def score(nodes: _Array) -> Any:
        def labels(kind: str, edges: _Array) -> _Array:
            blocks = (edges[at : at + EDGE_BLOCK].T for at in range(0, len(edges), EDGE_BLOCK))
            run = sessions[kind]
            return np.concatenate([run(nodes[s, d], nodes[s, h])[0] for s, d, h in blocks])

        return arcs(nodes), labels

    return partial(_score_sentences, score, weights["root"], module.arc_kinds)


def compile_compact_scorer(module: CompactScorer, weights: dict[str, Any]) -> _Scorer:
    project = _compact_session(Graph(weights), module)
    sessions = {kind: _compact_labels(Graph(weights), kind) for kind in module.label_kinds}

    def score(nodes: _Array) -> Any:
        *arcs, labelled, labelling = project(nodes)

        def labels(kind: str, edges: _Array) -> _Array:
            own, dependents, heads = edges.T
            return sessions[kind](labelled[own, dependents], labelling[own, heads])[0]

        return arcs, labels

    return partial(_score_sentences, score, weights["root"], module.arc_kinds)


def _score_sentences(
    score: _Score, root: _Array, arc_kinds: Sequence[str], sentences: Sequence[_Array]
) -> GraphScores[_Array]:
    lengths = np.array([len(sentence) for sentence in sentences])
    positions = np.arange(lengths.max() + 1)
    nodes = np.zeros((len(sentences), len(positions), len(root)), dtype="f")
    nodes[:, 0] = root
    for own, words in zip(nodes, sentences, strict=True):
        own[1 : len(words) + 1] = words
    is_node = positions <= lengths[:, None]
    barred = ~is_node[:, None, :] | (positions == positions[:, None])
    arcs, labels = score(nodes)
    for logits in arcs:
        logits[barred] = IMPOSSIBLE
    return GraphScores(dict(zip(arc_kinds, arcs, strict=True)), is_node & (positions > 0), labels)


def _compact_session(graph: Graph, module: CompactScorer) -> Session:
    """(sentence, node, width) -> the arcs of each kind, then each node's two roles in labels."""
    dependents, heads, *label_roles = _split_linear(graph, graph.input(), "roles", module.sizes)
    dependents, heads = (graph.add("LeakyRelu", role, alpha=LEAK) for role in (dependents, heads))
    forms = _split_linear(graph, dependents, "forms", module.sizes[:1] * len(module.arc_kinds))
    arcs = [
        graph.add("FusedMatMul", form, heads, transB=1, domain=RUNTIME_DOMAIN) for form in forms
    ]
    if "extra" in module.arc_kinds:
        arcs[-1] = graph.add("Add", arcs[-1], graph.stored("extra_bias"))
    return graph.session(*arcs, *label_roles)


def _split_linear(graph: Graph, nodes: str, name: str, sizes: Sequence[int]) -> list[str]:
    """The parts of a linear layer's output that have these sizes."""
    weight, bias = (graph.weights[f"{name}.{part}"] for part in ("weight", "bias"))
    outputs = []
    for start, end in pairwise(accumulate(sizes, initial=0)):
        product = graph.add("MatMul", nodes, graph.constant(weight[start:end].T))
        outputs.append(graph.add("Add", product, graph.constant(bias[start:end])))
    return outputs


def _compact_labels(graph: Graph, kind: str) -> Session:
    """The roles of dependents and of heads, each (edge, size) -> (edge, label)."""
    pairs = graph.add("LeakyRelu", graph.add("Add", graph.input(), graph.input()), alpha=LEAK)
    return graph.session(graph.linear(pairs, f"{kind}_labels"))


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
