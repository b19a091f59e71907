"""The spanning tree that the parser learns from an enhanced graph (TGIF, section 2.2)."""

from collections.abc import Collection, Sequence

from spacy_tgif.ud.trees import find_cycle, lineage


def spanning_tree(graph: Sequence[Collection[int]], basic: Sequence[int]) -> list[int]:
    """A head for each word, from `graph[word]`. In all three lists, index 0 is the root.

    A word takes its only head, else its basic head, else the head highest in the basic tree.
    Where that is no tree, the words that it cuts off take other heads; a word that the graph
    itself leaves unreachable takes its basic head.
    """
    preferences = [
        sorted(heads, key=lambda head: (head != basic[word], len(lineage(basic, head)), head))
        if len(heads) > 1
        else list(heads)
        for word, heads in enumerate(graph)
    ]
    tree = [heads[0] if heads else basic[word] for word, heads in enumerate(preferences)]
    return _grow_from_root(preferences, basic) if find_cycle(tree) else tree


def _grow_from_root(preferences: list[list[int]], basic: Sequence[int]) -> list[int]:
    tree = {0: 0}
    while len(tree) < len(basic):
        _, _, word, head = min(
            (head not in heads, rank, word, head)
            for word, heads in enumerate(preferences)
            if word not in tree
            for rank, head in enumerate([*heads, basic[word]])
            if head in tree
        )
        tree[word] = head
    return [tree[word] for word in range(len(basic))]
