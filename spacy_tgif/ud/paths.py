"""Graphs over words alone: each empty node is folded into paths such as `conj:and>nsubj`."""

from spacy_tgif.errors import InputError
from spacy_tgif.ud.sentence import NodeId, Sentence

STEP = ">"
# Interlinked empty nodes have exponentially many paths. A real sentence takes a few dozen steps.
MAX_STEPS = 10_000


def collapse_empty_nodes(sentence: Sentence) -> list[list[tuple[int, str]]]:
    """Return the sorted (head, path) pairs of each word."""
    empty = {node.id: node for node in sentence.empty_nodes}
    collapsed, steps = [], 0
    for word in sentence.words:
        paths = set()
        pending: list[tuple[NodeId, str, tuple[NodeId, ...]]]
        pending = [(dep.head, dep.label, ()) for dep in word.deps]
        while pending:
            head, path, passed = pending.pop()
            if head not in empty:
                paths.add((head.word, path))
            elif head not in passed:
                steps += len(empty[head].deps)
                if steps > MAX_STEPS:
                    raise _too_many_paths(sentence)
                pending += [
                    (dep.head, dep.label + STEP + path, (*passed, head)) for dep in empty[head].deps
                ]
        collapsed.append(sorted(paths))
    return collapsed


def _too_many_paths(sentence: Sentence) -> InputError:
    which = sentence.metadata().get("sent_id") or f"at line {sentence.line}"
    return InputError(
        f"the paths through the {len(sentence.empty_nodes)} empty nodes of sentence {which} take "
        f"over {MAX_STEPS} steps, too many to collapse; remove edges between empty nodes"
    )
