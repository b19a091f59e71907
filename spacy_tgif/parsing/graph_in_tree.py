"""An enhanced graph folded into the basic tree's labels, and back (Turku, section 3.4.1).

`obj|H>obj|HH<acl:relcl` is a word with the basic relation `obj`, an `obj` edge from its head,
and an `acl:relcl` edge to its head's head.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from spacy_tgif.errors import InputError
from spacy_tgif.parsing.empty_nodes import restore_empty_nodes
from spacy_tgif.parsing.lexicalisation import Lexicaliser
from spacy_tgif.ud.cues import HEAD_PLACEHOLDERS, PLACEHOLDERS
from spacy_tgif.ud.labels import relation_of
from spacy_tgif.ud.paths import STEP, collapse_empty_nodes
from spacy_tgif.ud.sentence import ROOT, Dependency, NodeId, Sentence

_AND, _NO_EDGES = "|", "-"
_FROM, _TO = ">", "<"
_PLACEHOLDER = "|".join(map(re.escape, [*PLACEHOLDERS, *HEAD_PLACEHOLDERS]))
_LABEL = rf"[^\s\[\]>]+(?:(?:{_PLACEHOLDER})[^\s\[\]>]*)?"
_ITEM = re.compile(rf"(HH?)([<>])({_LABEL}(?:>{_LABEL})*)")
# It has no lexicon, so that a file decodes without anything from its training data.
_LEXICALISER = Lexicaliser(head_side=True)


def encode(sentence: Sentence, lexicaliser: Lexicaliser = _LEXICALISER) -> Sentence:
    """A copy with empty DEPS. Edges that fit none of the four structures are lost."""
    relatives = _relatives(sentence)
    items: list[list[str]] = [[] for _ in relatives]
    for word, paths in enumerate(collapse_empty_nodes(lexicaliser.delexicalise(sentence)), 1):
        for head, path in paths:
            for owner, direction, other in ((word, _FROM, head), (head, _TO, word)):
                if names := [name for name, node in relatives[owner].items() if node == other]:
                    items[owner].append(names[0] + direction + path)
                    break
    words = [
        replace(word, deprel=_label(word.deprel, own), deps=[])
        for word, own in zip(sentence.words, items[1:], strict=True)
    ]
    return replace(sentence, words=words, empty_nodes=[])


def decode(
    sentence: Sentence,
    lexicaliser: Lexicaliser = _LEXICALISER,
    *,
    scores: Sequence[float] | None = None,
    attested_only: bool = False,
) -> Sentence:
    """A copy with basic labels and a graph, which is valid whichever labels a parser chose.

    `scores` has one for each word, which the edges in its label take.
    """
    chances: Sequence[float | None] = scores or [None] * len(sentence.words)
    relatives = _relatives(sentence)
    words = [
        replace(word, deprel=_rooted(word.head or 0, basic_part(word.deprel)), deps=[])
        for word in sentence.words
    ]
    for number, word in enumerate(sentence.words, start=1):
        for name, direction, path in _items(word.deprel, number):
            if name in relatives[number]:
                other = relatives[number][name]
                head, dependent = (other, number) if direction == _FROM else (number, other)
                if dependent:
                    edge = Dependency(NodeId(head), _rooted(head, path), chances[number - 1])
                    words[dependent - 1].deps.append(edge)
    decoded = replace(sentence, words=words, empty_nodes=[])
    restore_empty_nodes(decoded)
    lexicaliser.relexicalise(decoded, attested_only=attested_only, drop_edges=True)
    for word, chance in zip(words, chances, strict=True):
        word.deps = word.deps or [Dependency(NodeId(word.head or 0), word.deprel, chance)]
    _attach_unreached(decoded, 0.0 if scores else None)
    return decoded


def basic_part(label: str) -> str:
    return label.partition(_AND)[0]


def _relatives(sentence: Sentence) -> list[dict[str, int]]:
    """Each word's head and head's head, so far as it has them. Index 0 is the root."""
    relatives: list[dict[str, int]] = [{}]
    for word in sentence.words:
        if not word.is_attached:
            raise InputError(f"word {word.id} has no HEAD or DEPREL; give a file with basic trees")
        above = {"HH": sentence.words[word.head - 1].head or 0} if word.head else {}
        relatives.append({"H": word.head or 0, **above})
    return relatives


def _label(basic: str, items: list[str]) -> str:
    if items == [f"H{_FROM}{basic}"]:
        return basic
    return _AND.join([basic, *(sorted(items, key=lambda item: (_TO in item, item)) or [_NO_EDGES])])


def _items(label: str, word: int) -> list[tuple[str, ...]]:
    basic, *items = label.split(_AND)
    if items == [_NO_EDGES]:
        return []
    matches = [_ITEM.fullmatch(item) for item in items or [f"H{_FROM}{basic}"]]
    if not basic or not all(matches):
        raise InputError(
            f"word {word} has the DEPREL {label!r}, which should look like nsubj or "
            "nsubj|H>nsubj|HH<acl:relcl; give trees that `convert --to tree` made, or their like"
        )
    return [match.groups() for match in matches if match]


def _rooted(head: int, path: str) -> str:
    """Only an edge from the root may be labelled `root`, and it must be."""
    first, *rest = path.split(STEP)
    rest = ["dep" if relation_of(label) == "root" else label for label in (first, *rest)]
    return STEP.join(rest if head else ["root", *rest[1:]])


def _attach_unreached(sentence: Sentence, score: float | None) -> None:
    import networkx  # noqa: PLC0415

    nodes = {node.id: node for node in sentence.nodes}
    graph = networkx.DiGraph([(dep.head, each) for each in nodes for dep in nodes[each].deps])
    graph.add_nodes_from([ROOT, *nodes])
    while unreached := nodes.keys() - networkx.descendants(graph, ROOT):
        top = max(sorted(unreached), key=lambda each: len(networkx.descendants(graph, each)))
        nodes[top].deps.insert(0, Dependency(ROOT, "root", score))
        graph.add_edge(ROOT, top)
