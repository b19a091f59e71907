"""Graphs over words alone: each empty node is folded into paths such as `conj:and>nsubj`."""

from spacy_tgif.ud.sentence import NodeId, Sentence

STEP = ">"


def collapse_empty_nodes(sentence: Sentence) -> list[list[tuple[int, str]]]:
    """The sorted (head, path) pairs of each word."""
    empty = {node.id: node for node in sentence.empty_nodes}
    collapsed = []
    for word in sentence.words:
        paths = set()
        pending: list[tuple[NodeId, str, tuple[NodeId, ...]]]
        pending = [(dep.head, dep.label, ()) for dep in word.deps]
        while pending:
            head, path, passed = pending.pop()
            if head not in empty:
                paths.add((head.word, path))
            elif head not in passed:
                pending += [
                    (dep.head, dep.label + STEP + path, (*passed, head)) for dep in empty[head].deps
                ]
        collapsed.append(sorted(paths))
    return collapsed
