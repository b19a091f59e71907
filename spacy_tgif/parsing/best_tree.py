"""Maximum spanning trees by Chu-Liu/Edmonds, without recursion."""

import numpy as np
from numpy.typing import NDArray

from spacy_tgif.ud.trees import find_cycle


def best_trees(scores: NDArray[np.floating], is_word: NDArray[np.bool_]) -> NDArray[np.int64]:
    """The (sentence, node) heads of the best trees, with 0 for the roots and for padding.

    `scores` is (sentence, dependent, head), and very low on the diagonal and for heads that are
    padding. The best heads usually make a tree, and then there is no search.
    """
    heads = scores.argmax(axis=2) * is_word
    ancestors, rows = heads, np.arange(len(heads))[:, None]
    for _ in range(heads.shape[1].bit_length()):
        ancestors = ancestors[rows, ancestors]  # Each round doubles the distance.
    has_one_root = (is_word & (heads == 0)).sum(axis=1) == 1
    for index in np.flatnonzero(ancestors.any(axis=1) | ~has_one_root):
        size = is_word[index].sum() + 1
        heads[index, :size] = best_tree(scores[index, :size, :size])
    return heads


def best_tree(scores: NDArray[np.floating]) -> list[int]:
    """The head of each node in the best tree whose root has one dependent.

    `scores` is (dependent, head), finite off the diagonal. Node 0 is the root: its row and
    the diagonal are ignored, and its head is returned as 0.
    """
    arcs = scores.astype(np.float64)
    arcs[0] = 0.0
    np.fill_diagonal(arcs, 0.0)
    heads = _best_arborescence(arcs.copy())
    if heads.count(0) > 2:
        # At this price no tree pays for a second edge from the root.
        arcs[:, 0] -= 1.0 + len(arcs) * np.ptp(arcs)
        heads = _best_arborescence(arcs)
    return heads


def _best_arborescence(arcs: NDArray[np.float64]) -> list[int]:
    """Contracts each cycle into its first node, in place, then opens them in reverse."""
    np.fill_diagonal(arcs[1:, 1:], -np.inf)
    heads = arcs.argmax(axis=1)
    nodes = np.arange(len(arcs))
    contractions = []
    while members := find_cycle(heads.tolist()):
        cycle, merged = np.array(members), members[0]
        gains = arcs[cycle] - arcs[cycle, heads[cycle], None]
        entries = gains.argmax(axis=0)  # For each outside head, the member that it would take.
        exits = arcs[:, cycle].argmax(axis=1)  # For each outside dependent, its best member.
        contractions.append((cycle, heads[cycle], cycle[entries], cycle[exits]))
        leaving = arcs[nodes, cycle[exits]]
        arcs[:, cycle] = -np.inf
        arcs[:, merged] = leaving
        arcs[merged] = gains[entries, nodes]
        arcs[merged, cycle] = -np.inf
        heads[np.isin(heads, cycle)] = merged
        heads[cycle] = 0
        heads[merged] = arcs[merged].argmax()
    for cycle, cycle_heads, entries, exits in reversed(contractions):
        outside_head = heads[cycle[0]]
        heads = np.where(heads == cycle[0], exits, heads)
        heads[cycle] = cycle_heads
        heads[entries[outside_head]] = outside_head
    return heads.tolist()
