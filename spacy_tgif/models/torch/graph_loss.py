"""The parser's loss: the sum of its scorers' cross-entropies."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from spacy_tgif.models.torch.graph_scorer import IMPOSSIBLE, GraphScores

UNKNOWN_LABEL = -1


class GoldEdges(NamedTuple):
    """One sentence's edges, as (dependent, head, label index)."""

    basic: list[tuple[int, int, int]]
    tree: list[tuple[int, int, int]]
    extra: list[tuple[int, int, int]]


def graph_loss(
    scores: GraphScores[Tensor], gold: Sequence[GoldEdges], *, graph_only: bool
) -> Tensor:
    """With `graph_only`, there is no spanning tree: every edge is an extra one."""
    return edge_loss(scores, *_tensors(gold, scores), graph_only=graph_only)


def edge_loss(
    scores: GraphScores[Tensor], basic: Tensor, tree: Tensor, extra: Tensor, *, graph_only: bool
) -> Tensor:
    """`graph_loss` for edges as `edge_rows` gives them."""
    enhanced = torch.cat([tree, extra])
    if graph_only:
        tree, extra = tree[:0], enhanced
    is_extra = torch.zeros_like(scores.arcs["extra"])
    is_extra[extra[:, 0], extra[:, 1], extra[:, 2]] = 1.0
    is_known = torch.zeros_like(scores.is_word)  # A sentence without a graph teaches its tree.
    is_known[enhanced[:, 0]] = scores.is_word[enhanced[:, 0]]
    return (
        choice_loss(scores.arcs["basic"][basic[:, 0], basic[:, 1]], basic[:, 2])
        + choice_loss(scores.arcs["tree"][tree[:, 0], tree[:, 1]], tree[:, 2])
        + choice_loss(scores.labels("basic", basic[:, :3]), basic[:, 3])
        + choice_loss(scores.labels("enhanced", enhanced[:, :3]), enhanced[:, 3])
        + functional.binary_cross_entropy_with_logits(
            scores.arcs["extra"][is_known], is_extra[is_known], reduction="sum"
        )
    )


def tree_loss(
    scores: GraphScores[Tensor], gold: Sequence[GoldEdges], rivals: Tensor | None = None
) -> Tensor:
    """`tree` has the basic edges again, with labels that encode the graph.

    With `rivals`, (label, label), the basic labels are learnt too, and an encoded label
    competes only with its rivals.
    """
    basic, tree, _ = _tensors(gold, scores)
    loss = choice_loss(scores.arcs["basic"][basic[:, 0], basic[:, 1]], basic[:, 2])
    encoded = scores.labels("enhanced", tree[:, :3])
    if rivals is not None:
        loss = loss + choice_loss(scores.labels("basic", basic[:, :3]), basic[:, 3])
        encoded = encoded.masked_fill(~rivals[tree[:, 3]], IMPOSSIBLE)
    return loss + choice_loss(encoded, tree[:, 3])


def edge_rows(gold: Sequence[GoldEdges]) -> list[NDArray[np.int64]]:
    """For each kind of edge, rows of (sentence, dependent, head, label)."""
    kinds = (
        [(sentence, *edge) for sentence, edges in enumerate(kind) for edge in edges]
        for kind in zip(*gold, strict=True)
    )
    return [np.array(rows, dtype=np.int64).reshape(-1, 4) for rows in kinds]


def _tensors(gold: Sequence[GoldEdges], scores: GraphScores[Tensor]) -> list[Tensor]:
    return [torch.as_tensor(rows, device=scores.is_word.device) for rows in edge_rows(gold)]


def choice_loss(logits: Tensor, gold: Tensor) -> Tensor:
    return functional.cross_entropy(logits, gold, ignore_index=UNKNOWN_LABEL, reduction="sum")
