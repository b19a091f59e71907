"""A sentence's graph as the parser predicts it, and back (TGIF, sections 2 and 5)."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from spacy_tgif.parsing.empty_nodes import restore_empty_nodes
from spacy_tgif.parsing.lexicalisation import Lexicaliser
from spacy_tgif.parsing.spanning_tree import spanning_tree
from spacy_tgif.ud.labels import split_label
from spacy_tgif.ud.paths import STEP, collapse_empty_nodes
from spacy_tgif.ud.sentence import Dependency, NodeId, Sentence

_AND = "|"  # Joins the relations between one pair of words; no label can contain it.
_word_id = cache(NodeId)


class LabelledEdge(NamedTuple):
    dependent: int
    head: int
    label: str
    score: float | None = None


@dataclass(frozen=True)
class LabelledPairs:
    """`labels[dependent, head]` labels every edge; those outside `tree` are the extra ones.

    Words count from 1, and `tree[0]` is a filler for the root.
    """

    tree: list[int]
    labels: dict[tuple[int, int], str]


def encode_graph(sentence: Sentence, lexicaliser: Lexicaliser) -> LabelledPairs:
    relations: dict[tuple[int, int], list[str]] = defaultdict(list)
    heads: list[set[int]] = [set()]
    for dependent, paths in enumerate(collapse_empty_nodes(lexicaliser.delexicalise(sentence)), 1):
        heads.append({head for head, _ in paths} - {dependent})
        for head, path in paths:
            if head != dependent:
                relations[dependent, head].append(path)
    tree = spanning_tree(heads, [0, *(word.head or 0 for word in sentence.words)])
    for dependent, word in enumerate(sentence.words, start=1):
        relations.setdefault((dependent, tree[dependent]), [word.deprel])
    return LabelledPairs(tree, {edge: _AND.join(paths) for edge, paths in relations.items()})


def decode_graph(
    sentence: Sentence,
    edges: Iterable[LabelledEdge],
    lexicaliser: Lexicaliser,
    *,
    attested_only: bool = False,
) -> None:
    """Give `sentence` the graph of these edges, in place of any that it has."""
    sentence.empty_nodes = []
    for word in sentence.words:
        word.deps = []
    has_paths = False
    for dependent, head, label, score in edges:
        has_paths |= STEP in label
        for path in label.split(_AND):
            sentence.words[dependent - 1].deps.append(Dependency(_word_id(head), path, score))
    if has_paths:
        restore_empty_nodes(sentence)
    lexicaliser.relexicalise(sentence, attested_only=attested_only)


def basic_label_of(label: str) -> str:
    """What the basic tree would call an edge that has this enhanced, perhaps merged, label."""
    simplest = min(label.split(_AND), key=lambda path: path.count(STEP))
    relation, subtype, _ = split_label(simplest.partition(STEP)[0])
    return f"{relation}:{subtype}" if subtype and "[" not in subtype else relation
