"""Empty nodes rebuilt from paths: the inverse of `ud.paths.collapse_empty_nodes`."""

from collections import Counter, defaultdict
from dataclasses import replace

from spacy_tgif.ud.labels import relation_of
from spacy_tgif.ud.paths import STEP
from spacy_tgif.ud.sentence import ROOT, UNSET, Dependency, NodeId, Row, Sentence

COPY_OF = "CopyOf="

# A dependent of an empty node, and the rest of the path that leads to it.
_Branch = tuple[Row, Dependency]


def restore_empty_nodes(sentence: Sentence) -> None:
    """Replace every path in the words' `deps` by edges through new empty nodes."""
    taken = Counter(node.id.word for node in sentence.empty_nodes)
    while clauses := _take_first_steps(sentence):
        # An empty node with two heads collapsed into two sets of paths with the same ends.
        node_by_ends: dict[frozenset[tuple[NodeId, str]], Row] = {}
        for incoming, branches in clauses:
            ends = frozenset((word.id, rest.label) for word, rest in branches)
            if ends not in node_by_ends:
                position = _position(branches, sentence)
                taken[position] += 1
                node = node_by_ends[ends] = Row(NodeId(position, taken[position]), UNSET)
                sentence.empty_nodes.append(node)
                for word, rest in branches:
                    word.deps.append(rest._replace(head=node.id))
            node_by_ends[ends].deps.append(incoming)
    sentence.empty_nodes = sorted(
        (_as_copy(node, sentence) for node in sentence.empty_nodes), key=lambda node: node.id
    )


def copy_of(original: Row, node_id: NodeId) -> Row:
    """Return an empty node, as yet without edges, that repeats a word or another such copy."""
    misc = original.misc if original.id.empty else f"{COPY_OF}{original.id}"
    return replace(original, id=node_id, head=None, deprel=UNSET, deps=[], misc=misc)


def phrase_start(sentence: Sentence, word: int) -> int:
    """Return the first word of a word's phrase, following its leftmost dependents."""
    while earlier := next((each for each in sentence.words[: word - 1] if each.head == word), None):
        word = earlier.id.word
    return word


def _take_first_steps(sentence: Sentence) -> list[tuple[Dependency, list[_Branch]]]:
    """Remove the paths, and group them by the edge into their first empty node."""
    groups: dict[tuple[NodeId, str], list[_Branch]] = defaultdict(list)
    for word in sentence.words:
        for dep in [dep for dep in word.deps if STEP in dep.label]:
            word.deps.remove(dep)
            first, _, rest = dep.label.partition(STEP)
            groups[dep.head, first].append((word, dep._replace(label=rest)))
    return [
        (Dependency(head, label, max(_scores(clause), default=None)), clause)
        for (head, label), branches in groups.items()
        for clause in _separate_clauses(branches, head, label)
    ]


def _scores(branches: list[_Branch]) -> list[float]:
    return [rest.score for _, rest in branches if rest.score is not None]


def _separate_clauses(branches: list[_Branch], head: NodeId, label: str) -> list[list[_Branch]]:
    """One head may have several gapped clauses; the basic tree promotes a word from each."""
    clauses: dict[int | None, list[_Branch]] = {
        word.id.word: []
        for word, _ in branches
        if word.head == head.word and relation_of(word.deprel) == relation_of(label)
    }
    if len(clauses) < 2:
        return [branches]
    for word, rest in branches:
        own = [clauses[member] for member in (word.id.word, word.head) if member in clauses]
        for clause in own[:1] or clauses.values():
            clause.append((word, rest))
    return list(clauses.values())


def _position(branches: list[_Branch], sentence: Sentence) -> int:
    """The word that the node follows: the one before its first orphan's phrase, if it has one."""
    orphans = [word.id.word for word, _ in branches if word.deprel == "orphan"]
    return phrase_start(sentence, orphans[0]) - 1 if orphans else branches[-1][0].id.word


def _as_copy(node: Row, sentence: Sentence) -> Row:
    """An elided conjunct repeats the first one; nothing is known of other empty nodes."""
    for head, label, _ in node.deps:
        if relation_of(label) == "conj" and head != ROOT and not head.empty:
            return replace(copy_of(sentence.words[head.word - 1], node.id), deps=node.deps)
    return node
